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
# Stands for a list or a tree that never ends, until the result is text.
CYCLE = "\0cycle"
PLAIN_TYPES = {"int": int, "long": int, "bool": bool, "double": float, "void": type(None)}
LINKS = {"ListNode": ("next",), "TreeNode": ("left", "right")}


class ListNode:
    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        self.val = val
        self.next = next


class TreeNode:
    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        self.val = val
        self.left = left
        self.right = right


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
    namespace.update(ListNode=ListNode, TreeNode=TreeNode)
    namespace.update(__name__="solution", gridfuzz_call_all=call_all)
    sys.modules["solution"] = sys.modules["__main__"]
    sys.setrecursionlimit(RECURSION_LIMIT)


def sorted_container(name: str) -> Any:
    return getattr(__import__("sortedcontainers"), name)


def read_nodes(
    values: list[int | None], make: Callable[[int], object], links: Iterable[str]
) -> object:
    """A list is a tree whose nodes have one link."""
    nodes = [None if value is None else make(value) for value in values]
    children = iter(nodes[1:])
    for node in nodes:
        for link in () if node is None else links:
            setattr(node, link, next(children, None))
    return nodes[0] if nodes else None


def has_cycle(root: object, links: Iterable[str]) -> bool:
    """A path that never ends comes to a node that it also had half way."""
    pending = [(root, 0)]
    path: list[object] = []
    while pending:
        node, depth = pending.pop()
        if node is not None:
            path[depth:] = [node]
            if depth and path[depth // 2] is node:
                return True
            for link in links:
                pending.append((getattr(node, link), depth + 1))
    return False


def node_values(root: object) -> object:
    links = LINKS["TreeNode" if hasattr(root, "left") else "ListNode"]
    if has_cycle(root, links):
        return CYCLE
    order: list[Any] = [root]
    for node in order:
        for link in () if node is None else links:
            order.append(getattr(node, link))
    while order[-1] is None:
        order.pop()
    return [None if node is None else node.val for node in order]


def argument(value: Any, kind: str) -> object:
    scalar = kind.rstrip("[]")
    if scalar != "double" and scalar not in LINKS:
        return value
    if kind != scalar:
        return [argument(item, kind[:-2]) for item in value]
    if scalar == "double":
        return float(value)
    # The solution may have defined the class itself.
    return read_nodes(value, getattr(sys.modules["solution"], scalar), LINKS[scalar])


def plain(value: Any, scalar: str) -> object:
    """LeetCode takes any iterable for a list, 1 for True and True for 1."""
    if type(value) is PLAIN_TYPES.get(scalar):
        return value
    if scalar == "void":
        return None
    if hasattr(value, "val"):
        return node_values(value)
    if value is None and scalar in LINKS:
        return []
    if isinstance(value, Iterable) and not isinstance(value, (str, dict)):
        return [plain(item, scalar) for item in value]
    if scalar == "bool":
        return bool(value)
    if scalar == "double" and hasattr(value, "__float__"):
        return float(value)
    is_integer = scalar in ("int", "long", "number")
    return int(value) if isinstance(value, bool) and is_integer else value


def caller(row: dict[str, Any], shown: list[object]) -> Callable[[Any, list[Any]], object]:
    """Makes the calls of one row of the table, and adds what the judge looks at to `shown`.

    Its time counts as the solution's, so all that can be is worked out here.
    """
    types, positions = row["types"], row["shown"]
    scalars = [kind.rstrip("[]") for kind in types]
    needs_reading = any(scalar == "double" or scalar in LINKS for scalar in scalars[1:])
    as_it_is = PLAIN_TYPES.get(types[0]) if positions == [0] else None

    def call(function: Callable[..., object], values: list[Any]) -> object:
        arguments = list(map(argument, values, types[1:])) if needs_reading else values
        result = function(*arguments)
        if type(result) is as_it_is:
            shown.append(result)
        else:
            slots = [result, *arguments]
            shown.extend(plain(slots[at], scalars[at]) for at in positions)
        return result

    return call


def call_all(target: Callable[..., Any], table: dict[str, dict[str, Any]]) -> None:
    """`target` is the class to design, or else gives the function to call."""
    with open(0, encoding="utf-8", closefd=False) as lines:
        values = [json.loads(line) for line in lines]
    count = len(table[""]["types"]) - 1 if "" in table else 2
    shown: list[object] = []
    callers = {label: caller(row, shown) for label, row in table.items()}
    for first in range(0, len(values), count):
        shown.clear()
        if "" in table:
            callers[""](target(), values[first : first + count])
        else:
            labels, arguments = values[first : first + count]
            made = callers[labels[0]](target, arguments[0])
            for at in range(1, len(labels)):
                callers[labels[at]](getattr(made, table[labels[at]]["name"]), arguments[at])
        text = json.dumps(shown, separators=(",", ":"), ensure_ascii=False, default=repr)
        text = text[1:-1].replace(json.dumps(CYCLE), "cycle")
        os.write(1, f"{RESULT_MARK}{text}\n".encode(errors="replace"))
