"""How a class answered, without names: bars for options, dots for numbers, and mean bars for shares."""

from collections import Counter
from collections.abc import Sequence
from math import floor
from statistics import fmean, median
from typing import Any, NamedTuple

from cardgames.charts.chart import IN_A_WIDGET
from cardgames.charts.frame import Frame
from cardgames.charts.lettering import Words
from cardgames.charts.scales import Scale, round_step
from cardgames.questions.forms import Amount, AnswerForm, Bars, Options
from cardgames.questions.moves import Moves
from widgets.classroom import question_words as words
from widgets.question.parts import bar, bar_groups
from widgets.screen.markup import Node, tag

_MOST_BANDS, _REACH = 20, 10
_SIZE, _MOST_APART = (448, 190), 12
_DOT = "m-6.5 0a6.5 6.5 0 0 0 13 0a6.5 6.5 0 0 0-13 0"


def spread(form: AnswerForm, given: Sequence[Any], truth: Any, lang: str, is_sample: bool = False) -> Node:
    """`truth` is None until it may be seen."""
    values: list[Any] = list(map(form.read, given))
    match form:
        case Options():
            drawn = _votes(form, Counter(values), truth, lang, all_of_them=not isinstance(form, Moves))
        case Amount():
            drawn = _dots(form, values, truth, lang) if values else tag("div")
        case Bars():
            means = [fmean(shares) for shares in zip(*values, strict=True)]
            drawn = bar_groups(form, means, truth, lang, words.CLASS_MEAN, is_sample) if values or truth else tag("div")
    nobody = not values and tag("p", words.NO_ANSWERS(lang))
    return tag("div.cg-spread-of-answers", drawn, nobody, role="group", aria_label=words.SPREAD(lang), key="spread")


def _votes(form: Options, votes: Counter[Any], truth: int | None, lang: str, all_of_them: bool) -> Node:
    most = max(votes.values(), default=1)
    bars = (
        bar("✓ " * (n == truth) + each.words(lang), votes[n] / most, str(votes[n]), ".cg-true" * (n == truth))
        for n, each in enumerate(form.options)
        if all_of_them or votes[n] or n == truth
    )
    return tag("div.cg-stack.cg-votes", *bars)


class Bands(NamedTuple):
    """A dot plot's columns. Column `n` holds the numbers nearest to `n * width`."""

    width: float
    first: int
    last: int

    def column(self, value: float) -> int:
        """Whatever lies beyond the axis shares one column at that end."""
        n = value / self.width + 0.5
        return self.first - 2 if n < self.first else self.last + 2 if n >= self.last + 1 else floor(n)


def bands(form: Amount, values: Sequence[float], truth: float | None) -> Bands:
    """The axis covers the truth and the bulk of the answers, so that a wild one does not squeeze the rest."""
    if form.unit == "chance":
        return Bands(1 / _MOST_BANDS, 0, _MOST_BANDS)
    middle = median(values)
    usual = median(abs(value - middle) for value in values) or max(abs(middle) / 2, 1)
    kept = [value for value in values if abs(value - middle) <= _REACH * usual]
    kept += [] if truth is None else [truth]
    low, high = min(kept), max(kept)
    least = max(1 if all(float(each).is_integer() for each in kept) else 0, abs(high) / 1e6)
    width = round_step(max(high - low, least * _MOST_BANDS) or 1, _MOST_BANDS)
    return Bands(width, floor(low / width + 0.5), floor(high / width + 0.5))


def _dots(form: Amount, values: Sequence[float], truth: float | None, lang: str) -> Node:
    axis = bands(form, values, truth)
    columns = Counter(map(axis.column, values))
    rows = max(_MOST_APART, 1.2 * max(columns.values()))
    chart = Frame("", "", Scale(0, rows), lang, size=_SIZE, palette=IN_A_WIDGET, numbers_up=False)
    low, high = (axis.width * end for end in (min(axis.first, *columns) - 1.5, max(axis.last, *columns) + 1.5))
    numbered = Scale(axis.width * (axis.first - 0.5), axis.width * (axis.last + 0.5))
    chart.number_the_bottom(Scale(low, high, percent=form.unit == "chance", whole=axis.width >= 1), numbered)
    if truth is not None:
        chart.upright(truth, stroke="var(--accent)", stroke_width=3, stroke_dasharray="none", class_="cg-truth-line")
    beyond = {axis.first - 2: words.BELOW(lang), axis.last + 2: words.ABOVE(lang)}
    for column, count in sorted(columns.items()):
        # A stack stands where its numbers are, so that the right ones are on the truth's line.
        at = column * axis.width if column in beyond else median(each for each in values if axis.column(each) == column)
        chart.markers(((at, place + 0.65) for place in range(count)), _DOT, "var(--guess)")
        if said := list(filter(None, [beyond.get(column), str(count) * (count > 1)])):
            chart.write_above(at, count + rows / 40, Words(said, 11 if column in beyond else 13), upright=False)
    middle = words.MEDIAN(lang, value=form.words(median(values), lang))
    listed = "; ".join(form.words(value, lang) for value in sorted(values))
    return tag("div", chart.for_a_widget(listed, class_="cg-dots"), tag("p.cg-faint", middle))
