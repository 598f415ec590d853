"""How a chapter that has been run is saved, so that it can be read anywhere with no kernel."""

import re
from base64 import b64decode
from html import escape, unescape
from textwrap import wrap
from typing import Any

from cardgames.serving.saved_outputs import FIRST_PICTURE, vouch_for
from cardgames.worksheets.statements import statements_of
from chapters.show.figures import INK, PAPER
from widgets.predict.folds import fold_among, folded, unfolded
from widgets.screen.stills import is_stand_in, without_advice

IMAGE = "image/svg+xml"
_LIVE_WIDGET = "application/vnd.jupyter.widget-view+json"
_PICTURE = re.compile(r'<img alt="([^"]*)" width="(\d+)"[^>]*src="data:image/svg\+xml;base64,([^"]*)">')
_WIDTH, _LINE, _LETTERS = 620, 22, 66


def tidy(notebook: Any, lang: str = "en") -> None:
    """Drop whatever differs from run to run or from computer to computer, and fold the predictions' answers."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.kernelspec = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook.metadata.language_info = {"name": "python"}
    live = [
        cell.id for cell in notebook.cells for each in cell.get("outputs", ()) if _LIVE_WIDGET in each.get("data", ())
    ]
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        fold = fold_among(cell.metadata.get("tags", ()))
        if cell.cell_type == "markdown":
            cell.source = folded(unfolded(cell.source), fold, lang) if fold else unfolded(cell.source)
        elif cell.cell_type == "code":
            _tidy_outputs(cell, fold, lang)
    vouch_for(notebook, live)


def _tidy_outputs(cell: Any, fold: str | None, lang: str) -> None:
    cell.outputs = [each for each in cell.outputs if not is_stand_in(each.get("data", {}).get("text/html", ""))]
    for output in (each for each in cell.outputs if "data" in each):
        output.data.pop(_LIVE_WIDGET, None)  # With no kernel behind it, it would hide the still picture.
        is_its_own = FIRST_PICTURE in output.metadata and _ends_in_a_new_picture(cell.source)
        output.metadata = {FIRST_PICTURE: output.metadata[FIRST_PICTURE]} if is_its_own else {}
        if html := without_advice(output.data.get("text/html", "")):
            output.data["text/html"] = folded(html, fold, lang) if fold else html
            if pictures := _PICTURE.findall(html):
                alt = " ".join(unescape(each[0]) for each in pictures)
                output.data[IMAGE], output.metadata[IMAGE] = _as_one_image(html, alt), {"alt": alt}


def _ends_in_a_new_picture(code: str) -> bool:
    """Only then is it sure which slider, of all that a cell may make, the saved picture belongs to."""
    return any(last.source.startswith(("show.slider(", "show.again(")) for last in list(statements_of(code))[-1:])


def _as_one_image(html: str, alt: str) -> str:
    """The pictures one under another, with the words between them, for a viewer that strips pictures from HTML."""
    *parts, last = _PICTURE.split(html)
    drawn, y = [], 10.0

    def write(markup: str) -> None:
        nonlocal y
        lines = re.sub(r"<[^>]*>", " ", re.sub(r"</(?:div|p|tr|li)>|<br>", "\n", markup)).splitlines()
        for line in (part for each in lines for part in wrap(" ".join(unescape(each).split()), _LETTERS)):
            y += _LINE
            drawn.append(f'<text x="10" y="{y - 7:.0f}" font-size="15" font-family="sans-serif">{escape(line)}</text>')

    for words, _, width, source in zip(*(parts[start::4] for start in range(4)), strict=True):
        write(words)
        across, down = map(float, re.findall(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', b64decode(source).decode())[0])
        shown = min(int(width), _WIDTH - 20)
        size = f'width="{shown}" height="{shown * down / across:.0f}"'
        drawn.append(f'<image x="10" y="{y:.0f}" {size} href="data:{IMAGE};base64,{source}"/>')
        y += shown * down / across + 10
    write(last)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{_WIDTH}" viewBox="0 0 {_WIDTH} {y:.0f}" '
        f'fill="{INK}"><title>{escape(alt)}</title><rect width="100%" height="100%" fill="{PAPER}"/>'
        f"{''.join(drawn)}</svg>"
    )
