//! Tells a subject's own sources from those of the other subjects, and from the user's files.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::iproduct;
use walkdir::{DirEntry, WalkDir};

use crate::run::sys::Reading;
use crate::support::lock::lock;

/// What a header or a module is called. Answers, keys and letters have other names.
const SOURCE_EXTENSIONS: &str = "h hh hpp hxx h++ inc inl ipp tcc c cc cpp cxx c++ py java rs pas \
    pp go js cjs mjs";
/// A folder that a subject merely lies in may be a whole home folder.
const MOST_ENTRIES: usize = 2000;

/// The subjects of one command, and what none of them may read. All paths have links resolved.
#[derive(Debug)]
pub struct Neighbours {
    subjects: Vec<PathBuf>,
    /// Each folder that lies directly in one that the command named. All in it is one student's.
    homes: Vec<PathBuf>,
    /// The subjects, by their paths as given, that are links to what is not their own.
    borrowed: Vec<PathBuf>,
    private: Vec<PathBuf>,
    /// Whether a source is a solution by itself, and not a part of one.
    is_solution: fn(&Path) -> bool,
    solutions: Mutex<HashMap<PathBuf, bool>>,
}

impl Neighbours {
    pub(in crate::run) fn new(
        subjects: &[PathBuf],
        classes: &[PathBuf],
        private: &[PathBuf],
        is_solution: fn(&Path) -> bool,
    ) -> Neighbours {
        let resolved =
            |paths: &[PathBuf]| paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let private: Vec<PathBuf> = resolved(private);
        let mut homes = Vec::new();
        let mut borrowed = Vec::new();
        for (subject, class) in iproduct!(subjects, classes) {
            let Some(entry) = entry_in(class, subject) else { continue };
            if is_borrowed(subject, &entry, class, &private) {
                borrowed.push(subject.clone());
            } else if entry.is_dir() {
                homes.push(entry);
            }
        }
        Neighbours {
            subjects: resolved(subjects),
            homes: resolved(&homes),
            borrowed,
            private,
            is_solution,
            solutions: Mutex::default(),
        }
    }

    pub(super) fn is_borrowed(&self, subject: &Path) -> bool {
        self.borrowed.iter().any(|link| link == subject)
    }

    fn home_of(&self, main: &Path) -> Option<&PathBuf> {
        self.homes.iter().find(|home| main.starts_with(home))
    }

    pub(super) fn add_own_sources(&self, main: &Path, reading: &mut Reading) {
        let Some(folder) = main.parent() else { return };
        reading.readable.push(main.into());
        // Python lists a folder before it imports from it.
        reading.listable.push(folder.into());
        match self.home_of(main) {
            Some(home) => self.add_what_is_not_private(home, main, reading),
            None => self.add_sources_under(folder, 1, main, reading),
        }
    }

    /// Landlock cannot leave a part of a folder out, so such a folder is allowed entry by entry.
    pub(super) fn add_what_is_not_private(&self, path: &Path, main: &Path, reading: &mut Reading) {
        if reading.readable.iter().any(|allowed| path.starts_with(allowed)) {
            return;
        }
        let is_inside = |other: &PathBuf| other != path && other.starts_with(path);
        if !self.private.iter().chain(&self.subjects).any(is_inside) {
            return reading.readable.push(path.into());
        }
        reading.listable.push(path.into());
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let inner = entry.path();
            if !inner.is_symlink() && !self.is_withheld(&inner, main) {
                self.add_what_is_not_private(&inner, main, reading);
            }
        }
    }

    pub(super) fn add_sources_under(
        &self,
        folder: &Path,
        depth: usize,
        main: &Path,
        reading: &mut Reading,
    ) {
        let entries = WalkDir::new(folder).follow_root_links(false).max_depth(depth).into_iter();
        let files =
            entries.flatten().take(MOST_ENTRIES).filter(|entry| entry.file_type().is_file());
        // A subject is allowed only if it is asked for, which spares reading a whole class each time.
        let is_allowed = |file: &PathBuf| {
            has_source_name(file)
                && (depth > 1 || !self.subjects.contains(file))
                && !self.is_withheld(file, main)
                && !self.is_solution(file)
        };
        reading.readable.extend(files.map(DirEntry::into_path).filter(is_allowed));
    }

    /// Whether a file is a header or a module that is no other subject's.
    pub(super) fn is_shared_source(&self, file: &Path, main: &Path) -> bool {
        let is_beside = main.parent().is_some_and(|folder| file.starts_with(folder));
        // The AtCoder Library's headers have no extension.
        let is_library = file.extension().is_none()
            && file.parent().is_some_and(|folder| folder.ends_with("atcoder"));
        (has_source_name(file) || is_library)
            && !self.is_withheld(file, main)
            && (is_beside || !self.is_solution(file))
    }

    /// A private folder that holds the subject itself, as `/tmp` may, withholds nothing.
    fn is_withheld(&self, path: &Path, main: &Path) -> bool {
        let encloses = |other: &Path| path.starts_with(other) && !main.starts_with(other);
        let owns = |subject: &&PathBuf| encloses(subject) || subject.parent().is_some_and(encloses);
        let is_at_home = self.home_of(main).is_some_and(|home| path.starts_with(home));
        let mut owners = self.subjects.iter().filter(owns);
        self.private.iter().any(|private| encloses(private))
            || (!is_at_home && owners.any(|subject| self.is_solution(subject)))
    }

    fn is_solution(&self, path: &Path) -> bool {
        *lock(&self.solutions).entry(path.into()).or_insert_with(|| (self.is_solution)(path))
    }
}

/// The file or folder directly in `class` that is `subject`, or holds it.
pub fn entry_in(class: &Path, subject: &Path) -> Option<PathBuf> {
    Some(class.join(subject.strip_prefix(class).ok()?.components().next()?))
}

/// A teacher may link `entry` to where the work was handed in, but not to a classmate's or to `private`.
fn is_borrowed(subject: &Path, entry: &Path, class: &Path, private: &[PathBuf]) -> bool {
    let [Ok(subject), Ok(target), Ok(class)] = [subject, entry, class].map(Path::canonicalize)
    else {
        return false;
    };
    let is_private = |path: &PathBuf| target.starts_with(path) && !class.starts_with(path);
    !subject.starts_with(&target)
        || (entry.is_symlink() && (target.starts_with(&class) || private.iter().any(is_private)))
}

fn has_source_name(file: &Path) -> bool {
    let is_known = |extension: &std::ffi::OsStr| {
        SOURCE_EXTENSIONS.split_whitespace().any(|known| extension.eq_ignore_ascii_case(known))
    };
    file.extension().is_some_and(is_known)
}
