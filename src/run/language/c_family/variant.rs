//! The builds made of one C or C++ file, and the flags that set them apart.

/// Only undefined behaviour that can change an answer. A null pointer crashes unaided.
const CHECKS: &str =
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent,return";

/// Fixed addresses, line tables and frame pointers turn a failed check into a source line.
/// Some releases of addr2line confuse the files of DWARF 5.
const TRACEABLE: [&str; 4] = ["-gdwarf-4", "-g1", "-fno-omit-frame-pointer", "-fno-pie"];

/// gcc would otherwise merge the failure paths of different lines.
const GCC_CHECKS: [&str; 3] =
    ["-fsanitize=bounds-strict", "-fno-crossjumping", "-fno-tree-tail-merge"];
const CLANG_CHECKS: [&str; 3] = ["-fsanitize=array-bounds", "-mllvm", "-enable-tail-merge=false"];

/// Before gcc 12, which also brought the next two flags, these aborted without a trace.
pub const LIBRARY_CHECKS: &str = "-D_GLIBCXX_ASSERTIONS";
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
const ZERO: &str = "-ftrivial-auto-var-init=zero";
const OLD_CLANG_ZERO: &str =
    "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang";
const FIRST_CLANG_WITH_PLAIN_ZERO: u32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Ordinary,
    Checked,
    Zeroed,
    Sanitized,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Gcc,
    Clang { major: u32 },
}

impl Family {
    pub fn of(version: &str) -> Family {
        let Some((_, number)) = version.split_once("clang version ") else { return Family::Gcc };
        let major = number.split('.').next().and_then(|major| major.parse().ok());
        Family::Clang { major: major.unwrap_or(FIRST_CLANG_WITH_PLAIN_ZERO) }
    }
}

impl Variant {
    /// Also the executable's file name.
    pub fn name(self) -> &'static str {
        match self {
            Variant::Ordinary => "ordinary",
            Variant::Checked => "checked",
            Variant::Zeroed => "zeroed",
            Variant::Sanitized => "sanitized",
        }
    }

    pub fn compile_flags(self, family: Family) -> Vec<&'static str> {
        if self == Variant::Ordinary {
            return Vec::new();
        }
        let mut flags = vec!["-w"];
        flags.extend(TRACEABLE);
        if self == Variant::Sanitized {
            // With the macro, gcc would refuse the header precompiled for the other checks.
            flags.extend(["-fsanitize=address", "-U__SANITIZE_ADDRESS__"]);
        }
        if self.has_own_handlers(family) {
            flags.push(CHECKS);
            flags.extend(if family == Family::Gcc { GCC_CHECKS } else { CLANG_CHECKS });
        }
        flags
    }

    /// clang's ASan runtime brings UBSan handlers, which would clash with ours.
    pub fn has_own_handlers(self, family: Family) -> bool {
        self != Variant::Ordinary && (self != Variant::Sanitized || family == Family::Gcc)
    }

    pub fn fill_flags(self, family: Family) -> &'static [&'static str] {
        match (self, family) {
            (Variant::Ordinary, _) => &[],
            (Variant::Checked, _) => &[PATTERN],
            (_, Family::Clang { major }) if major < FIRST_CLANG_WITH_PLAIN_ZERO => {
                &[ZERO, OLD_CLANG_ZERO]
            }
            _ => &[ZERO],
        }
    }

    pub fn link_flags(self) -> &'static [&'static str] {
        match self {
            Variant::Ordinary => &[],
            Variant::Checked | Variant::Zeroed => &["-no-pie"],
            Variant::Sanitized => &["-no-pie", "-fsanitize=address"],
        }
    }
}
