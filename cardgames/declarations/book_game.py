"""A game of which a reader can make a variant."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from cardgames.declarations import own_words
from cardgames.engine.arguments import one_line
from cardgames.engine.game import Game
from cardgames.engine.rule import Rule

LONGEST_SAYING = 500
_DEALS = ("P1", "K1", "C1", "R1", "B1", "F1")


@dataclass(frozen=True, repr=False)
class BookGame(Game):
    _: KW_ONLY
    says: str | None = None  # a reader's sentence about their variant

    readers_rules = ("V1", "V2")
    switches = ("keep_club_queen", "must_beat", "first_five", "show_trump")
    changeable: ClassVar[dict[str, str]] = {}  # what `variant` takes besides the options, and the field for each

    def check_declaration(self) -> None:
        if self.says is not None:
            self.declare(says=one_line("says", self.says, LONGEST_SAYING) or None)

    @property
    @abstractmethod
    def has_own_idea(self) -> bool:
        """Whether a reader's function decides what pairs, or what beats."""

    @property
    def declared_rules(self) -> tuple[str | None, ...]:
        return ("V1" if self.has_own_idea else "V2" if self.says else None,)

    def cited_for(self, rule: str) -> list[str]:
        """A reader's function takes the place of a rule, and a reader's sentence is cited at the deal."""
        if rule in self.replaced_rules:
            return ["V1"]
        return ["V2"] * (rule in _DEALS and "V2" in self.rules) + super().cited_for(rule)

    def reworded(self) -> Iterator[Rule]:
        if self.says and not self.has_own_idea:
            yield own_words.own("V2", self.says)

    def outdated_by(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The fields that a variant with these changes must not inherit."""
        still_true = not changes.keys() & {"beats", "pairs"} if self.has_own_idea else changes.keys() <= {"players"}
        return {} if still_true else {"says": None}
