"""Installs a toolchain into a folder, and gives the words that run a command under it."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

HOW_TO_GET = {
    "micromamba": "its manual's page on installation has a single binary to put on PATH",
    "mmdebstrap": "on Debian and Ubuntu, apt install mmdebstrap debian-archive-keyring",
    "bwrap": "on Debian and Ubuntu, apt install bubblewrap",
    "rustc": "install Rust with rustup",
}
DEBIAN_PACKAGES = "dash,coreutils,libc-bin,libc6-dev,python3"


class Unavailable(Exception):
    """A toolchain could not be installed."""


def run(tool: str, *arguments: str) -> str:
    if not shutil.which(tool):
        raise Unavailable(f"{tool} is missing: {HOW_TO_GET[tool]}")
    ran = subprocess.run([tool, *arguments], capture_output=True, text=True)
    if ran.returncode != 0:
        raise Unavailable(f"{tool} failed:\n{ran.stderr.strip()}")
    return ran.stdout.strip()


def gcc_commands(pattern: str) -> dict[str, str]:
    return {"cc": pattern.format("gcc"), "gcc": pattern.format("gcc"), "g++": pattern.format("g++")}


def link(work: Path, folder: Path, commands: Mapping[str, str]) -> Path:
    """Make a folder for PATH, in which the toolchain's commands have their usual names."""
    links = work / "bin"
    links.mkdir()
    for name, real in commands.items():
        (links / name).symlink_to(folder / real)
    return links


@dataclass(frozen=True)
class CondaEnvironment:
    packages: tuple[str, ...]
    # The names that gridfuzz looks for on PATH, and the environment's names for them.
    commands: Mapping[str, str]

    def install(self, folder: Path) -> None:
        channel = ("--override-channels", "--channel", "conda-forge")
        run("micromamba", "create", "--yes", "--prefix", str(folder), *channel, *self.packages)

    def launcher(self, folder: Path, work: Path) -> list[str]:
        links = link(work, folder / "bin", self.commands)
        # Programs must find this toolchain's C++ library, and not the system's.
        return ["env", f"PATH={links}:{os.environ['PATH']}", f"LD_RUN_PATH={folder / 'lib'}"]


@dataclass(frozen=True)
class DebianRoot:
    """Another release of Debian, for its glibc. Rust is this machine's."""

    suite: str
    # Such as "-9", for another gcc than the release's own.
    gcc_suffix: str = ""

    def install(self, folder: Path) -> None:
        packages = f"--include={DEBIAN_PACKAGES},g++{self.gcc_suffix}"
        run("mmdebstrap", "--variant=extract", packages, self.suite, str(folder))

    def launcher(self, folder: Path, work: Path) -> list[str]:
        run("bwrap", "--version")
        rust = Path(run("rustc", "--print", "sysroot"))
        links = link(work, Path("/usr/bin"), gcc_commands("{}" + self.gcc_suffix))
        words = ["bwrap", "--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"]
        for name in ("bin", "etc", "lib", "lib64", "usr"):
            # Later releases have moved these into /usr.
            place = folder / name if (folder / name).exists() else folder / "usr" / name
            words += ["--ro-bind", str(place), f"/{name}"]
        words += ["--ro-bind", str(rust), "/rust", "--bind", str(work), str(work)]
        return [*words, "--setenv", "PATH", f"{links}:/usr/bin:/bin:/rust/bin"]
