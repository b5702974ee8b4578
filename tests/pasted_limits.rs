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
