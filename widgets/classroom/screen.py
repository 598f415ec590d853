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
    _css += assets("exercise/exercise.css", "predict/predict.css", "classroom/questions.css", "classroom/teacher.css")

    def __init__(self) -> None:
        self._pointer = os.environ.get(FILE_VARIABLE)
        self._shown: ClassPage | None = None
        super().__init__()

    def _follow(self, page: ClassPage, listener: Listener) -> None:
        while True:
            listener.wait(page.longest_sleep)
            self.redraw()
            time.sleep(page.rest)

    def arrived(self, tab: str) -> None:
        if self._shown or not self._pointer:
            return
        store, kernel = Store(Path(os.fsdecode(Path(self._pointer).read_bytes()))), os.environ["VOILA_KERNEL_ID"]
        if not (visitor := pages.visitor_of(store, kernel)):
            return store.close()
        pages.listen(store, kernel, (listener := Listener()).port)
        if visitor.pupil is not None:
            self._shown = PupilPage(store, visitor.pupil, os.environ.get(BOOK_VARIABLE, ""), visitor.device)
        else:
            self._shown = {"teacher": TeacherPage, "projector": ProjectorPage}[visitor.role](store)
        Thread(target=self._follow, args=(self._shown, listener), daemon=True).start()

    def describe(self) -> Node:
        if not self._shown:
            return tag("p.cg-panel", (words.ONE_MOMENT if self._pointer else words.NO_CLASS)(self.lang), key="nobody")
        with self._shown.store.reading():
            return self._shown.describe(self.lang, self.language_switch())

    def do_act(self, name: str, **arguments: Any) -> None:
        if self._shown and (handler := getattr(self._shown, f"on_{name}", None)):
            self._shown.before(name)
            if isinstance(answer := handler(**arguments), Download):
                self.offer_download(*answer)

    def do_step(self, to: str, value: int = 0) -> None:
        self.do_act("step", to=to, value=value)

    def notices(self) -> dict[str, Text]:
        return {"slow": words.SLOW, "lost": words.LOST}
