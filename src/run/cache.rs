//! A bounded store of builds that several gridfuzz processes can share.
//!
//! An entry is a folder named by a hash. It is filled under another name and then renamed, so it
//! is whole or absent. Whoever uses or fills one holds a shared lock on it, which eviction respects.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use nix::unistd::{AccessFlags, access};
use sha2::{Digest, Sha256};

use super::error::HarnessAction::MakeScratchFolder;
use super::error::{During, Error};
use super::message::ProgramNote;
use super::sys::{self, Scratch};

const MOST_BYTES: u64 = 1 << 30;
const LOCK_FILE: &str = "in-use";
const UNFINISHED_PREFIX: &str = "unfinished-";
/// Covers the moment between making a folder and locking it.
const GRACE: Duration = Duration::from_secs(60);

/// A hash of everything that a build depends on.
#[derive(Clone, Default)]
pub struct CacheKey(Sha256);

impl CacheKey {
    pub fn with(mut self, part: impl AsRef<[u8]>) -> CacheKey {
        self.0.update((part.as_ref().len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn with_all(self, parts: impl IntoIterator<Item: AsRef<[u8]>>) -> CacheKey {
        parts.into_iter().fold(self, CacheKey::with).with("")
    }

    pub fn hex(&self) -> String {
        hex::encode(&self.0.clone().finalize()[..16])
    }
}

/// The folder of builds.
pub struct Cache {
    root: PathBuf,
    most_bytes: u64,
    /// Takes the place of a cache folder that cannot be used, for the reason in the note.
    stand_in: Option<(Scratch, ProgramNote)>,
    runs_programs: bool,
}

/// A finished build, safe from eviction while this value lives.
pub struct CacheEntry {
    pub folder: PathBuf,
    _lock: File,
}

impl Cache {
    pub fn open(folder: Option<PathBuf>) -> Result<Cache, Error> {
        let root = folder.or_else(usual_folder).and_then(|it| std::path::absolute(it).ok());
        let at = |root: &Path| Cache {
            root: root.into(),
            most_bytes: MOST_BYTES,
            stand_in: None,
            runs_programs: runs_programs(root),
        };
        let usual = root.map(|it| it.join("builds")).filter(|it| is_writable(it)).map(|it| at(&it));
        let note = match usual {
            Some(cache) if cache.runs_programs || !runs_programs(&std::env::temp_dir()) => {
                return Ok(cache);
            }
            Some(cache) => ProgramNote::CacheOnNoexec { path: cache.root.display().to_string() },
            None => ProgramNote::CacheUnwritable,
        };
        let scratch = Scratch::new().during(MakeScratchFolder)?;
        let cache = at(scratch.path());
        Ok(Cache { stand_in: Some((scratch, note)), ..cache })
    }

    /// Why builds are not kept, if they are not.
    pub fn note(&self) -> Option<ProgramNote> {
        self.stand_in.as_ref().map(|(_, note)| note.clone())
    }

    /// The cache's folder, if nothing in it can be run or loaded.
    pub fn noexec_folder(&self) -> Option<&Path> {
        (!self.runs_programs).then_some(&self.root)
    }

    pub fn is_temporary(&self) -> bool {
        self.stand_in.is_some()
    }

    pub fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.root)
    }

    pub fn find(&self, key: &CacheKey) -> Option<CacheEntry> {
        let folder = self.folder_of(key);
        let lock = File::options().read(true).write(true).open(folder.join(LOCK_FILE)).ok()?;
        // Some network file systems have no locks. The entry is still usable.
        let _ = lock.lock_shared();
        let _ = lock.set_modified(SystemTime::now());
        // It may have been evicted while we waited.
        folder.join(LOCK_FILE).exists().then_some(CacheEntry { folder, _lock: lock })
    }

    /// The entry for `key`, which `fill` first builds in an empty folder if there is none.
    pub fn entry(
        &self,
        key: &CacheKey,
        fill: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<CacheEntry, Error> {
        if let Some(entry) = self.find(key) {
            tracing::info!("cache hit: {}", entry.folder.display());
            return Ok(entry);
        }
        let unfinished = tempfile::Builder::new().prefix(UNFINISHED_PREFIX).tempdir_in(&self.root);
        let unfinished = unfinished.caching(&self.root)?;
        let lock = File::create_new(unfinished.path().join(LOCK_FILE)).caching(&self.root)?;
        let _ = lock.lock_shared();
        fill(unfinished.path())?;
        let folder = self.folder_of(key);
        if fs::rename(unfinished.path(), &folder).is_err() {
            if let Some(built_meanwhile) = self.find(key) {
                return Ok(built_meanwhile);
            }
            let _ = fs::remove_dir_all(&folder);
            fs::rename(unfinished.path(), &folder).caching(&self.root)?;
        }
        self.evict();
        Ok(CacheEntry { folder, _lock: lock })
    }

    fn folder_of(&self, key: &CacheKey) -> PathBuf {
        self.root.join(key.clone().with(env!("CARGO_PKG_VERSION")).hex())
    }

    /// Removes abandoned builds, and the least recently used entries beyond the size limit.
    fn evict(&self) {
        let folders = fs::read_dir(&self.root).into_iter().flatten().flatten();
        let last_used = |folder: &Path| fs::metadata(folder.join(LOCK_FILE))?.modified();
        let mut entries: Vec<_> =
            folders.filter_map(|item| Some((last_used(&item.path()).ok()?, item))).collect();
        entries.sort_by_key(|(used, _)| std::cmp::Reverse(*used));
        let mut total = 0;
        for (used, item) in entries {
            let name = item.file_name();
            let surplus = if name.as_encoded_bytes().starts_with(UNFINISHED_PREFIX.as_bytes()) {
                used.elapsed().is_ok_and(|age| age > GRACE)
            } else {
                total += sys::bytes_under(&item.path());
                total > self.most_bytes
            };
            if surplus {
                let _ = remove_unless_in_use(&item.path());
            }
        }
    }
}

impl CacheEntry {
    /// The path of a file that the build may or may not have made.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.join(name)).filter(|path| path.exists())
    }

    /// The contents of a small file in which the build recorded a choice.
    pub fn text(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.join(name)).ok()
    }
}

