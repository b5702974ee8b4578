//! A user's source file as clean text, with the files beside it that it pulls in.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::cache::{self, Key};
use super::error::Error;
use crate::support::text;

const MOST_SOURCE_BYTES: u64 = 64 << 20;
const MOST_COMPANIONS: usize = 1000;
const MOST_ERROR_LINES: usize = 40;

/// Lists the relative paths that a text might refer to. Those that do not exist are ignored.
pub type References = fn(&str) -> BTreeSet<String>;

pub struct Source {
    /// As the user gave it, for messages.
    pub path: PathBuf,
    /// Absolute.
    pub folder: PathBuf,
    pub text: String,
    /// Headers and modules, by their path from `folder`.
    companions: BTreeMap<PathBuf, String>,
}

impl Source {
    /// Companions are looked for beside the file that names them, then in `search`.
    pub fn read(path: &Path, references: References, search: &[PathBuf]) -> Result<Source, Error> {
        let unreadable = |cause| Error::Unreadable { path: path.into(), cause };
        let text = read_text(path).map_err(unreadable)?;
        let absolute = std::path::absolute(path).map_err(unreadable)?;
        let folder = absolute.parent().unwrap_or(&absolute).to_owned();
        let mut source = Source { path: path.into(), folder, text, companions: BTreeMap::new() };
        source.gather_companions(references, search);
        Ok(source)
    }

    fn gather_companions(&mut self, references: References, search: &[PathBuf]) {
        let mut seen: BTreeSet<PathBuf> = self.path.canonicalize().into_iter().collect();
        let mut pending = Vec::from_iter(references(&self.text).into_iter().map(PathBuf::from));
        while let Some(name) = pending.pop().filter(|_| seen.len() < MOST_COMPANIONS) {
            let places = std::iter::once(&self.folder).chain(search);
            let found = places.map(|place| place.join(&name)).find(|path| path.is_file());
            if let Some(path) = found.and_then(|path| path.canonicalize().ok())
                && let Ok(text) = read_text(&path)
                && seen.insert(path)
            {
                for next in references(&text) {
                    pending.extend([name.with_file_name(&next), next.into()]);
                }
                self.companions.insert(name, text);
            }
        }
    }

    pub fn texts(&self) -> Vec<&str> {
        std::iter::once(&self.text).chain(self.companions.values()).map(String::as_str).collect()
    }

    /// Depends on the contents alone, not on where the main file is or what it is called.
    pub fn key(&self) -> Key {
        self.companions.iter().fold(Key::default().with(&self.text), |key, (name, text)| {
            key.with(name.as_os_str().as_encoded_bytes()).with(text)
        })
    }

    /// Copies everything into `folder` as UTF-8, and returns the main file's new path.
    pub fn stage(&self, folder: &Path, main_name: &str) -> Result<PathBuf, Error> {
        let stays_inside = |name: &Path| {
            name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        };
        for (name, text) in self.companions.iter().filter(|(name, _)| stays_inside(name)) {
            cache::write(&folder.join(name), text)?;
        }
        let main = folder.join(main_name);
        cache::write(&main, &self.text)?;
        Ok(main)
    }

    /// A compile error in which the staged copies go by the user's own names.
    pub fn rejected(&self, staged: &Path, words: &str) -> Error {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let folder = format!("{}/", staged.parent().unwrap_or(staged).display());
        let words = words.replace(&folder, "").replace(&name(staged), &name(&self.path));
        let mut lines: Vec<&str> = words.lines().take(MOST_ERROR_LINES + 1).collect();
        if let Some(last) = lines.get_mut(MOST_ERROR_LINES) {
            *last = "...";
        }
        Error::Compile { path: self.path.clone(), words: lines.join("\n") }
    }
}

/// The identifiers and numbers of a text, in order.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$')
        .filter(|word| !word.is_empty())
}

/// Each word that directly follows one of `keywords`.
pub fn words_after<'a>(text: &'a str, keywords: &'a [&str]) -> impl Iterator<Item = &'a str> {
    let pairs = words(text).zip(words(text).skip(1));
    pairs.filter(|(first, _)| keywords.contains(first)).map(|(_, second)| second)
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_SOURCE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_SOURCE_BYTES {
        let limit = MOST_SOURCE_BYTES >> 20;
        return Err(io::Error::other(format!("a source file may hold at most {limit} MB")));
    }
    Ok(text::read(&bytes))
}
