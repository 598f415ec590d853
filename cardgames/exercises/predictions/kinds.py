"""A question that is answered before its result is shown. It is never marked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.questions.answer_forms import Amount, AnswerForm, Bars, Options

Guess = TypeVar("Guess")


@dataclass(frozen=True, kw_only=True)
class Prediction(Generic[Guess]):
    id: str  # Its chapter and a letter: 4a.
    question: Text  # It makes sense away from its chapter too, on a class's phones.
    shown: tuple[LabelledCards, ...] = ()
    compute: Callable[[], Guess]  # It runs only once somebody has answered.
    is_sample: bool = False  # Other shuffles would give another figure, so it is not shown as the truth.

    @cached_property
    def truth(self) -> Guess:
        return self.compute()

    @property
    def form(self) -> AnswerForm:
        raise NotImplementedError

    def read(self, given: Any) -> Any:
        """What somebody sent, as a guess. Raises `BadInput` if it is none."""
        return self.form.read(given)


@dataclass(frozen=True, kw_only=True)
class Choice(Prediction[int]):
    """A guess is an option's place, from 0. Browsers keep those, so the options keep their order for ever."""

    options: tuple[Text, ...]

    @property
    def form(self) -> Options:
        return Options(self.options)


@dataclass(frozen=True, kw_only=True)
class Estimate(Prediction[float]):
    unit: Literal["count", "chance", "average"]

    @property
    def form(self) -> Amount:
        return Amount(self.unit)


@dataclass(frozen=True, kw_only=True)
class Shares(Prediction[Sequence[float]]):
    labels: tuple[Text, ...]

    @property
    def form(self) -> Bars:
        return Bars(self.labels)
