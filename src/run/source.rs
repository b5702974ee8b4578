//! A user's source file as clean text, with the files beside it that it pulls in.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::cache::{self, CacheKey};
use super::error::Error;
use super::message::Diagnostic;
use super::syntax::{self, Grammar, Leaf};
use super::tool::ToolOutput;
use crate::support::text;

/// Judges take a tenth of this at most. Parsing needs a hundred times as much memory.
const MOST_SOURCE_BYTES: u64 = 4 << 20;
const MOST_COMPANIONS: usize = 1000;
const MOST_ERROR_LINES: usize = 40;

/// Lists the relative paths that some code may refer to. Those that do not exist are ignored.
pub type References = fn(&[Leaf]) -> BTreeSet<String>;

/// A main file and its companions: the headers and modules that it uses.
pub struct Source {
    /// As the user gave it, for messages.
    pub path: PathBuf,
    /// Where companions are looked for. The first is the main file's own folder, made absolute.
    pub folders: Vec<PathBuf>,
    pub bytes: Vec<u8>,
    pub text: String,
    pub code: Vec<Leaf>,
    /// By their relative paths.
    companions: BTreeMap<PathBuf, (String, Vec<Leaf>)>,
    /// Where the companions really are.
    pub companion_files: Vec<PathBuf>,
    /// The first file that the code seems to ask for, and that is not for it to use.
    pub withheld: Option<PathBuf>,
}

impl Source {
    pub fn read(
        path: &Path,
        text: Option<&str>,
        grammar: &Grammar,
        references: References,
        search: Vec<PathBuf>,
        may_include: impl Fn(&Path) -> bool,
    ) -> Result<Source, Error> {
        let bytes = text.map_or_else(|| read_bytes(path), |text| Ok(text.into()))?;
        let text = text::read(&bytes);
        let too_complex = Error::SourceTooComplex { path: path.display().to_string() };
        let code = grammar.read(&text).ok_or_else(|| too_complex.unless_interrupted())?;
        let mut own = std::path::absolute(path).map_err(|cause| Error::unreadable(path, cause))?;
        own.pop();
        let folders = [vec![own], search].concat();
        let (mut companion_files, mut withheld) = (Vec::new(), None);
        let companions = gather(path, &folders, references(&code), |name, file, bytes| {
            if !may_include(file) {
                withheld.get_or_insert_with(|| name.to_owned());
                return None;
            }
            companion_files.push(file.to_owned());
            let text = text::read(bytes);
            let code = grammar.read(&text).unwrap_or_default();
            Some((references(&code), (text, code)))
        });
        Ok(Source {
            path: path.into(),
            folders,
            bytes,
            text,
            code,
            companions,
            companion_files,
            withheld,
        })
    }

    /// A file of our own, which is staged beside the source.
    pub fn add_companion(&mut self, name: &str, text: &str) {
        self.companions.insert(name.into(), (text.to_owned(), Vec::new()));
    }

    pub fn companion_names(&self) -> impl Iterator<Item = &PathBuf> {
        self.companions.keys()
    }

    /// The code of the main file, then of each companion.
    pub fn all_code(&self) -> impl Iterator<Item = &[Leaf]> {
        std::iter::once(&self.code[..]).chain(self.companions.values().map(|(_, code)| &code[..]))
    }

    /// Whether any file has these words and signs in a row.
    pub fn has(&self, pattern: &[&str]) -> bool {
        self.all_code()
            .any(|code| (0..code.len()).any(|at| syntax::starts_with(&code[at..], pattern)))
    }

    /// Whether the main file has this word, in any case.
    pub fn mentions(&self, word: &str) -> bool {
        self.code.iter().any(|leaf| leaf.text.eq_ignore_ascii_case(word))
    }

    /// Depends on the contents alone, not on where the main file is or what it is called.
    pub fn key(&self) -> CacheKey {
        self.companions.iter().fold(CacheKey::default().with(&self.text), |key, (name, file)| {
            key.with(name.as_os_str().as_encoded_bytes()).with(&file.0)
        })
    }

