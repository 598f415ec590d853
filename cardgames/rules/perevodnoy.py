"""Perevodnoy: Podkidnoy in which the defender may pass the attack on."""

from dataclasses import KW_ONLY, dataclass

from cardgames.cards import Card
from cardgames.declarations import refusals
from cardgames.engine.layout import Layout
from cardgames.engine.moves import SHOW, TAKE, TRANSFER, IllegalMove, Move
from cardgames.rules.house_rules import SHOW_TRUMP
from cardgames.rules.podkidnoy import Podkidnoy


@dataclass(frozen=True, repr=False)
class Perevodnoy(Podkidnoy):
    _: KW_ONLY
    show_trump: bool = False

    own_rules = Podkidnoy.own_rules + " B7"
    offers = (*Podkidnoy.offers, SHOW_TRUMP)

    @property
    def two_can_circle(self) -> bool:
        """A transfer hands the attack over, and no card need leave the game."""
        return True

    def answers(self, layout: Layout, must_beat: bool = False) -> tuple[Move, ...]:
        """B7, H4: before beating any card, the defender may also pass the attack on with a card of its rank."""
        answers = super().answers(layout)
        if layout.covers:
            return answers
        rank = layout.target.rank
        if same_rank := [card for card in layout.hand if card.rank == rank]:
            return (*answers[:-1], *self.transfers(layout, same_rank), *self.showings(layout, same_rank), TAKE)
        return answers

    def transfers(self, layout: Layout, same_rank: list[Card]) -> list[Move]:
        """B7: the attack grows by a card, and the next player must be able to face it."""
        size = len(layout.table) + 1
        allowed = size <= self.most_attacks and self.next_can_face(layout, size)
        return [TRANSFER[card] for card in same_rank] if allowed else []

    def showings(self, layout: Layout, same_rank: list[Card]) -> list[Move]:
        """H4: once in a bout, the trump of that rank may be shown instead. The attack stays as long as it is."""
        allowed = self.show_trump and not layout.trump_shown and self.next_can_face(layout, len(layout.table))
        return [SHOW[card] for card in same_rank if card.suit == layout.trump] if allowed else []

    def next_can_face(self, layout: Layout, size: int) -> bool:
        """B7, H4: the next player with cards must hold as many as the attack will have."""
        following = layout.left_of(layout.turn)
        return following != layout.turn and len(layout.hands[following]) >= size

    def transfer(self, layout: Layout, card: Card) -> None:
        """B7: that player becomes the defender, and the one who transferred becomes the attacker."""
        layout.transfer(card, defender=layout.left_of(layout.turn), rule="B7")
        self.start_attack(layout, layout.turn)
        self.defend(layout)

    def show(self, layout: Layout, card: Card) -> None:
        """H4: the same, but the trump stays in its owner's hand."""
        layout.show_trump(card, defender=layout.left_of(layout.turn), rule="H4")
        self.start_attack(layout, layout.turn)
        self.defend(layout)

    def end_bout(self, layout: Layout) -> None:
        layout.trump_shown = False
        super().end_bout(layout)

    def refusal(self, layout: Layout, move: Move) -> IllegalMove:
        size = len(layout.table)
        if move.kind == "transfer" and move.card in layout.hand:
            return refusals.of_transfer(layout, move, self.next_can_face(layout, size + 1), self.most_attacks)
        if move.kind == "show" and move.card in layout.hand:
            return refusals.of_showing(layout, move, self.show_trump, self.next_can_face(layout, size))
        return refusals.with_passing_on(super().refusal(layout, move), self.moves(layout))
