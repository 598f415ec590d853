"""Losses by seat: the class's own games, then the simulated ones, then the exact odds. No pupil is named here."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardgames.analysis import Interval, wilson
from cardgames.charts.chart import IN_A_WIDGET
from cardgames.charts.frame import Frame
from cardgames.charts.scales import Scale
from cardgames.classroom import odds_worker, results, tallies
from cardgames.classroom.results import Pooled
from cardgames.classroom.rounds import OnShow
from cardgames.classroom.seating import Variant
from cardgames.classroom.store import Store
from cardgames.language import percent
from widgets.classroom import words
from widgets.classroom.titles import game_title
from widgets.screen.markup import Node, tag

_ROOMY_COLUMNS = 5  # With more, a seat goes by its bare number.


class Series(NamedTuple):
    """A share for each seat, and last one for the drawn games."""

    style: str
    label: str
    shares: Sequence[float] = ()
    intervals: Sequence[Interval] = ()
    figures: Sequence[str] = ()


def charts(store: Store, shown: OnShow, lang: str) -> Node:
    """One chart for each half of the class, on one scale."""
    halves = shown.round.halves
    found = [_series(store, shown, variant, lang) for variant in halves]
    ends = [end for series in found for each in series for end in (*each.shares, *(high for _, high in each.intervals))]
    top = max([0.55, *ends])
    figures = [_figure(store, shown, variant, series, top, lang) for variant, series in zip(halves, found, strict=True)]
    return tag(
        "div.cg-stack.cg-charts",
        tag("div.cg-columns", *figures),
        tag("p.cg-faint", words.CHART_NOTE(lang)),
        key="charts",
    )


def _figure(store: Store, shown: OnShow, variant: Variant, series: list[Series], top: float, lang: str) -> Node:
    seats = variant.game.players
    has_draws = tallies.can_be_drawn(variant.game) or any(each.shares[seats] for each in series if each.shares)
    is_roomy = seats + has_draws <= _ROOMY_COLUMNS
    labels = [words.SEAT(lang, n=seat) if is_roomy else str(seat) for seat in range(seats)]
    labels += [words.DRAWN(lang)] * has_draws
    rows, same = list(series), None
    if "predictions" in shown.round.revealed:
        told = [half for each, half in shown.added_up(variant) if not each.has_secret_predictions]
        votes = sum((results.predictions(store, half) for half in told), Counter[int | None]())
        figures = [words.VOTES(lang, n=votes[seat]) if is_roomy else str(votes[seat]) for seat in range(seats)]
        rows.append(Series("votes", words.PREDICTED(lang), figures=figures))
        same = tag("p", words.SAID_ALL_THE_SAME(lang, n=votes[None]))
    return tag(
        "div.cg-stack.cg-figure",
        tag("h2", game_title(shown.round.halves, variant, lang)),
        _drawing(series, seats, labels, top, lang),
        _numbers(rows, labels, "" if is_roomy else words.SEATS(lang), lang),
        same,
    )


def _series(store: Store, shown: OnShow, variant: Variant, lang: str) -> list[Series]:
    kept, sources = odds_worker.kept(store, variant.id), shown.added_up(variant)
    played = results.pooled(store, *(half for _, half in sources))
    ours = words.POOLED_GAMES if shown.pooled else words.CLASS_GAMES
    label = ours(lang, n=played.games, rounds=len({each.number for each, _ in sources}))
    series = [_counted("class", label, played, lang)]
    if "simulation" in shown.round.revealed:
        if simulation := json.loads(kept["simulation"] or "{}"):
            simulated = Pooled(simulation["losses"], simulation["draws"])
            series.append(_counted("simulated", words.SIMULATED(lang, n=simulated.games), simulated, lang))
        else:
            series.append(Series("note", (words.NO_SIMULATION if kept["simulation"] else words.SIMULATING)(lang)))
    if "odds" in shown.round.revealed:
        if loss := json.loads(kept["odds"] or "{}").get("loss"):
            figures = [percent(each, lang) for each in loss]
            series.append(Series("exact", words.EXACT(lang), [*loss, 0], figures=figures))
        else:
            series.append(Series("note", (words.NO_ODDS if kept["odds"] else words.COUNTING)(lang)))
    return series


def _counted(style: str, label: str, played: Pooled, lang: str) -> Series:
    if not played.games:
        return Series(style, label)
    counts = [*played.losses, played.draws]
    shares = [count / played.games for count in counts]
    figures = [
        f"{percent(share, lang, 0)} ({count})" if style == "class" else percent(share, lang)
        for share, count in zip(shares, counts, strict=True)
    ]
    return Series(style, label, shares, [wilson(count, played.games) for count in counts], figures)


def _drawing(series: Sequence[Series], seats: int, labels: Sequence[str], top: float, lang: str) -> Node:
    chart = Frame("", "", Scale.of_shares(top), lang, size=(416, 176), palette=IN_A_WIDGET)
    chart.name_the_bottom(labels, may_skip=False)
    bars, width = [each for each in series if each.intervals], min(0.36, len(labels) / 9)
    for order, each in enumerate(bars):
        middles = [column + 1.07 * width * (order - (len(bars) - 1) / 2) for column in range(len(labels))]
        heights = zip(middles, each.shares, strict=False)
        chart.bars(((at - width / 2, at + width / 2, share) for at, share in heights), class_=f"cg-{each.style}")
        for at, ends in zip(middles, each.intervals, strict=False):
            chart.whisker(at, *ends, chart.x(width) - chart.x(0))
    for seat, share in (pair for each in series if each.style == "exact" for pair in enumerate(each.shares[:seats])):
        chart.line([(seat - 1.15 * width, share), (seat + 1.15 * width, share)], stroke="#c2410c", stroke_width=2.6)
    equal = (1 - (bars[0].shares[seats] if bars else 0)) / seats  # A drawn game is nobody's loss.
    chart.line([(-0.5, equal), (seats - 0.5, equal)], stroke=IN_A_WIDGET.faint, stroke_dasharray="4.5 4")
    return chart.for_a_widget(words.CHART(lang))


def _numbers(series: Sequence[Series], labels: Sequence[str], corner: str, lang: str) -> Node:
    """The chart's key, and its figures for those who cannot see it."""
    columns = len(labels)
    rows = [tag("tr", tag("td", corner), *(tag("th", label, scope="col") for label in labels))]
    for each in series:
        if each.style == "note":
            rows.append(tag("tr", tag("td.cg-note", each.label, colspan=columns + 1)))
        else:
            label = tag("th", tag(f"span.cg-swatch.cg-{each.style}"), each.label, scope="row")
            cells = (tag("td", figure) for figure in [*each.figures, *"–" * columns][:columns])
            rows.append(tag("tr", label, *cells, data_series=each.style))
    return tag("table.cg-figures", tag("tbody", *rows), aria_label=words.CHART(lang), style=f"--columns:{columns}")
