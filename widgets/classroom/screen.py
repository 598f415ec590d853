"""The one widget of the classroom notebook. The server says whose it is; the store says what it shows."""

import os
import time
from pathlib import Path
from threading import Thread
from typing import Any

from cardgames.class_server import BOOK_VARIABLE
from cardgames.classroom import pages
from cardgames.classroom.notifications import Listener
from cardgames.classroom.store import FILE_VARIABLE, Store
from cardgames.language import Text
from widgets.classroom import words
from widgets.classroom.page import ClassPage, Download
from widgets.classroom.projector import ProjectorPage
from widgets.classroom.pupil import PupilPage
from widgets.classroom.teacher import TeacherPage
from widgets.screen.assets import assets
from widgets.screen.base import Screen
from widgets.screen.markup import Node, tag


class ClassScreen(Screen):
    _css = assets("screen/screen.css", "felt/felt.css", "classroom/classroom.css")
    _css += assets("exercise/exercise.css", "predict/predict.css", "classroom/questions.css")

    def __init__(self) -> None:
        file = os.environ.get(FILE_VARIABLE)
        self._store = Store(Path(file)) if file else None
        self._kernel = os.environ.get("VOILA_KERNEL_ID", "")
        self._shown: ClassPage | None = None
        super().__init__()
        if self._store:
            listener = Listener()
            pages.listen(self._store, self._kernel, listener.port)
            Thread(target=self._follow, args=(listener,), daemon=True).start()

    def _follow(self, listener: Listener) -> None:
        while True:
            listener.wait(self._shown.longest_sleep if self._shown else ClassPage.longest_sleep)
            if self._shown:
                self.redraw()
                time.sleep(self._shown.rest)

    def arrived(self, tab: str) -> None:
        store = self._store
        if store and not self._shown and (visitor := pages.visitor_of(store, self._kernel)):
            if visitor.pupil is not None:
                self._shown = PupilPage(store, visitor.pupil, os.environ.get(BOOK_VARIABLE, ""))
            else:
                self._shown = {"teacher": TeacherPage, "projector": ProjectorPage}[visitor.role](store)

    def describe(self) -> Node:
        if not (self._store and self._shown):
            return tag("p.cg-panel", (words.ONE_MOMENT if self._store else words.NO_CLASS)(self.lang), key="nobody")
        with self._store.reading():
            return self._shown.describe(self.lang, self.language_switch())

    def do_act(self, name: str, **arguments: Any) -> None:
        handler = getattr(self._shown, f"on_{name}", None)
        if handler and isinstance(answer := handler(**arguments), Download):
            self.offer_download(*answer)

    def do_step(self, to: str, value: int = 0) -> None:
        self.do_act("step", to=to, value=value)

    def notices(self) -> dict[str, Text]:
        return {"slow": words.SLOW, "lost": words.LOST}
