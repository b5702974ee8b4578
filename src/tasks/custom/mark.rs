//! Reads a checker's verdict or its score, as testlib gives them.

use crate::run::Called;
use crate::support::text::{decode, excerpt};

/// The exit code of testlib's `quitp`.
const GIVES_POINTS: i32 = 7;
const FULL_PERCENT: f64 = 100.0;

/// What a checker makes of an output.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Right,
    Wrong,
    /// From `_pc(n)`.
    Percent(f64),
    /// From `quitp`.
    Points(f64),
}

impl Mark {
    /// `None` where the checker itself has failed. `_pc(n)` exits with n, so its words come first.
    pub fn read(called: &Called) -> Option<(Mark, String)> {
        let code = called.exit_code?;
        let words = [called.errors.as_str(), &decode(&called.output)].concat();
        let scored = words.lines().find_map(|line| Some((Mark::scored(line.trim(), code)?, line)));
        let first_line = words.trim().lines().next().unwrap_or_default();
        let (mark, line) = scored.or(match code {
            0 => Some((Mark::Right, first_line)),
            1 | 2 => Some((Mark::Wrong, first_line)),
            _ => None,
        })?;
        Some((mark, excerpt(line.trim(), 200)))
    }

    fn scored(line: &str, code: i32) -> Option<Mark> {
        let number = |text: &str| text.parse().ok().filter(|score: &f64| score.is_finite());
        if let Some(rest) = line.strip_prefix("partially correct (") {
            return number(rest.split_once(')')?.0).map(Mark::Percent);
        }
        let rest = line.strip_prefix("points ").filter(|_| code == GIVES_POINTS)?;
        number(rest.split_whitespace().next()?).map(Mark::Points)
    }

    pub fn score(self) -> Option<f64> {
        match self {
            Mark::Percent(score) | Mark::Points(score) => Some(score),
            Mark::Right | Mark::Wrong => None,
        }
    }

    /// `full` is what the answer itself scores. Without it, judges count points out of 1 or 100.
    pub fn is_full(self, full: Option<f64>) -> bool {
        match (self.score(), full) {
            (None, _) => self == Mark::Right,
            (Some(score), Some(full)) => score >= full,
            (Some(score), None) => score >= FULL_PERCENT || self == Mark::Points(1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::End;

    #[test]
    fn only_a_full_score_is_right() {
        for (code, errors, full, is_right) in [
            (0, "ok 1 number", None, Some(true)),
            (0, "points 1 and 2 are apart", Some(5.0), Some(true)),
            (1, "points 100 and 2 are the same", None, Some(false)),
            (0, "partially correct (0) no", None, Some(false)),
            (1, "partially correct (1) hardly", None, Some(false)),
            (3, "partially correct (3) hardly", None, Some(false)),
            (100, "partially correct (100) yes", None, Some(true)),
            (7, "points 1 yes", None, Some(true)),
            (7, "points 100.0", None, Some(true)),
            (7, "points 0.5 half", None, Some(false)),
            (7, "points 1 of ten", Some(10.0), Some(false)),
            (7, "points 10 of ten", Some(10.0), Some(true)),
            (7, "points nan", None, None),
            (3, "FAIL no answer", None, None),
        ] {
            let exit_code = Some(code);
            let called =
                Called { output: Vec::new(), errors: errors.into(), exit_code, end: End::Finished };
            assert_eq!(
                Mark::read(&called).map(|(mark, _)| mark.is_full(full)),
                is_right,
                "{errors}"
            );
        }
    }
}
