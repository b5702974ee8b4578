"""Runs a user's Python file as `python3 FILE` would, and reports how it ended.

    driver.py check COPY          compile it, and print the interpreter's folders and its path
    driver.py run COPY FILE       run it as if it were the user's FILE

Start-up is paid for every fresh process, so little is imported.
"""

from __future__ import annotations

import atexit
import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any, NoReturn

REPORT_FD = 60
ENGINE_VARIABLE = "GRIDFUZZ_ENGINE_ON_CALL"
# Set for a generator or a checker. engine/call_file.rs describes the file.
CALL_FILE = os.environ.get("GRIDFUZZ_CALL", "")
CALL_TIME = slice(8, 16)
DATA_SUFFIXES = (".in", ".inp", ".txt")
# This module, `run` and `execute`. Before 3.12 a call of `exec` counts too.
DRIVER_FRAMES = 3 + (sys.version_info < (3, 12))
MOST_FRAMES = 2**31 - 1
ORIGINAL_SET_LIMIT = sys.setrecursionlimit
ORIGINAL_HOOK = sys.excepthook
ORIGINAL_OPEN = io.open
SCRATCH_FOLDER = os.getcwd()
# The judge's input file: "*" for any with a relative path, and None for any at all.
INPUT_FILE = os.environ.get("GRIDFUZZ_INPUT_FILE")
# Folders that a program may have asked for, and so has not named.
ASKED_FOLDERS = [SCRATCH_FOLDER]
MOST_EVENTS = 16
EVENTS: set[str] = set()
# The recursion limit as the program sees it.
LIMITS = [sys.getrecursionlimit()]


def report_event(event: str, path: str) -> None:
    """Write the line that events.c would."""
    line = f"file\t{event}\t{path[:200]}".replace("\n", " ") + "\n"
    if line not in EVENTS and len(EVENTS) < MOST_EVENTS:
        EVENTS.add(line)
        os.write(REPORT_FD, os.fsencode(line))


