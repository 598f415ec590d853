"""Asking the rules about cards as a reader types them: a whole position, or whether one card beats another."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardgames import catalogue
from cardgames.cards import Card, cards, in_order, suit
from cardgames.cards import card as read_card
from cardgames.catalogue.resuming import resume
from cardgames.engine.arguments import seat_among, seeded
from cardgames.engine.game import Game
from cardgames.engine.places import FAN_SEED_BITS
from cardgames.engine.state import State
from cardgames.engine.written import Position
from cardgames.language import BadInput, Text
from cardgames.rules import durak

Written = str | Iterable[Card | str]


def position(
    game: Game | str,
    /,
    hands: Sequence[Written],
    *,
    turn: int | None = None,
    trump: str | None = None,
    stock: Written = "",
    pile: Written = "",
    table: Written = "",
    covers: Written = "",
    aside: Written = "",
    attacker: int | None = None,
    seed: int = 0,
    **options: Any,
) -> State:
    """A game in progress, with a hand for each seat. Cards that are not named have left the game.

    >>> position("road", trump="♥", hands=["6♠ A♦", "7♠"]).play("play 6♠").legal_moves()
    (play 7♠,)

    The stock is written top card first; the pile and the table, bottom card first. Without `turn`, seat 0 moves
    in Durak, and the Akulina family starts by its own rule. `seed` shuffles the fans.
    """
    if isinstance(hands, str) or not isinstance(hands, Sequence):
        raise BadInput(_NOT_A_LIST)
    chosen = catalogue.game(game, **{"players": len(hands), **options})
    turn, attacker = (None if seat is None else seat_among(chosen.players, seat) for seat in (turn, attacker))
    written = Position(
        tuple(in_order(cards(hand)) for hand in hands),
        turn,
        None if trump is None else suit(trump),
        tuple(cards(stock)),
        tuple(cards(pile)),
        tuple(cards(table)),
        tuple(cards(covers)),
        tuple(cards(aside)),
        attacker,
        seeded(seed).getrandbits(FAN_SEED_BITS),
    )
    return resume(chosen, written)


def beats(card: Card | str, other: Card | str, trump: str | None) -> bool:
    """Whether `card` beats `other` in Durak. With `trump` None there are no trumps.

    >>> beats("6h", "7s", "h")
    True
    """
    return durak.beats(read_card(card), read_card(other), None if trump is None or str(trump) == "" else suit(trump))


_NOT_A_LIST = Text('Write the hands as a list, such as ["6♠ A♦", "7♠"].')
