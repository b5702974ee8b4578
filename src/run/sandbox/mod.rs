//! Decides what a program and its compiler may reach. `sys` has the kernel enforce it.

mod neighbours;
mod system;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use neighbours::{Neighbours, entry_in};
pub use system::toolchain_folders;

use super::cache::CacheKey;
use super::sys::{self, Permissions, Reading, SandboxLevel};

static IS_LIFTED: AtomicBool = AtomicBool::new(false);

/// Lets every program that this process starts from now on do whatever the user can.
pub fn lift() {
    IS_LIFTED.store(true, Relaxed);
}

pub fn is_lifted() -> bool {
    IS_LIFTED.load(Relaxed)
}

/// What one program may reach.
#[derive(Clone, Default)]
pub struct Reach {
    /// `None` for a program of the user's own, which may read whatever the user can.
    isolation: Option<Isolation>,
    /// Set for a 32-bit program, whose system calls have other numbers.
    pub is_foreign: bool,
}

#[derive(Clone)]
struct Isolation {
    neighbours: Arc<Neighbours>,
    /// The subject's main file, with every link resolved.
    main: PathBuf,
    reading: Reading,
}

impl Reach {
    /// A subject with `neighbours` starts with only the system and its own sources.
    pub fn of(main: &Path, neighbours: Option<&Arc<Neighbours>>) -> Reach {
        let isolation = neighbours.filter(|_| !is_lifted()).map(|neighbours| Isolation {
            neighbours: neighbours.clone(),
            main: main.canonicalize().unwrap_or_else(|_| main.into()),
            reading: Reading::default(),
        });
        let mut reach = Reach { isolation, is_foreign: false };
        reach.allow(system::folders());
        if let Some(Isolation { neighbours, main, reading }) = &mut reach.isolation {
            neighbours.add_own_sources(main, reading);
        }
        reach
    }

    /// Whether the subject is a link to a file that it may not read.
    pub fn is_borrowed(&self, main: &Path) -> bool {
        self.isolation.as_ref().is_some_and(|isolation| isolation.neighbours.is_borrowed(main))
    }

    pub fn is_isolated(&self) -> bool {
        self.isolation.is_some()
    }

    /// Lets it read these files and folders, but for what lies in them and is not its own.
    pub fn allow(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) {
        let Some(Isolation { neighbours, main, reading }) = &mut self.isolation else { return };
        for path in paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()) {
            neighbours.add_what_is_not_private(&path, main, reading);
        }
    }

    /// Lets it read the sources under a folder that its code names, such as a Python package.
    pub fn allow_sources_in(&mut self, folder: &Path) {
        if let Some(Isolation { neighbours, main, reading }) = &mut self.isolation {
            neighbours.add_sources_under(folder, usize::MAX, main, reading);
        }
    }

    /// Whether a file that its code asks for, by a path with every link resolved, is for it to use.
    pub fn may_include(&self, file: &Path) -> bool {
        self.isolation.as_ref().is_none_or(|Isolation { neighbours, main, reading }| {
            reading.readable.iter().any(|allowed| file.starts_with(allowed))
                || neighbours.is_shared_source(file, main)
        })
    }

    /// A build that could read more must not be taken for one that could not.
    pub fn key(&self) -> CacheKey {
        let readable = self.isolation.iter().flat_map(|isolation| &isolation.reading.readable);
        CacheKey::default().with_all(readable.map(|path| path.as_os_str().as_encoded_bytes()))
    }

    pub fn level(&self) -> SandboxLevel {
        if is_lifted() { SandboxLevel::None } else { sys::sandbox_level(!self.is_foreign) }
    }

    /// For the program itself. `ours` are files of gridfuzz's that it needs.
    pub fn of_program(&self, scratch: &Path, ours: &[&Path]) -> Option<Permissions> {
        let reading = self.isolation.as_ref().map(|isolation| {
            let mut reading = isolation.reading.clone();
            reading.readable.extend(ours.iter().map(PathBuf::from));
            reading
        });
        let writable = vec![scratch.into()];
        let is_filtered = !self.is_foreign;
        (!is_lifted()).then_some(Permissions { writable, reading, is_compiler: false, is_filtered })
    }

    /// For its compiler, which writes to `output`.
    pub fn of_compiler(&self, output: &Path, ours: &[&Path]) -> Option<Permissions> {
        self.of_program(output, ours).map(|own| Permissions { is_compiler: true, ..own })
    }
}
