"""What all kinds of Durak share: the pack, trumps, beating, refilling and the end."""

from dataclasses import dataclass
from typing import ClassVar

from cardgames.cards import Card, Hand, Suit, pack
from cardgames.declarations.durak_declaration import DurakDeclaration
from cardgames.engine.events import LeadsNext, LowestTrumpLeads, NobodyHasTrump
from cardgames.engine.layout import Layout
from cardgames.engine.moves import PLAY, TAKE, Move
from cardgames.engine.options import Option
from cardgames.rules.every_game import dealer_among, one_at_a_time
from cardgames.rules.house_rules import DURAK_PACK
from cardgames.rules.rulebook import RULES


def beats(card: Card, other: Card, trump: Suit | None) -> bool:
    """D1: a higher card of the same suit, or a trump against any other suit."""
    return card.rank > other.rank if card.suit == other.suit else card.suit == trump


@dataclass(frozen=True, repr=False)
class Durak(DurakDeclaration):
    book = RULES
    offers: ClassVar[tuple[Option, ...]] = (DURAK_PACK,)
    usual_beating = beats  # which a variant may replace with its `own_beating`

    # The deal

    def make_pack(self) -> Hand:
        """H1: the highest 36 cards, unless another pack is chosen."""
        return pack(self.deck)

    def deal_hands(self, layout: Layout, rule: str) -> None:
        """C1, B1, F1: after the deal the next card shows the trump. If none is left, the dealer's last card does."""
        dealt = layout.stock[: self.hand_size * self.players]
        layout.deal(one_at_a_time(dealt, self.players), rule=self.amended(f"{rule} G1 G2"))
        if layout.stock:
            layout.turn_up_trump(rule=rule)
        else:
            layout.show_dealers_trump(dealer_among(self.players), dealt[-1], rule=rule)

    def lowest_trump_leads(self, layout: Layout) -> None:
        """C2: the holder of the lowest trump leads, or seat 0 if nobody has one."""
        holders = {card: seat for seat, hand in enumerate(layout.hands) for card in hand if card.suit == layout.trump}
        if holders:
            leader = holders[min(holders)]
            layout.announce(LowestTrumpLeads(who=leader, rule="C2"))
        else:
            leader = 0
            layout.announce(NobodyHasTrump(who=leader, rule="C2"))
        self.start_attack(layout, leader)

    # The play

    def start_attack(self, layout: Layout, leader: int) -> None:
        layout.turn_to_lead(leader, defender=layout.left_of(leader))

    def leads(self, layout: Layout) -> tuple[Move, ...]:
        """D2: a player who has to lead may play any card, and cannot take."""
        return tuple([PLAY[card] for card in layout.hand])

    def answers(self, layout: Layout, must_beat: bool = False) -> tuple[Move, ...]:
        """D2, H5: any card that beats, or `take`. D5: with `must_beat`, only a player who cannot beat may take.

        V1: a variant may have its own idea of beating.
        """
        target, trump, does_beat = layout.target, layout.trump, self.own_beating or beats
        plays = [PLAY[card] for card in layout.hand if does_beat(card, target, trump)]
        return tuple(plays) if must_beat and plays else (*plays, TAKE)

    def refill(self, layout: Layout, seats: list[int], rule: str) -> None:
        """C6, B6, F6: these players fill up their hands in turn, while the stock lasts."""
        for seat in seats:
            missing = self.hand_size - len(layout.hands[seat])
            if missing > 0 and layout.stock:
                layout.take_from_stock(seat, missing, rule=rule)

    def lead_goes_to(self, layout: Layout, seat: int, rule: str) -> None:
        """D4: if that player is out, the lead goes to the next one with cards."""
        if layout.holders() < 2:
            self.end(layout)
            return
        leader = layout.at_or_left_of(seat)
        layout.announce(LeadsNext(who=leader, rule=rule if leader == seat else f"{rule} D4"))
        self.start_attack(layout, leader)

    # The end

    def end(self, layout: Layout) -> None:
        """D3: the game ends only after an answer. If that emptied the last hand too, it is a draw."""
        layout.end(rule="G3" if layout.holders() else "D3")
