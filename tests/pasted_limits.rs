//! Limits as they are pasted from statements.

use crate::common::{Desk, has_tool};

/// Checks a program that is wrong only on a number below 1.
fn check(limits: &str) -> Option<crate::common::Ran> {
    let desk = has_tool("python3").then(Desk::new)?;
    let read = "input()\na = list(map(int, input().split()))\n";
    desk.write("right.py", format!("{read}print(max(a))\n"));
    desk.write("positive.py", format!("{read}print(max(a + [1]))\n"));
    let problem = format!("--reads 'n; a[n]' '--where={limits}'");
    Some(desk.run(&format!("check positive.py --ref right.py {problem}")))
}

#[test]
fn a_bullet_is_not_read_as_a_minus_sign() {
    for bullet in ["-", "*", "+", "•"] {
        let limits = format!("{bullet} $1 \\leq N \\leq 2$\n{bullet} $1 \\leq A_i \\leq 9$");
        let Some(ran) = check(&limits) else { return };
        ran.exits(0).says("right on all 90 legal inputs");
    }
}

#[test]
fn a_negative_bound_stays_negative() {
    for limits in ["- $1 \\leq N \\leq 2$\n- $-1 \\leq A_i \\leq 9$", "n <= 2\n- 9 <= a <= 9"] {
        let Some(ran) = check(limits) else { return };
        ran.exits(1).says("Wrong answer");
    }
}

#[test]
fn a_flattened_power_is_refused_by_every_command_with_both_spellings() {
    let desk = Desk::new();
    desk.bring("tests/programs/echo.py", "echo.py");
    for command in ["gen", "check echo.py --ref echo.py", "tests --ref echo.py --out data"] {
        let ran = desk.run(&format!("{command} --reads n --where '1 <= n <= 104'"));
        ran.exits(2).says("10^4").says("104e0");
    }
    desk.run("gen --reads n --where '104e0 <= n <= 104e0'").exits(0).says("104");
}
