"""Decides whether a program can leave nothing behind but its globals. In doubt, it can.

It must use only the syntax, names and attributes that are listed here. None of them reaches an
object that can be changed and outlives the globals, apart from the standard streams and the
recursion limit. With no classes and no handlers in generators, its garbage runs no code either.
"""

from __future__ import annotations

import _ast  # `ast` imports modules that the user's folder may have its own versions of.
import builtins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SYNTAX = """
    Module Expr Assign AugAssign AnnAssign NamedExpr Delete Pass Global Nonlocal Import ImportFrom
    alias If IfExp For While Break Continue Assert Raise Try ExceptHandler FunctionDef Lambda
    arguments arg Return Yield YieldFrom Call keyword Starred BoolOp BinOp UnaryOp Compare Name
    Attribute Subscript Slice Index Constant Num Str Bytes NameConstant JoinedStr FormattedValue
    List Tuple Set Dict ListComp SetComp DictComp GeneratorExp comprehension
"""
BUILTINS = """
    abs all any ascii bin bool bytearray bytes callable chr complex dict dir divmod enumerate exit
    filter float format frozenset hash hex id input int isinstance iter len list map max min next
    oct ord pow print quit range repr reversed round set slice sorted str sum tuple zip __name__
    Exception StopIteration EOFError IndexError KeyError ValueError ZeroDivisionError
"""
# Every public member of these may be used.
WHOLE_MODULES = ("bisect", "heapq", "itertools", "math")
OTHER_MODULES = ("collections", "functools", "sys")
WHOLE_TYPES = (bytearray, bytes, complex, dict, float, int, list, range, set, str, tuple)
MEMBERS = """
    stdin stdout stderr exit maxsize setrecursionlimit
    buffer read readline readlines write writelines flush
    deque appendleft popleft extendleft rotate
    Counter elements most_common subtract total defaultdict OrderedDict move_to_end
    cache lru_cache cache_clear cmp_to_key partial reduce
"""
OPERATORS = (_ast.boolop, _ast.cmpop, _ast.expr_context, _ast.operator, _ast.unaryop)


def nodes_of(source: str) -> list[_ast.AST]:
    nodes = [compile(source, "", "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)]
    for node in nodes:
        for field in vars(node).values():
            values = field if isinstance(field, list) else [field]
            nodes.extend(it for it in values if isinstance(it, _ast.AST))
    return nodes


def imported_modules(nodes: list[_ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, _ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, _ast.ImportFrom):
            yield "." * node.level + (node.module or "")


def is_stateless(nodes: list[_ast.AST]) -> bool:
    """The caller makes sure that the imported modules are the standard library's."""
    modules = set(imported_modules(nodes))
    if not modules.issubset(WHOLE_MODULES + OTHER_MODULES):
        return False
    kinds = {type(node).__name__ for node in nodes if not isinstance(node, OPERATORS)}
    # A handler could run when an old generator is collected, or see how deep a recursion got.
    if not kinds.issubset(SYNTAX.split()) or ("Try" in kinds and kinds & {"FunctionDef", "Lambda"}):
        return False
    owners = [*WHOLE_TYPES, *map(__import__, modules.intersection(WHOLE_MODULES))]
    members = {name for owner in owners for name in dir(owner) if not name.startswith("_")}
    members.update(MEMBERS.split())
    refused = set(vars(builtins)).difference(BUILTINS.split())
    openers = {node.func for node in nodes if isinstance(node, _ast.Call) and opens_input(node)}
    return all(node in openers or is_allowed(node, members, refused) for node in nodes)


def is_allowed(node: _ast.AST, members: set[str], refused: set[str]) -> bool:
    if isinstance(node, _ast.Name):
        return node.id not in refused and (node.id == "__name__" or not node.id.startswith("__"))
    if isinstance(node, _ast.Attribute):
        return node.attr in members and isinstance(node.ctx, _ast.Load)
    if isinstance(node, _ast.ImportFrom):
        allowed = members | {"*"} if node.module in WHOLE_MODULES else members
        return all(alias.name in allowed for alias in node.names)
    return True


def opens_input(call: _ast.Call) -> bool:
    values = [it.value if isinstance(it, _ast.Constant) else None for it in call.args]
    is_open = isinstance(call.func, _ast.Name) and call.func.id == "open"
    return is_open and not call.keywords and values in ([0], [0, "r"], [0, "rb"])
