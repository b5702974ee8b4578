"""Checks right and wrong programs under old and new toolchains, on Linux on x86-64.

Each must get the right verdict on the snapshot engine. Compilers come from conda-forge, through
micromamba. The glibc toolchains are releases of Debian, unpacked by mmdebstrap and entered with
bwrap; glibc-old needs a binary that runs there, such as the one in the wheel of scripts/wheel.

Exits 1 if a check went wrong, and 2 if a toolchain could not be installed.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from options import parse_with_gridfuzz

from .catalogue import TOOLCHAINS, Toolchain
from .install import Unavailable
from .trial import failure

PROGRAMS = Path(__file__).parent / "programs"
TARGET = Path(__file__).resolve().parents[2] / "target"


def known(name: str) -> str:
    if name not in TOOLCHAINS:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(TOOLCHAINS)}")
    return name


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("names", nargs="*", type=known, metavar="NAME", help=f"{', '.join(TOOLCHAINS)} [all]")
    add(
        "--folder",
        type=Path,
        default=TARGET / "toolchains",
        metavar="DIR",
        help="where toolchains are installed and kept [target/toolchains]",
    )
    return parse_with_gridfuzz(parser)


def install(toolchain: Toolchain, folder: Path) -> None:
    """A stamp tells a whole installation of these packages from any other."""
    stamp = folder.with_suffix(".installed")
    wanted = repr(toolchain.source)
    if folder.is_dir() and stamp.exists() and stamp.read_text() == wanted:
        return
    if folder.exists() and not stamp.exists():
        raise Unavailable(f"{folder} is in the way, and was not made by this script")
    folder.parent.mkdir(parents=True, exist_ok=True)
    stamp.write_text("")
    shutil.rmtree(folder, ignore_errors=True)
    toolchain.source.install(folder)
    stamp.write_text(wanted)


def survey(name: str, folder: Path, gridfuzz: str, work: Path) -> bool:
    """Print a line for each program, and say whether all were as expected."""
    toolchain = TOOLCHAINS[name]
    install(toolchain, folder)
    shutil.copytree(PROGRAMS, work, dirs_exist_ok=True)
    shutil.copy(gridfuzz, work / "gridfuzz")
    launcher = [*toolchain.source.launcher(folder, work), "env", f"GRIDFUZZ_CACHE={work / 'cache'}"]
    asked = subprocess.run(
        [*launcher, *toolchain.version_command], cwd=work, capture_output=True, text=True
    )
    words = (asked.stdout + asked.stderr).strip()
    if asked.returncode != 0:
        raise Unavailable(f"it does not start: {words}")
    print(f"{name}: {words.splitlines()[0]}", flush=True)
    passed = True
    for trial in toolchain.trials:
        wrong = failure(launcher, work, toolchain, trial)
        print(f"  {trial.file:<18} {f'FAILED: {wrong}' if wrong else 'ok'}", flush=True)
        passed &= not wrong
    return passed


def main() -> int:
    options = arguments()
    status = 0
    for name in options.names or TOOLCHAINS:
        try:
            with tempfile.TemporaryDirectory() as work:
                passed = survey(name, options.folder.resolve() / name, options.gridfuzz, Path(work))
            status = max(status, int(not passed))
        except (Unavailable, OSError) as error:
            print(f"{name}: {error}", file=sys.stderr)
            status = 2
    return status
