"""What the odds need to know of a position: who holds each kind of card, but not which kind it is.

A *kind* is a group of cards that pair only among themselves: the four sevens, or the losing card alone. Its *spread*
says what each seat holds of it. The sevens and the kings behave alike, so the same stand-in card speaks for both,
and positions that differ only in their ranks become one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from cardgames.analysis.errors import TooManyPositions
from cardgames.analysis.turns import Array
from cardgames.cards import Card, Cards, in_order
from cardgames.engine.mates import Mates, split_pairs
from cardgames.rules.pairing import Pairing

Spread = tuple[Cards, ...]
# For one kind: (the number of its spread, how many of its cards each seat is dealt) -> in how many ways.
Ways = Counter[tuple[int, tuple[int, ...]]]

_MOST_STEPS = 150_000  # of plain Python for one table: about half a second


class Spreads:
    """Numbers the spreads of a game as they turn up. Number 0 is a kind that has left the game."""

    def __init__(self, game: Pairing) -> None:
        self.players = game.players
        self.kinds = _kinds(game.mates)
        self._mates = dict(game.mates)
        self._stand_in: dict[Card, Card] = {}
        self._choose_stand_ins()
        self._all: list[Spread] = [((),) * game.players]
        self._numbers = {self._all[0]: 0}

    def _choose_stand_ins(self) -> None:
        mates = self._mates
        like: Card | None = None
        opposites: tuple[Card, Card] | None = None
        for kind in self.kinds:
            side = mates[kind[0]]
            other_side = frozenset(kind) - side
            if all(len(mates[card]) == len(kind) - 1 for card in kind):  # any two pair
                like = like or kind[0]
                self._stand_in |= dict.fromkeys(kind, like)
            elif all(mates[card] == (other_side if card in side else side) for card in kind):  # red with black, say
                opposites = opposites or (kind[0], min(side))
                self._stand_in |= {card: opposites[card in side] for card in kind}
            else:
                self._stand_in |= {card: card for card in kind}
        if like:
            mates[like] = frozenset({like})

    def __len__(self) -> int:
        return len(self._all)

    def shape(self, kind: Iterable[Card]) -> Cards:
        """Kinds of one shape cannot be told apart."""
        return in_order(self._stand_in[card] for card in kind)

    def _number(self, hands: Iterable[Cards]) -> int:
        spread = tuple(split_pairs(in_order(hand), self._mates)[0] for hand in hands)
        if spread not in self._numbers:
            self._numbers[spread] = len(self._all)
            self._all.append(spread)
        return self._numbers[spread]

    def held_in(self, hands: Sequence[Cards]) -> list[int]:
        """The spread of each kind that is in these hands."""
        numbers = [self._number(self.shape(set(hand) & set(kind)) for hand in hands) for kind in self.kinds]
        return sorted(number for number in numbers if number)

    def ways_to_deal(self, shape: Cards) -> Ways:
        """Every way for the cards of one kind to fall."""
        falls: Counter[Spread] = Counter({((),) * self.players: 1})
        for card in shape:
            if len(falls) * self.players**2 > _MOST_STEPS:
                raise TooManyPositions
            before, falls = falls, Counter()
            for fall, count in before.items():
                for seat in range(self.players):
                    falls[(*fall[:seat], (*fall[seat], card), *fall[seat + 1 :])] += count
        ways: Ways = Counter()
        for fall, count in falls.items():
            ways[self._number(fall), tuple(map(len, fall))] += count
        return ways

    def draws(self) -> Array:
        """`[spread, giver, drawer, i]` is the spread after the giver's card `i` of that kind is drawn."""
        found: dict[tuple[int, int, int, int], int] = {}
        for number, spread in enumerate(self._all):  # the list grows as draws lead to new spreads
            if len(found) * self.players > 4 * _MOST_STEPS:
                raise TooManyPositions
            for giver, hand in enumerate(spread):
                for at, card in enumerate(hand):
                    for drawer in range(self.players):
                        hands = list(spread)
                        hands[giver] = hand[:at] + hand[at + 1 :]
                        hands[drawer] += (card,)
                        found[number, giver, drawer, at] = self._number(hands)
        table = np.zeros((len(self), self.players, self.players, self.sizes().max()), np.int32)
        for where, after in found.items():
            table[where] = after
        return table

    def sizes(self) -> Array:
        """`[spread, seat]` is how many cards of that kind the seat holds."""
        return np.array([[len(hand) for hand in spread] for spread in self._all], np.int8)


def _kinds(mates: Mates) -> list[Cards]:
    kinds, placed = [], set[Card]()
    for card in mates:
        if card not in placed:
            kind = {card}
            while more := frozenset[Card]().union(*(mates[each] for each in kind)) - kind:
                kind |= more
            placed |= kind
            kinds.append(in_order(kind))
    return kinds
