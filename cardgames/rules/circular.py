"""The three-card Durak, whose beaten cards stay in the game as a pile."""

from dataclasses import KW_ONLY, dataclass

from cardgames.cards import Card
from cardgames.engine.events import LastCardNeedsAnswer
from cardgames.engine.layout import Layout
from cardgames.engine.moves import Move
from cardgames.engine.places import LEADING
from cardgames.rules.durak import Durak
from cardgames.rules.house_rules import DURAK_PACK, MUST_BEAT, PICKUP


@dataclass(frozen=True, repr=False)
class Circular(Durak):
    _: KW_ONLY
    hand_size: int = 3
    pickup: str = "all"
    must_beat: bool = True

    own_rules = "D1 D2 D3 D4 C1 C2 C3 C4 C5 C6"
    offers = (PICKUP, MUST_BEAT, DURAK_PACK)
    basic_rule = "C3"

    # The deal

    def set_out(self, layout: Layout) -> None:
        """C1: three cards each, and a trump."""
        self.deal_hands(layout, rule="C1")
        self.lowest_trump_leads(layout)

    # The play

    def moves(self, layout: Layout) -> tuple[Move, ...]:
        return self.leads(layout) if layout.phase is LEADING else self.answers(layout, self.must_beat)

    def lead(self, layout: Layout, card: Card) -> None:
        """C3: the leader plays one card to the player on the left. D3: even a last card is answered."""
        layout.lead(card, rule="C3")
        layout.turn_to_defend(layout.defender, target=card)
        if layout.holders() == 1 and not layout.stock:
            layout.announce(LastCardNeedsAnswer(rule="D3"))

    def beat(self, layout: Layout, card: Card) -> None:
        """C3: whoever beats the card leads next. C4: both cards go on the pile."""
        layout.beat(card, rule=self.amended("D1 C3"))
        layout.put_table_on_pile(rule="C4")
        self.after_answer(layout)
        self.lead_goes_to(layout, layout.defender, rule="C3")

    def take(self, layout: Layout) -> None:
        """C5: who cannot beat takes the card and the whole pile, and the next player leads.

        C7: or only the top three cards of the pile, and five if the card was a trump.
        """
        if self.pickup == "three-five":
            price = 5 if layout.target.suit == layout.trump else 3
            layout.pick_up(layout.defender, from_pile=price, rule=self.amended("C7 D2"))
        else:
            layout.pick_up(layout.defender, from_pile=len(layout.pile), rule=self.amended("C5 D2"))
        self.after_answer(layout)
        self.lead_goes_to(layout, layout.next_seat(layout.defender), rule="C5")

    def after_answer(self, layout: Layout) -> None:
        """C6: the leader refills, and then the defender."""
        self.refill(layout, [layout.attacker, layout.defender], rule="C6")
        layout.empty_hands_go_out(rule="G3")
