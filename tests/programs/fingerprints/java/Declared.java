class Declared {}
