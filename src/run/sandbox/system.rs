//! Where the system and a toolchain keep what a program needs.

use std::env;
use std::path::{Path, PathBuf};

const FOLDERS: &str = "/usr /lib /lib32 /lib64 /bin /sbin /etc /opt /nix /snap /proc /sys \
    /dev/zero /dev/random /dev/urandom";
/// Each lists folders of programs, libraries or headers.
const SEARCH_PATHS: [&str; 7] = [
    "PATH",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "NODE_PATH",
];

pub fn folders() -> impl Iterator<Item = PathBuf> {
    let lists = SEARCH_PATHS.into_iter().filter_map(env::var_os);
    let searched = lists.flat_map(|list| Vec::from_iter(env::split_paths(&list)));
    let fixed = FOLDERS.split_whitespace().map(PathBuf::from);
    fixed.chain(searched.filter(|folder| folder.is_absolute() && !holds_home(folder)))
}

/// A compiler in `PREFIX/bin` has its other parts under `PREFIX`, and so has a link to one.
pub fn toolchain_folders(compiler: &Path) -> Vec<PathBuf> {
    let places = [Some(compiler.to_owned()), compiler.canonicalize().ok()];
    let installation = |file: PathBuf| {
        let folder =
            file.parent().filter(|folder| folder.ends_with("bin") || folder.ends_with("shims"));
        let prefix = folder.and_then(Path::parent).filter(|prefix| !holds_home(prefix));
        prefix.map_or_else(|| file.clone(), Path::to_owned)
    };
    places.into_iter().flatten().map(installation).collect()
}

fn holds_home(folder: &Path) -> bool {
    folder.parent().is_none() || env::home_dir().is_some_and(|home| home.starts_with(folder))
}
