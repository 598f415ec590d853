"""Road Durak: beat the top card or take the bottom one."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from cardgames.cards import Card
from cardgames.engine.events import FacesOwnCard, LastCardNeedsAnswer
from cardgames.engine.layout import Layout
from cardgames.engine.moves import Move
from cardgames.engine.places import LEADING
from cardgames.rules.durak import Durak
from cardgames.rules.every_game import dealer_among, one_at_a_time
from cardgames.rules.house_rules import DURAK_PACK, MUST_BEAT


@dataclass(frozen=True, repr=False)
class Road(Durak):
    """Here the attacker is whoever laid the top card, and the defender whoever faces it."""

    _: KW_ONLY
    must_beat: bool = True

    own_rules = "D1 D2 D3 D4 R1 R2 R3 R4 R5 R6"
    offers = (MUST_BEAT, DURAK_PACK)
    changeable: ClassVar = {"beats": "own_beating"}
    basic_rule = "R2"

    @property
    def two_can_circle(self) -> bool:
        """Only within a round that more players began."""
        return self.players > 2

    # The deal

    def set_out(self, layout: Layout) -> None:
        """R1: the whole pack is dealt. The last card sets the trump, and is the dealer's however many play."""
        dealer, last = dealer_among(self.players), layout.stock[-1]
        hands = one_at_a_time(layout.stock[:-1], self.players)
        hands[dealer] += (last,)
        layout.deal(hands, rule=self.amended("R1 G1 G2"))
        layout.show_dealers_trump(dealer, last, rule="R1")
        self.lead_goes_to(layout, 0, rule="R2")

    # The play

    def moves(self, layout: Layout) -> tuple[Move, ...]:
        """R2: one card is led. Then each player in turn beats the top card or, failing that, takes the bottom one."""
        return self.leads(layout) if layout.phase is LEADING else self.answers(layout, self.must_beat)

    def lead(self, layout: Layout, card: Card) -> None:
        """R3: the players are counted when the first card is led."""
        layout.limit = layout.holders()
        layout.lead(card, rule="R2")
        self.after_card(layout)

    def beat(self, layout: Layout, card: Card) -> None:
        """R2: the card that beats is the next one to be beaten."""
        layout.beat_on_top(card, rule=self.amended("D1 R2"))
        layout.attacker = layout.turn
        self.after_card(layout)

    def take(self, layout: Layout) -> None:
        """R5: after a take the turn passes left. If the table is then empty, that next player leads."""
        layout.pick_up_bottom_card(layout.turn, rule=self.amended("R2 R5 D2"))
        if layout.table:
            self.turn_passes_left(layout)
        else:
            self.lead_goes_to(layout, layout.next_seat(layout.turn), rule="R5")

    def after_card(self, layout: Layout) -> None:
        """R3: as many open cards as players leave the game. R4: whoever laid the last of them leads."""
        if not layout.hand:
            layout.empty_hands_go_out(rule="G3")
        if len(layout.table) < layout.limit:
            self.turn_passes_left(layout)
        else:
            layout.discard_table(rule="R3")
            self.lead_goes_to(layout, layout.turn, rule="R4")

    def turn_passes_left(self, layout: Layout) -> None:
        """R6: the next player with cards faces the top card, even their own. D3: a last card is answered too."""
        following = layout.left_of(layout.turn)
        if following == layout.turn:
            self.end(layout)
            return
        layout.turn_to_defend(following, target=layout.table[-1])
        if following == layout.attacker:
            layout.announce(FacesOwnCard(who=following, rule="R6"))
        elif layout.holders() == 1:
            layout.announce(LastCardNeedsAnswer(rule="D3"))
