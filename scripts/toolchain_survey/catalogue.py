"""The toolchains, and the programs that are checked under each."""

from dataclasses import dataclass

from .install import CondaEnvironment, DebianRoot, gcc_commands


@dataclass(frozen=True)
class Trial:
    """A file in programs/, and the kind of finding that it must get, if any."""

    file: str
    finding: str | None = None
    problem: str = "p1002"


@dataclass(frozen=True)
class Toolchain:
    source: CondaEnvironment | DebianRoot
    # The first line that this prints is the version.
    version_command: tuple[str, ...]
    trials: tuple[Trial, ...]
    cpp_flags: str = ""
    # The note for a check that this compiler of C and C++ cannot make.
    c_loss: str = ""


C = (
    Trial("undeclared_abs.c"),
    Trial("horse_ignored.c", "wrong-answer"),
    Trial("row_before.c", "undefined-behaviour"),
    Trial("heap_overrun.c", "undefined-behaviour"),
    Trial("function.c", problem="leetcode63"),
)
CPP = (
    Trial("named_files.cpp"),
    Trial("bad_index.cpp", "undefined-behaviour"),
    Trial("cpp20.cpp"),
    Trial("function.cpp", problem="leetcode63"),
)
PYTHON = (
    Trial("right.py"),
    Trial("horse_ignored.py", "wrong-answer"),
    Trial("function.py", problem="leetcode63"),
)
JAVA = (
    Trial("Right.java"),
    Trial("BadIndex.java", "crash"),
    Trial("Solution.java", problem="leetcode63"),
)
JAVA_25 = (Trial("Compact.java"), Trial("ReadsLines.java"))
RUST = (Trial("hash_map.rs"),)
LOCALS_UNCHECKED = "Uninitialised locals went unchecked: that needs gcc 12 or clang."


def gcc(version: str, loss: str = "") -> Toolchain:
    commands = gcc_commands("x86_64-conda-linux-gnu-{}")
    source = CondaEnvironment((f"gxx_linux-64={version}",), commands)
    return Toolchain(source, ("g++", "--version"), C + CPP, c_loss=loss)


def clang(version: str) -> Toolchain:
    packages = tuple(f"{name}={version}" for name in ("clangxx", "libcxx-devel", "compiler-rt"))
    source = CondaEnvironment(packages, {"cc": "clang", "gcc": "clang", "g++": "clang++"})
    return Toolchain(source, ("g++", "--version"), C + CPP, "-stdlib=libc++")


def python(package: str, command: str = "python3") -> Toolchain:
    source = CondaEnvironment((package,), {"python3": command})
    return Toolchain(source, ("python3", "--version"), PYTHON)


def jdk(version: str, trials: tuple[Trial, ...]) -> Toolchain:
    source = CondaEnvironment((f"openjdk={version}",), {"javac": "javac"})
    return Toolchain(source, ("javac", "-version"), trials)


def glibc(root: DebianRoot, loss: str = "") -> Toolchain:
    trials = C + CPP + PYTHON + RUST
    return Toolchain(root, ("getconf", "GNU_LIBC_VERSION"), trials, c_loss=loss)


TOOLCHAINS = {
    "gcc-old": gcc("9.3", LOCALS_UNCHECKED),
    "gcc-new": gcc("16"),
    "clang": clang("22"),
    "python-old": python("python=3.8"),
    "python-new": python("python=3.15"),
    "pypy": python("pypy3.9", "pypy3"),
    "jdk-old": jdk("8", JAVA),
    "jdk-new": jdk("25", JAVA + JAVA_25),
    # The gcc and the glibc of NOI Linux 2.0.
    "glibc-old": glibc(DebianRoot("bullseye", "-9"), LOCALS_UNCHECKED),
    "glibc-new": glibc(DebianRoot("trixie")),
}
