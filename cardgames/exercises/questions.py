"""The two kinds of exercise that need no code: predict a number, and find the move."""

import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal

from cardgames.cards import plain
from cardgames.engine.moves import Move, draws, read_move
from cardgames.engine.state import State
from cardgames.exercises.model import Task
from cardgames.exercises.verdicts import NOT_RIGHT, LabelledCards, Verdict, unreadable, wrong
from cardgames.language import BadInput, Text, joined
from cardgames.questions.answer_forms import MISFITS, NEAR, Amount
from cardgames.questions.typed_numbers import any_of, fits, read_number, unambiguous

# A browser keeps a teacher's exercise under a checksum of its English, these sentences included: do not reword them.
HOW_TO_WRITE = {
    "count": Text("Answer with a whole number."),
    "average": Text("Answer with a number."),
    "chance": Text(
        'Answer with a fraction, a decimal or a percentage: `5/7`, `0.71` and `"71 %"` all count as the same.'
    ),
}
IN_QUOTES = Text("In Python, put it all in quotes.")
NOT_EXACT = Text("That is near, but a fraction must be exact, and a decimal rightly rounded.")
HOW_TO_MOVE = Text(
    'Write your move in quotes, like `"play 2♣"`, `"transfer 2♣"`, `"take"` or `"pass"`. '
    "For ♠ ♥ ♦ ♣ you may type S, H, D and C."
)
HOW_TO_DRAW = Text('Write the card that you draw in quotes, like `"2♣"`. For ♠ ♥ ♦ ♣ you may type S, H, D and C.')
NOT_IN_FAN = Text("{card} is not in the fan on offer.")
WRONG_HAND = Text("You draw only from the nearest player on your right who has cards: here, player {seat} (P7).")
# Translators: what a pupil may type before the card drawn, in small letters. Part several words with commas.
DRAW_WORDS = Text("draw, take, pick", context="typed in an answer")
# Translators: the same before a card that is played,
PLAY_WORDS = Text(
    "lead, lead with, beat, beat with, beat it with, cover, cover with, defend with, attack with, add, throw, throw in",
    context="typed in an answer",
)
# Translators: and before a card with which an attack is transferred.
TRANSFER_WORDS = Text("transfer with, pass on, pass on with, pass it on with", context="typed in an answer")

YOUR_HAND = Text("Your hand")
FAN = Text("The fan on offer")
OTHER_HAND = Text("Player {seat}")
TABLE = Text("On the table")
COVERS = Text("Beaten with")
PILE = Text("The pile")


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(Task):
    unit: Literal["count", "chance", "average"]
    compute: Callable[[], float]
    slips: Mapping[float, Text] = field(default_factory=dict)  # The usual wrong answers, and what to say to each.
    hint: Text = NOT_RIGHT  # For any other wrong answer.

    @cached_property
    def value(self) -> float:
        return self.compute()

    @property
    def solved(self) -> str:
        fraction = Fraction(self.value).limit_denominator(10**8)
        top, bottom = fraction.as_integer_ratio()
        is_plain = bottom <= 100 or (abs(top) * bottom < 10**8 and 10**4 % bottom != 0)  # Not 3439/10000.
        if is_plain and math.isclose(fraction, self.value, rel_tol=1e-13):
            return f"{self.name} = {str(fraction).replace('/', ' / ')}"
        places = max(3, 2 - math.floor(math.log10(abs(self.value))))
        roundings = (round(self.value, places + more) for more in range(9))
        return f"{self.name} = {next((each for each in roundings if self.judge(each).status == 'passed'), self.value)}"

    def paragraphs(self, lang: str) -> list[str]:
        return [*super().paragraphs(lang), HOW_TO_WRITE[self.unit].words(lang)]

    def as_meant(self, answer: object, lang: str) -> object:
        with suppress(BadInput):
            read_number(answer, self.unit)
            return answer
        with suppress(BadInput):
            return unambiguous(answer, self.unit, lang) if isinstance(answer, str) else answer
        return answer

    def examine(self, answer: Any) -> Verdict:
        try:
            number = read_number(answer, self.unit)
        except BadInput as refusal:
            return unreadable(refusal.text)
        is_right, remark = Amount(self.unit).judge(number, self.value, self.slips.items())
        if is_right:
            return self.right()
        if remark:
            return wrong(remark)
        if self.unit == "count":
            return wrong(self.hint) if fits(number, "count") else wrong(MISFITS["count"], self.hint)
        if not fits(number, self.unit):
            return wrong(MISFITS["chance"], *[IN_QUOTES] * (not isinstance(answer, str)), by=MISFITS["chance"])
        is_near = abs(float(number) - self.value) < min(NEAR, abs(self.value) / 10)
        return wrong(NOT_EXACT, self.hint) if is_near else wrong(self.hint)


