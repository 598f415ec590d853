"""What judges an answer in code: a small function, or a bot or a variant."""

import dis
import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

from cardgames.bots.plain import random_move
from cardgames.cards import Card, Hand
from cardgames.engine.game import Game
from cardgames.language import Text, joined
from cardgames.questions.bot_trials import BotTrial
from cardgames.questions.forms import IN_WORDS, Code, is_exact
from cardgames.questions.keys import Key
from cardgames.questions.limits import watched
from cardgames.questions.verdicts import BLANK, Foul, LabelledCards, Verdict, broke, shortened, wrong

Case = tuple[Any, ...]
FEWEST_PLACES = 3
DEALS, MAX_MOVES = 3, 300

NOT_A_FUNCTION = Text("`{name}` should be a function that can be called as `{name}({parameters})`.")
GAVE = Text("`{call}` gave `{result}`.")
BROKE = Text("It happened in `{call}`.")
NO_RETURN = Text("Every way through the function must end in `return`; printing a value does not give it back.")
BY_HAND = Text("Your teacher will read this answer and mark it.")
NOT_A_GAME = Text("The answer should be a game, made with `cardgames.game(...)` or `cardgames.variant(...)`.")
TRUE_OR_FALSE = Text("It should give `True` or `False`.")


@dataclass(frozen=True, kw_only=True, eq=False)
class CodeKey(Key, ABC):
    """The `solution` is the function's body, or the value."""

    cell: str = ""  # The whole solved cell instead, where a teacher's function needs its helpers.

    def solved(self, form: Code, name: str) -> str:
        return self.cell or form.cell(name, inspect.cleandoc(self.solution))

    def examine(self, answer: Any, form: Code, name: str) -> Verdict:
        if form.parameters:
            if _does_nothing(answer):
                return BLANK
            if not _takes(answer, form.parameters.count(",") + 1):
                return wrong(NOT_A_FUNCTION.filled(name=name, parameters=form.parameters))
        try:
            return self.try_out(watched(answer) if form.parameters else answer, form, name)
        except NotImplementedError:
            return BLANK
        except Foul as foul:
            return foul.verdict

    @abstractmethod
    def try_out(self, answer: Any, form: Code, name: str) -> Verdict:
        """Judge an answer that has the right shape."""


@dataclass(frozen=True, kw_only=True, eq=False)
class FunctionKey(CodeKey):
    """The answer must agree with `reference` on every case. A slip is a usual wrong function."""

    cases: Callable[[], Iterable[Case]]  # Plainest first; those with shorter lists are tried before the rest.
    reference: Callable[..., object]

    @cached_property
    def expected(self) -> list[tuple[Case, object]]:
        return [(case, self.reference(*_fresh(case))) for case in sorted(self.cases(), key=_size)]

    def try_out(self, answer: Any, form: Code, name: str) -> Verdict:
        for case, expected in self.expected:
            try:
                result = answer(*_fresh(case))
            except NotImplementedError:
                raise
            except Exception as error:
                return broke(error, BROKE.filled(call=_call(name, case)), case=_rows(form, case))
            if not self._same(result, expected):
                if self._acts_like(answer, lambda *case: ...):
                    return BLANK
                gave = GAVE.filled(call=_call(name, case), result=shortened(repr(result), 80))
                return wrong(gave, self._hint(answer, result, expected), case=_rows(form, case))
        return self.right()

    def _acts_like(self, answer: Any, slip: Callable[..., object]) -> bool:
        try:
            return all(self._same(answer(*_fresh(case)), slip(*_fresh(case))) for case, _ in self.expected)
        except Exception:  # It has already failed on a smaller case, and that is the one to show.
            return False

    def _hint(self, answer: Any, result: object, expected: object) -> Text:
        for slip, hint in self.slips.items():
            if self._acts_like(answer, slip):
                return hint
        if result is None:
            return NO_RETURN
        return TRUE_OR_FALSE if isinstance(expected, bool) and not self._same(result, not expected) else self.hint

    def _same(self, result: Any, expected: object) -> bool:
        if result is expected:
            return True
        if hasattr(result, "tolist"):  # NumPy's numbers, truth values and arrays
            result = result.tolist()
        if isinstance(expected, float):
            return isinstance(result, Real | Decimal) and _is_about(result, expected)
        if isinstance(expected, list | tuple):
            is_as_long = isinstance(result, list | tuple) and len(result) == len(expected)
            return is_as_long and all(map(self._same, result, expected))
        return isinstance(result, (str, Real, Decimal, type(expected))) and result == expected


@dataclass(frozen=True, kw_only=True, eq=False)
class BuildKey(CodeKey):
    """A bot or a variant. `fault` plays or inspects it, and says what is wrong, or else what it `scored`."""

    fault: Callable[[Any], Verdict | None]

    def try_out(self, answer: Any, form: Code, name: str) -> Verdict:
        verdict = self.fault(answer)
        if verdict is None:
            return self.right()
        return replace(self.right(), text=joined(verdict.text, self.lesson)) if verdict.status == "passed" else verdict


def misfit(form: Code, answer: Any) -> Verdict | None:
    """What is wrong with a teacher's bot or variant whatever was asked. Raises `Foul` if a bot breaks a rule."""
    if form.is_prose:
        return Verdict("unmarked", BY_HAND) if isinstance(answer, str) else wrong(IN_WORDS)
    if not form.parameters:
        return None if isinstance(answer, Game) else wrong(NOT_A_GAME)
    if game := form.game:
        trial = BotTrial(answer, random_move)
        for seed in range(DEALS * game.players):
            trial.play(game.deal(seed=seed), seed % game.players, MAX_MOVES)
    return None


def _call(name: str, case: Case) -> str:
    return f"{name}({shortened(', '.join(map(repr, case)), 160)})"


def _rows(form: Code, case: Case) -> tuple[LabelledCards, ...]:
    rows = []
    for name, value in zip(form.parameters.split(", "), case, strict=True):
        nested = isinstance(value, list) and any(isinstance(each, list) for each in value)
        parts = {f"{name}[{index}]": each for index, each in enumerate(value)} if nested else {name: value}
        rows += [
            LabelledCards(Text.verbatim(label), cards) for label, part in parts.items() if (cards := _cards_in(part))
        ]
    return tuple(rows)


def _is_about(result: Any, expected: float) -> bool:
    """A function rounds all its results to the same place, so here places count and not significant figures."""
    try:
        number = float(result)
        places = max(FEWEST_PLACES, len(f"{number:.12f}".rstrip("0").partition(".")[2]))
        scaled = round(expected * 10**places, 6)
        is_rounded = round(number * 10**places) in (math.trunc(scaled), math.floor(scaled + 0.5))
        return is_rounded or is_exact(Decimal(str(number)), expected)
    except (OverflowError, ValueError):
        return False


def _does_nothing(function: object) -> bool:
    """Whether a function's whole body is `...`, `pass` or `return ...`."""
    if not inspect.isfunction(function):
        return False
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    return all(
        step.opname in idle and (step.opname == "RESUME" or step.argval is None or step.argval is ...)
        for step in dis.get_instructions(function)
    )


def _takes(function: Any, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions do not tell their parameters.
        return True
    return True


def _fresh(value: Sequence[Any]) -> list[Any]:
    """A copy of the lists in a case, since a pupil's function may change them."""
    return [_fresh(each) if isinstance(each, list) else each for each in value]


def _cards_in(value: object) -> Hand:
    return Hand(each for each in (value if isinstance(value, list) else [value]) if isinstance(each, Card))


def _size(value: object) -> int:
    return sum(map(_size, value)) if isinstance(value, list | tuple) else 1
