"""What a chapter's file declares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgames.engine.game import Game
from cardgames.language import Text
from cardgames.questions.question import Question

REVEALS = ("predictions", "simulation", "odds")


class Play(NamedTuple):
    """A round on the class's phones: one game, or one for each half of the class."""

    games: tuple[Game, ...]
    reveals: tuple[str, ...] = REVEALS


class Activity(NamedTuple):
    minutes: int
    what: str
    on_phones: Sequence[str | Play] = ()  # A question goes by its id.


class Plan(NamedTuple):
    """A lesson of 45 minutes. Its words go into the teachers' page, which is in English."""

    needs: str
    activities: Sequence[Activity]
    wrong_ideas: str
    real_cards: str

    @property
    def on_phones(self) -> list[str | Play]:
        return [part for activity in self.activities for part in activity.on_phones]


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
