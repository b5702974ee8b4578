// Prints the order of a hash set, which each process draws anew.
fn main() {
    let numbers: std::collections::HashSet<u32> = (0..30).collect();
    std::io::stdin().lines().next();
    println!("{numbers:?}");
}
