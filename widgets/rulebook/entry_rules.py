"""`EntryRules`: under a passage of a chapter, a button for each of its rules that opens what the entry says."""

from html import escape
from typing import Any

from cardgames import catalogue
from cardgames.book.entries import statements_for
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, quoted
from cardgames.rules.rulebook import RULES
from widgets.rulebook.folds import WHAT_IT_SAYS
from widgets.rulebook.rulebook import Rulebook
from widgets.screen.markup import Node, action, button, tag


class EntryRules(Rulebook):
    """`EntryRules("akulina", "P2 P3")`. Each rule opens as it stands in that game's rulebook."""

    def __init__(self, game: Game | str, rules: str, /, *, lang: str | None = None, **options: Any) -> None:
        chosen = catalogue.game(game)
        self._ids, self._opened = str(rules).upper().split(), ""
        for id in self._ids or [""]:
            if id not in [each.id for each in chosen.rulebook] or not statements_for(id, chosen):
                raise BadInput(_NOT_THE_ENTRYS, rule=quoted(id), name=chosen.name)
        super().__init__(chosen, lang=lang, **options)

    def describe(self) -> Node:
        says = WHAT_IT_SAYS(self.lang)
        buttons = (
            button(id, action("open", rule=id), pressed=id == self._opened, aria_label=f"{says}: {id}", data_opens=id)
            for id in self._ids
        )
        return tag(
            "div.cg-stack.cg-entry-rules",
            tag("div.cg-row", tag("span.cg-faint", f"{says}:"), *buttons),
            self._opened and tag("ul.cg-rules", self._item(RULES[self._opened], entry_is_open=True), key="rule"),
        )

    def do_open(self, rule: str) -> None:
        self._opened = rule if rule in self._ids and rule != self._opened else ""
        self._showing = None

    def still(self) -> str:
        lang, folds = self.lang, []
        for id in self._ids:
            statements = statements_for(id, self._picker.game)
            said = (f"{each.place(lang)}. {each.retelling(lang)} ({each.quotation(lang)})" for each in statements)
            listed = "".join(f"<li>{escape(each)}</li>" for each in said)
            summary = f"<summary>{escape(WHAT_IT_SAYS(lang))}: {id}</summary>"
            folds.append(f"<details>{summary}<p>{escape(RULES[id].words(lang))}</p><ul>{listed}</ul></details>")
        return f'<div class="on-screen">{"".join(folds)}</div>'

    def __repr__(self) -> str:
        return f"<EntryRules: {' '.join(self._ids)}>"


_NOT_THE_ENTRYS = Text("In {name} there is no rule {rule} that an entry gives.")
