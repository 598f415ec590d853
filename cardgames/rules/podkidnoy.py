"""Podkidnoy: Simple Durak in which cards of any rank on the table may be added to the attack."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from cardgames.cards import Card
from cardgames.engine.events import BoutIsFull, OthersNotAsked, Passed
from cardgames.engine.layout import Layout
from cardgames.engine.moves import PASS, PLAY, Move
from cardgames.engine.options import Option
from cardgames.engine.places import DEFENDING, LEADING, TAKING
from cardgames.rules.house_rules import ADDERS, DURAK_PACK, FIRST_FIVE
from cardgames.rules.simple import Simple


@dataclass(frozen=True, repr=False)
class Podkidnoy(Simple):
    _: KW_ONLY
    most_attacks: int = 6
    first_five: bool = False
    adders: str = "all"

    own_rules = Simple.own_rules + " B4"
    offers: ClassVar[tuple[Option, ...]] = (DURAK_PACK, FIRST_FIVE, ADDERS)
    changeable: ClassVar = Simple.changeable | {"most_attacks": "most_attacks"}

    def longest_attack(self, layout: Layout) -> int:
        """B3: six cards. H2: five, until cards first leave the game."""
        return min(self.most_attacks, 5) if self.first_five and not layout.discard else self.most_attacks

    def moves(self, layout: Layout) -> tuple[Move, ...]:
        if layout.phase is LEADING:
            return self.leads(layout)
        if layout.phase is DEFENDING:
            return self.answers(layout)
        return self.additions(layout)

    def additions(self, layout: Layout) -> tuple[Move, ...]:
        """B4: a card of any rank on the table, or `pass`."""
        ranks = {card.rank for card in layout.table + layout.covers}
        return (*[PLAY[card] for card in layout.hand if card.rank in ranks], PASS)

    def ask_for_more(self, layout: Layout) -> None:
        """B3: while the bout has room, B4: the others are asked in turn, starting with the attacker."""
        if len(layout.table) < layout.limit:
            self.ask_first_of(layout, self.who_may_add(layout))
        else:
            cut_short = len(layout.table) == self.longest_attack(layout) < self.most_attacks
            layout.announce(BoutIsFull(rule="H2 B3" if cut_short else "B3"))
            self.end_bout(layout)

    def who_may_add(self, layout: Layout) -> tuple[int, ...]:
        """B4: everybody but the defender. H3: or only the attacker and the defender's neighbour on the left."""
        seats = layout.seats_from(layout.attacker, without=layout.defender)
        if self.adders == "all":
            return seats
        on_the_left = layout.seats_from(layout.defender, without=layout.defender)[:1]
        return tuple(seat for seat in seats if seat == layout.attacker or seat in on_the_left)

    def ask_first_of(self, layout: Layout, seats: tuple[int, ...]) -> None:
        """B4: only a player with cards is asked. B5: when there is nobody to ask, the bout ends."""
        for seat in seats:
            if layout.hands[seat]:
                layout.turn = seat
                return
        if self.adders == "neighbours" and self.somebody_is_left_out(layout):
            layout.announce(OthersNotAsked(rule="H3"))
        self.end_bout(layout)

    def somebody_is_left_out(self, layout: Layout) -> bool:
        left_out = set(range(self.players)) - {layout.defender, *self.who_may_add(layout)}
        return any(layout.hands[seat] for seat in left_out)

    def add(self, layout: Layout, card: Card) -> None:
        """B4: the defender faces the new card, unless already taking. Then the asking starts again."""
        layout.add(card, rule="B4")
        if layout.phase is TAKING:
            self.ask_for_more(layout)
        else:
            self.defend(layout)

    def say_pass(self, layout: Layout) -> None:
        """B4: the next player is asked."""
        layout.announce(Passed(who=layout.turn, rule="B4"))
        seats = self.who_may_add(layout)
        self.ask_first_of(layout, seats[seats.index(layout.turn) + 1 :])
