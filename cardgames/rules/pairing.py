"""The Akulina family: draw from a neighbour, lay down pairs, and do not be left with the losing card."""

from dataclasses import dataclass

from cardgames.cards import JOKER, Card, Cards, card, cards, pack, pair_of
from cardgames.declarations.pairing_declaration import PairingDeclaration
from cardgames.engine.events import AsideShown, DrawsFirst, OnlyOffers, StillDraws
from cardgames.engine.layout import Layout
from cardgames.engine.mates import split_pairs
from cardgames.engine.moves import Move, draws
from cardgames.engine.options import Option
from cardgames.rules.every_game import one_at_a_time
from cardgames.rules.house_rules import AFTER_OUT, ANY_PACK, KEEP_CLUB_QUEEN, PAIRS, START, pack_sizes
from cardgames.rules.rulebook import RULES


@dataclass(frozen=True, repr=False)
class Pairing(PairingDeclaration):
    """A game of the Akulina family, declared by its pack, its losing card and its idea of a pair.

    >>> Pairing("knave", deck=32, without="J♣ J♦ J♥", odd="J♠", players=4).pack[:4]
    (7♠, 7♥, 7♦, 7♣)
    """

    book = RULES

    @property
    def options(self) -> tuple[Option, ...]:
        pairs = () if callable(self.pairs) else (PAIRS,)
        queen = () if self.keep_club_queen is None else (KEEP_CLUB_QUEEN,)
        return (pack_sizes(self.usual_deck, ANY_PACK), *pairs, START, AFTER_OUT, *queen)

    # The deal

    def make_pack(self) -> list[Card]:
        """P10: the highest ranks, without the cards that the game takes out. P14: Q♣ may stay in."""
        taken_out = set(cards(self.without))
        if self.keep_club_queen:
            taken_out.discard(card("Q♣"))
        jokers = [JOKER] if self.joker or self.odd is JOKER else []
        return [each for each in (*pack(self.deck), *jokers) if each not in taken_out]

    def set_out(self, layout: Layout) -> None:
        """P8: in Fofany the top card is set aside unseen, before the deal."""
        if self.aside:
            layout.set_aside(rule="P8")
        self.deal_hands(layout)
        self.lay_opening_pairs(layout)
        self.start_drawing(layout, *self.first_drawer(layout))

    def deal_hands(self, layout: Layout) -> None:
        """P1: the whole pack is dealt."""
        layout.deal(one_at_a_time(layout.stock, self.players), rule=self.amended("P1 G1 G2"))

    def is_pair(self, one: Card, other: Card) -> bool:
        """P2: two cards of one rank. P11: of one colour too. P3: the losing card pairs with nothing.

        V1: or a variant has its own idea of a pair.
        """
        if self.odd in (one, other):
            return False
        if callable(self.pairs):
            return self.pairs(one, other)
        if self.pairs == "colour":
            return one.rank == other.rank and one.colour == other.colour
        return one.rank == other.rank

    def lay_opening_pairs(self, layout: Layout) -> None:
        for seat in range(self.players):
            self.lay_pairs(layout, seat)
        layout.empty_hands_go_out(rule="G3")

    def lay_pairs(self, layout: Layout, seat: int) -> Cards:
        """P2: every pair in a hand goes down. P4: face down, so only its owner sees it."""
        _, pairs = split_pairs(layout.hands[seat], self.mates)
        if pairs:
            layout.lay_down(seat, pairs, rule=self.amended("P2 P4"))
        return pairs

    def first_drawer(self, layout: Layout) -> tuple[int, str]:
        """P5: the first seat offers, and the next draws. P12: the first seat draws. P13: the longest hand offers."""
        first = layout.at_or_left_of(0)
        if self.start == "draw":
            return first, "P12"
        if self.start == "longest":
            longest = layout.hands.index(max(layout.hands, key=len))
            return layout.left_of(longest), "P13"
        return layout.left_of(first), "P5"

    def start_drawing(self, layout: Layout, drawer: int, rule: str) -> None:
        self.turn_goes_to(layout, drawer)
        if not layout.over:
            layout.announce(DrawsFirst(who=layout.turn, giver=layout.giver, rule=rule))

    # The play

    def fan(self, layout: Layout) -> Cards:
        """P6: the giver's cards, cut at a place that nobody knows."""
        hand = layout.hands[layout.giver]
        cut = layout.random_cut(len(hand))
        return hand[cut:] + hand[:cut]

    def moves(self, layout: Layout) -> tuple[Move, ...]:
        return draws(len(layout.hands[layout.giver]))

    def draw(self, layout: Layout, place: int) -> None:
        """P5: draw one card from the fan, lay down the pair if it makes one, and offer in turn."""
        drawer, drawn = layout.turn, self.fan(layout)[place]
        mates = self.mates[drawn].intersection(layout.hands[drawer])
        layout.draw(drawn, rule="P5 P6")
        if not layout.hands[layout.giver]:
            self.giver_goes_out(layout)
        if mates:
            layout.lay_down(drawer, pair_of(min(mates), drawn), rule=self.amended("P2 P4"))
            self.after_pair(layout, drawer)
        else:
            self.turn_goes_to(layout, layout.left_of(drawer))

    def giver_goes_out(self, layout: Layout) -> None:
        layout.empty_hands_go_out(rule="G3")

    def after_pair(self, layout: Layout, drawer: int) -> None:
        """P7: when the drawer goes out by pairing, the next player still draws. P15: or only offers."""
        following = layout.left_of(drawer)
        if not layout.hands[drawer]:
            layout.empty_hands_go_out(rule="G3")
            if layout.holders() > 1 and self.after_out == "offer":
                layout.announce(OnlyOffers(who=following, rule="P15"))
                following = layout.left_of(following)
            elif layout.holders() > 1:
                layout.announce(StillDraws(who=following, giver=layout.right_of(following), rule="P7"))
        self.turn_goes_to(layout, following)

    def turn_goes_to(self, layout: Layout, drawer: int) -> None:
        """P7: the drawer draws from the nearest player on the right who has cards, while there is one."""
        giver = layout.right_of(drawer)
        if giver != drawer:
            layout.turn_to_draw(drawer, giver)
        else:
            self.end(layout)

    # The end

    def end(self, layout: Layout) -> None:
        """P9: the loser shows the losing card. P14: and its companion. P8: only now is the card set aside shown."""
        last_hand = layout.hands[layout.at_or_left_of(0)]
        # While there is a stock the losing card may lie in it, so the others cannot tell who has it.
        shown = last_hand if self.odd in last_hand and not layout.stock else ()
        layout.end(shown=shown, rule=self.amended("G3 P3 P9"))
        if layout.aside:
            layout.announce(AsideShown(cards=layout.aside, rule="P8"))


def wears_headscarf(loser: int | None, last_wearer: int | None) -> int | None:
    """P9: Akulina's loser wears a headscarf until somebody else loses."""
    return last_wearer if loser is None else loser
