// Runs in a thread for the sake of a large stack.
fn main() {
    let add = || {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>()
    };
    let thread = std::thread::Builder::new().stack_size(1 << 26).spawn(add).unwrap();
    println!("{}", thread.join().unwrap());
}
