//! How much a folder holds, and whether its disk has room.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

use nix::sys::statvfs::statvfs;
use walkdir::WalkDir;

/// Even an empty file takes about this much.
const LEAST_FILE_BYTES: u64 = 4096;

/// With less than this left, a write may have failed for want of room.
pub const LEAST_ROOM_BYTES: u64 = 1 << 20;

/// What the files under `folder` take on the disk.
pub fn bytes_under(folder: &Path) -> u64 {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    entries
        .filter_map(|entry| entry.path().symlink_metadata().ok())
        .map(|file| bytes_of(&file))
        .sum()
}

pub(super) fn bytes_of(file: &std::fs::Metadata) -> u64 {
    (file.blocks() * 512).max(LEAST_FILE_BYTES)
}

/// Whether fewer than `bytes` are left on the disk of `folder`, or no new file can be made there.
#[allow(clippy::useless_conversion, reason = "the counts are narrower on some systems")]
pub fn has_less_room_than(bytes: u64, folder: &Path) -> bool {
    statvfs(folder).is_ok_and(|disk| {
        // SAFETY: `geteuid` cannot fail.
        let is_root = unsafe { nix::libc::geteuid() } == 0;
        let blocks = if is_root { disk.blocks_free() } else { disk.blocks_available() };
        let room = u64::from(blocks).saturating_mul(disk.fragment_size().into());
        // A file system with no bound gives 0 for its totals.
        (disk.blocks() > 0 && room < bytes) || (disk.files() > 0 && disk.files_free() == 0)
    })
}