/// Writes a file of a build, with any folders that lead to it.
pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.and_then(|()| fs::write(path, text)).caching(path)
}

pub fn usual_folder() -> Option<PathBuf> {
    match std::env::var_os("GRIDFUZZ_CACHE").filter(|path| !path.is_empty()) {
        Some(path) => Some(path.into()),
        None => Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("gridfuzz")),
    }
}

fn is_writable(root: &Path) -> bool {
    fs::create_dir_all(root).is_ok() && tempfile::tempfile_in(root).is_ok()
}

/// On a `noexec` mount, even a file with the permission is not executable.
fn runs_programs(folder: &Path) -> bool {
    let probe =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o700)).tempfile_in(folder);
    probe.is_ok_and(|file| access(file.path(), AccessFlags::X_OK).is_ok())
}

fn remove_unless_in_use(folder: &Path) -> io::Result<()> {
    let lock = File::options().write(true).open(folder.join(LOCK_FILE))?;
    lock.try_lock()?;
    // The lock file goes first, so that a half-removed entry is never taken for a whole one.
    fs::remove_file(folder.join(LOCK_FILE))?;
    fs::remove_dir_all(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn small_cache(root: &Path) -> Cache {
        Cache { root: root.into(), most_bytes: 20_000, stand_in: None, runs_programs: true }
    }

    fn add(cache: &Cache, name: &str) -> CacheEntry {
        let fill = |folder: &Path| write(&folder.join("build"), &"x".repeat(100));
        cache.entry(&CacheKey::default().with(name), fill).unwrap()
    }

    #[test]
    fn an_entry_is_built_once_and_a_failed_build_leaves_nothing() {
        let root = tempfile::tempdir().unwrap();
        let cache = small_cache(root.path());
        let key = CacheKey::default().with("a");
        assert!(cache.entry(&key, |_| Err(Error::Interrupted)).is_err());
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 0);
        add(&cache, "a");
        assert!(cache.entry(&key, |_| Err(Error::Interrupted)).unwrap().file("build").is_some());
    }

    #[test]
    fn eviction_bounds_the_size_and_spares_what_is_in_use() {
        let root = tempfile::tempdir().unwrap();
        let cache = small_cache(root.path());
        let held = add(&cache, "held");
        for name in 0..20 {
            add(&cache, &name.to_string());
        }
        assert!(held.file("build").is_some());
        assert!(fs::read_dir(root.path()).unwrap().count() < 10);
    }

    #[test]
    fn the_loser_of_a_race_takes_the_winners_entry() {
        let root = tempfile::tempdir().unwrap();
        let cache = small_cache(root.path());
        let slower = cache.entry(&CacheKey::default().with("a"), |folder| {
            add(&cache, "a");
            write(&folder.join("build"), "late")
        });
        assert_eq!(slower.unwrap().text("build").unwrap().len(), 100);
    }
}
