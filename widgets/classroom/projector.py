"""What the whole room sees. It shows no name and no key."""

from functools import lru_cache

import segno

from cardgames.classroom import attendance, lesson, questions, returning, rounds, seating
from cardgames.classroom.store import Row, Store
from widgets.classroom import question_stage, words
from widgets.classroom.chart import charts
from widgets.classroom.finished_game import StaffPage
from widgets.classroom.titles import dotted, game_title, round_title
from widgets.screen.markup import Child, Node, tag


class ProjectorPage(StaffPage):
    def describe(self, lang: str, language_switch: Node) -> Node:
        settings, now = self.store.settings, lesson.current_round(self.store)
        if asked := questions.on_screens(self.store):
            return self._asking(asked, lang, language_switch)
        shown, aside, footer = rounds.on_show(self.store), None, None
        if settings["shown_game"] is not None:
            main = self.replay(lang)
        elif now is None or shown is None:
            main = self._invitation(lang)
        else:
            asking = shown.round.is_newest and now["stage"] == "predict" and not (shown.round.revealed or shown.pooled)
            main = self._question(lang) if asking else charts(self.store, shown, lang)
            if not self._is_closed() and (asking or len(shown.round.halves) == 1):
                aside = self._invitation(lang)
            elif not self._is_closed():  # Two charts need the whole width.
                footer = tag("div.cg-row", *address_and_code(settings, lang), key="address")
        title = words.PAUSE_TITLE if settings["paused"] else words.QUESTION if now else words.CARD_GAMES
        about = dotted(settings["name"], round_title(shown.round, lang) if shown and not settings["shown_game"] else "")
        return tag(
            "div.cg-stack.cg-wide.cg-projector",
            tag("div.cg-row", tag("h1.cg-grow", title(lang)), tag("p.cg-which", about), language_switch),
            tag("div.cg-stage", main, aside),
            footer,
            data_class="projector",
        )

    def _asking(self, asked: questions.Asked, lang: str, language_switch: Node) -> Node:
        settings = self.store.settings
        title = question_stage.heading(asked.question, lang)
        heading = tag("h1.cg-grow", words.PAUSE_TITLE(lang) if settings["paused"] else title)
        is_inviting = asked.stage == "open" and not self._is_closed()
        return tag(
            "div.cg-stack.cg-wide.cg-projector",
            tag("div.cg-row", heading, tag("p.cg-which", settings["name"]), language_switch),
            question_stage.on_projector(self.store, asked, lang),
            is_inviting and tag("div.cg-row", *address_and_code(settings, lang), key="address"),
            data_class="projector",
        )

    def _is_closed(self) -> bool:
        return bool(self.store.settings["locked"]) and not returning.is_picking(self.store)

    def _invitation(self, lang: str) -> Node:
        settings = self.store.settings
        joined = tag("p", words.JOINED(lang, n=len(attendance.present(self.store))), role="status")
        if self._is_closed():
            return tag("div.cg-sign", tag("h2", words.LOCKED(lang)), joined, key="locked")
        steps = tag("div", tag("p", words.SCAN_OR_OPEN(lang)), *address_and_code(settings, lang), joined)
        picture = _qr_code(f"{settings['address']}?code={settings['code']}", words.QR_CODE(lang))
        return tag("div.cg-invitation", picture, steps, key="invitation")

    def _question(self, lang: str) -> Node:
        halves = seating.variants(self.store)
        games = [game for _, game in halves]
        about: list[Child] = []
        for half in halves:
            lore = half.game.lore
            about += [tag("h2", game_title(halves, half, lang)), lore and tag("p", lore.summary.words(lang))]
        return tag(
            "div.cg-sign",
            *about,
            len({game.players for game in games}) == 1
            and tag("p", words.SEATS_EXPLAINED(lang, last=games[0].players - 1)),
            tag("h2", answered(self.store, lang), role="status"),
            key="question",
        )


def answered(store: Store, lang: str) -> str:
    present = attendance.present(store)
    return words.ANSWERED(lang, n=len(lesson.predictors(store) & present), of=len(present))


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
