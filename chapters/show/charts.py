"""Bars, lines and histograms. Each writes its own text alternative from the numbers that it draws."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import floor, inf, isfinite, isnan, nan
from numbers import Real
from statistics import median
from typing import Any

from cardgames.charts.chart import DASHED, Look
from cardgames.charts.frame import BLUE, CLIPPED, COLOURS, CROSS, DASHES, DOT, FILLS, MARKERS, ORANGE, WIDTH, Frame, Key
from cardgames.charts.lettering import LINE, SIZES, fitted
from cardgames.charts.scales import Scale
from cardgames.language import BadInput, Text, grammar_of
from chapters.show.arguments import for_readers
from chapters.show.figures import INK, Shown, captioned
from chapters.show.speaking import in_numbers_of, worded

Series = Mapping[str, Sequence[float]]
Level = tuple[str, float]  # a dashed line to compare with: its name and its height

_LEVEL_LOOK = DASHED | {"stroke": INK}
_MOST_POINTS_SPOKEN = 12
_ROOM_FOR_DOTS = 30  # A pile keeps its scale while it grows.


@for_readers
def bars(
    caption: str,
    labels: Sequence[object],
    values: Sequence[float] | Series,
    *,
    x: str,
    y: str,
    form: str = ".1%",
    level: Level | None = None,
    margins: Sequence[float] | None = None,
    top: float | None = None,
    marked: tuple[str, Sequence[object]] | None = None,
    lang: str = "en",
) -> Shown:
    """A bar for each label, or a group of bars if `values` names several series. `margins` adds whiskers.

    `marked` is a name and some of the labels, whose bars then stand out.
    """
    series = _named(values, len(labels))
    marked_name, marked_labels = marked or ("", ())
    standing_out = {list(labels).index(label) for label in marked_labels}
    margins = list(margins) if isinstance(margins, Iterable) else margins
    reaches = _reaches(margins, len(labels))
    width = 0.8 / len(series)
    drawn = [
        (at - 0.4 + width * (number + 0.5), height, reaches[at], FILLS[1 if at in standing_out else number])
        for number, heights in enumerate(series.values())
        for at, height in enumerate(heights)
        if not isnan(height)
    ]
    keys = [Key.of_bars(_name(name), FILLS[number]) for number, name in enumerate(series)]
    keys += [Key.of_bars(_name(marked_name), FILLS[1])] if standing_out else []
    ends = [height + side * reach for _, height, reach, _ in drawn for side in (-1, 1)]
    lowest = min([0, *filter(isfinite, (height for _, height, _, _ in drawn))])  # A whisker alone stops at zero.
    frame = _frame(x, y, [end for end in ends if end > 0 or lowest], keys, form, level, top, lang)
    frame.name_the_bottom([worded(label, lang) for label in labels], all(isinstance(each, Real) for each in labels))

    room = frame.x(width if len(series) > 1 else 1) - frame.x(0)
    numbers = [_number(height, form, lang) for _, height, _, _ in drawn]
    lying = fitted(numbers, room - 5, 1, SIZES[2:9]) or fitted(numbers, room - 1, 1, SIZES[8:])
    upright_sizes = (size for size in SIZES[6:] if size * LINE <= room)
    written = lying or fitted(numbers, (frame.bottom - frame.top) / 3, 1, upright_sizes) or []
    tips = [max(height + reach, 0) for _, height, reach, _ in drawn]
    for tip, words in zip(tips, written, strict=False):
        frame.keep_clear(tip, 2 + (words.height if lying else words.width))
    for fill in dict.fromkeys(fill for *_, fill in drawn):
        sides = ((at - 0.46 * width, at + 0.46 * width, height) for at, height, _, own in drawn if own == fill)
        frame.bars(sides, fill=fill)
    _draw_level(frame, level)
    for at, height, reach, _ in drawn:
        if reach:
            frame.whisker(at, height - reach, height + reach, room)
    for (at, *_), tip, words in zip(drawn, tips, written, strict=False):
        frame.write_above(at, tip, words, upright=not lying)

    told = [_BARS(lang), _spoken(x, y, labels, series, form, level, lang)]
    if marked_labels:
        told.append(f"{marked_name}: {'; '.join(worded(label, lang) for label in marked_labels)}.")
    if margins:
        told.append(_MARGINS(lang, margins=", ".join(_number(each, form, lang) for each in margins)))
    return captioned(frame.as_a_picture(), in_numbers_of(lang, caption), " ".join(told))


@for_readers
def lines(
    caption: str,
    places: Sequence[float],
    values: Sequence[float] | Series,
    *,
    x: str,
    y: str,
    form: str = ".1%",
    level: Level | None = None,
    top: float | None = None,
    log: bool = False,
    lang: str = "en",
) -> Shown:
    """A line for each series. With `log`, each step along the bottom multiplies by ten."""
    series = _named(values, len(places))
    few = len(places) <= 2 * _MOST_POINTS_SPOKEN
    looks: list[Look] = [
        {"stroke": COLOURS[number], "stroke_width": 1.7, "stroke_dasharray": DASHES[0 if few else number]}
        for number in range(len(series))
    ]
    keys = [Key.of_line(_name(name), looks[at], MARKERS[at] if few else "") for at, name in enumerate(series)]
    frame = _frame(x, y, [each for heights in series.values() for each in heights], keys, form, level, top, lang)
    along: Sequence[float]
    if all(each is None or hasattr(each, "__float__") for each in places):
        along = [nan if each is None else float(each) for each in places]
        frame.number_the_bottom(Scale.around(along, bool(log)))
    else:  # names or dates, one after another
        along = range(len(places))
        frame.name_the_bottom([worded(each, lang) for each in places], may_skip=False)
    _draw_level(frame, level)
    for number, heights in enumerate(series.values()):
        points = list(zip(along, heights, strict=True))
        frame.line(points, **looks[number], **CLIPPED)
        if few:
            frame.markers(points, MARKERS[number], COLOURS[number])

    stride = -(-len(places) // _MOST_POINTS_SPOKEN)
    kept = range(len(places))[::-stride][::-1]
    some = {name: [heights[at] for at in kept] for name, heights in series.items()}
    labels = [_number(places[at], "", lang) for at in kept]
    told = f"{_LINES(lang)} {_spoken(x, y, labels, some, form, level, lang)}"
    return captioned(frame.as_a_picture(), in_numbers_of(lang, caption), told)


@for_readers
def histogram(
    caption: str, samples: Series, *, x: str, y: str, step: int, most: int, top: int | None = None, lang: str = "en"
) -> Shown:
    """How many values fall into each band of width `step`, from 0 up to `most`; the last band takes any beyond."""
    bands = max(1, len(range(0, most, step)))
    counts = [
        Counter(min(int(min(value, most) // step), bands - 1) for value in values if value >= 0)
        for values in samples.values()
    ]
    keys = [Key.of_bars(_name(name), FILLS[number]) for number, name in enumerate(samples) if len(samples) > 1]
    frame = _frame(x, y, [count for each in counts for count in each.values()], keys, ",.0f", None, top, lang)
    frame.number_the_bottom(Scale.around([0, bands * step]))
    width = 0.9 * step / len(samples)
    for number, each in enumerate(counts):
        starts = {(band + 0.05) * step + number * width: count for band, count in sorted(each.items())}
        frame.bars(((start, start + width, count) for start, count in starts.items()), fill=FILLS[number])

    spans = [
        _SPAN(lang, name=name, least=min(values), most=max(values), median=_number(float(median(values)), "g", lang))
        for name, values in samples.items()
    ]
    told = [_HISTOGRAM(lang), _AXES(lang, x=x, y=y), *spans]
    return captioned(frame.as_a_picture(), in_numbers_of(lang, caption), " ".join(told))


@for_readers
def dots(
    caption: str,
    shares: Sequence[float],
    *,
    x: str,
    y: str,
    level: Level,
    margin: float | None = None,
    most: float = 1,
    lang: str = "en",
) -> Shown:
    """A dot for each share, piled up at the nearest per cent, from 0 to `most`. Those beyond `margin` are crosses."""
    middle, piles = float(level[1]), Counter[int]()
    near: list[tuple[float, int]] = []
    far: list[tuple[float, int]] = []
    for share in shares:
        piles[place := floor(100 * min(max(share, 0), most) + 0.5)] += 1
        (far if margin and abs(share - middle) > margin + 1e-12 else near).append((place / 100, piles[place]))

    up = Scale(0, max([_ROOM_FOR_DOTS, *piles.values()]) + 1, whole=True)
    frame = Frame(_name(x), _name(y), up, lang, [Key.of_line(_name(level[0]), _LEVEL_LOOK)], size=(WIDTH, 244.8))
    reach = 1 if most <= 0 else float(most)
    frame.number_the_bottom(Scale(-0.02 * reach, 1.02 * reach, percent=True))
    if margin:
        frame.bars([(middle - abs(margin), middle + abs(margin), inf)], fill=BLUE, opacity=0.13)
    frame.upright(middle, **CLIPPED)
    frame.markers(near, DOT, BLUE)
    frame.markers(far, CROSS, ORANGE)

    ends = {name: _number(pick(shares), ".1%", lang) for name, pick in (("least", min), ("most", max))}
    told = [
        _DOTS(lang, **ends),
        _AXES(lang, x=x, y=y),
        _LEVEL(lang, name=level[0], height=_number(middle, ".0%", lang)),
    ]
    if margin:
        told.append(_BAND(lang, margin=_number(margin, ".1%", lang), count=len(far)))
    return captioned(frame.as_a_picture(), in_numbers_of(lang, caption), " ".join(told))


def _named(values: Sequence[float] | Series, count: int) -> Series:
    named = values if isinstance(values, Mapping) else {"": values}
    series = {name: [float(each) for each in heights] for name, heights in named.items()}
    if not 0 < len(series) <= len(COLOURS):
        raise BadInput(_SERIES, most=len(COLOURS))
    for heights in series.values():
        if len(heights) != count:
            raise BadInput(_ONE_EACH, places=count, values=len(heights))
    return series


def _number(value: float, form: str, lang: str) -> str:
    return grammar_of(lang).number(format(value, form))


def _name(name: object) -> str:
    return "" if name is None else str(name)


def _reaches(margins: Sequence[Any] | None, count: int) -> list[float]:
    """How far each bar's whisker reaches. A single margin serves for all."""
    reaches = [float(each) for each in margins or [0]]
    if len(reaches) not in (1, count) or any(each < 0 for each in reaches):
        raise ValueError(f"margins={reaches}")
    return [each if isfinite(each) else 0 for each in reaches] * (count if len(reaches) == 1 else 1)


