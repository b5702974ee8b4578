//! Has the kernel confine a process's files and signals, through Landlock.

use std::io;
use std::path::PathBuf;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
};

use super::resources::Permissions;

/// The first that confines signals. An older kernel enforces what it knows.
const WANTED: ABI = ABI::V6;

/// What this kernel's Landlock can do.
#[derive(Clone, Copy)]
pub struct Abilities {
    pub files: bool,
    pub truncation: bool,
    pub signals: bool,
}

pub fn abilities() -> Abilities {
    let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let works = |ruleset: Result<Ruleset, RulesetError>| ruleset.and_then(Ruleset::create).is_ok();
    Abilities {
        files: works(strict().handle_access(AccessFs::WriteFile)),
        truncation: works(strict().handle_access(AccessFs::Truncate)),
        signals: works(strict().scope(Scope::Signal)),
    }
}

/// Paths that do not exist are passed over.
pub fn ruleset(permissions: &Permissions) -> io::Result<RulesetCreated> {
    let reads = AccessFs::ReadFile | AccessFs::ReadDir;
    let confined_reads = permissions.reading.as_ref().map_or(BitFlags::EMPTY, |_| reads);
    let confined = AccessFs::from_write(WANTED) | confined_reads;
    let devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    let writable = permissions.writable.iter().cloned().chain([PathBuf::from("/dev/null")]);
    let build = || {
        let ruleset = Ruleset::default()
            .handle_access(confined)?
            .handle_access(AccessNet::from_all(WANTED))?
            .scope(Scope::from_all(WANTED))?
            .create()?
            .add_rules(path_beneath_rules(writable, confined & !devices))?;
        let Some(reading) = &permissions.reading else { return Ok(ruleset) };
        let folders = reading.listable.iter().filter(|path| path.is_dir());
        ruleset
            .add_rules(path_beneath_rules(&reading.readable, reads))?
            .add_rules(path_beneath_rules(folders, AccessFs::ReadDir))
    };
    build().map_err(|error: RulesetError| io::Error::other(error))
}
