"""Figures that are drawings rather than charts."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import cos, sin, tau
from typing import TYPE_CHECKING

from cardgames.charts.frame import BLUE, ORANGE
from cardgames.engine.arguments import demand
from cardgames.language import BadInput, Text
from chapters.show.arguments import SOME_VALUES, for_readers
from chapters.show.figures import FAINT, INK, PAPER, Shown, figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Point = tuple[float, float]
_PALE_BLUE, _PALE_ORANGE, _PLAIN = "#d5e8f5", "#fbe3b0", "#f1ecdf"


@for_readers
def timeline(caption: str, events: Sequence[tuple[int, str, bool]], *, lang: str = "en") -> Shown:
    """Each event is a year, what happened, and whether the date is that of a printed book."""
    demand(bool(events), "events", events, SOME_VALUES)

    def draw(axes: "Axes") -> None:
        axes.plot([0, 0], [0, 1 - len(events)], color=FAINT, linewidth=1)
        for row, (_, words, printed) in enumerate(events):
            axes.plot(0, -row, "o", markersize=10, color=BLUE, markerfacecolor=BLUE if printed else PAPER)
            axes.text(0.04, -row, words, va="center", size=11.5)
        axes.set(xlim=(-0.03, 1), ylim=(0.5 - len(events), 0.5))
        axes.set_axis_off()

    told = " ".join((_PRINTED if printed else _REPORTED)(lang, event=words) for _, words, printed in events)
    return figure(draw, caption, f"{_TIMELINE(lang)} {told}", height=0.38 * len(events) + 0.1)


@for_readers
def chance_tree(draws: int, *, lang: str = "en") -> Shown:
    """The ending with three cards: each draw finishes the game or passes the queen over."""
    endings = [((_LOSE if number % 2 else _ESCAPE)(lang), Fraction(1, 2 ** (number + 1))) for number in range(draws)]

    def draw(axes: "Axes") -> None:
        for number, (ending, chance) in enumerate(endings):
            yours = number % 2 == 0
            _box(axes, (1, -number), (_YOU_DRAW if yours else _FRIEND_DRAWS)(lang), _PLAIN)
            _box(axes, (4.15, -number), f"{ending}: {chance}", _PALE_BLUE if yours else _PALE_ORANGE)
            _arrow(axes, (1.95, -number), (3.05, -number), _SEVEN(lang))
            _arrow(axes, (1, -number - 0.24), (1, -number - 0.76), _QUEEN(lang))
        axes.text(1, -draws, _AND_SO_ON(lang), ha="center", va="center", color=FAINT)
        axes.set(xlim=(0.05, 5.2), ylim=(-draws - 0.2, 0.45))
        axes.set_axis_off()

    told = (_DRAW(lang, n=number, ending=ending, chance=chance) for number, (ending, chance) in enumerate(endings, 1))
    return figure(draw, _EVERY_WAY(lang), f"{_TREE(lang)} {' '.join(told)}", height=0.66 * draws + 0.45)


@for_readers
def family(
    caption: str,
    places: Mapping[str, Point],
    links: Sequence[tuple[str, str, str]],
    ours: Sequence[str],
    *,
    arrows: bool = True,
    lang: str = "en",
) -> Shown:
    """Games at points from (0, 0) to (4, 2). A link is two games and the rule between them. `ours` are outlined.

    Arrows point down the page, and suggest descent. Plain lines may run any way.
    """

    def draw(axes: "Axes") -> None:
        for name, point in places.items():
            _box(axes, point, name, _PALE_ORANGE if name in ours else _PALE_BLUE, outlined=name in ours)
        for first, second, words in links:
            (x0, y0), (x1, y1) = places[first], places[second]
            if arrows:
                axes.annotate("", (x1, y1 + 0.14), (x0, y0 - 0.14), arrowprops={"arrowstyle": "-|>", "color": FAINT})
            else:
                axes.plot([x0, x1], [y0, y1], color=FAINT, linewidth=1)
            backing = {"facecolor": PAPER, "edgecolor": "none", "pad": 2}
            axes.text((x0 + x1) / 2, (y0 + y1) / 2, words, ha="center", va="center", size=11.5, bbox=backing)
        axes.set(xlim=(-0.9, 4.9), ylim=(-0.2, 2.2))
        axes.set_axis_off()

    told = " ".join(_LINK(lang, first=first, second=second, rule=words) for first, second, words in links)
    return figure(draw, caption, f"{_DIAGRAM(lang)} {told}".replace("\n", " "), height=4.4)


@for_readers
def lasso(before: int, around: int, *, lang: str = "en") -> Shown:
    """A path of `before` moves that runs into a loop of `around` moves."""

    def draw(axes: "Axes") -> None:
        from matplotlib.patches import Circle

        axes.plot([0, 3], [0, 0], color=BLUE, linewidth=3)
        axes.add_patch(Circle((4, 0), 1, fill=False, color=ORANGE, linewidth=3))
        for x, y, marker, colour in ((1.5, 0, ">", BLUE), (4, 1, ">", ORANGE), (4, -1, "<", ORANGE)):
            axes.plot(x, y, marker, color=colour, markersize=12)
        axes.plot([0, 3], [0, 0], "o", color=INK, markersize=9)
        axes.text(0, -0.18, _DEAL(lang), ha="center", va="top")
        axes.text(1.5, 0.2, _ONCE(lang, n=before), ha="center")
        axes.text(2.9, -0.18, _RETURNS(lang), ha="right", va="top")
        axes.text(4, 0, _FOR_EVER(lang, n=around), ha="center", va="center")
        axes.set(xlim=(-0.5, 5.2), ylim=(-1.15, 1.15), aspect="equal")
        axes.set_axis_off()

    return figure(draw, _ENDLESS(lang), _LASSO(lang, before=before, around=around), height=2.1)


@for_readers
def ring(caption: str, seats: Sequence[str], out: int, *, lang: str = "en") -> Shown:
    """One round of draws in which seat `out` pairs off its last card, so that two draw from the same fan (P7)."""
    count = len(seats)
    if count < 3 or out not in range(count):
        raise BadInput(_NO_RING)
    giver, following = (out - 1) % count, (out + 1) % count
    passes = [(seat, (seat + 1) % count) for seat in range(count) if seat != out] + [(giver, following)]

    def draw(axes: "Axes") -> None:
        boxes = []
        for seat, words in enumerate(seats):
            fill = _PALE_ORANGE if seat == giver else PAPER if seat == out else _PALE_BLUE
            frame = {"boxstyle": "round,pad=0.4", "facecolor": fill, "edgecolor": FAINT}
            frame["linestyle"] = ":" if seat == out else "-"
            at = (-sin(tau * seat / count), -cos(tau * seat / count))
            boxes.append(axes.text(*at, words, ha="center", va="center", size=11.5, bbox=frame))
        for first, second in passes:
            look = {"color": ORANGE, "linewidth": 3} if first == giver else {"color": FAINT, "linewidth": 1.5}
            ends = {"patchA": boxes[first].get_bbox_patch(), "patchB": boxes[second].get_bbox_patch()}
            arrow = {"arrowstyle": "-|>", "mutation_scale": 20, "shrinkA": 4, "shrinkB": 4, **look, **ends}
            axes.annotate("", boxes[second].get_position(), boxes[first].get_position(), arrowprops=arrow)
        axes.set(xlim=(-1.5, 1.5), ylim=(-1.4, 1.4))
        axes.set_axis_off()

    told = " ".join(
        [_RING(lang), *(f"{words}." for words in seats), _TWICE(lang, giver=giver, out=out, next=following)]
    )
    return figure(draw, caption, told.replace("\n", ": "), height=2.6)


def _box(axes: "Axes", at: Point, words: str, fill: str, outlined: bool = False) -> None:
    frame = {"boxstyle": "round,pad=0.4", "facecolor": fill, "edgecolor": INK if outlined else "none"}
    axes.text(*at, words, ha="center", va="center", bbox=frame)


def _arrow(axes: "Axes", start: Point, end: Point, words: str) -> None:
    axes.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": FAINT})
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    if start[1] == end[1]:
        axes.text(x, y + 0.08, words, ha="center", size=11)
    else:
        axes.text(x + 0.1, y, words, va="center", size=11)


_TIMELINE = Text("Timeline.")
_PRINTED = Text("{event} (a printed book).")
_REPORTED = Text("{event} (reported only).")

_EVERY_WAY = Text("Every way that the game can go")
_TREE = Text("A tree. Each draw gives a seven, which ends the game, or the queen, which does not.")
_DRAW = Text("Draw {n}: {ending}, chance {chance}.")
_YOU_DRAW = Text("you draw")
_FRIEND_DRAWS = Text("your friend draws")
_LOSE = Text("you lose")
_ESCAPE = Text("you escape")
_SEVEN = Text("a seven, ½")
_QUEEN = Text("the queen, ½")
_AND_SO_ON = Text("and so on")

_DIAGRAM = Text("A diagram.")
_LINK = Text("From {first} to {second}: {rule}.")

_RING = Text("Seats round a table, with an arrow for each card that is drawn.")
_TWICE = Text("Two arrows leave seat {giver}: one for seat {out}, and one for seat {next}.")
_NO_RING = Text("A ring needs three seats or more, and out must be one of them, counted from 0.")

_ENDLESS = Text("The shape of an endless game")
_LASSO = Text("A lasso: a path of {before} moves from the deal runs into a loop of {around} moves, which has no exit.")
_DEAL = Text("the deal", context="a diagram")
_ONCE = Text("{n} moves, once")
_RETURNS = Text("the position\nthat returns")
_FOR_EVER = Text("{n} moves,\nfor ever")
