//! Builds again when a file that the compiler read has changed.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use itertools::Itertools;

use super::cache::{self, Cache, CacheEntry, CacheKey};
use super::error::Error;

/// A line for each file: its stamp, a tab and its path.
const LIST_FILE: &str = "dependencies";
/// Of the Makefile rules that a compiler leaves in the build's folder.
pub const RULE_EXTENSION: &str = "d";

/// Like [`Cache::entry`], for a `fill` that leaves rules. Also returns the key that was used.
///
/// Files under `own_folder` count by their relative paths, since one text may lie in two folders.
pub fn entry(
    cache: &Cache,
    mut key: CacheKey,
    own_folder: &Path,
    mut fill: impl FnMut(&Path) -> Result<(), Error>,
) -> Result<(CacheEntry, CacheKey), Error> {
    while let Some(entry) = cache.find(&key) {
        let listed = entry.text(LIST_FILE).unwrap_or_default();
        let paths = listed.lines().filter_map(|line| Some(Path::new(line.split_once('\t')?.1)));
        let current = list(paths, own_folder, None);
        if current == listed {
            tracing::info!("cache hit: {}", entry.folder.display());
            return Ok((entry, key));
        }
        // The stale entry stays, because its list leads to the newer ones.
        key = key.with(current);
    }
    let entry = cache.entry(&key, |folder| {
        let started = SystemTime::now();
        fill(folder)?;
        let read = files_in_rules(folder);
        let outside = read.iter().filter(|path| !cache.holds(path));
        let paths = outside.map(|path| path.strip_prefix(own_folder).unwrap_or(path));
        cache::write(&folder.join(LIST_FILE), &list(paths, own_folder, Some(started)))
    })?;
    Ok((entry, key))
}

/// A file that changed after `started` gets no stamp: the compiler may have seen either text.
fn list<'a>(
    paths: impl Iterator<Item = &'a Path>,
    own_folder: &Path,
    started: Option<SystemTime>,
) -> String {
    let stamp = |path: &Path| {
        let file = own_folder.join(path).metadata().ok()?;
        let changed = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
        let is_settled = started.is_none_or(|started| UNIX_EPOCH + changed < started);
        is_settled.then(|| format!("{} {} {changed:?}", file.ino(), file.len()))
    };
    paths.map(|path| format!("{}\t{}\n", stamp(path).unwrap_or_default(), path.display())).join("")
}

fn files_in_rules(folder: &Path) -> BTreeSet<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let rules = paths.filter(|path| path.extension().is_some_and(|end| end == RULE_EXTENSION));
    let texts = rules.filter_map(|path| fs::read(path).ok());
    let names = texts.flat_map(|text| prerequisites(&String::from_utf8_lossy(&text)));
    names.filter_map(|name| std::path::absolute(name).ok()).collect()
}

/// Of the first rule.
fn prerequisites(rules: &str) -> Vec<String> {
    let joined = rules.replace("\\\n", " ");
    let names = joined.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default().1;
    let unescaped = names.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    unescaped.split_ascii_whitespace().map(|name| name.replace('\0', " ")).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_rule_may_span_lines_and_escape_its_names() {
        let rule = "a.o: a.c /my\\ files/卒.h \\\n c\\#/$$x\n\na.c:\n";
        assert_eq!(super::prerequisites(rule), ["a.c", "/my files/卒.h", "c#/$x"]);
    }
}
