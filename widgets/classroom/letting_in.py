"""The devices that ask for a name which has been in use. They wait at the top of the teacher's page."""

from functools import partial

from cardgames.classroom import devices, merging
from cardgames.classroom.store import Row
from cardgames.language import Text
from widgets.classroom.page import act
from widgets.classroom.staff import TeachersPart
from widgets.classroom.titles import dotted
from widgets.screen.markup import Child, Node, button, tag

TITLE = Text("Waiting to be let in: {n}")
_HOW = Text("Each of these devices shows its number. Let in only the pupil whose name it is.")
_IS_HERE = Text("is here already, on another device")
_WAS_REMOVED = Text("was removed from the class")
_LET_IN = Text("Let in")
_REFUSE = Text("Refuse")
_LET_IN_ALL = Text("Let in the {n} whose names nobody else has")
_LET_IN_NEWS = Text("Let in: {names}.")


class WithRequests(TeachersPart):
    def requests(self, lang: str) -> Child:
        if not (waiting := devices.asking(self.store)):
            return None
        plain = devices.undisputed(waiting)
        return tag(
            "section.cg-panel.cg-stack.cg-notice",
            tag("h2", TITLE(lang, n=len(waiting)), role="status"),
            tag("p.cg-faint", _HOW(lang)),
            tag("ul.cg-requests", *(_request(each, lang) for each in waiting)),
            len(plain) > 1
            and tag("div", button(_LET_IN_ALL(lang, n=len(plain)), act("let_in", waiting=plain), data_once=True)),
            key="requests",
        )

    def on_let_in(self, waiting: list[int]) -> None:
        admitted = [each for each in devices.asking(self.store) if each["id"] in waiting]
        with self.store.changing():
            for each in admitted:
                devices.let_in(self.store, each["id"])
        if admitted:
            names = ", ".join(each["name"] for each in admitted)
            self.confirming.done(_LET_IN_NEWS.filled(names=names), partial(self._put_out, admitted))

    def _put_out(self, admitted: list[Row]) -> None:
        for each in admitted:
            merging.undo_pick(self.store, each["id"])

    def on_refuse(self, device: int) -> None:
        devices.refuse(self.store, int(device))


def _request(device: Row, lang: str) -> Node:
    note = _WAS_REMOVED(lang) if device["removed"] else _IS_HERE(lang) if device["is_here"] else None
    return tag(
        "li.cg-row",
        tag("p.cg-grow", tag("b.cg-code", str(device["id"])), " ", dotted(device["name"], note)),
        button(_LET_IN(lang), act("let_in", waiting=[device["id"]]), style=".cg-main", data_once=True),
        button(_REFUSE(lang), act("refuse", device=device["id"]), data_once=True),
        key=device["id"],
    )
