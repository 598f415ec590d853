"""The explorer's charts. A seat is told by its number, and its colour only helps."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, log10
from typing import NamedTuple

from cardgames.analysis import Interval
from cardgames.analysis.plots import histogram
from cardgames.analysis.report import number, span
from cardgames.charts.chart import IN_A_WIDGET, Chart
from cardgames.charts.frame import Frame
from cardgames.charts.lettering import Words
from cardgames.charts.scales import Scale
from cardgames.engine.narration import PLAYER
from cardgames.language import Text, percent
from widgets.explorer.work import Point
from widgets.screen.markup import Node, tag

__all__ = ["Shares", "bars", "lengths", "number", "percent", "settling"]

_FEWEST_GAMES = 10  # before that a share leaps about too much to follow
_LABEL_SIZE = 18
_COLOURS, _SEAT_COLOUR = 8, "var(--seat)"
_CENTRED = "display:block;max-width:34em;margin-inline:auto;color:var(--faint)"


class Shares(NamedTuple):
    """Each seat's chance of losing in one `setting`. Exact odds have no intervals."""

    setting: Text
    loss: Sequence[float]
    intervals: Sequence[Interval]


def bars(now: Shares, before: Shares | None, lang: str) -> Node:
    """A bar for each seat, and under it the one from before. The scale changes only when it must."""
    shown = [now, before] if before else [now]
    highest, rows = min(1.0, max(max(2 / len(each.loss), *each.loss) for each in shown)), []
    for seat in range(max(len(each.loss) for each in shown)):
        cells = [tag("span", PLAYER(lang, seat=seat))]
        if seat < len(now.loss):
            spread = bool(now.intervals) and tag("small", span(now.intervals[seat], lang, 1))
            cells += [
                _bar(now, seat, highest, 42),
                tag("span.cg-share", tag("b", percent(now.loss[seat], lang)), spread),
            ]
        else:
            cells += [tag("span.cg-faint", _NO_SEAT(lang)), tag("span")]
        if before and seat < len(before.loss):
            figure = tag("span.cg-before", percent(before.loss[seat], lang), data_before=str(seat))
            cells += [tag("span.cg-before", _BEFORE(lang)), _bar(before, seat, highest, 18, fill_opacity=0.4), figure]
        rows.append(tag("li", *cells, data_colour=str(seat % _COLOURS)))
    key = before and tag(
        "div",
        tag("p", _NOW_IS(lang, setting=now.setting)),
        tag("p.cg-faint", _BEFORE_WAS(lang, setting=before.setting)),
    )
    return tag("div.cg-stack", key, tag("ul.cg-bars", *rows))


def _bar(shares: Shares, seat: int, highest: float, height: int, **looks: object) -> Node:
    track = Chart(Scale.of_shares(highest), Scale(-0.5, 0.5), 200, height, IN_A_WIDGET)
    ends = shares.intervals[seat] if shares.intervals else ()
    track.lying_bar(0, shares.loss[seat], ends, 0.62, fill=_SEAT_COLOUR, **looks)
    track.upright(sum(shares.loss) / len(shares.loss), stroke_width=1.5)
    return track.svg(width="100%", height=height, preserveAspectRatio="none", aria_hidden="true")


def lengths(weights: Mapping[int, float], lang: str) -> Node:
    chart, _, longest = histogram(weights, (380, 146), IN_A_WIDGET, "var(--accent)", lang)
    return chart.for_a_widget(_LENGTHS(lang, n=longest), style=_CENTRED)


def settling(points: Sequence[Point], wanted: int, players: int, exact: Sequence[float], lang: str) -> Node:
    """Each seat's share of the losses against the games played, which grow tenfold from one mark to the next."""
    shown = [(games, [count / games for count in losses]) for games, losses in points if games >= _FEWEST_GAMES]
    highest = max([1.6 / players, *exact, *(max(shares) for _, shares in shown)])
    chart = Frame(_AXIS(lang), "", Scale.of_shares(highest), lang, size=(380, 270), palette=IN_A_WIDGET)
    chart.right -= 24  # for the seats' labels
    chart.number_the_bottom(Scale(_FEWEST_GAMES, 10 ** max(2, ceil(log10(max(wanted, 1)))), log=True))
    now, latest = shown[-1] if shown else (_FEWEST_GAMES, [])
    x, ends = round(chart.x(now), 1), [round(chart.y(share), 1) for share in latest]
    for seat, (y, height) in enumerate(zip(ends, _kept_apart(ends, chart), strict=True)):
        own = {"stroke": _SEAT_COLOUR, "data_colour": str(seat % _COLOURS)}
        if exact:
            chart.level(exact[seat], **own, key=f"exact {seat}", data_line="exact")
        line = [(games, shares[seat]) for games, shares in shown]
        chart.line(line, **own, class_="cg-estimate", pathLength="1", key=seat)
        pointer = tag("path", d=f"M{x} {y}L{x + 12} {height}")
        ring = tag("circle", cx=x + 21, cy=height, r=_LABEL_SIZE / 2, fill="var(--paper)", stroke_width=2)
        figure = tag("g", *Words([str(seat)], 12).at(x + 21, height), font_weight=700)
        chart.parts += [tag("g", pointer, ring, **own), figure]
    told = "; ".join(f"{PLAYER(lang, seat=seat)}: {percent(share, lang)}" for seat, share in enumerate(latest))
    return chart.for_a_widget(_DESCRIPTION(lang, shares=told or "…"), style=_CENTRED)


def _kept_apart(heights: Sequence[float], chart: Chart) -> list[float]:
    """Heights for the labels, near those wanted but not on top of each other."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    gap, placed = min(_LABEL_SIZE + 1, (chart.bottom - chart.top) / max(len(heights), 1)), list(heights)
    for above, seat in pairwise(order):
        placed[seat] = max(placed[seat], placed[above] + gap)
    room = chart.bottom - _LABEL_SIZE / 3
    for seat in reversed(order):
        placed[seat] = round(min(placed[seat], room), 1)
        room = placed[seat] - gap
    return placed


_BEFORE = Text("before", context="an earlier setting")
_NOW_IS = Text("Now: {setting}", context="a setting")
_BEFORE_WAS = Text("Before, in thin bars: {setting}")
_NO_SEAT = Text("not in this game")
_LENGTHS = Text("Histogram of the lengths of games. Nearly all end by move {n}.")
_AXIS = Text("games played")
_DESCRIPTION = Text("Line chart of the share of games lost, as games are added. Now: {shares}.")
