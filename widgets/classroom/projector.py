"""What the whole room sees. It shows no name and no key."""

from functools import lru_cache

import segno

from cardgames.classroom import activities, attendance
from cardgames.classroom.store import Row
from widgets.classroom import words
from widgets.classroom.activity import Projected
from widgets.classroom.staff import StaffPage
from widgets.classroom.titles import dotted
from widgets.screen.markup import Node, tag


class ProjectorPage(StaffPage):
    def describe(self, lang: str, language_switch: Node) -> Node:
        settings, lesson = self.store.settings, self.store.lesson
        if activity := activities.on_screens(self.store):
            heading, about, main, invitation = self.views[activity.kind].projected(activity, lang)
        else:
            heading, about, main, invitation = Projected(words.CARD_GAMES(lang), "", self._invitation(lang))
        invitation = "" if lesson["locked"] else invitation
        return tag(
            "div.cg-stack.cg-wide.cg-projector",
            tag(
                "div.cg-row",
                tag("h1.cg-grow", words.PAUSE_TITLE(lang) if lesson["paused"] else heading),
                tag("p.cg-which", dotted(settings["name"], about)),
                language_switch,
            ),
            tag("div.cg-stage", main, invitation == "beside" and self._invitation(lang)),
            invitation == "below" and tag("div.cg-row", *address_and_code(settings, lang), key="address"),
            data_class="projector",
        )

    def _invitation(self, lang: str) -> Node:
        settings = self.store.settings
        joined = tag("p", words.JOINED(lang, n=len(attendance.present(self.store))), role="status")
        if self.store.lesson["locked"]:
            return tag("div.cg-sign", tag("h2", words.LOCKED(lang)), joined, key="locked")
        steps = tag("div", tag("p", words.SCAN_OR_OPEN(lang)), *address_and_code(settings, lang), joined)
        picture = _qr_code(f"{settings['address']}?code={settings['code']}", words.QR_CODE(lang))
        return tag("div.cg-invitation", picture, steps, key="invitation")


def address_and_code(settings: Row, lang: str) -> list[Node]:
    code = settings["code"]
    return [
        tag("p.cg-address", settings["address"].removeprefix("http://").rstrip("/")),
        tag("p", words.CODE(lang), " ", tag("b.cg-code", f"{code[:3]} {code[3:]}")),
    ]


@lru_cache(maxsize=4)
def _qr_code(text: str, label: str) -> Node:
    rows = segno.make(text, micro=False).matrix
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    side = len(rows) + 8  # A scanner needs four blank squares all round.
    return tag("svg.cg-qr", tag("path", d=squares), viewBox=f"-4 -4 {side} {side}", role="img", aria_label=label)
