"""The marks of a chart: bars, lines, markers and whiskers. `frame.py` puts axes round them."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import isfinite
from typing import NamedTuple

from cardgames.charts.scales import Scale
from cardgames.charts.svg import Element, element

Point = tuple[float, float]
Look = dict[str, object]
_THINNEST_BAR = 0.7


class Palette(NamedTuple):
    ink: str
    faint: str
    grid: str
    paper: str


ON_PAPER = Palette("#22201c", "#5f5b52", "#e2dccd", "#fffdf8")
IN_A_WIDGET = Palette("var(--ink)", "var(--faint)", "var(--line)", "var(--paper)")  # which follows the theme
DASHED: Look = {"stroke_dasharray": "4 2.5", "stroke_width": 1.1}


class Chart:
    """Its methods take the chart's own numbers: a place along `across`, and a height along `up`."""

    def __init__(self, across: Scale, up: Scale, width: float, height: float, palette: Palette = ON_PAPER) -> None:
        self.across, self.up, self.width, self.height, self.palette = across, up, width, height, palette
        self.left, self.top, self.right, self.bottom = 0.0, 0.0, width, height
        self.parts: list[Element] = []

    def x(self, place: float) -> float:
        return self.left + self.across.part(place) * (self.right - self.left)

    def y(self, height: float, cut_off: bool = True) -> float:
        part = self.up.part(height)
        return self.bottom - (min(max(part, 0), 1) if cut_off else part) * (self.bottom - self.top)

    def bars(self, bars: Iterable[tuple[float, float, float]], base: float = 0, **look: object) -> None:
        """Each is the place of its left side, that of its right side, and its height."""
        boxes = []
        for near, far, height in bars:
            left, right = (min(max(self.x(side), self.left), self.right) for side in (near, far))
            top, bottom = sorted([self.y(base), self.y(height)])
            boxes.append(element("rect", x=left, y=top, width=max(right - left, _THINNEST_BAR), height=bottom - top))
        self.parts.append(element("g", *boxes, **{"class_": "bars", **look}))

    def whisker(self, place: float, low: float, high: float, room: float) -> None:
        x, half = self.x(place), min(5, room / 4)
        caps = ([(x - half, self.y(end)), (x + half, self.y(end))] for end in (low, high) if self.up.holds(end))
        self._whisker([[(x, self.y(low)), (x, self.y(high))], *caps])

    def lying_bar(self, row: float, length: float, ends: Sequence[float], thickness: float, **look: object) -> None:
        """With a whisker between the `ends`, if there are any."""
        self.bars([(0, length, row + thickness / 2)], row - thickness / 2, **look)
        caps = ([(self.x(end), self.y(row + side * thickness / 6)) for side in (-1, 1)] for end in ends)
        if ends:
            self._whisker([[(self.x(end), self.y(row)) for end in ends], *caps])

    def _whisker(self, lines: Iterable[Iterable[Point]]) -> None:
        self.parts.append(stroke(lines, stroke=self.palette.ink, stroke_width=1.4, class_="whisker"))

    def line(self, points: Iterable[Point], **look: object) -> None:
        """It has a gap wherever a number is missing."""
        drawn = ((self.x(place), self.y(height, cut_off=False)) for place, height in points)
        pieces = (piece for known, piece in groupby(drawn, lambda point: isfinite(sum(point))) if known)
        self.parts.append(stroke(pieces, **{"class_": "line", "stroke": self.palette.ink, **look}))

    def level(self, height: float, **look: object) -> None:
        self.line([(self.across.low, height), (self.across.high, height)], **DASHED | look)

    def upright(self, place: float, **look: object) -> None:
        self.line([(place, self.up.low), (place, self.up.high)], **DASHED | look)

    def markers(self, points: Iterable[Point], marker: str, colour: str) -> None:
        inside = ((place, height) for place, height in points if self.across.holds(place) and self.up.holds(height))
        outline = "".join(f"M{self.x(place):.1f} {self.y(height):.1f}{marker}" for place, height in inside)
        self.parts.append(element("path", d=outline, fill=colour, class_="markers"))

    def drawn(self) -> list[Element]:
        return self.parts

    def svg(self, **attributes: object) -> Element:
        box = f"0 0 {self.width:g} {self.height:g}"
        return element("svg", *self.drawn(), viewBox=box, fill=self.palette.ink, **attributes)

    def for_a_widget(self, description: str, **attributes: object) -> Element:
        return self.svg(width="100%", role="img", aria_label=description, **attributes)


def stroke(lines: Iterable[Iterable[Point]], **look: object) -> Element:
    outline = "".join("M" + " ".join(f"{round(x, 1):g} {round(y, 1):g}" for x, y in line) for line in lines)
    return element("path", d=outline, fill="none", stroke_linejoin="round", **look)
