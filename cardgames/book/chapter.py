"""What a chapter's file declares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgames.engine.game import Game
from cardgames.language import Text
from cardgames.questions.question import Question

REVEALS = ("predictions", "simulation", "odds")


class Position(NamedTuple):
    """What a round's games begin with, in place of a deal. Seat 0 moves first."""

    name: Text
    hands: tuple[str, ...]


class Play(NamedTuple):
    """A round on the class's phones: one game, or one for each half of the class."""

    games: tuple[Game, ...]
    reveals: tuple[str, ...] = REVEALS
    position: Position | None = None


class Stage(NamedTuple):
    minutes: int
    what: Text
    on_phones: Sequence[str | Play] = ()  # A question goes by its id.


class Plan(NamedTuple):
    """A lesson of 45 minutes. Its stages are on the teacher's page; the rest is only in the manual, in English."""

    needs: str
    stages: Sequence[Stage]
    wrong_ideas: str
    real_cards: str

    @property
    def on_phones(self) -> list[str | Play]:
        return [part for stage in self.stages for part in stage.on_phones]


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """Ids, answers' names and the order of a prediction's options are for ever: sheets and browsers hold them."""

    number: int
    notebook: str  # Its file's name, in every language.
    title: Text
    question: Text  # What it answers, for the contents.
    predictions: Sequence[Question] = ()
    exercises: Sequence[Question] = ()
    plan: Plan

    def heading(self, lang: str) -> str:
        return f"{self.number}. {self.title.words(lang)}"
