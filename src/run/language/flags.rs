//! The files and folders that the user's compiler flags name.

use std::path::{Path, PathBuf};

/// For C and C++, and then for Pascal.
const INCLUDE_FLAGS: [&str; 3] = ["-I", "-Fu", "-Fi"];
const OTHER_PATH_FLAGS: [&str; 5] = ["-L", "-isystem", "-iquote", "-idirafter", "-include"];

/// Headers in these folders are the user's too, and are staged with the source.
pub fn include_folders(flags: &[String]) -> Vec<PathBuf> {
    values(flags, &INCLUDE_FLAGS).collect()
}

/// Whatever exists under a name in the flags, such as a library, a folder of headers or a jar.
pub fn paths(flags: &[String]) -> impl Iterator<Item = PathBuf> {
    let words = flags.iter().flat_map(|flag| flag.split(['=', ':', ','])).map(PathBuf::from);
    let joined = values(flags, &INCLUDE_FLAGS).chain(values(flags, &OTHER_PATH_FLAGS));
    words.chain(joined).filter(|path| path.exists())
}

/// Files that become part of a build, and that no compiler lists as read.
pub fn linked_files(flags: &[String]) -> impl Iterator<Item = PathBuf> {
    let archives = values(flags, &["-L"]).flat_map(|folder| {
        values(flags, &["-l"]).map(move |name| folder.join(format!("lib{}.a", name.display())))
    });
    paths(flags).chain(archives).filter(|path| Path::is_file(path))
}

/// A value may be joined to its flag, or follow it.
fn values(flags: &[String], names: &'static [&str]) -> impl Iterator<Item = PathBuf> {
    flags.iter().enumerate().filter_map(move |(at, flag)| {
        match names.iter().find_map(|name| flag.strip_prefix(name))? {
            "" => flags.get(at + 1).map(PathBuf::from),
            joined => Some(joined.into()),
        }
    })
}
