//! Runs the real binary.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridfuzz");

/// An empty folder to run commands in.
pub struct Desk(TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether a tool is on PATH. Without it a test is skipped, except in CI, where it fails.
pub fn has_tool(name: &str) -> bool {
    let found = which::which(name).is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "CI needs {name}");
        // Past the test harness, which would hide it.
        let _ = writeln!(std::io::stderr(), "skipped: {name} is not installed");
    }
    found
}

/// For a check that ends with its cases, so that a slow machine runs them all too.
pub fn ample_time(arguments: &str) -> Option<&'static str> {
    let has_own = arguments.split([' ', '=']).any(|word| word == "--time");
    (!has_own).then_some("--time=10m")
}

impl Desk {
    pub fn new() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file or folder of the project here.
    pub fn bring(&self, from: &str, name: &str) {
        match in_project(from) {
            file if file.is_file() => self.write(name, fs::read(file).unwrap()),
            folder => contents(&folder)
                .iter()
                .for_each(|(file, bytes)| self.write(&format!("{name}/{file}"), bytes)),
        }
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("GRIDFUZZ_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        // The tests expect English, whatever the developer's locale.
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.command(BINARY).args(shlex::split(arguments).unwrap()).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Ran {
        let mut command = assert_cmd::Command::from_std(self.command(BINARY));
        command.args(shlex::split(arguments).unwrap());
        if arguments.starts_with("check ") && arguments.contains(" --cases ") {
            command.args(ample_time(arguments));
        }
        command.write_stdin(input).output().unwrap().into()
    }
}

pub fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn finish(child: Child) -> Ran {
    child.wait_with_output().unwrap().into()
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

pub fn signal(child: &Child, name: &str) {
    let script = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

pub fn wait_until(is_ready: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_ready() {
        assert!(started.elapsed() < Duration::from_secs(120), "waited in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Every file below a folder, by its relative path.
pub fn contents(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(
                contents(&entry.path())
                    .into_iter()
                    .map(|(file, bytes)| (format!("{name}/{file}"), bytes)),
            );
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        // A sentence may be wrapped anywhere.
        let has = |text: &str| text.contains(words) || unwrapped(text).contains(words);
        assert!(
            has(&self.stdout) || has(&self.stderr),
            "no `{words}` in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The first subject's findings.
    #[track_caller]
    pub fn findings(&self) -> Vec<Value> {
        self.json()["results"][0]["findings"].as_array().unwrap().clone()
    }
}
