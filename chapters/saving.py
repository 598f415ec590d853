"""How a chapter that has been run is saved, so that it can be read anywhere with no kernel."""

import re
from base64 import b64decode
from html import escape, unescape
from textwrap import wrap
from typing import Any

from cardgames.book.pages import KERNEL
from cardgames.notebooks import WIDGET
from cardgames.notebooks.saved_outputs import vouch_for
from chapters.show.figures import INK, PAPER
from widgets.predict.folds import fold_among, folded, folded_output, unfolded
from widgets.screen.stills import without_advice

IMAGE = "image/svg+xml"
_PICTURE = re.compile(r'<img alt="([^"]*)" width="(\d+)"[^>]*src="data:image/svg\+xml;base64,([^"]*)">')
_WIDTH, _LINE, _LETTERS = 620, 22, 66


def tidy(notebook: Any, lang: str = "en") -> None:
    """Drop whatever differs from run to run or from computer to computer, and fold the predictions' answers."""
    for name in ("widgets", "heights"):
        notebook.metadata.pop(name, None)
    notebook.metadata.kernelspec = dict(KERNEL)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        cell.metadata.pop("execution", None)
        fold = fold_among(cell.metadata.get("tags", ()))
        if cell.cell_type == "markdown":
            cell.source = folded(unfolded(cell.source), fold, lang) if fold else unfolded(cell.source)
        elif cell.cell_type == "code":
            _tidy_outputs(cell, fold, lang)
    vouch_for(notebook)


def _tidy_outputs(cell: Any, fold: str | None, lang: str) -> None:
    for output in (each for each in cell.outputs if "data" in each):
        output.metadata = {WIDGET: output.metadata[WIDGET]} if WIDGET in output.metadata else {}
        if html := without_advice(output.data.get("text/html", "")):
            output.data["text/html"] = folded_output(html, fold, lang) if fold else html
            if pictures := _PICTURE.findall(html):
                alt = " ".join(unescape(each[0]) for each in pictures)
                output.data[IMAGE], output.metadata[IMAGE] = _as_one_image(html, alt), {"alt": alt}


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
