//! Parses AddressSanitizer's reports.

use std::path::Path;

use super::Lines;
use crate::run::outcome::{Violation, ViolationKind};

const HEADLINE: &str = "ERROR: AddressSanitizer: ";
const MOST_FRAMES: usize = 12;

/// Reports not listed here, such as running out of stack, say more about ASan than the program.
const KINDS: [(&str, ViolationKind, &str); 12] = [
    ("heap-buffer-overflow", ViolationKind::BadIndex, "access outside a block on the heap"),
    ("global-buffer-overflow", ViolationKind::BadIndex, "access outside a global array"),
    ("stack-buffer-overflow", ViolationKind::BadIndex, "access outside a local array"),
    ("stack-buffer-underflow", ViolationKind::BadIndex, "access outside a local array"),
    ("dynamic-stack-buffer-overflow", ViolationKind::BadIndex, "access outside a local array"),
    ("container-overflow", ViolationKind::BadIndex, "access past the end of a container"),
    ("unknown-crash", ViolationKind::BadIndex, "access that runs past the end of an object"),
    ("negative-size-param", ViolationKind::BadIndex, "a negative size given to a memory function"),
    ("heap-use-after-free", ViolationKind::OtherUndefined, "use of memory after it was freed"),
    (
        "stack-use-after-scope",
        ViolationKind::OtherUndefined,
        "use of a local after its scope ended",
    ),
    ("attempting double-free", ViolationKind::OtherUndefined, "memory freed twice"),
    ("attempting free", ViolationKind::OtherUndefined, "freeing memory that was not allocated"),
];

pub fn read(errors: &str, lines: &Lines, executable: &Path) -> Option<Violation> {
    let report = errors.split_once(HEADLINE)?.1;
    let &(_, kind, message) = KINDS.iter().find(|(name, ..)| report.starts_with(name))?;
    Some(super::fault(kind, lines.find(executable, first_stack(report)), message))
}

/// Whether the runtime gave up before `main`, as it does under a limit on address space.
pub fn failed_to_start(errors: &[u8]) -> bool {
    let errors = String::from_utf8_lossy(errors);
    ["ReserveShadowMemoryRange failed", "Shadow memory range", "error while loading shared"]
        .iter()
        .any(|words| errors.contains(words))
}

/// Frames look like `#0 0x4011f6 (/path/program+0x4011f6)`. Those in libraries are left out.
fn first_stack(report: &str) -> Vec<u64> {
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let frames = report.lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
    let address = |frame: &str| {
        let word = frame.split_whitespace().nth(1)?.strip_prefix("0x")?;
        u32::from_str_radix(word, 16).ok().map(u64::from)
    };
    frames.filter_map(address).take(MOST_FRAMES).collect()
}
