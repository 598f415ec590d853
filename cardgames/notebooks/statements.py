"""Which names each statement of a notebook's cell reads and changes."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

__all__: list[str] = []

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_ALTER_THEIR_OBJECT = {"add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem"}
_ALTER_THEIR_OBJECT |= {"popleft", "remove", "reverse", "rotate", "seed", "setdefault", "sort", "subtract", "update"}
_ALTER_THEIR_ARGUMENT = {"heapify", "heappop", "heappush", "insort", "setattr", "shuffle"}


class Statement(NamedTuple):
    source: str
    sets: set[str]  # names that it gives a value anew
    changes: set[str]  # those, and names that it may alter, as in `seen[card] = 1` or `seen.add(card)`
    reads: set[str]
    reads_when_called: set[str]


@lru_cache(maxsize=2000)
def parsed(cell: str) -> list[ast.stmt]:
    """A cell with a syntax error never ran."""
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings(action="ignore"):
        symtable.symtable(cell, "cell", "exec")
        return ast.parse(cell).body
    return []


def without_magics(cell: str) -> str:
    """For a Python that is not IPython. A magic's line is left empty, so the others keep their numbers."""
    return cell if parsed(cell) else re.sub(r"(?m)^[%!].*", "", cell)


def statements_of(cell: str) -> Iterator[Statement]:
    for node in parsed(cell):
        decorators = "".join(f"@{ast.unparse(each)}\n" for each in getattr(node, "decorator_list", ()))
        source = f"{decorators}{ast.get_source_segment(cell, node)}"
        if timed := _under_a_magic(node):
            yield from statements_of(timed)
            continue
        table = symtable.symtable(ast.unparse(node), "cell", "exec")
        bound = {each.get_name() for each in table.get_symbols() if each.is_assigned() or each.is_imported()}
        bound |= {"*"} if isinstance(node, ast.ImportFrom) and node.names[0].name == "*" else set()
        reads = {each.get_name() for each in table.get_symbols() if each.is_referenced()}
        inner = set(_globals_within(table))
        is_plain = isinstance(node, _DEFINITIONS | ast.Assign | ast.AnnAssign | ast.Import | ast.ImportFrom)
        changed = set() if isinstance(node, _DEFINITIONS) else set(altered(node))
        reads |= set() if isinstance(node, ast.FunctionDef) else inner
        yield Statement(source, bound if is_plain else set(), bound | changed, reads, inner)


def source_of(goal: str, statements: Sequence[Statement]) -> str:
    """The lines that give a name its last value, with the imports, helpers and values that they need."""
    needed: set[int] = set()
    wanted = [(goal, len(statements))]
    while wanted:
        name, before = wanted.pop()
        for place in reversed(range(before)):
            statement = statements[place]
            if statement.changes & {name, "*"} and place not in needed:
                needed.add(place)
                wanted += [(each, place) for each in statement.reads]
                wanted += [(each, len(statements)) for each in statement.reads_when_called]
            if name in statement.sets:
                break
    return "\n\n".join(statements[place].source for place in sorted(needed))


def _under_a_magic(node: ast.stmt) -> str | None:
    """IPython turns `%%time` and the cell under it into one call."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="run_cell_magic"), [ast.Constant("time" | "capture"), _, body])):
            return str(ast.literal_eval(body))
    return None


def _globals_within(table: symtable.SymbolTable) -> Iterator[str]:
    for inner in table.get_children():
        yield from (each.get_name() for each in inner.get_symbols() if each.is_global())
        yield from _globals_within(inner)


def altered(code: ast.AST) -> Iterator[str]:
    """The names whose values it changes in place."""
    for node in ast.walk(code):
        match node:
            case ast.Subscript(target, ctx=use) | ast.Attribute(target, ctx=use) if not isinstance(use, ast.Load):
                yield from owner_of(target)
            case ast.Call(ast.Attribute(target, attr=method)) if method in _ALTER_THEIR_OBJECT:
                yield from owner_of(target)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [target, *_]) if name in _ALTER_THEIR_ARGUMENT:
                yield from owner_of(target)


def owner_of(value: ast.expr) -> list[str]:
    """`hands` for `hands[0].cards`."""
    while isinstance(value, ast.Subscript | ast.Attribute):
        value = value.value
    return [value.id] if isinstance(value, ast.Name) else []
