"""What a chapter needs to give each pupil a version of an exercise with cards and numbers of their own.

The versions are a stored format: a sheet names only its number. Their cards, numbers and order never change.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from cardgames.cards import RANKS, SUITS, Card, Suit, pack
from cardgames.language import Text
from cardgames.questions.question import Question

MOST_VERSIONS = 40
_Item = TypeVar("_Item")

BIG_PACK = Text("The pack has 52 cards.")
SO_MANY = Text("Give it as so many in {total}: multiply the chance by {total}.")


class Luck(NamedTuple):
    """Goes by hashes, since `random` may shuffle differently in a later Python."""

    exercise: str
    version: int

    def pick(self, options: Iterable[_Item], answer: Callable[[_Item], Hashable], plain: Hashable = None) -> _Item:
        """An option whose answer no other version has, nor the plain exercise."""
        by_answer: dict[Hashable, _Item] = {}
        for option in _shuffled(options, self.exercise):
            by_answer.setdefault(answer(option), option)
        by_answer.pop(plain, None)
        return list(by_answer.values())[self.version]

    def card(self, ranks: Iterable[int], plain: Card) -> Card:
        """The card that is this version's answer."""
        allowed = set(ranks)
        return self.pick((each for each in pack(52) if each.rank in allowed), lambda each: each, plain)

    def some(self, count: int, items: Iterable[_Item], salt: str = "") -> list[_Item]:
        return _shuffled(items, f"{self.exercise} {self.version} {salt}")[:count]

    def one(self, items: Iterable[_Item]) -> _Item:
        return self.some(1, items)[0]

    def ranks(self, count: int, salt: str = "", but: Iterable[int] = ()) -> list[int]:
        """Different ranks, the lowest first."""
        return sorted(self.some(count, set(RANKS).difference(but), salt))

    def other_suits(self, suit: Suit) -> list[Suit]:
        return self.some(3, set(SUITS) - {suit})


def changed(question: Question, **changes: Any) -> Question:
    """The question with some of its fields, and some of its key's, replaced."""
    assert question.key is not None
    of_key = {name: changes.pop(name) for name in list(changes) if hasattr(question.key, name)}
    return replace(question, key=replace(question.key, **of_key), **changes)


def hint_for(question: Question, slip: object) -> Text:
    assert question.key is not None
    return question.key.slips[slip]


def _shuffled(items: Iterable[_Item], salt: str) -> list[_Item]:
    return sorted(items, key=lambda item: sha256(f"{salt} {item}".encode()).digest())
