//! Stands in for `sandbox.rs` on systems other than Linux.

use std::io;

use super::resources::{Permissions, SandboxLevel};

/// Whether the kernel can keep a process from files.
pub fn confines_files() -> bool {
    false
}

/// How much of the sandbox holds for a program.
pub fn sandbox_level(_is_filtered: bool) -> SandboxLevel {
    SandboxLevel::None
}

pub(super) struct Sandbox;

impl Sandbox {
    pub fn new(_: &Permissions) -> io::Result<Sandbox> {
        Ok(Sandbox)
    }

    pub fn enter(&mut self) -> io::Result<()> {
        Ok(())
    }
}
