class Mentioned {}
