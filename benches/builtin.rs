//! The built-in solvers' speed and memory, each as a ratio to a baseline in the same run.

use std::fs;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use gridfuzz::{Board, internals};

const ROUNDS: usize = 9;

/// What a first attempt looks like: a table of obstacles, and a table of wide counts.
fn plain_dp(board: &Board) -> u128 {
    let (rows, cols) = (board.rows(), board.cols());
    let mut blocked = vec![vec![false; cols]; rows];
    board.obstacles().for_each(|(row, col)| blocked[row][col] = true);
    let mut paths = vec![vec![0u128; cols]; rows];
    for row in 0..rows {
        for col in (0..cols).filter(|&col| !blocked[row][col]) {
            let above = if row > 0 { paths[row - 1][col] } else { 0 };
            let left = if col > 0 { paths[row][col - 1] } else { 0 };
            paths[row][col] = if row + col == 0 { 1 } else { above + left };
        }
    }
    paths[rows - 1][cols - 1]
}

fn gridfuzz(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridfuzz"));
    command.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

fn run(arguments: &str) {
    assert!(gridfuzz(arguments).status().unwrap().success(), "{arguments}");
}

/// The median time of each job. They take turns, so that noise falls on all alike.
fn medians<const N: usize>(jobs: [&dyn Fn(); N]) -> [f64; N] {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..ROUNDS {
        for (job, times) in jobs.iter().zip(&mut times) {
            let started = Instant::now();
            job();
            times.push(started.elapsed());
        }
    }
    times.map(|mut times| {
        times.sort_unstable();
        times[ROUNDS / 2].as_secs_f64()
    })
}

/// Peak resident memory in KiB, where Linux reports it.
fn peak_memory(command: &mut Command) -> Option<u64> {
    let mut child = command.spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = peak.max(field.and_then(|field| field.split_whitespace().next()?.parse().ok()));
        std::thread::sleep(Duration::from_millis(5));
    }
    peak
}

fn solver_speed() {
    let boards = internals::p1002_boards();
    assert!(
        boards.iter().all(|board| internals::dp(board).map(u128::from) == Some(plain_dp(board)))
    );
    let [plain, dp, check] = medians([
        &|| _ = black_box(boards.iter().map(plain_dp).sum::<u128>()),
        &|| _ = black_box(boards.iter().filter_map(internals::dp).sum::<u64>()),
        &|| run("check builtin:formula -p p1002 --jobs 1"),
    ]);
    println!("plain DP over p1002: {:.0} ms", plain * 1e3);
    println!("dp: {:.1}× as fast (target: at least 5)", plain / dp);
    println!(
        "check builtin:formula --jobs 1: {:.2} of its time (target: at most 0.67)",
        check / plain
    );
}

fn scaling() {
    let long_run =
        |jobs| run(&format!("check builtin:formula -p p1002 --max-size 34 --jobs {jobs}"));
    let [one, two, audit] = medians([&|| long_run(1), &|| long_run(2), &|| run("audit")]);
    println!("two threads: {:.2}× one (target: at least 1.7)", one / two);
    println!("audit: {audit:.1} s");
}

/// A campaign in which faults fire all the time.
fn growth() {
    for cases in [1_000_000, 10_000_000] {
        let folder = tempfile::tempdir().unwrap();
        let arguments = format!("fuzz builtin:blog-horse-dp -p noip2002 --cases {cases} --out");
        let memory = peak_memory(gridfuzz(&arguments).arg(folder.path()));
        let state = fs::metadata(folder.path().join("campaign.json")).unwrap().len();
        let memory = memory.map_or("unknown".to_owned(), |kib| format!("{kib} KiB"));
        println!("campaign of {cases} cases: peak memory {memory}, campaign.json {state} bytes");
    }
}

fn main() {
    solver_speed();
    scaling();
    growth();
}
