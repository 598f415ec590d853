"""The teacher's page."""

from functools import partial
from typing import Any

import cardgames
from cardgames.classroom import activities, dealer, leagues, lessons, playing, rounds, seating
from cardgames.classroom.rounds import Round
from cardgames.classroom.store import Row, Store
from widgets.classroom import overview, words
from widgets.classroom.asking import Asking
from widgets.classroom.downloads import WithDownloads
from widgets.classroom.letting_in import WithRequests
from widgets.classroom.page import act, switch
from widgets.classroom.past import WithLessons
from widgets.classroom.projector import address_and_code
from widgets.classroom.pupil_list import WithPupils
from widgets.classroom.round import answered, reveal_buttons
from widgets.classroom.tally_forms import WithTallies
from widgets.screen.markup import Child, Node, button, fold, select, tag
from widgets.screen.picker import GamePicker


class TeacherPage(WithPupils, WithRequests, WithLessons, WithTallies, WithDownloads):
    longest_sleep = 2.5  # Being stuck is the one change that nobody rings about.

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        chosen = [each.game for each in seating.variants(store)] or [cardgames.game(cardgames.games()[0], players=3)]
        self._pickers = [GamePicker(game) for game in chosen]
        self._second = self._pickers[1:]  # kept while the class is not halved
        self._asking = Asking(store, self.drafts, self.confirming)

    def describe(self, lang: str, language_switch: Node) -> Node:
        store, now, term = self.store, playing.current_round(self.store), rounds.term(self.store)
        activity = activities.on_screens(store)
        steps = (self._steps(now, each, lang) for each in term if now and each.is_under_way)
        panels = [*self._asking.panels(lang), *steps, self._next_round(now, lang), self.this_lesson(lang)]
        shown = activity and self.views[activity.kind].for_the_teacher(activity, lang)
        beside = tag("div.cg-stack.cg-beside", shown, overview.tables(store, lang), self.pupil_list(lang), key="beside")
        return tag(
            "div.cg-stack.cg-wide.cg-teacher",
            self._header(lang, language_switch),
            self.requests(lang),
            self.break_notice(lang),
            tag("div.cg-desk", tag("div.cg-stack", *panels, key="steering"), beside, key="desk"),
            self._records(term, lang),
            self.confirming.describe(lang),
            data_class="teacher",
        )

    def _header(self, lang: str, language_switch: Node) -> Node:
        settings, lesson = self.store.settings, self.store.lesson
        paused, locked = bool(lesson["paused"]), bool(lesson["locked"])
        projector = f"projector?key={settings['projector_key']}"
        state = " ".join(text(lang) for text, is_so in ((words.IS_PAUSED, paused), (words.IS_LOCKED, locked)) if is_so)
        return tag(
            "div.cg-stack",
            tag(
                "div.cg-row",
                tag("h1", settings["name"] or words.YOUR_CLASS(lang)),
                tag(
                    "div.cg-row.cg-grow.cg-joining",
                    *address_and_code(settings, lang),
                    tag("p.cg-faint", self.lesson_date(lang)),
                ),
                tag("a.cg-button", words.HOMEWORK(lang), href=f"teacher/homework?lang={lang}"),
                tag("a.cg-button", words.CLASSES(lang), href=f"classes?lang={lang}"),
                language_switch,
            ),
            tag(
                "div.cg-row",
                tag("a.cg-button", words.OPEN_PROJECTOR(lang), href=projector, target="_blank", rel="noopener"),
                switch(words.PAUSE_ALL, paused, act("pause", on=not paused), lang),
                switch(words.LOCK, locked, act("lock", on=not locked), lang),
                tag("p.cg-grow", tag("b", state), role="status"),
            ),
            key="header",
        )

    def _steps(self, now: Row, played: Round, lang: str) -> Node:
        dealing, waits = now["stage"] == "play", [(each, words.SECONDS(lang, n=each)) for each in playing.PATIENCE]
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
            tag("div.cg-row", *reveal_buttons(played, lang)),
            select(words.PATIENCE(lang), waits, self.store.settings["patience"], act("patience")),
            key="steps",
        )

    def _next_round(self, now: Row | None, lang: str) -> Node:
        halves, after = len(self._pickers) == 2, playing.newest_round(self.store)
        parts: list[Child] = []
        for half, picker in enumerate(self._pickers):
            title = words.HALF(lang, letter="AB"[half]) if halves else None
            fields = picker.fields(lang, act("choose", half=half))
            parts += [title and tag("h3", title), tag("div.cg-row", *fields, role="group", aria_label=title, key=half)]
        buttons = tag(
            "div.cg-row",
            button(words.SEAT_THE_CLASS(lang), act("start", after=after), style=".cg-main", data_once=True),
            switch(words.TWO_HALVES, halves, act("halves", on=not halves), lang),
            key="buttons",
        )
        if now is None:
            return tag("section.cg-panel.cg-stack", tag("h2", words.CHOOSE_GAME(lang)), *parts, buttons, key="first")
        return fold(words.NEW_ROUND(lang), *parts, buttons, tag("p.cg-faint", words.CUTS_SHORT(lang)), key=after)

    def _records(self, term: list[Round], lang: str) -> Node:
        shown = rounds.on_show(self.store)
        return tag(
            "section.cg-stack",
            tag("h2", words.DATA(lang)),
            self.downloads(term, shown and shown.round, lang),
            self.attendance(lang),
            self.earlier_lessons(lang),
            bool(term) and overview.finished_games(self.store, "finished" in self.unfolded, lang),
            bool(term) and self.tally_fold(term, lang),
            key="records",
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

    def on_start(self, after: int) -> None:
        before = self.store.lesson["round"]
        playing.start_round(self.store, [picker.game for picker in self._pickers], int(after))
        if before and before != self.store.lesson["round"]:
            news = words.SEATED.filled(n=self.store.lesson["round"])
            self.confirming.done(news, partial(playing.go_back_to, self.store, before))

    def on_deal(self, on: bool) -> None:
        playing.keep_dealing(self.store, bool(on))

    def on_patience(self, value: str) -> None:
        playing.set_patience(self.store, int(value))

    def on_reveal(self, what: str, on: bool, number: int | None = None) -> None:
        playing.reveal(self.store, what, bool(on), None if number is None else int(number))

    def on_show_round(self, value: str, pooled: bool = False) -> None:
        rounds.show(self.store, int(value), bool(pooled))

    def on_pause(self, on: bool) -> None:
        lessons.pause(self.store, bool(on))

    def on_lock(self, on: bool) -> None:
        lessons.lock(self.store, bool(on))

    def on_stand_in(self, game: int, after: int) -> None:
        self.confirming.ask(
            words.SURE_OF_BOT, words.BOT_NOW, partial(dealer.stand_in, self.store, int(game), int(after))
        )

    def on_league_game(self, value: str) -> None:
        if value:
            leagues.replay(self.store, int(value))

    def on_project(self, value: str) -> None:
        if value:
            playing.replay(self.store, int(value))
        else:
            self.on_close_replay()
