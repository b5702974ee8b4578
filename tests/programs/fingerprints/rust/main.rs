// The answer is taken mod mentioned.
fn main() {}
