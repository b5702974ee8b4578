//! Our drivers take nothing from a program that a plain run gives it.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{ENGINES, fixture, prepare, screen_all};
use crate::run::{End, Options};

const TIME: Duration = Duration::from_secs(10);

fn prints_under_every_engine(name: &str, expected: impl Fn() -> String) {
    for engine in ENGINES {
        let Some(program) = prepare(name, engine, &Options::default()) else { return };
        let expected = expected();
        for run in screen_all(&program, &["5", "5"], TIME) {
            assert_eq!(
                (str::from_utf8(&run.output), run.end),
                (Ok(&*expected), End::Finished),
                "{engine:?}"
            );
        }
    }
}

#[test]
fn python_sees_what_it_would_without_the_driver() {
    let name = "habits/plain_run.py";
    prints_under_every_engine(name, || {
        let mut plain = Command::new("python3");
        plain.arg(fixture(name)).env_remove("PYTHONUNBUFFERED");
        let child = plain.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(b"5").unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    });
}

#[test]
fn java_sees_what_it_would_in_a_jvm_of_its_own() {
    let expected = || "5 0\nmain false 1\ntrue\ntrue 5000\n200000\n".to_owned();
    prints_under_every_engine("habits/PlainRun.java", expected);
}
