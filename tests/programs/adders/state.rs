// Keeps a static, uses a randomly seeded map, and leaves by `exit`.
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

static SUM: AtomicI64 = AtomicI64::new(0);

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: std::collections::HashMap<_, _> = text.split_whitespace().enumerate().collect();
    for word in words.values() {
        SUM.fetch_add(word.parse().unwrap(), Relaxed);
    }
    println!("{}", SUM.load(Relaxed));
    std::process::exit(0);
}
