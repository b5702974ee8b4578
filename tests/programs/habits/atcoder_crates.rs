use ac_library::ModInt1000000007 as Mint;
use itertools::iproduct;
use proconio::{fastout, input, marker::Bytes};

#[fastout]
fn main() {
    input! { h: usize, w: usize, grid: [Bytes; h] }
    let mut row = vec![Mint::new(0); w + 1];
    row[1] = Mint::new(num::integer::gcd(2, 3));
    for (i, j) in iproduct!(0..h, 0..w) {
        row[j + 1] = if grid[i][j] == b'#' { Mint::new(0) } else { row[j + 1] + row[j] };
    }
    println!("{}", row[w]);
}
