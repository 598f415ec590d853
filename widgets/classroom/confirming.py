"""Every press of the teacher's has a way back, or asks first. Most have their own opposite; these serve the rest."""

from collections.abc import Callable
from typing import NamedTuple

from cardgames.language import Text
from widgets.classroom.page import act
from widgets.screen.markup import Child, button, tag

_UNDO = Text("Undo", context="a teacher's press")
_CANCEL = Text("No, leave it")
_CLOSE = Text("Close")


class _Offer(NamedTuple):
    says: Text
    label: Text
    does: Callable[[], object]
    is_a_question: bool


class Confirming:
    """One question or one undo at a time, at the foot of the window. The next press takes it away."""

    def __init__(self) -> None:
        self._offer: _Offer | None = None
        self._number = 0  # so that a second click cannot answer a later question

    def ask(self, question: Text, yes: Text, then: Callable[[], object]) -> None:
        self._offer, self._number = _Offer(question, yes, then, True), self._number + 1

    def done(self, news: Text, undo: Callable[[], object]) -> None:
        self._offer, self._number = _Offer(news, _UNDO, undo, False), self._number + 1

    def accept(self, number: int) -> None:
        """What fails stays on offer, to be tried again."""
        if self._offer and number == self._number:
            self._offer.does()
            if number == self._number:
                self.dismiss()

    def dismiss(self) -> None:
        self._offer = None

    def describe(self, lang: str) -> Child:
        if not (offer := self._offer):
            return None
        return tag(
            "div.cg-panel.cg-row.cg-floating" + ".cg-warning" * offer.is_a_question,
            tag("p.cg-grow", offer.says(lang), role="alert" if offer.is_a_question else "status"),
            button(offer.label(lang), act("accept", number=self._number), data_once=True),
            button(
                (_CANCEL if offer.is_a_question else _CLOSE)(lang),
                act("dismiss"),
                style=".cg-main" * offer.is_a_question,
            ),
            key=f"offer {self._number}",
            data_focus=offer.is_a_question,
            tabindex="-1",
        )
