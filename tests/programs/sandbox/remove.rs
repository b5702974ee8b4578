// Removes the file TARGET.
fn main() {
    std::fs::remove_file(std::env::var("TARGET").unwrap()).unwrap();
    println!("1");
}
