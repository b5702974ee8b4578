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

const LIBRARY_CHECKS: &str = "-D_GLIBCXX_ASSERTIONS";
/// These two came with gcc 12.
const PATTERN: &str = "-ftrivial-auto-var-init=pattern";
const ZERO: &str = "-ftrivial-auto-var-init=zero";
const OLD_CLANG_ZERO: &str =
    "-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang";
const FIRST_CLANG_WITH_PLAIN_ZERO: u32 = 16;
const FIRST_STRICT_GCC: u32 = 14;

/// One build of a file. Its name is also its executable's.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum BuildKind {
    Ordinary,
    Checked,
    Zeroed,
    Sanitized,
}

/// Whose flags a compiler takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vendor {
    Gcc,
    Clang { major: u32 },
}

impl Vendor {
    pub fn of(version: &str) -> Vendor {
        let Some((_, number)) = version.split_once("clang version ") else { return Vendor::Gcc };
        let major = number.split('.').next().and_then(|major| major.parse().ok());
        Vendor::Clang { major: major.unwrap_or(FIRST_CLANG_WITH_PLAIN_ZERO) }
    }
}

/// Judges' compilers only warn of old C, such as a call of an undeclared `abs`. Newer ones refuse it.
pub fn lenient_c_flags(version: &str) -> &'static [&'static str] {
    let gcc_major = version.split_once(") ").and_then(|(_, it)| it.split('.').next()?.parse().ok());
    match Vendor::of(version) {
        Vendor::Gcc if gcc_major >= Some(FIRST_STRICT_GCC) => &["-fpermissive"],
        Vendor::Gcc => &[],
        Vendor::Clang { .. } => &[
            "-Wno-error=implicit-function-declaration",
            "-Wno-error=implicit-int",
            "-Wno-error=int-conversion",
            "-Wno-error=incompatible-pointer-types",
            "-Wno-error=return-type",
        ],
    }
}

impl BuildKind {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn compile_flags(self, vendor: Vendor) -> Vec<&'static str> {
        if self == BuildKind::Ordinary {
            return Vec::new();
        }
        let mut flags = TRACEABLE.to_vec();
        flags.push(LIBRARY_CHECKS);
        if self == BuildKind::Sanitized {
            // A program may test for the macro, and must be the same in every build.
            flags.extend(["-fsanitize=address", "-U__SANITIZE_ADDRESS__"]);
        }
        if self.has_own_handlers(vendor) {
            flags.push(CHECKS);
            flags.extend(if vendor == Vendor::Gcc { GCC_CHECKS } else { CLANG_CHECKS });
        }
        flags
    }

    /// clang's ASan runtime brings UBSan handlers, which would clash with ours.
    pub fn has_own_handlers(self, vendor: Vendor) -> bool {
        self != BuildKind::Ordinary && (self != BuildKind::Sanitized || vendor == Vendor::Gcc)
    }

    pub fn fill_flags(self, vendor: Vendor) -> &'static [&'static str] {
        match (self, vendor) {
            (BuildKind::Ordinary, _) => &[],
            (BuildKind::Checked, _) => &[PATTERN],
            (_, Vendor::Clang { major }) if major < FIRST_CLANG_WITH_PLAIN_ZERO => {
                &[ZERO, OLD_CLANG_ZERO]
            }
            _ => &[ZERO],
        }
    }

    pub fn link_flags(self) -> &'static [&'static str] {
        match self {
            BuildKind::Ordinary => &[],
            BuildKind::Checked | BuildKind::Zeroed => &["-no-pie"],
            BuildKind::Sanitized => &["-no-pie", "-fsanitize=address"],
        }
    }
}
