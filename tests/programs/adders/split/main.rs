// Uses a module that lies beside it.
mod adding;

fn main() {
    println!("{}", adding::add(&std::io::stdin().lines().next().unwrap().unwrap()));
}
