//! What differs between fresh processes differs between an engine's cases too.

use itertools::Itertools;

use super::{ENGINES, LIMITS, prepare, screen_all};
use crate::run::{End, Options};

fn varies_on_every_engine(name: &str, habits: &[&str]) {
    for (habit, engine) in habits.iter().cartesian_product(ENGINES) {
        let env = vec![("HABIT", habit.to_string())];
        let options = Options { env, is_only_called: true, ..Options::default() };
        let Some(program) = prepare(name, engine, &options) else { return };
        let runs = screen_all(&program, &["1\n"; 4], LIMITS.time);
        let ends = Vec::from_iter(runs.iter().map(|run| run.end.clone()).dedup());
        let is_fresh = runs.iter().map(|run| &run.output).all_unique();
        assert_eq!((ends, is_fresh), (vec![End::Finished], true), "{name}, {habit}, {engine:?}");
    }
}

#[test]
fn clocks_seeds_and_ids_in_cpp() {
    let habits = ["steady", "day", "process", "entropy", "device", "counter"];
    let known = habits.len() - usize::from(!cfg!(target_arch = "x86_64"));
    varies_on_every_engine("frozen/shows.cpp", &habits[..known]);
}

#[test]
fn clocks_seeds_and_ids_in_python() {
    varies_on_every_engine("frozen/shows.py", &["steady", "day", "process", "entropy"]);
}

#[test]
fn addresses_hash_orders_and_the_ids_of_hosts() {
    for name in ["address.cpp", "address.py", "order.rs", "process.js", "Process.java"] {
        varies_on_every_engine(&format!("frozen/{name}"), &[""]);
    }
}
