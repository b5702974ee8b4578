//! Finds the line of the user's main file behind a stack of code addresses.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::run::tool;
use crate::support::lock::lock;

/// An executable, and addresses in it from the innermost call outwards.
type Stack = (PathBuf, Vec<u64>);

/// Remembers its answers, because a program fails at the same few places thousands of times.
#[derive(Default)]
pub struct Lines {
    main_name: &'static str,
    known: Mutex<HashMap<Stack, Option<u32>>>,
}

impl Lines {
    /// `main_name` is the file name under which the main file was compiled.
    pub fn in_file(main_name: &'static str) -> Lines {
        Lines { main_name, known: Mutex::default() }
    }

    pub fn is_main(&self, path: &str) -> bool {
        path.ends_with(self.main_name)
    }

    pub fn find(&self, executable: &Path, addresses: Vec<u64>) -> Option<u32> {
        if addresses.is_empty() {
            return None;
        }
        let mut known = lock(&self.known);
        *known.entry((executable.into(), addresses)).or_insert_with_key(|stack| self.ask(stack))
    }

    fn ask(&self, (executable, addresses): &Stack) -> Option<u32> {
        let mut command = tool::command("addr2line");
        command.args(["-i", "-e"]).arg(executable);
        command.args(addresses.iter().map(|address| format!("{address:#x}")));
        let marker = format!("{}:", self.main_name);
        let places = tool::run(command).ok()?.stdout;
        places.lines().filter_map(|place| super::number_after(place, &marker)).find(|&n| n > 0)
    }
}
