"""Simple Durak, and the bout that the other kinds build on: an attack, the defence, and refilling."""

from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from cardgames.cards import Card
from cardgames.declarations.durak_declaration import BoutDeclaration
from cardgames.engine.events import BoutIsFull, GaveUp, LastCardNeedsAnswer
from cardgames.engine.layout import Layout
from cardgames.engine.moves import Move
from cardgames.engine.places import ADDING, LEADING, TAKING
from cardgames.rules.durak import Durak


@dataclass(frozen=True, repr=False)
class Simple(BoutDeclaration, Durak):
    """A bout begins in the phase LEADING, goes on in DEFENDING, and ends in ADDING or, if it is lost, in TAKING."""

    _: KW_ONLY
    hand_size: int = 6

    own_rules = "D1 D2 D3 D4 C2 B1 B2 B3 B5 B6"
    basic_rule = "B2"
    ending_rule: ClassVar[str] = "B5"
    refill_rule: ClassVar[str] = "B6"

    @property
    def two_can_circle(self) -> bool:
        """A bout either removes cards, or leaves the same attacker with fewer."""
        return False

    # The deal

    def set_out(self, layout: Layout) -> None:
        """B1: six cards each and a trump. The lowest trump leads."""
        self.deal_hands(layout, rule="B1")
        self.lowest_trump_leads(layout)

    # The play

    def start_attack(self, layout: Layout, leader: int) -> None:
        """B2: the next player with cards defends. B3: a bout has no more attacking cards than that player holds."""
        defender = layout.left_of(leader)
        layout.turn_to_lead(leader, defender, limit=min(self.longest_attack(layout), len(layout.hands[defender])))

    def longest_attack(self, layout: Layout) -> int:
        return self.most_attacks

    def moves(self, layout: Layout) -> tuple[Move, ...]:
        return self.leads(layout) if layout.phase is LEADING else self.answers(layout)

    def lead(self, layout: Layout, card: Card) -> None:
        """B2: the attacker leads one card."""
        layout.lead(card, rule="B2")
        self.defend(layout)

    def defend(self, layout: Layout) -> None:
        """B2, F4: the defender faces the oldest unbeaten card. D3: even if it was the attacker's last."""
        layout.turn_to_defend(layout.defender, target=layout.table[len(layout.covers)])
        if not layout.stock and not layout.covers and layout.holders() == 1:
            layout.announce(LastCardNeedsAnswer(rule="D3"))

    def beat(self, layout: Layout, card: Card) -> None:
        """B2, F4: the defender beats the cards one by one."""
        layout.beat(card, rule=self.amended(f"D1 {self.basic_rule}"))
        if len(layout.covers) < len(layout.table):
            self.defend(layout)
        else:
            layout.phase = ADDING
            self.ask_for_more(layout)

    def take(self, layout: Layout) -> None:
        """B2, F4: or says "take", and gets the cards when the bout ends."""
        layout.announce(GaveUp(who=layout.defender, rule=f"{self.basic_rule} D2"))
        layout.phase = TAKING
        self.ask_for_more(layout)

    def ask_for_more(self, layout: Layout) -> None:
        """B3: in Simple Durak a bout has one card, so nobody is asked."""
        layout.announce(BoutIsFull(rule="B3"))
        self.end_bout(layout)

    # The end of a bout

    def end_bout(self, layout: Layout) -> None:
        """B5, F5: a defender who takes gets every card and misses the lead. Beaten cards leave the game."""
        if layout.phase is TAKING:
            layout.pick_up(layout.defender, rule=self.ending_rule)
            next_leader = layout.next_seat(layout.defender)
        else:
            layout.discard_table(rule=self.ending_rule)
            next_leader = layout.defender
        self.refill_after_bout(layout)
        self.lead_goes_to(layout, next_leader, rule=self.ending_rule)

    def refill_after_bout(self, layout: Layout) -> None:
        """B6, F6: the attacker refills, then the others leftwards, the defender last. Only then is anyone out."""
        if layout.stock:
            attackers = layout.seats_from(layout.attacker, without=layout.defender)
            self.refill(layout, [*attackers, layout.defender], rule=self.refill_rule)
        layout.empty_hands_go_out(rule=f"{self.refill_rule} G3")
