pub fn add(line: &str) -> u64 {
    line.split(' ').map(|word| word.parse::<u64>().unwrap()).sum()
}
