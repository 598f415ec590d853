"""A chapter's page runs only the cells that its widgets need, and shows the saved outputs of the rest.

A fingerprint ties those outputs to the code and to the rules. A notebook without a true one is run whole.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from cardgames.notebooks import FIRST_PICTURE, WIDGET
from cardgames.notebooks.dependencies import needed_code
from cardgames.notebooks.reading import code_cells, tags_of
from cardgames.notebooks.statements import parsed

VERSION = 2
_RESULTS_DEPEND_ON = ("cards", "engine", "declarations", "rules", "catalogue", "solving", "bots", "analysis", "study")
_FOLD = re.compile(r'(?s)<details class="after-.*?</summary>\s*(.*?)\s*</details>')
_ADVICE = re.compile(r'<(p|div) class="cg-(?:wake|install)">.*?</\1>')


def vouch_for(notebook: Any) -> None:
    """Note that the outputs are those of the code and the rules as they stand."""
    notebook.metadata.saved = _seal(notebook)


def is_vouched_for(notebook: Any) -> bool:
    return bool(notebook.metadata.get("saved") == _seal(notebook))


def _seal(notebook: Any) -> dict[str, object]:
    cells = [(cell.id, cell.source, cell.outputs) for cell in code_cells(notebook)]
    return {"version": VERSION, "fingerprint": _digest(cells), "rules": rules_fingerprint()}


@cache
def rules_fingerprint() -> str:
    package = Path(__file__).parents[1]
    files = sorted(file.as_posix() for part in _RESULTS_DEPEND_ON for file in (package / part).rglob("*.py"))
    return _digest([Path(file).read_text(encoding="utf-8") for file in files])


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def widgets_in(cell: Any) -> list[dict[str, Any]]:
    """What each widget among a cell's outputs said of itself."""
    return [each.metadata[WIDGET] for each in cell.outputs if WIDGET in each.get("metadata", ())]


def live_cells(notebook: Any) -> list[Any]:
    """Those whose widgets a page shows."""
    return [cell for cell in code_cells(notebook) if widgets_in(cell) and "remove-cell" not in tags_of(cell)]


def use_saved_outputs(notebook: Any) -> None:
    """Give each code cell `served`: what the template shows at once, and the code that a kernel runs."""
    cells, live = code_cells(notebook), live_cells(notebook)
    for cell, code in zip(cells, code_for(cells, live), strict=True):
        kind = cell in live and widgets_in(cell)[0]["kind"]
        cell.metadata.served = {"code": code, "outputs": list(map(_for_a_page, cell.outputs)), "live": kind}
        cell.outputs = []


def has_magics(notebook: Any) -> bool:
    """There is no telling what one such as %run needs."""
    return any(re.search(r"(?m)^\s*[^#\s]", cell.source) and not parsed(cell.source) for cell in code_cells(notebook))


def code_for(cells: Sequence[Any], live: Sequence[Any], apart: Sequence[Any] = ()) -> list[str]:
    """What each cell runs, so that the live ones show their widgets."""
    code = needed_code(cells, live, apart)
    return [_from_its_picture(cell) if cell in live else its for cell, its in zip(cells, code, strict=True)]


def _from_its_picture(cell: Any) -> str:
    """A slider that ends a cell starts from its saved picture. Of any other, it is not sure whose picture that is."""
    first, lines = widgets_in(cell)[-1].get(FIRST_PICTURE), cell.source.split("\n")
    for last in parsed(cell.source)[-1:]:
        if first is not None and lines[last.lineno - 1].startswith(("show.slider(", "show.again(")):
            data = _for_a_page(cell.outputs[-1])["data"]
            picture = json.dumps({**first, "html": data["text/html"], "text": data["text/plain"]})
            lines.insert(last.lineno - 1, f"{FIRST_PICTURE} = {picture!r}")
    return "\n".join(lines)


def _for_a_page(output: Any) -> Any:
    """A page has folds of its own, and no Run menu."""
    if html := output.get("data", {}).get("text/html"):
        html = _ADVICE.sub("", inside[1] if (inside := _FOLD.fullmatch(html)) else html)
        return {**output, "data": {"text/html": html, "text/plain": output.data.get("text/plain", "")}}
    return output
