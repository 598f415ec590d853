"""What the handlers of homework share: a body that may be large, a store in a thread, and the templates."""

import asyncio
import re
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tornado.httputil import HTTPInputError, parse_body_arguments
from tornado.web import HTTPError, stream_request_body

from cardgames.class_server.handlers import ClassHandler, attachment
from cardgames.class_server.homework import words
from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Homework
from cardgames.classroom.lessons import time_of
from cardgames.classroom.store import Store
from cardgames.gradebook.marksheet import STATUSES
from cardgames.homework.collecting import MB, TOO_LARGE
from cardgames.homework.returning import LATE, STATES, summary
from cardgames.language import LANGUAGES, BadInput, grammar_of
from cardgames.language.text import SWITCHED
from cardgames.questions.verdicts import SIGNS
from cardgames.worksheets.pages import page

Result = TypeVar("Result")


@stream_request_body
class HomeworkHandler(ClassHandler):
    """A body is taken only from a visitor who was let in, and waits on the disk."""

    most_bytes = 6 * MB
    _scratch: TemporaryDirectory[str] | None = None

    def prepare(self) -> None:
        super().prepare()
        self.class_file, self.settings_of_class = self.server.store.path, self.server.store.settings
        if not self.admit():
            return
        if int(self.request.headers.get("Content-Length", 0)) > self.most_bytes:
            return self.refuse(BadInput(TOO_LARGE, most=self.most_bytes // MB), 413)
        self.request.connection.set_max_body_size(self.most_bytes)  # type: ignore[union-attr]

    def admit(self) -> bool:
        raise NotImplementedError

    @property
    def body(self) -> Path:
        self._scratch = self._scratch or TemporaryDirectory(prefix="cardgames-", ignore_cleanup_errors=True)
        (path := Path(self._scratch.name, "body")).touch()
        return path

    def data_received(self, chunk: bytes) -> None:
        with self.body.open("ab") as file:
            file.write(chunk)

    def on_finish(self) -> None:
        if self._scratch:
            self._scratch.cleanup()

    def read_form(self) -> None:
        request = self.request
        try:
            parse_body_arguments(
                request.headers.get("Content-Type", ""),
                self.body.read_bytes(),
                request.arguments,
                request.files,
                request.headers,
            )
        except HTTPInputError:
            raise HTTPError(400) from None
        self.insist_on_the_class()

    def insist_on_the_class(self) -> None:
        """A page that was left open must not act on the homework of that number in another class."""
        if self.get_argument("class", "") != self.class_mark:
            raise BadInput(words.OTHER_CLASS)

    @property
    def class_mark(self) -> str:
        return sha256(self.settings_of_class["projector_key"].encode()).hexdigest()[:12]

    def number(self, field: str) -> int:
        if not re.fullmatch(r"[0-9]{1,15}", typed := self.get_argument(field)):
            raise HTTPError(400)
        return int(typed)

    def changed(self, field: str) -> str | None:
        """Only what was changed on this page is saved, so that a second tab undoes nothing."""
        typed, shown = (self.get_argument(name, "").replace("\r\n", "\n") for name in (field, f"was {field}"))
        return None if typed == shown else typed

    def uploaded(self, field: str) -> tuple[str, bytes] | None:
        return next(((each.filename, each.body) for each in self.request.files.get(field, ())), None)

    async def in_store(self, work: Callable[[Store], Result]) -> Result:
        """In a thread, since the lesson's moves pass through this server."""

        def run() -> Result:
            with closing(Store(self.class_file)) as store:
                return work(store)

        return await asyncio.to_thread(run)

    def homework(self, id: str) -> Homework:
        if (found := stored.find(self.server.store, int(id))) is None:
            raise HTTPError(404)
        return found

    def address(self, path: str) -> str:
        return f"{self.server.prefix}{path}{'&' if '?' in path else '?'}lang={self.lang}"

    def drawn(self, template: str, /, **values: Any) -> str:
        shared = {
            "w": words,
            "to": self.address,
            "here": self.request.path,
            "languages": {each: grammar_of(each).name for each in LANGUAGES if each != self.lang},
            "class_name": self.settings_of_class["name"],
            "class_mark": self.class_mark,
            "when": time_of,
            "number": lambda value: grammar_of(self.lang).number(f"{value:g}"),
            "problem": "",
        }
        texts = {
            "states": STATES,
            "statuses": STATUSES,
            "signs": SIGNS,
            "late": LATE,
            "too_large": TOO_LARGE,
            "switched": SWITCHED,
            "summary": summary,
        }
        return page(Path(__file__).with_name(f"{template}.html.j2"), self.lang, **shared | texts | values)

    def send_page(self, html: str) -> None:
        self.write(html.encode(errors="replace"))

    def send_file(self, name: str, content: bytes) -> None:
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", attachment(self.settings_of_class["name"], name))
        self.write(content)

    def go_to(self, path: str, place: str = "") -> None:
        self.redirect(self.address(path) + (place and f"#{place}"), status=303)

    def refuse(self, refusal: BadInput, status: int = 400) -> None:
        self.set_status(status)
        self.send_page(self.drawn("refusal", title=words.NOT_DONE(self.lang), problem=refusal.words(self.lang)))
        self.finish()

    def log_exception(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if not isinstance(error, BadInput):
            super().log_exception(kind, error, trace)

    def write_error(self, status_code: int, **details: Any) -> None:
        if isinstance(error := details.get("exc_info", (None, None))[1], BadInput):
            self.refuse(error)
        else:
            super().write_error(status_code, **details)


class TeachersHandler(HomeworkHandler):
    def admit(self) -> bool:
        return self.admits_the_teacher()
