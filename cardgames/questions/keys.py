"""What judges an answer that needs no code. The keys for code are in `code_keys`."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from cardgames.engine.moves import Move
from cardgames.engine.state import State
from cardgames.language import BadInput, Text
from cardgames.questions.forms import MISFITS, NEAR, Amount, AnswerForm, Bars
from cardgames.questions.moves import Moves
from cardgames.questions.typed_numbers import fits, read_kept, read_number
from cardgames.questions.verdicts import NOT_RIGHT, Verdict, unreadable, wrong

NOTHING = Text.verbatim("")
IN_QUOTES = Text("In Python, put it all in quotes.")
NOT_EXACT = Text("That is near, but a fraction must be exact, and a decimal rightly rounded.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Key:
    """The right number, option or bars, and what to say to other answers."""

    compute: Callable[[], Any] = lambda: None  # It runs only when the truth is wanted, since it may take seconds.
    is_sample: bool = False  # Other shuffles would give another figure, so it is not shown as the truth.
    solution: str = ""  # As its author wrote it: code, or a number that a teacher typed.
    slips: Mapping[Any, Text] = field(default_factory=dict)  # The usual wrong answers, and what to say to each.
    hint: Text = NOT_RIGHT  # For any other wrong answer.
    lesson: Text = NOTHING  # Shown only once the answer is right,
    working: Text | None = None  # and so is this: how to get there.

    @cached_property
    def truth(self) -> Any:
        return self.compute()

    def right(self) -> Verdict:
        return Verdict("passed", self.lesson, working=self.working)

    def compare(self, given: Any, form: AnswerForm) -> tuple[bool | None, Text | None]:
        """Whether an answer that the form has accepted is right, and a remark. Bars are only ever nearer or further."""
        if self.truth is None or isinstance(form, Bars):
            return None, None
        if isinstance(form, Amount):
            return form.judge(read_kept(given, form.unit), self.truth, self.slips.items())
        return given == self.truth, self.slips.get(given)

    def examine(self, answer: Any, form: Any, name: str) -> Verdict:
        """Judge an exercise's answer, which is not blank."""
        try:
            number = read_number(answer, form.unit)
        except BadInput as refusal:
            return unreadable(refusal.text)
        is_right, remark = form.judge(number, self.truth, self.slips.items())
        if is_right:
            return self.right()
        if remark:
            return wrong(remark)
        if form.unit == "count":
            return wrong(self.hint) if fits(number, "count") else wrong(MISFITS["count"], self.hint)
        if not fits(number, form.unit):
            return wrong(MISFITS["chance"], *[IN_QUOTES] * (not isinstance(answer, str)), by=MISFITS["chance"])
        is_near = abs(float(number) - self.truth) < min(NEAR, abs(self.truth) / 10)
        return wrong(NOT_EXACT, self.hint) if is_near else wrong(self.hint)

    def solved(self, form: Any, name: str) -> str:
        fraction = Fraction(self.truth).limit_denominator(10**8)
        top, bottom = fraction.as_integer_ratio()
        is_plain = bottom <= 100 or (abs(top) * bottom < 10**8 and 10**4 % bottom != 0)  # Not 3439/10000.
        if is_plain and math.isclose(fraction, self.truth, rel_tol=1e-13):
            return f"{name} = {str(fraction).replace('/', ' / ')}"
        places = max(3, 2 - math.floor(math.log10(abs(self.truth))))
        roundings = (round(self.truth, places + more) for more in range(9))
        passing = (each for each in roundings if self.examine(each, form, name).status == "passed")
        return f"{name} = {next(passing, self.truth)}"


@dataclass(frozen=True, kw_only=True, eq=False)
class MoveKey(Key):
    """Exactly one legal move is good. A slip goes by its move's text or, in a fan, by the card drawn."""

    is_good: Callable[[State, Move], bool]

    def best(self, form: Moves) -> Move:
        (only,) = (move for move in form.state.legal_moves() if self.is_good(form.state, move))
        return only

    def examine(self, answer: Any, form: Moves, name: str) -> Verdict:
        try:
            move = form.legal(answer)
        except BadInput as refusal:
            return wrong(refusal.text)
        return self.right() if self.is_good(form.state, move) else wrong(self.slips.get(form.written(move), self.hint))

    def solved(self, form: Moves, name: str) -> str:
        return f'{name} = "{form.written(self.best(form))}"'
