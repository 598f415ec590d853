"""A published page's Python. worker.js hands it one request at a time, and passes on what it posts to host.js."""

import json
import os
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from secrets import token_hex
from tempfile import mkdtemp
from time import monotonic
from typing import TYPE_CHECKING, Any

import comm

from cardgames.answers.work import Work
from cardgames.language import Text
from widgets.edition.cells import Cells
from widgets.edition.trees import actions_in, look_of
from widgets.screen.base import Screen, explain
from widgets.screen.host import NOT_STARTED, STOPPED, Host, Stop, Value

if TYPE_CHECKING:
    from cardgames.marking.reading import Cell
    from cardgames.marking.sheet_run import Findings
    from cardgames.questions.question import Question

Message = dict[str, Any]
_SECONDS_AT_A_STRETCH = 0.05


class Page(Host):
    runs_code = True

    def __init__(self, plan: Message, post: Callable[[Message], None], query: str = "", tables: Any = ()) -> None:
        """`tables` are the files of widgets/table/memory.py, which the browser's tab keeps."""
        super().__init__()
        plan = {"contents": [], "runs": [], "exercises": {}, "prepared": {}} | plan
        self.contents, self.language, self.work = plan["contents"], plan["lang"], Work()
        self.work.name = "page"  # as when it was published
        self._plan, self._post, self._cells = plan, post, Cells(plan["runs"])
        self._chores: deque[Callable[[], None]] = deque()
        self._judging: dict[str, Callable[[Findings | Text], None]] = {}
        self._names: dict[str, str] = {}  # by the id of a widget's comm
        self._widgets: dict[str, Any] = {}  # by name
        self._named_in: Counter[str] = Counter()
        self._is_catching_up = False
        self._tables, self._folder = dict(tables), Path(mkdtemp(), "tables")
        self._folder.mkdir()
        for name, text in self._tables.items():
            (self._folder / name).write_text(text, encoding="utf-8")
        for name, source in plan["modules"].items():
            self._folder.with_name(f"{name}.py").write_text(source, encoding="utf-8")
            sys.modules.pop(name, None)  # While the book is published, one Python makes all its pages.
        sys.path[:0] = [str(self._folder.parent)] * bool(plan["modules"])
        os.environ.update(QUERY_STRING=query, CARDGAMES_STATE=str(self._folder.parent))
        Screen.host, comm.create_comm = self, self._new_comm

    # What widgets ask

    def page(self) -> str:
        return str(self._plan["path"])

    def way_to_app(self, name: str) -> str:
        way = f"{'../' * self.page().count('/')}apps/{name}{Path(self.page()).suffix}"
        return way if name in self._plan["apps"] else ""

    def in_background(self, work: Callable[[], None]) -> None:
        self._chores.append(work)

    def step_by_step(self, steps: Iterator[None]) -> None:
        """There are no threads here, so clicks get their turn between the steps."""

        def go_on() -> None:
            until = monotonic() + _SECONDS_AT_A_STRETCH
            for _ in steps:
                if monotonic() > until:
                    return self.in_background(go_on)

        self.in_background(go_on)

    def prepared(self, name: str, make: Callable[[], Value]) -> Value:
        ready: dict[str, Value] = self._plan["prepared"]
        return ready[name] if name in ready else make()

    def exercises(self) -> "dict[str, Question]":
        """They are all known from the start, since each widget is made only when it is wanted."""
        from cardgames.worksheets.copies import exercise_from

        for id, written in self._plan["exercises"].items():
            self._exercises[id] = self._exercises.get(id) or exercise_from(written)
        return self._exercises

    def judge(
        self,
        exercises: "Sequence[Question]",
        cells: "list[Cell]",
        then: "Callable[[Findings | Text], None]",
        is_final: bool = False,
    ) -> Stop:
        self._judging[id := token_hex(4)] = then
        written = [self._plan["exercises"].get(each.id, each.id) for each in exercises]
        self._post({"judge": {"id": id, "exercises": written, "cells": cells, "isFinal": is_final}})
        return lambda: self._post({"stop": id})

    # What the browser asks

    def turn(self, request: Message) -> None:
        """With an empty request, it does one piece of the background's work."""
        match request:
            case {"show": cell, "early": early}:
                self._show(cell, early)
            case {"to": _}:
                self._deliver(request)
            case {"judged": id, "outcome": str(why)}:
                self._judging.pop(id)(STOPPED if why == "stopped" else NOT_STARTED)
            case {"judged": id, "outcome": outcome}:
                from cardgames.marking.browser_judge import findings_in

                self._judging.pop(id)(findings_in(outcome))
            case _ if self._chores:
                self._chores.popleft()()
        tables = {file.name: file.read_text(encoding="utf-8") for file in self._folder.glob("*.json")}
        if tables != self._tables:
            self._tables = tables
            self._post({"tables": tables})
        self._post({"chores": len(self._chores)})

    def _show(self, cell: str, early: list[Message]) -> None:
        """The page may have shown the widget for some time, and `early` is what the reader did with it meanwhile."""
        try:
            widget = self._widget_of(cell)
        except Exception as error:
            return self._post({"cell": cell, "failed": explain(error).words(self.language or "en")})
        if widget is not None:
            self._tree(widget, cell)
            self._is_catching_up = True
            try:
                self._catch_up(early)
            finally:
                self._is_catching_up = False
        self._post({"cell": cell, "tree": None if widget is None else self._tree(widget, cell)})

    def _widget_of(self, cell: str) -> Any:
        """A table is published at the reader's first turn, so that there is a card to click while Python starts."""
        widget = self._cells.value_of(cell)
        others = len(self._chores)
        while isinstance(widget, Screen) and widget.hurry():
            while len(self._chores) > others:
                self._chores.pop()()
        return widget

    def _catch_up(self, early: list[Message]) -> None:
        """A click names the moment that it answers. All the early ones answered the same, so only one counts."""
        answered = set()
        for message in early:
            click, name = message.get("content", {}), message["to"]
            if "at" in click and not click.get("timed") and name in self._widgets:
                if name in answered:
                    continue
                answered.add(name)
                offered = actions_in(json.loads(self._widgets[name]._page)["body"])
                same = (
                    each for each in offered if "at" in each and (each | {"at": click["at"]}).items() <= click.items()
                )
                click["at"] = next(same, {}).get("at")
            self._deliver(message)

    def _deliver(self, message: Message) -> None:
        widget = self._widgets.get(message["to"])
        if widget is not None and widget.comm is not None:
            buffers = [memoryview(bytes(each)) for each in message.get("buffers", ())]
            widget.comm.handle_msg({"content": {"data": message}, "buffers": buffers})

    def _tree(self, widget: Any, cell: str) -> Message:
        """Widgets are numbered within their cell, so they have the same names as when the page was published."""
        if widget.model_id not in self._names:
            self._named_in[cell] += 1
            name = self._names[widget.model_id] = f"{cell}/{self._named_in[cell]}"
            self._widgets[name] = widget
        children = [self._tree(child, cell) for child in getattr(widget, "children", ()) if child.comm is not None]
        return {"name": self._names[widget.model_id], "children": children, **look_of(widget)}

    def _new_comm(self, **options: Any) -> comm.base_comm.BaseComm:
        return _Line(self._hear, **options)

    def _hear(self, line: str, data: Message | None, buffers: Any) -> None:
        if (name := self._names.get(line)) is None:
            return
        if data is None:
            del self._names[line], self._widgets[name]
        elif data["method"] == "custom":
            self._post({"from": name, "content": data["content"], "buffers": [list(each) for each in buffers or ()]})
        elif data["method"] == "update" and not self._is_catching_up:
            self._post({"changed": self._tree(self._widgets[name], name.rpartition("/")[0])})


class _Line(comm.base_comm.BaseComm):
    """Tells `hear` what a widget sends, and None when it closes."""

    def __init__(self, hear: Callable[[str, Message | None, Any], None], **options: Any) -> None:
        self._hear = hear
        super().__init__(**options)

    def publish_msg(self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **_: Any) -> None:
        self._hear(self.comm_id, None if msg_type == "comm_close" else data, buffers)
