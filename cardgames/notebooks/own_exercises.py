"""The cells in which a teacher declares exercises. They hold the answers, so no page shows or carries them."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from cardgames.notebooks.dependencies import as_a_whole, needed_code
from cardgames.notebooks.statements import parsed, without_magics

_KINDS = ("number", "move", "function", "build")
_SECRET = ("answer", "solution", "check", "slips", "working", "cases")


def secret_cells(cells: Sequence[Any]) -> list[Any]:
    """Those that declare, and those that make a name which is given as an answer, a solution or the like."""
    code = [without_magics(cell.source) for cell in cells]
    helpers, given, declaring = set[str](), set[str](), []
    for source in code:
        declares = False
        for statement in parsed(source):
            for call in _declarations_in(statement, helpers):
                declares = True
                given.update(_secret_names(call))
                helpers |= {statement.name} if isinstance(statement, ast.FunctionDef) else set()
        declaring.append(declares)
    return [
        cell
        for cell, source, declares in zip(cells, code, declaring, strict=True)
        if declares or given & as_a_whole(source).changes
    ]


def declaring_code(notebook: Any) -> dict[int, str]:
    """What must run for a notebook's exercises to be declared, by the numbers of its cells."""
    cells = {number: cell for number, cell in enumerate(notebook.cells, 1) if cell.cell_type == "code"}
    needed = plain_code_for(notebook, secret_cells(list(cells.values())))
    return {number: its for number, its in zip(cells, needed, strict=True) if its}


def plain_code_for(notebook: Any, wanted: Sequence[Any]) -> list[str]:
    """What each code cell must run for the `wanted` ones. The notebook loses its magics."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        cell.source = without_magics(cell.source)
    return needed_code(cells, wanted, apart=cells)


def declares_exercises(source: str) -> bool:
    return any(call for statement in parsed(source) for call in _declarations_in(statement, set()))


def _declarations_in(statement: ast.stmt, helpers: set[str]) -> Iterator[ast.Call]:
    for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
        name, keywords = ast.unparse(call.func).rpartition(".")[2], {each.arg for each in call.keywords}
        has_a_key = "solution" in keywords or {"answer", "name"} <= keywords or (name in _KINDS and None in keywords)
        if has_a_key or name in helpers:
            yield call


def _secret_names(call: ast.Call) -> Iterator[str]:
    for keyword in (each for each in call.keywords if each.arg in (None, *_SECRET)):
        values = keyword.value.keys if isinstance(keyword.value, ast.Dict) else [keyword.value]
        yield from (each.id for each in values if isinstance(each, ast.Name))