@dataclass(frozen=True, kw_only=True)
class FindMove(Task):
    """Everybody's cards are open, and the reader has the turn."""

    set_up: Callable[[], State]
    is_good: Callable[[State, Move], bool]
    slips: Mapping[str, Text] = field(default_factory=dict)  # By a move's text or, in a fan, by the card drawn.
    hint: Text = NOT_RIGHT  # For any other legal move.

    @cached_property
    def state(self) -> State:
        return self.set_up()

    @cached_property
    def best(self) -> Move:
        (only,) = (move for move in self.state.legal_moves() if self.is_good(self.state, move))
        return only

    @property
    def solved(self) -> str:
        return f'{self.name} = "{self._written(self.best)}"'

    def rows(self) -> tuple[LabelledCards, ...]:
        state, view = self.state, self.state.view(self.state.turn)
        others = [
            LabelledCards(FAN, state.fan) if seat == view.source else LabelledCards(OTHER_HAND.filled(seat=seat), hand)
            for seat, hand in enumerate(state.hands)
            if seat != state.turn
        ]
        middle = [LabelledCards(TABLE, view.table), LabelledCards(COVERS, view.covers), LabelledCards(PILE, view.pile)]
        return tuple(row for row in [LabelledCards(YOUR_HAND, view.hand), *middle, *others] if row.cards)

    def paragraphs(self, lang: str) -> list[str]:
        return [*super().paragraphs(lang), (HOW_TO_DRAW if self.state.fan else HOW_TO_MOVE).words(lang)]

    def examine(self, answer: Any) -> Verdict:
        try:
            move = self._read(answer)
            self.state.play(move)
        except BadInput as refusal:
            return wrong(refusal.text)
        return self.right() if move == self.best else wrong(self.slips.get(self._written(move), self.hint))

    def _read(self, answer: Any) -> Move:
        state, fan = self.state, self.state.fan
        if isinstance(answer, list | tuple) and len(answer) == 1:  # As `cards("J♦")` gives it.
            (answer,) = answer
        try:
            move = read_move(answer)
        except BadInput:
            if not isinstance(answer, str):
                raise
            move = read_move(self._reworded(answer))
        if not fan or not move.card:
            return move
        # The cards are open, so "draw 9♦" and plain "9♦" are as clear as "draw 2".
        if move.card in fan:
            return draws(len(fan))[fan.index(move.card)]
        is_held = any(move.card in hand for hand in state.hands)
        advice = [WRONG_HAND.filled(seat=state.view(state.turn).source)] if is_held else []
        raise BadInput(joined(NOT_IN_FAN.filled(card=move.card), *advice))

    def _reworded(self, typed: str) -> str:
        """Players have more words for a move than the rules have: "lead K♠" is "play K♠"."""
        text = plain(typed).strip("\"'«»“”.! ")
        verbs = {"play": DRAW_WORDS} if self.state.fan else {"play": PLAY_WORDS, "transfer": TRANSFER_WORDS}
        for verb, words in verbs.items():
            if said := re.fullmatch(rf"(?:{any_of(words)})(?: the)?(.+)", text):
                return f"{verb} {said[1].strip()}"
        return text

    def _written(self, move: Move) -> str:
        return str(move if move.place is None else self.state.fan[move.place])
