"""A served chapter runs only the code that its widgets need, and shows the saved outputs of the rest.

The refresh vouches for those outputs with a fingerprint. A notebook without a true one is run whole.
"""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from cardgames.worksheets.statements import Statement, parsed, statements_of

VERSION = 1
WIDTHS = (360, 412, 768, 1280)  # of the windows in which widgets are measured; book.css names them too
FIRST_PICTURE = "first_picture"  # in an output's metadata, and then a variable in the kernel
_CHANGE_NOTHING = ("print", "display", "cardgames.check_game")
_FOLD = re.compile(r'(?s)<details class="after-.*?</summary>\s*(.*?)\s*</details>')
_HOW_TO_WAKE = re.compile(r'<(p|div) class="cg-wake">.*?</\1>')


def vouch_for(notebook: Any, live: Iterable[str]) -> None:
    """Note that the outputs are those of the code as it stands. `live` are the ids of the cells that show widgets."""
    notebook.metadata.saved = {"version": VERSION, "fingerprint": _fingerprint(notebook), "live": list(live)}


def is_vouched_for(notebook: Any) -> bool:
    """Whether the code and its outputs are as the last refresh left them."""
    saved = notebook.metadata.get("saved")
    return (
        isinstance(saved, dict) and saved.get("version") == VERSION and saved["fingerprint"] == _fingerprint(notebook)
    )


def _fingerprint(notebook: Any) -> str:
    return _digest([(cell.get("id"), cell.source, cell.outputs) for cell in notebook.cells if "outputs" in cell])


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def heights_key(cell: Any) -> str:
    """A widget's measured heights count only until its cell is changed."""
    return f"{cell.id} {_digest(cell.source)}"


def live_cells(notebook: Any) -> list[Any] | None:
    """The cells whose widgets a page shows, or None if the saved outputs cannot be believed."""
    if not is_vouched_for(notebook):
        return None
    if any(cell.source.strip() and not parsed(cell.source) for cell in notebook.cells if "outputs" in cell):
        return None  # There is no telling what a magic such as %run needs.
    shown = (cell for cell in notebook.cells if "remove-cell" not in cell.metadata.get("tags", ()))
    return [cell for cell in shown if cell.id in notebook.metadata.saved["live"]]


def use_saved_outputs(notebook: Any) -> None:
    """Give each code cell `served`: what the template shows at once, and what the kernel runs."""
    if (live := live_cells(notebook)) is None:
        return
    cells = [cell for cell in notebook.cells if "outputs" in cell]
    for cell, code in zip(cells, code_for(cells, live), strict=True):
        outputs = [_for_a_page(output) for output in cell.outputs]
        heights = zip(WIDTHS, notebook.metadata.get("heights", {}).get(heights_key(cell), ()), strict=False)
        room = ";".join(f"--room-{width}:{height}px" for width, height in heights)
        cell.metadata.served = {"code": code, "outputs": outputs, "live": cell in live, "room": room}
        cell.outputs = []


def code_for(cells: Sequence[Any], live: Sequence[Any], apart: Sequence[Any] = ()) -> list[str]:
    """What each cell runs, so that the live ones show their widgets. A slider starts from its saved picture."""
    needed = needed_code(cells, live, apart)
    for cell, code in zip(cells, needed, strict=True):
        if cell in live and (first := cell.outputs[-1].get("metadata", {}).get(FIRST_PICTURE)) is not None:
            data = _for_a_page(cell.outputs[-1])["data"]
            picture = json.dumps({**first, "html": data["text/html"], "text": data["text/plain"]})
            code.insert(-1, f"{FIRST_PICTURE} = {picture!r}")
    return ["\n".join(code) for code in needed]


def imports_of(notebook: Any) -> str:
    """Those of the code that `use_saved_outputs` has left to run."""
    nodes = (node for cell in notebook.cells for node in parsed(cell.metadata.get("served", {}).get("code", "")))
    return "\n".join(ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))


def _for_a_page(output: Any) -> Any:
    """A page has folds of its own, and no Run menu."""
    if html := output.get("data", {}).get("text/html"):
        html = _HOW_TO_WAKE.sub("", inside[1] if (inside := _FOLD.fullmatch(html)) else html)
        return {**output, "data": {"text/html": html, "text/plain": output.data.get("text/plain", "")}}
    return output


def needed_code(cells: Sequence[Any], live: Sequence[Any], apart: Sequence[Any] = ()) -> list[list[str]]:
    """For each cell, those of its statements without which the live cells would not do the same.

    The cells `apart` show widgets that are made separately, and their calls are taken to concern only those.
    """
    owners, statements, wanted = [], list[Statement](), []
    for cell in cells:
        own = _statements_in(cell.source)
        ends_in_output = any(output.output_type == "execute_result" for output in cell.outputs)
        for statement in own:
            is_shown = ends_in_output and statement is own[-1]
            if cell in live or (_is_an_order(statement.source) and not is_shown and cell not in apart):
                wanted.append(len(statements))
            owners.append(cell.id)
            statements.append(statement)
    needed = set()
    while wanted:
        if (place := wanted.pop()) not in needed:
            needed.add(place)
            wanted += _sources_of(place, statements)
    return [[statements[place].source for place in sorted(needed) if owners[place] == cell.id] for cell in cells]


@lru_cache(maxsize=1000)
def _statements_in(code: str) -> list[Statement]:
    return list(statements_of(code))


@lru_cache(maxsize=1000)
def _is_an_order(statement: str) -> bool:
    """A call made for its effect, such as `show.speak(...)`, which may change anything."""
    match ast.parse(statement).body:
        case [ast.Expr(ast.Call(called))]:
            return ast.unparse(called) not in _CHANGE_NOTHING
    return False


def _sources_of(place: int, statements: Sequence[Statement]) -> Iterator[int]:
    for name in statements[place].reads:
        for earlier in reversed(range(place)):
            if name in statements[earlier].changes:
                yield earlier
            if name in statements[earlier].sets:
                break
    # A function may be called at any time, so every value of the names in it counts.
    yield from (other for other, each in enumerate(statements) if each.changes & statements[place].reads_when_called)
