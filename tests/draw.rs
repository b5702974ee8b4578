//! `gridfuzz draw`, and the boards under findings, through the real binary.

use std::fs;

use crate::common::{Desk, unwrapped};

/// The words of the line that is labelled `label`, without the label and the board's edges.
#[track_caller]
fn row(figure: &str, label: &str) -> String {
    let words =
        |line: &str| line.replace('|', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let mut lines = figure.lines().skip(1).map(words);
    let found = lines.find_map(|line| Some(line.strip_prefix(&format!("{label} "))?.to_owned()));
    found.unwrap_or_else(|| panic!("no row {label} in:\n{figure}"))
}

fn drawn(problem: &str, input: &str) -> String {
    Desk::new().feed(&format!("draw -p {problem}"), input).exits(0).stdout
}

#[test]
fn a_board_shows_its_ends_its_horse_and_every_count() {
    let figure = drawn("p1002", "6 6 3 3");
    assert_eq!(unwrapped(figure.lines().next().unwrap()), "0 1 2 3 4 5 6");
    assert_eq!(row(&figure, "0"), "start 1 1 1 1 1 1 1");
    assert_eq!(row(&figure, "2"), "1 ### 0 1 1 ### 2");
    assert_eq!(row(&figure, "3"), "1 1 1 horse 1 1 3");
    assert_eq!(row(&figure, "6"), "1 2 2 3 3 3 goal 6");
    assert!(!figure.contains("Cropped") && !figure.contains("Inclusion"));
}

#[test]
fn a_horse_off_the_board_is_shown_with_all_its_jumps() {
    let near = drawn("p1002", "1 1 0 3");
    assert_eq!(row(&near, "-2"), ". . ### . ### .");
    assert_eq!(row(&near, "1"), "1 goal ### . . . ###");
    let far = drawn("p1002", "1 1 20 20");
    assert_eq!(row(&far, "20"), ". . ... . . horse . .");
    assert!(unwrapped(&far).contains("The horse at (20, 20) is off the board."));
}

#[test]
fn each_test_of_an_input_is_drawn_in_the_judges_coordinates() {
    let figure = drawn("zzuli1894", "2\n2 1 2\n3 1 1\n");
    let (first, second) = figure.split_once("Test 2 of 2").unwrap();
    assert!(
        unwrapped(first).contains("1 | start 1 ### |") && first.contains("modulo 1000000007"),
        "{first}"
    );
    assert!(second.contains("1 | start ###") && second.contains("goal 0"), "{second}");
}

#[test]
fn a_vast_board_is_cropped_to_its_ends_and_an_obstacle() {
    let figure = drawn("atcoder-dp-y", "100000 100000 1\n50000 50000\n");
    assert!(row(&figure, "100000").ends_with("goal 123445622"));
    assert!(row(&figure, "50000").contains('#'));
    assert!(unwrapped(&figure).contains("Cropped to 12 of 100,000 rows"));
    assert!(figure.lines().all(|line| line.len() <= 80));
}

#[test]
fn counts_on_a_vast_board_are_the_answers_of_the_boards_that_end_there() {
    let obstacles: String =
        (1..=40).map(|at| format!("{} {}\n", at * 49, at * 37 % 1900 + 2)).collect();
    let figure = drawn("cf559c", &format!("2000 2000 40\n{obstacles}"));
    let solved = Desk::new().feed("solve -p cf559c", &format!("1999 2000 40\n{obstacles}"));
    assert_eq!(row(&figure, "1999").rsplit(' ').next(), Some(solved.exits(0).stdout.trim()));
}

#[test]
fn long_counts_are_shortened_and_said_to_be() {
    let empty = |side: usize| format!("{side} {side}\n") + &(".".repeat(side) + "\n").repeat(side);
    assert!(drawn("grid", &empty(35)).contains("goal 28453041475240576740"));
    let figure = drawn("grid", &empty(100));
    assert!(figure.contains("goal 2.2750e58") && unwrapped(&figure).contains("over 20 digits"));
}

#[test]
fn pictures_are_written_by_their_extension() {
    let desk = Desk::new();
    desk.feed("draw -p p1002 -o board.svg", "8 6 0 4").exits(0);
    let svg = desk.read("board.svg");
    assert!(svg.starts_with("<svg xmlns=") && svg.contains(">1617</text>"));
    assert_eq!(svg.matches(r#"class="cross""#).count(), 8 + 1, "the jumps, and the legend's");
    desk.feed("draw -p p1002 -o board.PNG", "8 6 0 4").exits(0);
    assert!(fs::read(desk.path("board.PNG")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn bad_requests_are_refused() {
    let desk = Desk::new();
    desk.feed("draw -p p1002 -o board.jpg", "6 6 3 3").exits(2).says(".svg or .png");
    desk.feed("draw -p p1002 -o no/board.svg", "6 6 3 3")
        .exits(2)
        .says("cannot write no/board.svg");
    desk.feed("draw -p p1002 -o board.svg", "21 6 3 3").exits(2).says("--max-size");
    assert!(crate::common::contents(&desk.path("")).is_empty());
    desk.feed("draw -p p1002 --max-size 21", "21 6 3 3").exits(0).says("not legal");
}

#[test]
fn a_finding_shows_where_its_fault_first_acts() {
    let ran = Desk::new().run("check builtin:blog-horse-bfs -p noip2002 --max-size 3 -v").exits(1);
    let (marker, start) = ran.stdout.split_once("2. Wrong answer [start-ignored]").unwrap();
    assert!(marker.contains("prints -1") && !marker.contains("first go wrong"), "{marker}");
    assert!(start.contains("start ###") && start.contains("gets 2"), "{start}");
    assert!(unwrapped(start).contains("at (0, 0): 1 instead of 0. It counts paths through (0, 0)"));
}

#[test]
fn an_overflow_is_shown_against_the_unreduced_counts() {
    let ran =
        Desk::new().feed("shrink builtin:blog-cell-dp -p zzuli1894 --max-size 35 -v", "1 35 1 2");
    let text = unwrapped(&ran.exits(1).stdout);
    // Half of the empty board's 28453041475240576740 paths, and the same less 2^64.
    assert!(text.contains("-4220223336089263246 instead of 14226520737620288370"), "{text}");
    assert!(text.contains("before any remainder is taken"));
}

#[test]
fn one_obstacle_gets_its_formula_exact_and_reduced() {
    let text = unwrapped(&drawn("zzuli1894", "1 18 1 3"));
    let worked = "C(34, 17) - C(2, 0) × C(32, 17) = 2333606220 - 1 × 565722720 = 1767883500 \
                  ≡ 767883493 (mod 1000000007)";
    assert!(text.contains(worked) && text.contains("goal 767883493"), "{text}");
    assert!(drawn("zzuli1894", "1 3 1 1").contains("= 6 - 1 × 6"));
    assert!(!drawn("cf559c", "4 4 2 1 2 3 3").contains("C("));
    // The remainder is exact even where the numbers are too long to show.
    let long = drawn("cf559c", "300 200 1 7 9");
    let answer = Desk::new().feed("solve -p cf559c", "300 200 1 7 9").stdout;
    assert!(long.contains('≈') && long.contains(&format!("≡ {} ", answer.trim())), "{long}");
}
