"""`Rulebook`: a game's rules with their marks, each with the entry's words, its code and a game that shows it."""

from html import escape
from typing import Any, Self

from cardgames import catalogue
from cardgames.engine.game import Game
from cardgames.engine.rule import READERS
from cardgames.language import Text
from cardgames.records import Record
from cardgames.rules.rulebook import MARKS, Rule
from cardgames.study.demonstrations import demonstrate
from widgets.address import Address, query_for
from widgets.rulebook.folds import code_fold, entry_fold
from widgets.screen import controls
from widgets.screen.assets import assets
from widgets.screen.base import widget_keywords
from widgets.screen.linked import Linked
from widgets.screen.markup import Node, action, button, tag
from widgets.screen.picker import GamePicker
from widgets.table.board import Board
from widgets.table.sitting import PERSON, Sitting

_SEEDS_TO_TRY = 60


class Rulebook(Board, Linked):
    """The rules of a game, or of a game's name with its options."""

    app = "rulebook"
    _css = assets("screen/screen.css", "felt/felt.css", "rulebook/rulebook.css")

    def __init__(
        self, game: Game | str = "akulina", players: int | None = None, *, lang: str | None = None, **options: Any
    ) -> None:
        keywords = widget_keywords(options)
        self._picker = GamePicker(catalogue.game(game, players, **options))
        self._showing: str | None = None
        self._searches = 0
        super().__init__(_open_sitting(Record.of(self._picker.game.deal(0))), 1.0, lang, **keywords)

    @classmethod
    def from_address(cls, address: Address) -> Self:
        """For the served app. Besides the game, an address may give the `rule` to show."""
        rulebook = cls(address.game(), lang=address.lang)
        if rule := address.take("rule"):
            with address.forgiving():
                rulebook._demonstrate(rule)
        rulebook.take_over_address()
        return rulebook

    def link_query(self) -> str:
        return query_for(self._picker.game, rule=self._showing, lang=self.lang)

    def __repr__(self) -> str:
        return f"<Rulebook: {self._picker.game.name}>"

    def describe(self) -> Node:
        lang, game = self.lang, self._picker.game
        marks = [letter for letter in MARKS if any(rule.mark == letter for rule in game.rulebook)]
        legend = [part for letter in marks for part in (controls.mark(letter, lang), f" {_MARKS_MEAN[letter](lang)} ")]
        return tag(
            "div.cg-stack",
            tag(
                "div.cg-row", self._picker.fields(lang, action("pick"))[0], tag("span.cg-grow"), self.language_switch()
            ),
            game.lore and tag("p", game.lore.summary.words(lang)),
            tag("p.cg-faint", *legend),
            tag("ul.cg-rules", *map(self._item, game.rulebook), key="rules"),
            self.address_bar(),
        )

    def _item(self, rule: Rule, entry_is_open: bool = False) -> Node:
        lang, showing = self.lang, rule.id == self._showing
        text = controls.rule(rule, lang, reason=True)
        if rule.id not in self._picker.game.rules:
            text.append(tag("p.cg-faint", _OPTION(lang)))
        label = (_HIDE if showing else _SHOW)(lang)
        toggle = button(
            label, action("show", rule=rule.id), aria_label=f"{label}: {rule.id}", aria_expanded=str(showing).lower()
        )
        entry = entry_fold(self._picker.game, rule.id, lang, entry_is_open)
        code = code_fold(self._picker.game, rule.id, lang)
        shown = showing and self._demonstrating(rule.id)
        # The rule and its cards come into view together.
        return tag("li", text, toggle, entry, code, shown, key=rule.id, data_reveal=showing and str(self._searches))

    def _demonstrating(self, rule: str) -> Node:
        another = rule != "G4" and button(_ANOTHER(self.lang), action("another"))
        if self._is_explored:
            return self._board(tools=(another, self._back_to_diagram()))
        remark = self._demonstration and self._demonstration.remark
        return tag("div.cg-stack", self._diagram(another), remark is not None and tag("p.cg-faint", remark(self.lang)))

    def still(self) -> str:
        return (
            "<ul>"
            + "".join(f"<li>{escape(rule.words(self.lang))}</li>" for rule in self._picker.game.rulebook)
            + "</ul>"
        )

    def do_pick(self, field: str, value: str) -> None:
        self._picker.choose(field, value)
        self._showing = None

    def do_show(self, rule: str) -> None:
        if rule == self._showing:
            self._showing = None
            return
        self._searches, self._is_explored = 0, False
        self._demonstrate(rule)

    def do_another(self) -> None:
        if self._showing:
            self._searches += 1
            self._demonstrate(self._showing)

    def _demonstrate(self, rule: str) -> None:
        first = self._searches * _SEEDS_TO_TRY
        found = demonstrate(self._picker.game, rule, range(first, first + _SEEDS_TO_TRY))
        self._sit(_open_sitting(found.record))
        self._open_at(found)
        self._showing = found.rule


def _open_sitting(record: Record) -> Sitting:
    sitting = Sitting(record, [PERSON] * record.game.players, seed=0)
    sitting.eyes = controls.OPEN
    return sitting


_SHOW = Text("Show me")
_HIDE = Text("Hide")
_ANOTHER = Text("Another deal")
_OPTION = Text("An option, which is off unless you choose it.")
_MARKS_MEAN = {
    "E": Text("the encyclopedia says so."),
    "S": Text("another source says so."),
    "R": Text("the sources leave a gap, and we closed it."),
    READERS: Text("whoever made this variant says so."),
}
