"""Where every card lies, and whose turn it is."""

from collections.abc import Hashable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter
from typing import Self

from cardgames.cards import Card, Cards, Suit
from cardgames.engine.events import Event

FAN_SEED_BITS = 64


class Phase(StrEnum):
    """What the player to move is asked to do."""

    DRAWING = "drawing"  # draw a card, unseen, from the giver's fan
    LEADING = "leading"  # lay the first card on an empty table
    LEADING_MORE = "leading more"  # go on with a lead of several cards
    DEFENDING = "defending"  # answer the target
    ADDING = "adding"  # add a card or pass, now that every attack is beaten
    TAKING = "taking"  # add a card or pass, now that the defender has said "take"
    OVER = "over"


DRAWING, LEADING, LEADING_MORE, DEFENDING, ADDING, TAKING, OVER = Phase


@dataclass(slots=True)
class Places:
    """Every place that a card can be in, for all games. A game leaves alone what it does not use.

    `copy`, `State.view` and `Position` spell these fields out again, and `check_game` holds them together.
    """

    hands: list[Cards]  # each with its low ranks first
    stock: Cards = ()  # top card first
    table: Cards = ()  # open cards, oldest first
    covers: Cards = ()  # covers[i] has beaten table[i]
    pile: Cards = ()  # face down but still in the game, bottom card first
    discard: Cards = ()  # out of the game, after everybody saw them
    laid: Cards = ()  # out of the game, unseen
    aside: Cards = ()
    trump: Suit | None = None
    trump_card: Card | None = None  # the card that was shown to set the trump
    phase: Phase = LEADING
    turn: int = 0
    giver: int = 0  # while drawing: the seat whose fan is on offer
    attacker: int = 0
    defender: int = 0
    target_place: int = 0  # while defending: where on the table the card to beat lies
    limit: int = 0  # how many cards this round or bout may have
    trump_shown: bool = False  # in this bout, in place of a transfer
    gone: tuple[int, ...] = ()  # the seats that are out, in the order they left
    fan_seed: int = 0  # hidden from everybody, and changed by every draw
    watched: bool = field(default=True, compare=False)  # When nobody listens, no events are made.
    # What has happened since this copy was made: as everybody saw it, and (seat, event's number, cards) for one seat.
    events: list[Event] = field(default_factory=list, compare=False)
    secrets: list[tuple[int, int, Cards]] = field(default_factory=list, compare=False)

    def copy(self) -> Self:
        # Spelled out, because dataclasses.replace takes longer than all the rest of a move.
        new = object.__new__(self.__class__)
        new.hands, new.stock, new.table = self.hands.copy(), self.stock, self.table
        new.covers, new.pile, new.discard = self.covers, self.pile, self.discard
        new.laid, new.aside, new.gone = self.laid, self.aside, self.gone
        new.trump, new.trump_card, new.fan_seed = self.trump, self.trump_card, self.fan_seed
        new.phase, new.turn, new.limit = self.phase, self.turn, self.limit
        new.giver, new.attacker, new.defender = self.giver, self.attacker, self.defender
        new.target_place, new.trump_shown = self.target_place, self.trump_shown
        new.watched, new.events, new.secrets = self.watched, [], []
        return new

    def key(self) -> Hashable:
        """Equal for two layouts of one game when the same moves lead on from both."""
        return tuple(self.hands), tuple(sorted(self.gone)), _still_matters(self)

    def all_cards(self) -> list[Card]:
        return [card for cards in (*self.hands, *(getattr(self, heap) for heap in HEAPS)) for card in cards]

    @property
    def over(self) -> bool:
        return self.phase is OVER

    @property
    def hand(self) -> Cards:
        """The cards of the player to move."""
        return self.hands[self.turn]

    @property
    def target(self) -> Card:
        """The card that the defender has to beat."""
        return self.table[self.target_place]

    def holders(self) -> int:
        """How many players hold cards."""
        return len(self.hands) - self.hands.count(())

    def next_seat(self, seat: int) -> int:
        """G1: "left" is the next seat, and after the last comes seat 0 again."""
        return (seat + 1) % len(self.hands)

    def seats_from(self, first: int, without: int) -> tuple[int, ...]:
        """Once round the table, leftwards: everybody who is not out, but for one."""
        return _round_the_table(first, without, len(self.hands), self.gone)

    def left_of(self, seat: int) -> int:
        """G3: the nearest seat on the left that holds cards, or `seat` itself if nobody else does."""
        hands = self.hands
        other = (seat + 1) % len(hands)
        while not hands[other] and other != seat:
            other = (other + 1) % len(hands)
        return other

    def right_of(self, seat: int) -> int:
        hands = self.hands
        other = (seat - 1) % len(hands)
        while not hands[other] and other != seat:
            other = (other - 1) % len(hands)
        return other

    def at_or_left_of(self, seat: int) -> int:
        return seat if self.hands[seat] else self.left_of(seat)

    def random_cut(self, size: int) -> int:
        """A place among so many cards, which no player can know or follow."""
        return self.fan_seed * size >> FAN_SEED_BITS


@lru_cache(maxsize=4096)
def _round_the_table(first: int, without: int, players: int, gone: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in (*range(first, players), *range(first)) if seat != without and seat not in gone)


FIELDS = tuple(each.name for each in fields(Places) if each.compare)
HEAPS = tuple(each.name for each in fields(Places) if each.type == Cards)
# These never change in a game, or only remember the past. Any other field, a new one too, is part of the key.
SETTLED = ("discard", "laid", "aside", "trump", "trump_card")
_still_matters = attrgetter(*(name for name in FIELDS if name not in ("hands", "gone", *SETTLED)))
