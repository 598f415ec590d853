"""The teacher's page."""

from typing import Any

import cardgames
from cardgames.classroom import dealer, lesson, people, questions, returning, rounds, seating
from cardgames.classroom.rounds import OnShow, Round
from cardgames.classroom.store import Row, Store
from widgets.classroom import keeping, overview, words
from widgets.classroom.asking import Asking
from widgets.classroom.class_list import WithClassList
from widgets.classroom.looking_back import WithCharts, reveal_buttons
from widgets.classroom.page import Drafts, act
from widgets.classroom.projector import address_and_code, answered
from widgets.classroom.tally_forms import WithTallies
from widgets.classroom.who_answered import who_answered
from widgets.screen.markup import Child, Node, button, fold, tag
from widgets.screen.picker import GamePicker


class TeacherPage(WithCharts, WithClassList, WithTallies):
    longest_sleep = 2.5  # Being stuck is the one change that nobody rings about.

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        chosen = [game for _, game in seating.variants(store)] or [cardgames.game(cardgames.games()[0], players=3)]
        self._pickers = [GamePicker(game) for game in chosen]
        self._second = self._pickers[1:]  # kept while the class is not halved
        self.drafts = Drafts()
        self._listing_games = False
        self._asking = Asking(store, self.drafts)

    def describe(self, lang: str, language_switch: Node) -> Node:
        store, now = self.store, lesson.current_round(self.store)
        shown = rounds.on_show(store)
        beside = self.replay(lang) if store.settings["shown_game"] else shown and self.chart_on_show(shown, lang)
        if question := questions.on_screens(store):
            beside = who_answered(store, question, lang)
        steps = now and shown and self._steps(now, shown.term[-1], lang)
        asking = self._asking.panels(lang)
        steering = tag("div.cg-stack", *asking, steps or None, self._next_round(now, lang), key="steering")
        return tag(
            "div.cg-stack.cg-wide.cg-teacher",
            self._header(lang, language_switch),
            keeping.moving_notice(store, lang),
            tag("div.cg-desk", steering, beside, key="desk"),
            overview.tables(store, lang),
            self.class_list(lang),
            shown and self._data(shown, lang),
            keeping.keeping(store, lang),
            data_class="teacher",
        )

    def _header(self, lang: str, language_switch: Node) -> Node:
        settings = self.store.settings
        paused, locked = bool(settings["paused"]), bool(settings["locked"])
        projector = f"projector?key={settings['projector_key']}"
        return tag(
            "div.cg-row.cg-masthead",
            tag(
                "div.cg-grow",
                tag("h1", settings["name"] or words.YOUR_CLASS(lang)),
                tag("div.cg-row", *address_and_code(settings, lang)),
            ),
            tag("a.cg-button", words.OPEN_PROJECTOR(lang), href=projector, target="_blank", rel="noopener"),
            button(words.PAUSE_ALL(lang), act("pause", on=not paused), pressed=paused, data_once=True),
            button(words.LOCK(lang), act("lock", on=not locked), pressed=locked, data_once=True),
            language_switch,
            key="header",
        )

    def _steps(self, now: Row, newest: Round, lang: str) -> Node:
        dealing = now["stage"] == "play"
        label = words.STOP_DEALING if dealing else words.DEAL
        deal = button(label(lang), act("deal", on=not dealing), style="" if dealing else ".cg-main", data_once=True)
        return tag(
            "section.cg-panel.cg-stack",
            tag("h2", words.ROUND(lang, n=now["id"])),
            tag("h3", words.STEP_PREDICT(lang)),
            tag("p", answered(self.store, lang)),
            tag("h3", words.STEP_PLAY(lang)),
            tag("div.cg-row", deal, tag("p.cg-faint.cg-grow", (words.DEALING if dealing else words.NOT_DEALING)(lang))),
            tag("h3", words.STEP_REVEAL(lang)),
            tag("div.cg-row", *reveal_buttons(newest, lang)),
            key="steps",
        )

    def _next_round(self, now: Row | None, lang: str) -> Node:
        halves, after = len(self._pickers) == 2, now["id"] if now else 0
        parts: list[Child] = []
        for half, picker in enumerate(self._pickers):
            title = words.HALF(lang, letter="AB"[half]) if halves else None
            fields = picker.fields(lang, act("choose", half=half))
            parts += [title and tag("h3", title), tag("div.cg-row", *fields, role="group", aria_label=title, key=half)]
        buttons = tag(
            "div.cg-row",
            button(words.SEAT_THE_CLASS(lang), act("start", after=after), style=".cg-main", data_once=True),
            button(words.TWO_HALVES(lang), act("halves", on=not halves), pressed=halves, data_once=True),
            key="buttons",
        )
        if now is None:
            return tag("section.cg-panel.cg-stack", tag("h2", words.CHOOSE_GAME(lang)), *parts, buttons, key="first")
        return fold(words.NEW_ROUND(lang), *parts, buttons, tag("p.cg-faint", words.CUTS_SHORT(lang)), key=after)

    def _data(self, shown: OnShow, lang: str) -> Node:
        downloads = {"teacher/results.csv": words.DOWNLOAD_CSV, "teacher/games.zip": words.DOWNLOAD_GAMES}
        return tag(
            "section.cg-stack",
            tag("h2", words.DATA(lang)),
            overview.finished_games(self.store, self._listing_games, lang),
            self.tally_fold(shown.term, lang),
            tag(
                "div.cg-row",
                *(tag("a.cg-button", text(lang), href=to, download=True) for to, text in downloads.items()),
                button(words.DOWNLOAD_PREDICTIONS(lang), act("download_predictions")),
                button(words.DOWNLOAD_CHART(lang, n=shown.round.number), act("download_chart", lang=lang)),
            ),
            key="data",
        )

    def on_question(self, do: str, **arguments: Any) -> None:
        getattr(self._asking, f"on_{do}")(**arguments)

    def on_choose(self, half: int, field: str, value: str) -> None:
        self._pickers[half].choose(field, value)

    def on_halves(self, on: bool) -> None:
        first = self._pickers[0]
        if on and not self._second:
            self._second = [GamePicker(first.game)]
        self._pickers = [first, *self._second] if on else [first]

    def on_draft(self, form: str, field: str, value: str) -> None:
        self.drafts.keep(str(form), str(field), str(value))

    def on_start(self, after: int) -> None:
        lesson.start_round(self.store, [picker.game for picker in self._pickers], int(after))

    def on_deal(self, on: bool) -> None:
        lesson.keep_dealing(self.store, bool(on))

    def on_pause(self, on: bool) -> None:
        lesson.pause(self.store, bool(on))

    def on_lock(self, on: bool) -> None:
        people.lock(self.store, bool(on))

    def on_picking(self, on: bool) -> None:
        returning.allow_picking(self.store, bool(on))

    def on_undo_pick(self, pupil: int) -> None:
        returning.undo_pick(self.store, int(pupil))

    def on_stand_in(self, game: int, after: int) -> None:
        dealer.stand_in(self.store, int(game), int(after))

    def on_list_games(self, value: bool) -> None:
        self._listing_games = bool(value)

    def on_project(self, value: str) -> None:
        lesson.project(self.store, int(value) if value else None)
