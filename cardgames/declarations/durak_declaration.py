"""What a kind of Durak is declared with, and the checks on it."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar

from cardgames.declarations import own_words, refusals
from cardgames.declarations.book_game import BookGame
from cardgames.declarations.own_beating import BeatList, BeatTest
from cardgames.engine.arguments import NOT_WHAT_IS_WANTED, whole_number
from cardgames.engine.layout import Layout
from cardgames.engine.moves import IllegalMove, Move
from cardgames.engine.rule import Rule
from cardgames.language import BadInput, Text, quoted


@dataclass(frozen=True, repr=False)
class DurakDeclaration(BookGame):
    _: KW_ONLY
    deck: int = 36
    hand_size: int = 0  # 0 where the whole pack is dealt
    own_beating: BeatList | None = None

    changeable: ClassVar = {"hand": "hand_size", "beats": "own_beating"}
    usual_beating: ClassVar[BeatTest]

    def check_declaration(self) -> None:
        super().check_declaration()
        if "hand" in self.changeable:
            self.declare(hand_size=whole_number("hand", self.hand_size))
            if 2 * self.hand_size > self.deck:
                raise BadInput(_HANDS_TOO_BIG, n=self.hand_size, deck=self.deck)
        given: object = self.own_beating
        if given is not None and not isinstance(given, BeatList):
            if not callable(given):
                raise BadInput(NOT_WHAT_IS_WANTED, name="beats", wanted=_A_BEAT_TEST, value=quoted(given))
            self.declare(own_beating=BeatList.of(given, self.deck))
        if self.own_beating and self.own_beating.deck < self.deck:
            raise BadInput(_PACK_UNKNOWN, known=self.own_beating.deck, deck=self.deck)

    @property
    def most_players(self) -> int:
        """H1: the pack must cover the deal."""
        return min(6, self.deck // max(self.hand_size, 1))

    @property
    def has_own_idea(self) -> bool:
        return self.own_beating is not None

    @property
    def replaced_rules(self) -> tuple[str, ...]:
        return ("D1",) if self.has_own_idea else ()

    def next_dealer(self, loser: int | None) -> int:
        return super().next_dealer(loser) if loser is None else loser

    def reworded(self) -> Iterator[Rule]:
        yield from super().reworded()
        if self.own_beating:
            yield own_words.of_beating(self.own_beating, type(self).usual_beating, self.pack, self.says)
        if self.hand_size != type(self).hand_size:
            yield from own_words.of_hand(self.hand_size)

    def refusal(self, layout: Layout, move: Move) -> IllegalMove:
        refusal = refusals.of_lead_or_answer(layout, move, self.basic_rule)
        return refusals.by_own_beating(layout, move, self.says) if refusal.rule in self.replaced_rules else refusal


@dataclass(frozen=True, repr=False)
class BoutDeclaration(DurakDeclaration):
    _: KW_ONLY
    most_attacks: int = 1

    def check_declaration(self) -> None:
        super().check_declaration()
        self.declare(most_attacks=whole_number("most_attacks", self.most_attacks))
        if self.most_attacks > self.deck:
            raise BadInput(_BOUT_TOO_BIG, n=self.most_attacks, deck=self.deck)

    def reworded(self) -> Iterator[Rule]:
        yield from super().reworded()
        if self.most_attacks != type(self).most_attacks:
            yield from own_words.of_attacks(self.most_attacks, self.book["B7"])

    def refusal(self, layout: Layout, move: Move) -> IllegalMove:
        return refusals.in_a_bout(layout, move, self.basic_rule) or super().refusal(layout, move)


_HANDS_TOO_BIG = Text("A pack of {deck} cannot give two players {n:card|cards} each.")
_BOUT_TOO_BIG = Text("A bout cannot have {n:attacking card|attacking cards}: the whole pack has {deck}.")
_A_BEAT_TEST = Text("a function of a card, the card to beat and the trump")
_PACK_UNKNOWN = Text(
    "This variant's rule for beating knows a pack of {known} at most, so it cannot be played with {deck}."
)
