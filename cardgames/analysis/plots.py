"""The small charts that results draw. Each has one colour, and every meaning is carried by position or words."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from cardgames.analysis.intervals import Interval
from cardgames.analysis.report import SEAT, in_a_report
from cardgames.cards import faces
from cardgames.charts.chart import ON_PAPER, Palette
from cardgames.charts.frame import Frame
from cardgames.charts.lettering import FONT, cut, squeezed
from cardgames.charts.scales import Scale, round_step
from cardgames.charts.svg import element, written
from cardgames.language import Text

_WIDTH, _HEIGHT, _TITLE, _BLUE = 340, 196, 26, "#5aa7d6"


def losses(shares: Sequence[float], intervals: Sequence[Interval], lang: str) -> str:
    """A bar for each seat, with a dashed line where all bars would end in a fair game."""
    up = Scale.of_shares(max([*shares, *(high for _, high in intervals)]))
    chart, half = Frame(SEAT(lang), "", up, lang, size=(_WIDTH, _HEIGHT)), min(0.35, len(shares) / 10)
    chart.name_the_bottom([str(seat) for seat in range(len(shares))], may_skip=True)
    chart.bars(((seat - half, seat + half, share) for seat, share in enumerate(shares)), fill=_BLUE)
    for seat, ends in enumerate(intervals):
        chart.whisker(seat, *ends, chart.x(1) - chart.x(0))
    chart.level(sum(shares) / len(shares))
    told = (_SEAT_LOSES(lang, seat=seat, share=in_a_report(share, lang, 1)) for seat, share in enumerate(shares))
    return _image(chart, _LOSSES(lang), _LOSSES_TOLD(lang, shares=", ".join(told)))


def histogram(
    weights: Mapping[int, float], size: tuple[int, int], palette: Palette, colour: str, lang: str
) -> tuple[Frame, int, int]:
    """How long games last. Also gives the most usual length, and the longest shown: the thin tail is left off."""
    total, ordered = sum(weights.values()), sorted(weights)
    so_far = accumulate(weights[moves] for moves in ordered)
    longest = next(moves for moves, part in zip(ordered, so_far, strict=True) if part >= 0.998 * total)
    group = max(1, round(round_step(longest + 1, 70)))
    shares = [0.0] * (longest // group + 1)
    for moves in ordered[: ordered.index(longest) + 1]:
        shares[moves // group] += weights[moves] / total
    name = (_MOVES if group == 1 else _GROUPED)(lang, n=group)
    chart = Frame(name, "", Scale.of_shares(max(shares)), lang, size=size, palette=palette)
    chart.number_the_bottom(Scale(-0.5, group * len(shares) - 0.5, whole=True))
    starts = ((group * (bar + 0.075) - 0.5, share) for bar, share in enumerate(shares) if share)
    chart.bars(((start, start + 0.85 * group, share) for start, share in starts), fill=colour)
    return chart, group * max(range(len(shares)), key=lambda bar: round(shares[bar], 9)), longest


def lengths(weights: Mapping[int, float], lang: str) -> str:
    if not weights:
        return ""
    chart, usual, longest = histogram(weights, (_WIDTH, _HEIGHT), ON_PAPER, _BLUE, lang)
    return _image(chart, _LENGTHS(lang), _LENGTHS_TOLD(lang, usual=usual, longest=longest))


def shares_lost(names: Sequence[str], shares: Sequence[float], intervals: Sequence[Interval], lang: str) -> str:
    """A bar for each match."""
    told = (_MATCH_LOST(lang, match=name, share=in_a_report(shares[row], lang, 1)) for row, name in enumerate(names))
    chart = _lying_bars(names, shares, intervals, lang)
    return _image(chart, _MATCHES(lang), _MATCHES_TOLD(lang, shares="; ".join(told)))


def standings(names: Sequence[str], shares: Sequence[float], intervals: Sequence[Interval], lang: str) -> str:
    """A bar for each bot."""
    told = (_MATCH_LOST(lang, match=name, share=in_a_report(shares[row], lang, 1)) for row, name in enumerate(names))
    chart = _lying_bars(names, shares, intervals, lang)
    return _image(chart, _STANDINGS(lang), _STANDINGS_TOLD(lang, shares="; ".join(told)))


def _lying_bars(names: Sequence[str], shares: Sequence[float], intervals: Sequence[Interval], lang: str) -> Frame:
    """With a dashed line at one half."""
    rows, size = Scale(0.4, len(names) + 0.5), (_WIDTH, 60 + 40 * len(names))
    chart = Frame(_SHARE_LOST(lang), "", rows, lang, size=size, numbers_up=False)
    chart.number_the_bottom(Scale(0, 1, percent=True))
    for row, name, share, ends in zip(range(len(names), 0, -1), names, shares, intervals, strict=True):
        chart.lying_bar(row - 0.15, share, ends, 0.4, fill=_BLUE)
        chart.parts += cut(name, chart.right - chart.left, size=11).at(chart.left, chart.y(row + 0.28), "start")
    chart.upright(0.5)
    return chart


def _image(chart: Frame, title: str, description: str) -> str:
    heading = squeezed(title, 0.85 * _WIDTH, 1).at(10, _TITLE / 2 + 3, "start")
    whole = element(
        "g",
        element("rect", width="100%", height="100%", rx=8, fill=ON_PAPER.paper),
        element("g", *heading, font_weight=700),
        element("g", *chart.drawn(), transform=f"translate(0 {_TITLE})"),
        font_family=FONT,
        fill=ON_PAPER.ink,
    )
    return faces.image(written(whole), _WIDTH, round(chart.height) + _TITLE, description, 1)


_LOSSES = Text("Games lost (dashes: a fair share)")
_LOSSES_TOLD = Text("Bar chart of games lost: {shares}.")
_SEAT_LOSES = Text("seat {seat} {share}")
_LENGTHS = Text("Games of each length")
_LENGTHS_TOLD = Text("Histogram of game lengths: highest at {usual} moves, and nearly all games end within {longest}.")
_MOVES = Text("moves", context="an axis")
_GROUPED = Text("moves, {n} to a bar")
_MATCHES = Text("Games lost by the first bot")
_MATCHES_TOLD = Text("Chart of the matches: {shares}.")
_STANDINGS = Text("Games lost by each bot")
_STANDINGS_TOLD = Text("Chart of the standings: {shares}.")
_MATCH_LOST = Text("{match} loses {share}")
_SHARE_LOST = Text("share of decided games (dashes: an even match)")
