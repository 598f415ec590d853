"""What the charts share: the axes with their titles, the grid, the legend, and each series' hatching or marker."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from cardgames.charts.chart import ON_PAPER, Chart, Look, Palette, stroke
from cardgames.charts.lettering import FONT, LARGEST, LINE, SIZES, SMALLEST, Words, cut, fitted, squeezed
from cardgames.charts.scales import Scale
from cardgames.charts.svg import Element, element, written

# From Okabe and Ito's palette for colour-blind readers. Series also differ by hatching or by marker.
BLUE, ORANGE, GREEN, PURPLE = COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7")

WIDTH = 432  # In points, as the diagrams are, and shown as wide as they are.
_EDGE, _GAP, _TICK, _SAMPLE = 5, 4, 4, 22
_LONGEST_UPRIGHT, _MOST_STEPS_UP = 60, 6
CLIPPED: Look = {"clip_path": "url(#inside)"}

_HATCHES = ("", "M-1 1L1-1M0 8L8 0M7 9L9 7", "M2 2h.1M6 6h.1", "M0 0L8 8M0 8L8 0")
FILLS = (COLOURS[0], "url(#hatch1)", "url(#hatch2)", "url(#hatch3)")
DASHES = ("none", "6 3", "2 2.5", "9 2.5 2 2.5")
MARKERS = (
    "m-3.5 0a3.5 3.5 0 0 0 7 0a3.5 3.5 0 0 0-7 0",
    "m-3.3-3.3h6.6v6.6h-6.6z",
    "m0-4.5l4.3 7.8h-8.6z",
    "m0-4.6l4.6 4.6-4.6 4.6-4.6-4.6z",
)
DOT, CROSS = MARKERS[0], "m0-2l2-2 2 2-2 2 2 2-2 2-2-2-2 2-2-2 2-2-2-2 2-2z"


class Key(NamedTuple):
    """A name in the legend, and its sample, which is drawn around the origin."""

    name: str
    sample: list[Element]

    @classmethod
    def of_bars(cls, name: str, fill: str) -> "Key":
        return cls(name, [element("rect", x=-_SAMPLE / 2, y=-5, width=_SAMPLE, height=10, fill=fill)])

    @classmethod
    def of_line(cls, name: str, look: Look, marker: str = "") -> "Key":
        line = stroke([[(-_SAMPLE / 2, 0), (_SAMPLE / 2, 0)]], **look)
        return cls(name, [line, element("path", d=f"M0 0{marker}", fill=look["stroke"])] if marker else [line])


class Frame(Chart):
    """Makes room for all the words, and leaves the rest for the marks. Name or number the bottom before drawing any."""

    def __init__(
        self,
        x: str,
        y: str,
        up: Scale,
        lang: str,
        keys: Iterable[Key] = (),
        size: tuple[float, float] = (WIDTH, 230.4),
        palette: Palette = ON_PAPER,
        numbers_up: bool = True,
    ) -> None:
        super().__init__(Scale(0, 1), up, *size, palette)
        self._lang, self._x, self._numbers_up = lang, x, numbers_up
        self._y = squeezed(y, self.height - 2 * _EDGE, 2)
        widest = max((each.width for each in self._side(_MOST_STEPS_UP).values()), default=0)
        beside_title = _EDGE + self._y.height + _GAP
        self.left = beside_title + widest + _GAP + _TICK
        self.right = self.width - 2.0 * _EDGE
        self._ceiling = self._legend([key for key in keys if key.name], beside_title)
        self.top = self._ceiling + LARGEST * LINE / 2

    def number_the_bottom(self, across: Scale, only: Scale | None = None) -> None:
        """With as many round numbers as stand clear of each other, all along it or `only` in a part."""
        self.across, furthest = across, self.right
        for most in range(10, 0, -1):
            labels = {
                tick: words for tick, words in self._numbers(across, most).items() if (only or across).holds(tick)
            }
            self.right = furthest
            for tick, words in labels.items():
                if self.x(tick) + words.width / 2 > self.width - _EDGE:
                    self.right = self.left + (self.width - _EDGE - words.width / 2 - self.left) / across.part(tick)
            spans = [(self.x(tick), words.width / 2) for tick, words in labels.items()]
            if all(x + half + 2 * _GAP < next_x - next_half for (x, half), (next_x, next_half) in pairwise(spans)):
                break
        self._label_the_bottom({tick: words for tick, words in labels.items() if words.width / 2 < self.x(tick)})

    def name_the_bottom(self, names: Sequence[str], may_skip: bool) -> None:
        """A name for each of the places 0, 1, 2 and so on. Crowded names are thinned out, or else turned upright."""
        self.across = Scale(-0.6, max(len(names), 1) - 0.4)
        room = self.x(1) - self.x(0)
        for stride in range(1, len(names) + 1 if may_skip else 2):
            places, width = range(stride // 2, len(names) - (stride - 1) // 2, stride), stride * room - _GAP
            some = [names[place] for place in places]
            for most_lines, sizes in [(1, SIZES[2:7]), *([] if may_skip else [(2, SIZES[2:7]), (3, SIZES[6:])])]:
                if lying := fitted(some, width, most_lines, sizes):
                    return self._label_the_bottom(dict(zip(places, lying, strict=True)))
        size = max(SMALLEST, min(LARGEST - 3, room / LINE))
        places, lines = range(0, len(names), ceil(1.05 * size / room)), max(1, int(room / size / LINE))
        return self._label_the_bottom({at: cut(names[at], _LONGEST_UPRIGHT, lines, size) for at in places}, True)

    def keep_clear(self, height: float, room: float) -> None:
        """Lowers the top, if need be, to leave this much room for words above this height."""
        if self.y(height) - room < self._ceiling:
            self.top = self.bottom - (self.bottom - self._ceiling - room) / min(1, self.up.part(height))

    def write_above(self, place: float, height: float, words: Words, upright: bool) -> None:
        """On a patch of paper, so that no line runs through the words."""
        across, down = (words.height, words.width) if upright else (words.width, words.height)
        x, y = self.x(place), self.y(height) - 1.5 - down / 2
        patch = element("rect", x=x - across / 2, y=y - down / 2, width=across, height=down, fill=self.palette.paper)
        self.parts += [patch, *words.at(x, y, upright=upright)]

    def drawn(self) -> list[Element]:
        left, top, right, bottom = self.left, self.top, self.right, self.bottom
        labels = self._side(min(_MOST_STEPS_UP, max(3, int((bottom - top) / LARGEST / LINE))))
        heights, half = [self.y(tick) for tick in labels], self._y.width / 2
        axes = [
            [*[(left, top)] * self._numbers_up, (left, bottom), (right, bottom)],
            *([[(left, self.y(0)), (right, self.y(0))]] if self.up.low < 0 else []),
            *([(left - _TICK, y), (left, y)] for y in heights),
            *([(self.x(tick), bottom), (self.x(tick), bottom + _TICK)] for tick in self._places),
            *([(self.x(tick), bottom), (self.x(tick), bottom + _TICK / 2)] for tick in self.across.small_ticks()),
        ]
        numbers = (words.at(left - _TICK - _GAP + 1, self.y(tick), "end") for tick, words in labels.items())
        middle = min(max((top + bottom) / 2, _EDGE + half), self.height - _EDGE - half)
        return [
            stroke(
                ([(left, y), (right, y)] for y in heights), stroke=self.palette.grid, stroke_width=0.8, class_="grid"
            ),
            *self.parts,
            stroke(axes, stroke=self.palette.faint, stroke_width=0.8),
            *(line for each in numbers for line in each),
            *self._y.at(_EDGE + self._y.height / 2, middle, upright=True),
        ]

    def as_a_picture(self) -> str:
        """On its own paper, whatever the theme. Only here can a mark have a hatching, or be cut off by `CLIPPED`."""
        size = {"width": f"{self.width:g}pt", "height": f"{self.height:g}pt"}
        svg = self.svg(xmlns="http://www.w3.org/2000/svg", font_family=FONT, **size)
        inside = element(
            "rect", x=self.left, y=self.top - 1, width=self.right - self.left, height=self.bottom - self.top + 2
        )
        hatches = (_hatch(number) for number in (1, 2, 3) if FILLS[number] in repr(self.parts))
        paper = element("rect", width=self.width, height=self.height, fill=self.palette.paper)
        svg[2:2] = [element("defs", element("clipPath", inside, id="inside"), *hatches), paper]
        return written(svg)

    def _side(self, most: int) -> dict[float, Words]:
        return self._numbers(self.up, most) if self._numbers_up else {}

    def _numbers(self, scale: Scale, most: int) -> dict[float, Words]:
        return {tick: Words([scale.label(tick, self._lang)], LARGEST - 1) for tick in scale.ticks(most)}

    def _label_the_bottom(self, labels: dict[float, Words], upright: bool = False) -> None:
        title = squeezed(self._x, self.width - 2 * _EDGE - self._y.height - _GAP, 2)
        depth = max((each.width if upright else each.height for each in labels.values()), default=0)
        self._places, self.bottom = list(labels), self.height - _EDGE - title.height - depth - _TICK - 3
        for place, words in labels.items():
            x, y = self.x(place), self.bottom + _TICK + 2  # clear of the lowest number at the side
            self.parts += words.at(x, y, "end", upright) if upright else words.at(x, y + words.height / 2)
        middle = min((self.left + self.right) / 2, self.width - _EDGE - title.width / 2)
        self.parts += title.at(middle, self.height - _EDGE - title.height / 2)

    def _legend(self, keys: list[Key], leftmost: float) -> float:
        """In as few rows as can be read. Gives the height at which it ends."""
        if not keys:
            return _EDGE
        room, beside = self.width - _EDGE - leftmost, _SAMPLE + _GAP + 1
        layouts = [(rows, size) for rows in range(1, min(len(keys), 3) + 1) for size in SIZES[2:7]]
        for rows, size in [*layouts, (min(len(keys), 2), SMALLEST)]:
            most = room if size > SMALLEST else (room + 3 * _GAP) / ceil(len(keys) / rows) - 3 * _GAP - beside
            names = [cut(key.name, most, size=size) for key in keys]
            starts = [0.0]
            for first in range(0, len(keys), rows):
                starts.append(starts[-1] + beside + max(each.width for each in names[first : first + rows]) + 3 * _GAP)
            if (width := starts[-1] - 3 * _GAP) <= room:
                break
        for number, (key, name) in enumerate(zip(keys, names, strict=True)):
            x = min(self.left, self.width - _EDGE - width) + starts[number // rows]
            y = _EDGE + (number % rows + 0.5) * size * LINE
            sample = element("g", *key.sample, transform=f"translate({x + _SAMPLE / 2:.1f} {y:.1f})")
            self.parts += [sample, *name.at(x + beside, y, "start")]
        return _EDGE + rows * size * LINE + 1


def _hatch(number: int) -> Element:
    colour = element("rect", width=8, height=8, fill=COLOURS[number])
    marks = element(
        "path", d=_HATCHES[number], stroke=ON_PAPER.paper, stroke_width=(1, 2, 0.7)[number - 1], stroke_linecap="round"
    )
    return element("pattern", colour, marks, id=f"hatch{number}", width=8, height=8, patternUnits="userSpaceOnUse")
