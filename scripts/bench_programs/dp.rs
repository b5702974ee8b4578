//! A correct solution of P1002 in Rust.

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let numbers: Vec<usize> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (n, m, x, y) = (numbers[0], numbers[1], numbers[2], numbers[3]);
    let mut paths = vec![vec![0u64; m + 2]; n + 2];
    paths[0][1] = 1;
    for i in 0..=n {
        for j in 0..=m {
            if (i, j) != (x, y) && i.abs_diff(x) * j.abs_diff(y) != 2 {
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
            }
        }
    }
    println!("{}", paths[n + 1][m + 1]);
}
