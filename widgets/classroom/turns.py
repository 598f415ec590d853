"""Pupils who share a tablet are asked one after another, and none sees the answer of the one before."""

from collections.abc import Callable

from cardgames.classroom import attendance
from cardgames.classroom.store import Store
from cardgames.language import Text
from widgets.classroom.page import act
from widgets.screen.markup import Child, button, tag

_TURN = Text("{name}, it is your turn.")
_ALL_DONE = Text("You have all answered. To change an answer, choose its name.")
_WHOSE = Text("Whose answer")


class Turns:
    def __init__(self, store: Store, pupil: int, device: int | None) -> None:
        self._store, self.pupil, self._device = store, pupil, device
        self._chosen: tuple[str, int] | None = None

    def sharers(self) -> dict[int, str]:
        return {each["id"]: each["name"] for each in attendance.sharers(self._store, self.pupil)}

    def device_of(self, pupil: int) -> int | None:
        """A sharer has taken their name on this tablet separately."""
        return self._device if pupil == self.pupil else attendance.device_of(self._store, pupil)

    def choose(self, topic: str, pupil: int) -> None:
        self._chosen = topic, pupil

    def pass_on(self) -> None:
        self._chosen = None

    def ask(
        self, topic: str, has_answered: Callable[[int], bool], is_open: bool, lang: str
    ) -> tuple[int | None, Child]:
        """Whose turn it is, if anybody's, and the row of names that says so."""
        sharers = self.sharers()
        if len(sharers) == 1:
            return self.pupil, None
        waiting = [pupil for pupil in sharers if not (is_open and has_answered(pupil))]
        is_chosen = self._chosen is not None and self._chosen[0] == topic and self._chosen[1] in sharers
        whose = self._chosen[1] if self._chosen and is_chosen else next(iter(waiting), None)
        names = (
            button("✓ " * (pupil not in waiting) + name, act("turn", topic=topic, pupil=pupil), pressed=pupil == whose)
            for pupil, name in sharers.items()
        )
        said = is_open and (_ALL_DONE(lang) if whose is None else _TURN(lang, name=sharers[whose]))
        row = tag("div.cg-row", *names, role="group", aria_label=_WHOSE(lang))
        return whose, tag("div.cg-stack", row, tag("h2", said, role="status", data_summons=str(whose)), key="turns")