def open_redirected(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
    """Follow the rules of files.c: a missing data file is the input, and writes stay here."""
    if isinstance(file, int):
        return ORIGINAL_OPEN(file, mode, *args, **options)
    path = os.fsdecode(file)
    name = path.replace("\\", "/").rpartition("/")[2]
    is_special = path.startswith(("/dev/", "/proc/")) or not name
    is_data = name.lower().endswith(DATA_SUFFIXES) or not os.path.isabs(path)
    if is_special or ("r" in mode and not is_data):
        return ORIGINAL_OPEN(file, mode, *args, **options)
    for folder in ASKED_FOLDERS:
        if path.startswith(folder + "/"):
            path = path[len(folder) + 1 :]
    inside = os.path.join(SCRATCH_FOLDER, name)
    is_absolute = path.startswith(("/", "\\")) or path[1:2] == ":"
    is_input = INPUT_FILE is None or (INPUT_FILE == "*" and not is_absolute)
    if "r" not in mode:
        report_event("written", path)
    elif name == INPUT_FILE or (is_input and not os.path.exists(inside)):
        report_event("input", path)
        os.lseek(0, 0, os.SEEK_SET)
        return ORIGINAL_OPEN(0, mode, *args, **{**options, "closefd": False})
    elif not os.path.exists(inside):
        report_event("absent", path)
        raise FileNotFoundError(2, "No such file or directory", path)
    return ORIGINAL_OPEN(inside, mode, *args, **options)


def set_recursion_limit(limit: int) -> None:
    """Give the program as many frames as it asks for, on top of the driver's."""
    limit = range(limit).stop
    actual = min(limit + DRIVER_FRAMES, MOST_FRAMES) if 0 < limit <= MOST_FRAMES else limit
    try:
        ORIGINAL_SET_LIMIT(actual)
    except RecursionError:
        # This call is a frame deeper, and before 3.9 a quarter of a low limit must be free.
        ORIGINAL_SET_LIMIT(actual + DRIVER_FRAMES)
    LIMITS[:] = [limit]


def read_source(path: str) -> str:
    with ORIGINAL_OPEN(path, encoding="utf-8") as file:
        return file.read()


def compile_file(path: str) -> CodeType:
    return compile(read_source(path), path, "exec", dont_inherit=True)


def check(path: str) -> None:
    try:
        compile_file(path)
    except (SyntaxError, ValueError) as error:
        import traceback

        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    print(sys.prefix, sys.base_prefix, *sys.path[1:], sep="\0")
    print(sys.executable)


def report(error: BaseException, path: str) -> None:
    """Write the line that checks.c would: kind, file, line, return addresses, message."""
    if isinstance(error, MemoryError):
        os.write(REPORT_FD, b"out-of-memory\n")
        return
    if isinstance(error, ModuleNotFoundError) and error.name:
        # As the interpreter would end its traceback, and with no report: this is not a crash.
        os.write(2, f"\nModuleNotFoundError: No module named {error.name!r}\n".encode())
        return
    line = 0
    step = error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == path:
            line = step.tb_lineno
        step = step.tb_next
    detail = " ".join(str(error).split())
    if isinstance(error, RecursionError):
        # Where the limit strikes depends on how deep the run began.
        line, detail = 0, "maximum recursion depth exceeded"
    kind = "index-exception" if isinstance(error, IndexError) else "exception"
    message = type(error).__name__ + (": " + detail if detail else "")
    if CALL_FILE:
        os.write(2, f"{sys.argv[0]}:{line}: {message}\n".encode(errors="replace"))
    words = ["say=verbatim", "text=" + message]
    if isinstance(error, RecursionError):
        words = ["say=recursion-limit-reached"]
    fields = [kind, os.path.basename(path), str(line), "", *words]
    os.write(REPORT_FD, ("\t".join(fields) + "\n").encode(errors="replace"))


def execute(code: CodeType, module: ModuleType) -> int:
    """Run the program, and return its exit code."""
    try:
        exec(code, vars(module))
    except SystemExit as request:
        if not isinstance(request.code, (int, type(None))):
            print(request.code, file=sys.stderr)
        return exit_code_of(request)
    except BaseException as error:
        return fail(error, code.co_filename)
    return 0


def exit_code_of(request: SystemExit) -> int:
    return request.code if isinstance(request.code, int) else int(request.code is not None)


def fail(error: BaseException, path: str) -> int:
    """The program's own hook for an uncaught exception may still print, and exit as it likes."""
    if sys.excepthook is not ORIGINAL_HOOK:
        try:
            sys.excepthook(type(error), error, error.__traceback__)
        except SystemExit as request:
            if exit_code_of(request) == 0:
                return 0
        except BaseException as second:
            error = second
    report(error, path)
    return 1


def enter_call() -> None:
    """Take a call's arguments and files, and make a program that never sets a seed repeatable."""
    with ORIGINAL_OPEN(CALL_FILE, "rb", buffering=0) as file:
        call = file.read()
    sys.argv[1:] = call[CALL_TIME.stop :].decode().split("\0")[:-1]
    sys.modules["random"].seed(int.from_bytes(call[CALL_TIME], "little"))


def exit_quickly(module: ModuleType, exit_code: int) -> NoReturn:
    """Do the parts of the interpreter's shutdown that can print. The rest takes milliseconds."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_standard_streams()
    # Files that the program left open flush themselves when they are dropped.
    sys.stdout = sys.__stdout__
    # The latest go first, so that a `__del__` still finds the modules that it uses.
    for name in reversed(list(vars(module))):
        if name != "__builtins__":
            setattr(module, name, None)
    flush_standard_streams()
    os._exit(exit_code & 0xFF)


def flush_standard_streams() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr if CALL_FILE else None):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(copy: str, path: str) -> NoReturn:
    code = compile_file(copy)
    module = type(sys)("__main__")
    vars(module).update(__file__=path, __builtins__=builtins, __cached__=None, __annotations__={})
    module.__loader__ = type(globals()["__loader__"])("__main__", copy)
    sys.modules["gridfuzz_driver"] = sys.modules["__main__"]
    sys.modules["__main__"] = module
    sys.argv = [path, *sys.argv[4:]]
    set_recursion_limit(LIMITS[0])
    vars(sys).update(setrecursionlimit=set_recursion_limit, getrecursionlimit=lambda: LIMITS[0])
    engine = os.environ.get(ENGINE_VARIABLE)
    if engine:
        # Before the user's folder can hide a module that it needs.
        import gridfuzz_serving as serving
    if CALL_FILE:
        __import__("random")
    is_function = os.path.exists(os.path.join(os.path.dirname(copy), "gridfuzz_call.py"))
    if is_function:
        __import__("gridfuzz_call").prepare(vars(module), code)
    sys.path.insert(0, os.path.dirname(path))
    if os.path.dirname(path) not in read_source(copy):
        ASKED_FOLDERS.extend([os.path.dirname(path), os.path.realpath(os.path.dirname(path))])
    # A served interactor's files exist only to the server, under the names that it is given.
    if os.environ.get("GRIDFUZZ_DIALOGUE") != "interactor":
        builtins.open = io.open = open_redirected
    fresh, limit = vars(module).copy(), LIMITS[0]

    def run_again() -> int:
        if LIMITS[0] != limit:
            set_recursion_limit(limit)
        return execute(code, module)

    repeats = engine and serving.serve(
        read_source(copy), engine == "fork", bool(CALL_FILE), is_function
    )
    if CALL_FILE:
        enter_call()
    exit_code = execute(code, module)
    if repeats and exit_code == 0:
        exit_code = serving.repeat(run_again, vars(module), fresh)
    if engine:
        exit_quickly(module, exit_code)
    sys.exit(exit_code)


if sys.argv[1] == "check":
    check(sys.argv[2])
else:
    run(sys.argv[2], sys.argv[3])
