"""From numbers to parts of an axis, and the round numbers to mark along it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from math import ceil, floor, isfinite, log10

from cardgames.language import grammar_of, percent


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    log: bool = False
    percent: bool = False
    whole: bool = False  # Nothing lies between the whole numbers, so nothing is marked there.

    def __post_init__(self) -> None:
        if not isfinite(self.high - self.low):
            raise ValueError(f"an axis from {self.low} to {self.high}")

    @classmethod
    def around(cls, places: Iterable[float], log: bool = False) -> "Scale":
        """With a little room at either end."""
        places = [each for each in places if isfinite(each) and (each > 0 or not log)] or [1]
        low, high = (log10(end) if log else end for end in (min(places), max(places)))
        room = (high - low) / 25 or (1 if log else max(1, abs(low) / 25))
        low, high = (10**end if log else end for end in (low - room, high + room))
        return cls(low, high, log, whole=_all_whole(places))

    @classmethod
    def up_to(cls, top: float | None, heights: Iterable[float], percent: bool = False) -> "Scale":
        """From zero, or from below it if some heights are. With no `top` to keep to, it ends above them all."""
        heights = [0, *filter(isfinite, heights)]
        low, room = min(heights), (max(heights) - min(heights)) / 10
        high = max(heights) + (room or 1) if top is None or float(top) <= low else float(top)
        return cls(
            low and low - room / 2, high, percent=percent, whole=not percent and _all_whole([*heights, top or 0])
        )

    @classmethod
    def of_shares(cls, highest: float) -> "Scale":
        """Up to a round share, so that it changes seldom while a chart grows."""
        step = round_step(max(highest, 0.01), 6)
        return cls(0, max(1, ceil(round(highest / step, 9))) * step, percent=True)

    def part(self, value: float) -> float:
        """0 at the low end and 1 at the high one. It is `nan` for a value that has no place."""
        if not self.log:
            return (value - self.low) / (self.high - self.low)
        return (log10(value) - log10(self.low)) / (log10(self.high) - log10(self.low)) if value > 0 else float("nan")

    def holds(self, value: float) -> bool:
        return -1e-9 <= self.part(value) <= 1 + 1e-9

    def ticks(self, most: int) -> list[float]:
        """Round numbers, no more than `most` steps from end to end."""
        for digits in ((1,), (1, 2, 5)) if self.log else ():
            if len(ticks := list(self._multiples(digits))) > 1:
                return ticks[:: ceil(len(ticks) / (most + 1))]
        unit = 10.0 ** floor(log10(self.high - self.low))
        step = max(unit * round_step((self.high - self.low) / unit, most), self.whole)
        return [step * each for each in range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)]

    def small_ticks(self) -> list[float]:
        """They crowd together before each power of ten, which shows that the scale is not an even one."""
        return list(self._multiples(range(1, 10))) if self.log and self.high < 1e8 * self.low else []

    def label(self, tick: float, lang: str) -> str:
        decimals = len(f"{100 * tick:.8f}".rstrip("0").partition(".")[2])
        written = (
            percent(tick, lang, decimals)
            if self.percent and abs(tick) < 1e8
            else grammar_of(lang).number(f"{tick:,.10g}")
        )
        return written.replace("-", "\N{MINUS SIGN}")

    def _multiples(self, digits: Iterable[int]) -> Iterator[float]:
        powers = range(floor(log10(self.low)), floor(log10(self.high)) + 1)
        return filter(self.holds, (digit * 10.0**power for power in powers for digit in digits))


def round_step(span: float, most: int = 5) -> float:
    """The least of 1, 2, 5, 10, 20 and so on, or their fractions, that covers `span` in at most `most` steps."""
    steps = (digit * 10.0**power for power in count(-3) for digit in (1, 2, 5))
    return next(step for step in steps if step * most >= round(span, 9))


def _all_whole(numbers: Iterable[float]) -> bool:
    return all(float(each).is_integer() for each in numbers)
