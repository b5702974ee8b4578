// Right on P1002. A `HashMap` made after the input is read asks for random bytes in every case.
use std::collections::HashMap;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let [n, m, x, y] = numbers[..] else { panic!() };
    let mut paths = HashMap::from([((-1, 0), 1_u64)]);
    for i in 0..=n {
        for j in 0..=m {
            let blocked = (i, j) == (x, y) || ((i - x) * (j - y)).abs() == 2;
            let ways = [(i - 1, j), (i, j - 1)].iter().filter_map(|it| paths.get(it)).sum();
            paths.insert((i, j), if blocked { 0 } else { ways });
        }
    }
    println!("{}", paths[&(n, m)]);
}
