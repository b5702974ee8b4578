//! Finds lines of the user's main file, in tracebacks and behind code addresses.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::tool;
use crate::support::lock::lock;

/// An executable, and addresses in it from the innermost call outwards.
type Stack = (PathBuf, Vec<u64>);

/// Remembers its answers, because a program fails at the same few places thousands of times.
#[derive(Default)]
pub struct LineFinder {
    /// The file name under which the main file was compiled.
    pub main_name: String,
    known: Mutex<HashMap<Stack, Option<u32>>>,
}

impl LineFinder {
    pub fn in_file(main_name: &str) -> LineFinder {
        LineFinder { main_name: main_name.into(), known: Mutex::default() }
    }

    /// The number in the first place where `text` has the main file's name between these two.
    pub fn named_in(&self, text: &str, before: &str, after: &str) -> Option<u32> {
        let rest = text.split_once(&format!("{before}{}{after}", self.main_name))?.1;
        rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok().filter(|&line| line > 0)
    }

    pub fn behind(&self, executable: &Path, addresses: Vec<u64>) -> Option<u32> {
        let stack = (!addresses.is_empty()).then(|| (executable.into(), addresses))?;
        *lock(&self.known).entry(stack).or_insert_with_key(|(_, addresses)| {
            let mut command = tool::command("addr2line");
            command.args(["-i", "-e"]).arg(executable);
            command.args(addresses.iter().map(|address| format!("{address:#x}")));
            tool::run(&mut command).ok()?.stdout.lines().find_map(|it| self.named_in(it, "", ":"))
        })
    }
}
