"""Gives a solution the names that LeetCode imports for it, and calls it on each test."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable
from types import CodeType
from typing import Any

# In LeetCode's order, so that `pow` is the built-in one.
MODULES = (
    "string re datetime collections heapq bisect copy math random statistics itertools functools "
    "operator io sys json builtins typing"
)
SORTED_CONTAINERS = ("SortedList", "SortedDict", "SortedSet")
RECURSION_LIMIT = 600_000
# It tells a result from whatever the function printed.
RESULT_MARK = "\n\x01="


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(it) for it in code.co_consts if isinstance(it, CodeType))
    return set(code.co_names).union(*inner)


def prepare(namespace: dict[str, Any], code: CodeType) -> None:
    """Fill the solution's module. Its own `if __name__ == "__main__"` does not run."""
    for module in MODULES.split():
        exec(f"from {module} import *", namespace)
    namespace.update({module: sys.modules[module] for module in MODULES.split()})
    # Only where it is used, so that no one else needs the package.
    wanted = names_in(code).intersection(SORTED_CONTAINERS).difference(code.co_names)
    namespace.update({name: sorted_container(name) for name in wanted})
    namespace.update(__name__="solution", gridfuzz_call_all=call_all)
    sys.modules["solution"] = sys.modules["__main__"]
    sys.setrecursionlimit(RECURSION_LIMIT)


def sorted_container(name: str) -> Any:
    return getattr(__import__("sortedcontainers"), name)


def plain(value: object, scalar: str) -> object:
    """LeetCode takes any iterable for a list, 1 for True and True for 1."""
    if isinstance(value, Iterable) and not isinstance(value, (str, dict)):
        return [plain(item, scalar) for item in value]
    if scalar == "bool":
        return bool(value)
    return int(value) if isinstance(value, bool) and scalar in ("int", "long") else value


def call_all(new_function: Callable[[], Callable[..., object]], count: int, scalar: str) -> None:
    with open(0, encoding="utf-8", closefd=False) as lines:
        values = [json.loads(line) for line in lines]
    for first in range(0, len(values), count):
        result = plain(new_function()(*values[first : first + count]), scalar)
        text = json.dumps(result, separators=(",", ":"), ensure_ascii=False, default=repr)
        os.write(1, f"{RESULT_MARK}{text}\n".encode(errors="replace"))