def _frame(
    x: str,
    y: str,
    heights: Sequence[float],
    keys: list[Key],
    form: str,
    level: Level | None,
    top: float | None,
    lang: str,
) -> Frame:
    if level:
        heights, keys = [*heights, float(level[1])], [*keys, Key.of_line(_name(level[0]), _LEVEL_LOOK)]
    return Frame(_name(x), _name(y), Scale.up_to(top, heights, form.endswith("%")), lang, keys)


def _draw_level(frame: Frame, level: Level | None) -> None:
    if level:
        frame.level(float(level[1]), **CLIPPED)


def _spoken(x: str, y: str, labels: Sequence[object], series: Series, form: str, level: Level | None, lang: str) -> str:
    sentences = [_AXES(lang, x=x, y=y)]
    for name, heights in series.items():
        points = "; ".join(
            f"{worded(label, lang)}: {_number(each, form, lang)}" for label, each in zip(labels, heights, strict=True)
        )
        sentences.append(f"{name}, {points}." if name else f"{points}.")
    if level:
        sentences.append(_LEVEL(lang, name=level[0], height=_number(float(level[1]), form, lang)))
    return " ".join(sentences).replace("\n", " ")


_BARS = Text("Bar chart.")
_LINES = Text("Line chart.")
_HISTOGRAM = Text("Histogram.")
_DOTS = Text("Dot plot, from {least} to {most}.")
_BAND = Text("A band reaches {margin} to either side of it. Dots outside the band: {count}.")
_AXES = Text("Across: {x}. Up: {y}.")
_MARGINS = Text("Margins: {margins}.")
_LEVEL = Text("Dashed line, {name}: {height}.")
_SPAN = Text("{name}: from {least} to {most}, median {median}.")
_SERIES = Text("A chart has from one to {most} series.")
_ONE_EACH = Text("A chart needs one value for each place along the bottom: {places} in all, not {values}.")