    /// Copies everything into `folder` as UTF-8, and returns the main file's new path.
    pub fn stage(&self, folder: &Path, main_name: &str) -> Result<PathBuf, Error> {
        for (name, (text, _)) in &self.companions {
            if name.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir)) {
                cache::write(&folder.join(name), text)?;
            }
        }
        let main = folder.join(main_name);
        cache::write(&main, &self.text)?;
        Ok(main)
    }

    /// Says what kind of file this is: `otherwise`, unless it is one of the kinds known by sight.
    pub fn lacks_entry_point(&self, otherwise: Diagnostic) -> Error {
        let contents = if self.code.is_empty() {
            Diagnostic::HoldsNoCode
        } else if ["class", "impl"].iter().any(|keyword| self.has(&[keyword, "Solution"])) {
            Diagnostic::SolutionClass
        } else {
            otherwise
        };
        Error::NoEntryPoint { path: self.path.display().to_string(), contents }
    }

    /// [`Source::rejected`], for a language whose programs start at a function named `main`.
    ///
    /// The compiler is asked first, because a macro or a flag can supply that name.
    pub fn rejected_or_mainless(&self, staged: &Path, output: &ToolOutput) -> Error {
        if !self.has(&["main"])
            && self.withheld.is_none()
            && (self.code.is_empty() || self.has(&["{"]))
        {
            return self.lacks_entry_point(Diagnostic::NoMainFunction);
        }
        self.rejected(staged, output)
    }

    /// A compile error in which the staged copies go by the user's own names.
    pub fn rejected(&self, staged: &Path, output: &ToolOutput) -> Error {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let folder = format!("{}/", staged.parent().unwrap_or(staged).display());
        let words = output.words().replace(&folder, "").replace(&name(staged), &name(&self.path));
        let mut lines: Vec<&str> = words.lines().take(MOST_ERROR_LINES + 1).collect();
        if let Some(last) = lines.get_mut(MOST_ERROR_LINES) {
            *last = "...";
        }
        let words = output.stopped.clone().unwrap_or_else(|| lines.join("\n").as_str().into());
        let path = self.path.display().to_string();
        let is_blamed = |file: &&PathBuf| {
            file.file_stem().is_some_and(|stem| output.words().contains(&*stem.to_string_lossy()))
        };
        match self.withheld.as_ref().filter(is_blamed) {
            Some(file) => Error::CompilerDenied { path, file: file.display().to_string(), words },
            None => Error::DoesNotCompile { path, words },
        }
    }
}

/// Each name with each ending.
pub fn files<'a>(names: impl Iterator<Item = &'a str>, endings: &[&str]) -> BTreeSet<String> {
    names.flat_map(|name| endings.iter().map(move |ending| format!("{name}{ending}"))).collect()
}

/// The files that `names` lead to. `read` is given one's name, its real path and its contents. It
/// returns the names in it and what to keep of it, or `None` to leave it out.
pub fn gather<T>(
    main: &Path,
    folders: &[PathBuf],
    names: BTreeSet<String>,
    mut read: impl FnMut(&Path, &Path, &[u8]) -> Option<(BTreeSet<String>, T)>,
) -> BTreeMap<PathBuf, T> {
    let mut gathered = BTreeMap::new();
    let mut seen: BTreeSet<PathBuf> = main.canonicalize().into_iter().collect();
    let mut pending = Vec::from_iter(names.into_iter().map(PathBuf::from));
    while let Some(name) = pending.pop().filter(|_| seen.len() < MOST_COMPANIONS) {
        let found = folders.iter().map(|folder| folder.join(&name)).find(|path| path.is_file());
        if let Some(path) = found.and_then(|path| path.canonicalize().ok())
            && let Ok(bytes) = read_bytes(&path)
            && seen.insert(path.clone())
            && let Some((names, file)) = read(&name, &path, &bytes)
        {
            pending.extend(names.iter().flat_map(|next| [name.with_file_name(next), next.into()]));
            gathered.insert(name, file);
        }
    }
    gathered
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|it| it.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| Error::unreadable(path, cause))? as u64 > MOST_SOURCE_BYTES {
        let megabytes = MOST_SOURCE_BYTES >> 20;
        return Err(Error::SourceTooLarge { path: path.display().to_string(), megabytes });
    }
    Ok(bytes)
}
