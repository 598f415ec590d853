"""Koshka: Akulina with five-card hands and a stock."""

from dataclasses import dataclass

from cardgames.engine.events import DrawsAgain, NoPairLeft
from cardgames.engine.layout import Layout
from cardgames.rules.every_game import one_at_a_time
from cardgames.rules.pairing import Pairing

HAND_SIZE = 5


@dataclass(frozen=True, repr=False)
class Koshka(Pairing):
    own_rules = "P2 P3 P4 P5 P6 P7 P9 K1 K2 K3 K4 K5"

    # The deal

    @property
    def most_players(self) -> int:
        """K1: two to six play, if the pack has five cards for each."""
        return min(6, super().most_players // HAND_SIZE)

    def deal_hands(self, layout: Layout) -> None:
        """K1: five cards each. The rest is the stock."""
        dealt = layout.stock[: HAND_SIZE * self.players]
        layout.deal(one_at_a_time(dealt, self.players), rule=self.amended("K1 G1 G2"))

    def lay_opening_pairs(self, layout: Layout) -> None:
        """K2: seat by seat, whoever lays down a pair refills."""
        for seat in range(self.players):
            if self.lay_pairs(layout, seat):
                self.refill(layout, seat)
        layout.empty_hands_go_out(rule="G3")

    # The play

    def refill(self, layout: Layout, seat: int) -> None:
        """K2: take up to five cards, laying down new pairs, until five stay or the stock is gone."""
        while layout.stock and len(layout.hands[seat]) < HAND_SIZE:
            layout.take_from_stock(seat, HAND_SIZE - len(layout.hands[seat]), rule="K2")
            self.lay_pairs(layout, seat)

    def giver_goes_out(self, layout: Layout) -> None:
        """K4: losing a card gives no refill, so a player can go out while there is still a stock."""
        layout.empty_hands_go_out(rule="K4 G3" if layout.stock else "G3")

    def after_pair(self, layout: Layout, drawer: int) -> None:
        """K3: a drawer who makes a pair refills, and draws again."""
        self.refill(layout, drawer)
        if not layout.hands[drawer]:
            super().after_pair(layout, drawer)
            return
        if layout.holders() > 1:
            layout.announce(DrawsAgain(who=drawer, rule="K3"))
        self.turn_goes_to(layout, drawer)

    def turn_goes_to(self, layout: Layout, drawer: int) -> None:
        """K5: while drawing could never make a pair, the player to move takes from the stock."""
        while layout.stock and not self.hands_hold_a_pair(layout) and layout.holders() > 1:
            layout.announce(NoPairLeft(rule="K5"))
            layout.take_from_stock(drawer, 1, rule="K5")
            if self.lay_pairs(layout, drawer):
                self.refill(layout, drawer)
            layout.empty_hands_go_out(rule="G3")
            drawer = layout.at_or_left_of(drawer)
        super().turn_goes_to(layout, drawer)

    def hands_hold_a_pair(self, layout: Layout) -> bool:
        """K5: whether any two cards, in all the hands together, make a pair."""
        held = sum(layout.hands, ())
        for card in held:  # noqa: SIM110 (the loop is the plainer of the two)
            if not self.mates[card].isdisjoint(held):
                return True
        return False
