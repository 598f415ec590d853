"""A reader's idea of which card beats which, as a table. Unlike a function, it can be saved and sent."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from cardgames.cards import PACK_SIZES, SUITS, Card, Cards, Suit, pack
from cardgames.language import BadInput, Text

BeatTest = Callable[[Card, Card, Suit], bool]


@dataclass(frozen=True, repr=False)
class BeatList:
    deck: int  # the largest pack that it knows
    rows: tuple[tuple[Suit, Card, Cards], ...]  # a trump, a card, and all that beat it

    @classmethod
    def of(cls, test: BeatTest, deck: int) -> "BeatList":
        """Ask about every two cards under every trump, in the largest pack that `test` can answer for."""
        for size in (size for size in reversed(PACK_SIZES) if size > deck):
            with suppress(BadInput):
                return cls(size, tuple(_rows(test, pack(size))))
        return cls(deck, tuple(_rows(test, pack(deck))))

    @cached_property
    def _beaters(self) -> dict[tuple[Suit | None, Card], frozenset[Card]]:
        return {(trump, card): frozenset(beaters) for trump, card, beaters in self.rows}

    def __call__(self, card: Card, other: Card, trump: Suit | None) -> bool:
        return card in self._beaters.get((trump, other), ())

    def __reduce__(self) -> tuple[object, ...]:
        return BeatList, (self.deck, self.rows)

    def __repr__(self) -> str:
        return "<your own beating>"


def _rows(test: BeatTest, cards: Cards) -> Iterator[tuple[Suit, Card, Cards]]:
    for trump in SUITS:
        for other in cards:
            yield trump, other, tuple(card for card in cards if card is not other and _asked(test, card, other, trump))


def _asked(test: BeatTest, card: Card, other: Card, trump: Suit) -> bool:
    try:
        return bool(test(card, other, trump))
    except Exception as error:
        why = " ".join(f"{type(error).__name__}: {error}".split())[:200].rstrip(".")
        raise BadInput(_RAISED, card=card, other=other, trump=trump, error=why) from error


_RAISED = Text("Your function for beating broke on {card}, {other} and the trump {trump} with {error}.")
