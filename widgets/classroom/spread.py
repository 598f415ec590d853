"""How a class answered, without names: bars for options, dots for numbers, and mean bars for shares."""

from collections import Counter
from collections.abc import Sequence
from math import floor
from statistics import fmean, median
from typing import Any, NamedTuple

from cardgames.analysis.drawing import round_step
from cardgames.language import grammar_of
from cardgames.questions.forms import Amount, AnswerForm, Bars, Options
from cardgames.questions.moves import Moves
from widgets.classroom import question_words as words
from widgets.question.results import bar, bar_groups
from widgets.screen.markup import Node, tag

_MOST_BANDS, _REACH = 20, 10
_WIDTH, _FLOOR, _TALLEST, _DOT = 640, 236, 180, 20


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
    left, right = min(axis.first, *columns) - 1.5, max(axis.last, *columns) + 1.5

    def x(column: float) -> float:
        return round(_WIDTH * (column - left) / (right - left), 1)

    def text(column: float, y: float, said: str) -> Node:
        return tag("text", said, x=x(column), y=y)

    ends = f"M{x(axis.first - 0.5)} {_FLOOR}H{x(axis.last + 0.5)}"
    parts = [tag("path", d=ends, stroke="currentColor")]
    if truth is not None:
        parts.append(tag("path.cg-truth-line", d=f"M{x(truth / axis.width)} 4V{_FLOOR + 8}"))
    rise = min(_DOT + 1, _TALLEST / max(columns.values()))
    for column, count in sorted(columns.items()):
        heights = [round(_FLOOR - 2 - _DOT / 2 - rise * place, 1) for place in range(count)]
        # A stack stands where its numbers are, so that the right ones are on the truth's line.
        is_inside = axis.first <= column <= axis.last
        at = median(each for each in values if axis.column(each) == column) / axis.width if is_inside else column
        parts += [tag("circle", cx=x(at), cy=y, r=_DOT / 2) for y in heights]
        parts.append(text(at, heights[-1] - _DOT * 0.75, str(count) if count > 1 else ""))
    labels = {column: _tick(form, column * axis.width, lang) for column in range(axis.first, axis.last + 1)}
    room = 12 * (max(map(len, labels.values())) + 1) * (right - left) / _WIDTH
    every = next(each for each in (1, 2, 5, 10, 20) if each >= room or each == 20)
    ticks = [column for column in labels if column % every == 0] or [axis.first]
    parts += [text(column, _FLOOR + 26, labels[column]) for column in ticks]
    for column, name in {axis.first - 2: words.BELOW, axis.last + 2: words.ABOVE}.items():
        parts += [text(column, _FLOOR + 48, name(lang))] * (column in columns)
    middle = words.MEDIAN(lang, value=form.words(median(values), lang))
    listed = "; ".join(form.words(value, lang) for value in sorted(values))
    box = f"-30 0 {_WIDTH + 60} {_FLOOR + 56}"  # with room for a long label at either end
    plot = tag("svg.cg-dots", *parts, viewBox=box, role="img", aria_label=listed)
    return tag("div", plot, tag("p.cg-faint", middle))


def _tick(form: Amount, value: float, lang: str) -> str:
    return grammar_of(lang).number(f"{value:.0%}" if form.unit == "chance" else f"{value:,.9g}")
