"""The ways to answer: pick an option, type a number, drag bars, or write code. Making a move is in `moves`."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import Any

from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, grammar_of, percent, quoted
from cardgames.questions.typed_numbers import Number, fits, read_kept, read_number, unambiguous

FIGURES = 12  # Of a float's significant figures, the rest may be noise.
FEWEST_FIGURES = {ROUND_HALF_UP: 2, ROUND_DOWN: 3}
NEAR = 0.01

MISFITS = {
    "count": Text("The answer is a whole number."),
    "chance": Text("A chance lies between 0 and 1. If you mean per cent, add the % sign."),
}
PROSE = '"""..."""'
IN_WORDS = Text("Write your answer in words, between the quotation marks.")
HOW_TO_WRITE = {
    "count": Text("Answer with a whole number."),
    "average": Text("Answer with a number."),
    "chance": Text(
        'Answer with a fraction, a decimal or a percentage: `5/7`, `0.71` and `"71 %"` all count as the same.'
    ),
}
TOO_SHORT = Text("That is rounded too far to tell. Give another digit, or an exact fraction.")


@dataclass(frozen=True)
class Options:
    """An answer is an option's place, from 0."""

    options: tuple[Text, ...]

    def read(self, given: Any) -> int:
        if type(given) is not int or given not in range(len(self.options)):
            raise BadInput(_NO_SUCH_OPTION, given=quoted(given))
        return given

    def words(self, value: int, lang: str) -> str:
        return self.options[value].words(lang)


@dataclass(frozen=True)
class Amount:
    unit: str  # "count", "average" or "chance"

    def read(self, given: Any) -> float:
        """An answer that was accepted and kept."""
        return float(read_kept(given, self.unit) if isinstance(given, str) else read_number(given, self.unit))

    def accept(self, typed: str, lang: str) -> str:
        """What to keep of a number typed on a page in `lang`. Raises `BadInput` if it is no answer."""
        kept = unambiguous(typed, self.unit, lang)
        if not fits(read_number(kept, self.unit), self.unit):
            raise BadInput(MISFITS[self.unit])
        return kept

    def as_meant(self, answer: object, lang: str) -> object:
        """An answer whose meaning depends on the language, as "1,905" does, rewritten. Any other is given back."""
        with suppress(BadInput):
            read_number(answer, self.unit)
            return answer
        with suppress(BadInput):
            return unambiguous(answer, self.unit, lang) if isinstance(answer, str) else answer
        return answer

    def judge(self, number: Number, truth: float, slips: Iterable[tuple[float, Text]]) -> tuple[bool, Text | None]:
        """Whether a number is right and, if it is a listed slip or merely too short, what to say."""
        if self._is(number, truth):
            return True, None
        hints = dict(slips)
        for slip, hint in hints.items():
            if self._is(number, slip):
                return False, hint
        is_certain = self.unit == "chance" and number in (0, 1)  # Never and always are no roundings.
        if self.unit == "count" or is_certain or (isinstance(number, Fraction) and number.denominator > 1):
            return False, None
        decimal = number if isinstance(number, Decimal) else Decimal(int(number))
        if _is_rounding(decimal, truth):
            return (False, TOO_SHORT) if any(_is_rounding(decimal, slip) for slip in hints) else (True, None)
        if _is_shortening(decimal, truth):
            return False, TOO_SHORT
        near = (slip for slip in hints if abs(float(number) - slip) < NEAR and _is_shortening(decimal, slip))
        return False, next((hints[slip] for slip in near), None)

    def _is(self, number: Number, value: float) -> bool:
        return abs(float(number) - value) < 1e-6 if self.unit == "count" else is_exact(number, value)

    def words(self, value: float, lang: str) -> str:
        """A number with few figures, as people type them, is shown whole. Others keep three or more."""
        is_chance = self.unit == "chance"
        number = Decimal(f"{value * 100 if is_chance else value:.{FIGURES}g}")
        if _figures(number) > 6:
            number = Context(max(3, number.adjusted() + 2), ROUND_HALF_UP).normalize(number)
        written = f"{number:,f}" if -7 < number.adjusted() < 15 else f"{float(number):.3g}"
        if is_chance:
            written += ".0%" if written.isdigit() else "%"
        return grammar_of(lang).number(written)


@dataclass(frozen=True)
class Bars:
    """A bar for each label. However long they are drawn, they are scaled to add up to 1."""

    labels: tuple[Text, ...]

    def read(self, given: Any) -> tuple[float, ...]:
        bars = [float(read_number(each)) for each in given] if isinstance(given, list | tuple) else []
        if len(bars) != len(self.labels) or min(bars) < 0 or not sum(bars):
            raise BadInput(_NO_BARS)
        return tuple(bar / sum(bars) for bar in bars)

    def words(self, value: Any, lang: str) -> str:
        return " · ".join(percent(share, lang, 0) for share in value)


AnswerForm = Options | Amount | Bars


@dataclass(frozen=True)
class Code:
    """With `parameters` the answer is a function; without, a value such as a game."""

    parameters: str = ""
    # A teacher's question shows these, so that it can find faults without its key.
    examples: Sequence[tuple[Any, ...]] | None = None
    results: Sequence[Any] = ()
    game: Game | None = None  # in which a bot must break no rule, and which its league plays
    is_prose: bool = False  # The value is the pupil's own words, which the teacher marks.

    def cell(self, name: str, code: str = "") -> str:
        """An answer's cell, with this body or value. With none it is the blank one."""
        if not self.parameters:
            return f"{name} = {code or (PROSE if self.is_prose else '...')}"
        body = "\n".join(f"    {line}" if line else "" for line in (code or "return ...").splitlines())
        return f"def {name}({self.parameters}):\n{body}"


def is_exact(number: Number, value: float) -> bool:
    """As exact as Python can be: its floats have noise, and an endless sum has to stop somewhere."""
    is_long = isinstance(number, Decimal) and _figures(number) > FIGURES
    is_a_sum = is_long and float(Fraction(number).limit_denominator(10**4)) != float(number)
    return math.isclose(number, value, rel_tol=3e-5 if is_a_sum else 1e-9, abs_tol=0 if value else 1e-12)


def _figures(number: Decimal) -> int:
    return len(number.normalize().as_tuple().digits)


def _is_rounding(number: Decimal, value: float) -> bool:
    """Zeros at the end make no difference, since Python keeps 0.30 as 0.3.

    >>> [_is_rounding(Decimal(typed), 3 / 16) for typed in ("0.19", "0.188", "0.187", "0.18", "0.2")]
    [True, True, True, False, False]
    """
    return any(
        number == Context(max(fewest, _figures(number)), way).create_decimal(f"{value:.{FIGURES}g}")
        for way, fewest in FEWEST_FIGURES.items()
    )


def _is_shortening(number: Decimal, value: float) -> bool:
    """Whether it is the value rounded or cut at its own last digit, however early that comes."""
    last_place = number.normalize().as_tuple().exponent
    error = (Decimal(f"{value:.{FIGURES}g}") - number).scaleb(-int(last_place))
    return bool(number) and -0.5 <= (error if number > 0 else -error) < 1


_NO_SUCH_OPTION = Text("{given} is not one of the choices.")
_NO_BARS = Text("Give at least one of the bars some length.")
