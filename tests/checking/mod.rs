//! Runs `gridfuzz check` on the programs in `tests/programs`, and sees that it leaves nothing.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{BINARY, ample_time, in_project};

/// Every process that a check starts inherits this variable, whose value is unique to the check.
const MARK: &str = "GRIDFUZZ_TEST_MARK";
const PATIENCE: Duration = Duration::from_secs(60);

pub fn fixture(name: &str) -> PathBuf {
    in_project("tests/programs").join(name)
}

/// Whether the fast engines exist here, so that a test may insist on them.
pub const HAS_EVERY_ENGINE: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

pub struct Check {
    pub command: Command,
    scratch: TempDir,
}

impl Check {
    /// `args` are separated by spaces.
    pub fn new(subject: &Path, args: &str) -> Check {
        Check::by(Command::new(BINARY), subject, args)
    }

    pub fn by(mut command: Command, subject: &Path, args: &str) -> Check {
        let scratch = tempfile::Builder::new().prefix("临时 ").tempdir().unwrap();
        command.arg("check").arg(subject).args(["--json", "--jobs", "1"]).args(args.split(' '));
        command.args(ample_time(args));
        command.env("GRIDFUZZ_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("TMPDIR", scratch.path()).env(MARK, scratch.path());
        Check { command, scratch }
    }

    pub fn env(mut self, name: &str, value: impl AsRef<std::ffi::OsStr>) -> Check {
        self.command.env(name, value);
        self
    }

    pub fn output(mut self) -> Output {
        let output = self.command.output().unwrap();
        self.assert_nothing_is_left();
        output
    }

    pub fn run(self) -> Checked {
        let output = self.output();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {errors}", output.status);
        let json: Value = serde_json::from_slice(&output.stdout).unwrap();
        Checked(json["results"][0].clone())
    }

    /// The message of a check that is refused with exit code 2.
    pub fn refusal(self) -> String {
        let output = self.output();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(2), "{errors}");
        errors
    }

    /// The command lines of this check's live processes. Empty where there is no `/proc`.
    pub fn processes(&self) -> Vec<String> {
        let mark = format!("{MARK}={}\0", self.scratch.path().display());
        let read = |path: PathBuf| {
            String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned()
        };
        (std::fs::read_dir("/proc").into_iter().flatten().flatten())
            .filter(|process| read(process.path().join("environ")).contains(&mark))
            .map(|process| read(process.path().join("cmdline")))
            .collect()
    }

    /// A killed process takes a moment to go.
    pub fn assert_nothing_is_left(&self) {
        let is_empty = || self.scratch.path().read_dir().unwrap().next().is_none();
        let clean = eventually(|| self.processes().is_empty() && is_empty());
        assert!(clean, "scratch files or processes are left: {:?}", self.processes());
    }
}

pub fn eventually(condition: impl Fn() -> bool) -> bool {
    let started = Instant::now();
    while !condition() {
        if started.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}

/// One subject's result.
#[derive(Debug)]
pub struct Checked(pub Value);

impl Checked {
    pub fn findings(&self) -> &[Value] {
        self.0["findings"].as_array().unwrap()
    }

    /// Each finding as its kind and its input, such as `crash at 1 1 0 2`.
    pub fn summary(&self) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().trim().to_owned();
        let describe =
            |found: &Value| format!("{} at {}", text(&found["kind"]), text(&found["input"]));
        self.findings().iter().map(describe).collect()
    }

    pub fn has_note(&self, words: &str) -> bool {
        self.0["notes"].to_string().contains(words)
    }

    #[track_caller]
    pub fn assert_right(&self) {
        assert!(self.findings().is_empty() && self.0["exhaustive"] == true, "{:#}", self.0);
    }
}
