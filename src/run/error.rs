//! What can go wrong around a program, as opposed to inside it.

use std::io;
use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Interrupted,
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error(
        "cannot tell the language of {}: name it .c, .cpp, .py, .java, .rs or .pas, \
         or make it executable",
        .0.display()
    )]
    UnknownLanguage(PathBuf),
    #[error("{language} needs `{command}`, which was not found: install {install}")]
    MissingToolchain { language: &'static str, command: String, install: &'static str },
    #[error("{} does not compile:\n{words}", path.display())]
    Compile { path: PathBuf, words: String },
    #[error("cannot start {}: {cause}", path.display())]
    Unstartable { path: PathBuf, cause: io::Error },
    #[error("cannot {action}: {cause}")]
    Harness { action: &'static str, cause: io::Error },
}

impl Error {
    /// Whether the trouble lies with gridfuzz or the machine, and not with what the user gave.
    pub fn is_internal(&self) -> bool {
        matches!(self, Error::Harness { .. })
    }
}

/// Names the action behind an I/O error.
pub(super) trait During<T> {
    fn during(self, action: &'static str) -> Result<T, Error>;
}

impl<T> During<T> for io::Result<T> {
    fn during(self, action: &'static str) -> Result<T, Error> {
        self.map_err(|cause| {
            // A second Ctrl-C removes the scratch folder from under us.
            if crate::run::sys::interrupted() {
                Error::Interrupted
            } else {
                Error::Harness { action, cause }
            }
        })
    }
}

pub(super) fn stop_if_interrupted() -> Result<(), Error> {
    if crate::run::sys::interrupted() { Err(Error::Interrupted) } else { Ok(()) }
}
