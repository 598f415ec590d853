"""Offering the reader another game in place of the one that a table has opened with."""

from functools import partial
from typing import NamedTuple

from cardgames.language import Text
from widgets.screen.markup import Node, action, button, tag
from widgets.screen.picker import full_title
from widgets.table.sitting import Sitting


class Offer(NamedTuple):
    why: Text
    label: Text
    games: list[Sitting]  # the last is the one to play, and the others are for undoing

    @classmethod
    def to_continue(cls, games: list[Sitting]) -> "Offer":
        title = Text.each(partial(full_title, games[-1].record.game))
        return cls(_LEFT.filled(game=title, n=games[-1].step), _CONTINUE, games)

    @classmethod
    def of_link(cls, linked: Sitting) -> "Offer":
        return cls(_GONE_ON, _TO_THE_LINK, [linked])

    def panel(self, lang: str) -> Node:
        """Reports `offer(accepted)`."""
        return tag(
            "div.cg-panel.cg-row.cg-offer",
            tag("p", self.why(lang), role="status"),
            button(self.label(lang), action("offer", accepted=True), style=".cg-main", data_once=True),
            button(_CLOSE(lang), action("offer", accepted=False), data_once=True),
            key="offer",
        )


_LEFT = Text("Your last game here was {game}, after {n:move|moves}.")
_CONTINUE = Text("Continue it")
_GONE_ON = Text("This is where you left off in this tab, and not the position in the link.")
_TO_THE_LINK = Text("Open the link's position")
_CLOSE = Text("Close")
