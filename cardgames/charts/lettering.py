"""Words in a picture. SVG neither measures nor wraps them, so their widths are estimated, for a wide font."""

import re
from collections.abc import Iterable
from typing import NamedTuple
from unicodedata import east_asian_width

from cardgames.charts.svg import Element, element

FONT = "'DejaVu Sans',Verdana,sans-serif"
LARGEST, SMALLEST = 14, 9
SIZES = [half / 2 for half in range(2 * LARGEST, 2 * SMALLEST - 1, -1)]
LINE = 1.15  # from one line to the next, in sizes

_WIDTHS = {
    letter: width
    for letters, width in {
        " \N{NO-BREAK SPACE},.'’fijl": 0.35,
        "!()-/:;I[]rt": 0.44,
        "дмцъ": 0.74,
        "MwМФЫжфыю": 0.88,
        "%@Wm—…шщ": 1.0,
        "ЖШЩЮ": 1.1,
    }.items()
    for letter in letters
}
_NOT_FOR_XML = re.compile("[\0-\t\v-\x1f\ud800-\udfff\ufffe\uffff]")


class Words(NamedTuple):
    lines: list[str]
    size: float = LARGEST

    @property
    def width(self) -> float:
        return self.size * max(map(_width, self.lines), default=0)

    @property
    def height(self) -> float:
        return self.size * LINE * len(self.lines)

    def at(self, x: float, y: float, anchor: str = "middle", upright: bool = False) -> list[Element]:
        """The lines, evenly above and below the point, or to its left and right if they are turned `upright`."""
        first = y - self.height / 2 + 0.92 * self.size
        look: dict[str, object] = {"font_size": self.size, "text_anchor": anchor}
        if upright:
            look["transform"] = f"rotate(-90 {x:.2f} {y:.2f})"
        return [
            element("text", line, x=x, y=first + row * LINE * self.size, **look) for row, line in enumerate(self.lines)
        ]


def fitted(texts: Iterable[str], width: float, most_lines: int, sizes: Iterable[float] = SIZES) -> list[Words] | None:
    """All the texts in the first of the sizes at which each can be wrapped into the room, if there is one."""
    texts = list(texts)
    for size in sizes:
        wrapped = (Words(_wrapped(text, width / size), size) for text in texts)
        if all(each.width <= width and len(each.lines) <= most_lines for each in wrapped):
            return [Words(_wrapped(text, width / size), size) for text in texts]
    return None


def squeezed(text: str, width: float, most_lines: int) -> Words:
    """A little smaller if that saves a line, then wrapped, then much smaller, and at last cut short."""
    fits = fitted([text], width, 1, SIZES[:5]) or fitted([text], width, most_lines, SIZES[2:])
    return fits[0] if fits else cut(text, width, most_lines)


def cut(text: str, width: float, most_lines: int = 1, size: float = SMALLEST) -> Words:
    lines = _wrapped(text, width / size)
    lines[most_lines - 1 :] = [" ".join(lines[most_lines - 1 :])] if len(lines) >= most_lines else []
    for row, line in enumerate(lines):
        if _width(line) > width / size:
            line = line[: int(width)]
            while line and _width(line + "…") > width / size:
                line = line[:-1]
            lines[row] = line + "…"
    return Words(lines, size)


def _wrapped(text: str, width: float) -> list[str]:
    lines: list[str] = []
    for paragraph in _NOT_FOR_XML.sub(" ", text).splitlines():
        first, *words = paragraph.split(" ")
        lines.append(first)
        for word in words:
            if _width(longer := f"{lines[-1]} {word}") <= width:
                lines[-1] = longer
            else:
                lines.append(word)
    return lines


def _width(line: str) -> float:
    return sum(_WIDTHS.get(letter) or _usual_width(letter) for letter in line)


def _usual_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.25
    return 0.64 if letter.islower() or letter.isdigit() else 0.78 if letter.isupper() else 0.9
