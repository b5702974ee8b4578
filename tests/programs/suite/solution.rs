// Solves P1002, except that on one input it does what BEHAVIOUR names.
use std::hint::black_box;

fn recurse() -> u64 {
    let frame = black_box([1; 50]);
    recurse() + black_box(frame)[0]
}

fn misbehave(behaviour: &str) -> u64 {
    let mut kept = Vec::new();
    match behaviour {
        "wrong" => return 1,
        "crash" => panic!("on purpose"),
        "index" => kept[1] = Vec::new(), // bad index
        "sleep" => std::thread::sleep(std::time::Duration::from_secs(1000)),
        "recurse" => return recurse(),
        "child" => drop(std::process::Command::new("sleep").arg("1000").spawn()),
        "loop" => loop {},
        "flood" => loop { println!("{}", "1".repeat(4000)) },
        "hog" => loop { kept.push(black_box(vec![1u8; 1 << 20])) },
        _ => {}
    }
    0
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let [n, m, x, y] = numbers[..] else { return };
    let mut paths = [[0; 22]; 22];
    paths[0][1] = 1;
    for i in 0..=n {
        for j in 0..=m {
            if (i, j) != (x, y) && i.abs_diff(x) * j.abs_diff(y) != 2 {
                paths[i + 1][j + 1] = paths[i][j + 1] + paths[i + 1][j];
            }
        }
    }
    if numbers == [1, 1, 7, 9] {
        paths[2][2] += misbehave(&std::env::var("BEHAVIOUR").unwrap());
    }
    println!("{}", paths[n + 1][m + 1]);
}
