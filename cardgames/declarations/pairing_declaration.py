"""What a game of the Akulina family is declared with, and the checks on it."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, lru_cache
from typing import Any, ClassVar
from warnings import warn

from cardgames.cards import JOKER, Card, Cards, Hand, card, cards, in_order, pack
from cardgames.declarations import own_words, refusals
from cardgames.declarations.book_game import BookGame
from cardgames.engine.arguments import truth
from cardgames.engine.layout import Layout
from cardgames.engine.mates import Mates, PairList, PairTest, kinds_of
from cardgames.engine.moves import IllegalMove, Move
from cardgames.engine.rule import Rule
from cardgames.language import BadInput, Text


@dataclass(frozen=True, repr=False)
class PairingDeclaration(BookGame):
    _: KW_ONLY
    players: int = 3
    deck: int = 36
    without: str | Iterable[Card | str] = ()
    joker: bool = False
    odd: Card | str | None = None  # never goes down; None if any card may be left over
    aside: bool = False  # the top card is set aside unseen
    pairs: str | PairTest = "rank"
    start: str = "offer"
    after_out: str = "draw"
    keep_club_queen: bool | None = None  # None where the game has no such option
    usual_deck: int = 0  # the declared pack, which any other `deck` departs from
    declared_by: str | None = None  # the rule that defines this game

    basic_rule = "P5"
    own_rules = "P1 P2 P3 P4 P5 P6 P7 P9"
    changeable: ClassVar = {name: name for name in ("without", "odd", "joker", "aside", "pairs", "keep_club_queen")}

    def __post_init__(self) -> None:
        is_new = not truth("usual_deck", self.usual_deck)
        self.declare(
            without=Hand(in_order(cards(self.without))),
            odd=card(self.odd or "") if truth("odd", self.odd) else None,
            joker=truth("joker", self.joker),
            aside=truth("aside", self.aside),
            declared_by=str(self.declared_by) if truth("declared_by", self.declared_by) else None,
        )
        if callable(self.pairs) and not isinstance(self.pairs, PairList):
            self.declare(pairs=PairList.of(self.pairs))
        super().__post_init__()
        self.declare(usual_deck=self.deck if is_new else len(pack(self.usual_deck)))
        if self.odd and self.odd not in self.pack:
            raise BadInput(_ODD_MISSING, card=self.odd)
        whole = pack(self.deck) + ((JOKER,) if self.joker else ())
        if is_new and (absent := Hand(each for each in cards(self.without) if each not in whole)):
            warn(_TAKES_OUT_NOTHING("en", cards=absent, deck=self.deck), stacklevel=3)

    @abstractmethod
    def is_pair(self, one: Card, other: Card) -> bool: ...

    @cached_property
    def mates(self) -> Mates:
        """The cards that each card pairs with: `is_pair`, asked once about every two cards."""
        return _mates_in(self)

    @cached_property
    def kinds(self) -> tuple[Cards, ...] | None:
        """Groups within which any two cards pair; the losing card is a group of one. None if there are none."""
        return kinds_of(self.mates)

    @property
    def most_players(self) -> int:
        """P1: at most as many players as there are cards to deal."""
        return len(self.pack) - self.aside

    @property
    def declared_rules(self) -> tuple[str | None, ...]:
        return *super().declared_rules, "P8" if self.aside else None, self.declared_by

    @property
    def aim(self) -> Text:
        """With a stock, the loser need not hold the losing card (K4)."""
        return _NOT_WITH.filled(card=self.odd) if self.odd and "K4" not in self.rules else super().aim

    @property
    def has_own_idea(self) -> bool:
        return callable(self.pairs)

    @property
    def replaced_rules(self) -> tuple[str, ...]:
        return ("P2",) if self.has_own_idea else ()

    def reworded(self) -> Iterator[Rule]:
        yield from super().reworded()
        if self.has_own_idea:
            yield own_words.of_pairs(self.mates, self.says)
        if self.lore is None:
            odd = card(self.odd) if self.odd else None
            yield from own_words.of_pack(tuple(cards(self.without)), odd, self.joker, not self.has_own_idea)

    def outdated_by(self, changes: dict[str, Any]) -> dict[str, Any]:
        outdated = super().outdated_by(changes) | {"declared_by": None}
        if "without" in changes:  # It is a new pack, and Q♣ can be kept only while it is taken out.
            outdated["usual_deck"] = 0
            outdated |= {} if card("Q♣") in cards(changes["without"]) else {"keep_club_queen": None}
        return outdated

    def refusal(self, layout: Layout, move: Move) -> IllegalMove:
        return refusals.of_draw(layout, move)


@lru_cache(maxsize=256)
def _mates_in(game: PairingDeclaration) -> Mates:
    return {
        one: frozenset(other for other in game.pack if other is not one and game.is_pair(one, other))
        for one in game.pack
    }


_ODD_MISSING = Text("The losing card {card} is not in the pack.")
_TAKES_OUT_NOTHING = Text("The pack of {deck} does not hold {cards}, so `without` takes nothing out there.")
_NOT_WITH = Text("Don't be left with {card}.")
