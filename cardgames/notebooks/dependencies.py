"""Which of a notebook's cells its widgets need. A cell runs whole or not at all, but may lend just an import."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from cardgames.notebooks.statements import Statement, parsed, statements_of

_CHANGE_NOTHING = ("print", "display", "cardgames.check_game")


def needed_code(cells: Sequence[Any], live: Sequence[Any], apart: Sequence[Any] = ()) -> list[str]:
    """What each cell must run, so that the live ones do as they would among all the others.

    The cells `apart` show widgets that are made separately, and their calls are taken to concern only those.
    """
    owners, parts, wanted = [], list[Statement](), []
    for cell in cells:
        imports, whole = imports_in(cell.source), as_a_whole(cell.source)
        owners += [cell.id] * (len(imports) + 1)
        parts += [*imports, whole]
        if cell in live or (cell not in apart and _acts(cell)):
            wanted.append(len(parts) - 1)
    needed = set()
    while wanted:
        if (place := wanted.pop()) not in needed:
            needed.add(place)
            wanted += _sources_of(place, parts)
    code = ([parts[place].source for place in sorted(needed) if owners[place] == cell.id] for cell in cells)
    return [cell.source if cell.source in its else "\n".join(its) for cell, its in zip(cells, code, strict=True)]


@lru_cache(maxsize=2000)
def imports_in(cell: str) -> list[Statement]:
    return [each for each in statements_of(cell) if each.source.startswith(("import ", "from "))]


@lru_cache(maxsize=2000)
def as_a_whole(cell: str) -> Statement:
    """What a cell takes from earlier cells, and what it does to names apart from importing them."""
    whole, known = Statement(cell, set(), set(), set(), set()), set[str]()
    for each in statements_of(cell):
        whole.reads.update(each.reads - known)
        known |= each.sets
        if each not in imports_in(cell):
            whole.sets.update(each.sets)
            whole.changes.update(each.changes)
            whole.reads_when_called.update(each.reads_when_called)
    return whole


def _acts(cell: Any) -> bool:
    """Whether it makes a call for its effect, such as `show.speak(...)`, which may change anything."""
    last_is_shown = any(each.output_type == "execute_result" for each in cell.outputs)
    statements = parsed(cell.source)[: -1 if last_is_shown else None]
    values = (each.value for each in statements if isinstance(each, ast.Expr))
    return any(isinstance(each, ast.Call) and ast.unparse(each.func) not in _CHANGE_NOTHING for each in values)


def _sources_of(place: int, parts: Sequence[Statement]) -> Iterator[int]:
    for name in parts[place].reads:
        for earlier in reversed(range(place)):
            if name in parts[earlier].changes or "*" in parts[earlier].changes:
                yield earlier
            if name in parts[earlier].sets:
                break
    # A function may be called at any time, so every value of the names in it counts.
    if later := parts[place].reads_when_called:
        yield from (other for other, each in enumerate(parts) if each.changes & {"*", *later})
