"""The pages of a class, and who is let in to each."""

import asyncio
import re
import time
from contextlib import closing
from secrets import compare_digest
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from tornado.web import HTTPError

from cardgames.class_server.cookies import Cookie
from cardgames.class_server.origins import insist_on_our_site
from cardgames.class_server.pool import Full
from cardgames.classroom import answer_sheets, classes, devices, results
from cardgames.classroom.devices import Visitor
from cardgames.classroom.store import CannotSave, Store
from cardgames.files.spreadsheet import csv_bytes, local_separator
from cardgames.serving.notices import WithNotices

if TYPE_CHECKING:
    from cardgames.class_server.class_app import ClassServer


def attachment(class_name: str, name: str) -> str:
    """A download is called after its class, such as 8B-results.csv."""
    plain, own = re.sub(r"[^\w.-]", "_", name, flags=re.ASCII), classes.in_a_file_name(class_name) or "class"
    return f"attachment; filename=\"class-{plain}\"; filename*=UTF-8''{quote(f'{own}-{name}')}"


class ClassHandler(WithNotices):
    def initialize(self, server: "ClassServer") -> None:
        self.server = server

    def set_default_headers(self) -> None:
        for name, value in self.settings["headers"].items():
            self.set_header(name, value)
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        insist_on_our_site(self.request, self.server)

    def visitor(self, role: str) -> Visitor | None:
        return Cookie(self, self.server, role).visitor()

    def had_a_key(self, role: str, key: str = "") -> bool:
        """The teacher's pages and the projector follow a change of class."""
        given = [key] if key else Cookie(self, self.server, role).secrets
        earlier = [each.keys[role].encode() for each in self.server.closed]
        return any(compare_digest(one.encode(errors="replace"), other) for one in given for other in earlier)

    def admits_the_teacher(self) -> bool:
        """One who had another class's key is sent to fetch this one's."""
        if self.visitor("teacher"):
            return True
        if self.request.method != "GET" or not self.had_a_key("teacher"):
            raise HTTPError(403)
        self.redirect(f"{self.server.prefix}teacher", status=303)
        return False

    async def show_app(self, visitor: Visitor) -> None:
        try:
            self.write((await self.server.pool.take(visitor)).html)
        except Full:
            self._ask_to_wait()

    def _ask_to_wait(self, problem: str = "") -> None:
        self.set_status(503)
        self.set_header("Retry-After", "10")
        self.show("full.html", problem=problem)

    def log_exception(self, kind: Any, error: BaseException | None, trace: Any) -> None:
        if not isinstance(error, CannotSave):
            super().log_exception(kind, error, trace)

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", (None, None))[1]
        if isinstance(error, CannotSave):
            self._ask_to_wait(error.words(self.lang))
        else:
            super().write_error(status_code, **details)


class StaffHandler(ClassHandler):
    """The teacher's page and the projector's. Each has its own key; the projector's opens nothing else."""

    async def get(self, role: str) -> None:
        store, key = self.server.store, self.get_argument("key", "")
        visitor = self.visitor(role)
        if key and devices.identify(store, role, key):
            self._let_in(role, key)
        elif visitor and not key:
            await self.show_app(visitor)
        elif self.had_a_key(role, key) or (role == "projector" and self.visitor("teacher")):
            self._let_in(role, store.settings[f"{role}_key"])
        else:
            raise HTTPError(403)

    def _let_in(self, role: str, key: str) -> None:
        """Keep the key in a cookie, and leave it out of the address bar."""
        Cookie(self, self.server, role).add(key)
        self.redirect(self.server.prefix + role, status=303)


class Download(ClassHandler):
    async def get(self, name: str) -> None:
        if not self.visitor("teacher"):
            raise HTTPError(403)
        self.set_header("Content-Type", "text/csv; charset=utf-8" if name.endswith(".csv") else "application/zip")
        self.set_header("Content-Disposition", attachment(self.server.store.settings["name"], name))
        self.write(await asyncio.to_thread(self._content, name, local_separator()))

    def _content(self, name: str, separator: str) -> bytes:
        with closing(Store(self.server.store.path)) as store, store.reading():
            if name == "answers.csv":
                return csv_bytes(answer_sheets.table_of_answers(store, self.lang, separator), separator)
            if name == "pupils.csv":
                return csv_bytes(answer_sheets.table_of_pupils(store), separator)
            if name == "attendance.csv":
                return csv_bytes(answer_sheets.table_of_attendance(store), separator)
            if name.endswith(".csv"):
                return csv_bytes(results.table_of_results(store), separator)
            return results.zipped_records(store)


class Backup(ClassHandler):
    async def get(self) -> None:
        if not self.visitor("teacher"):
            raise HTTPError(403)
        name = time.strftime("backup-%Y-%m-%d.sqlite")
        self.set_header("Content-Type", "application/vnd.sqlite3")
        self.set_header("Content-Disposition", attachment(self.server.store.settings["name"], name))
        self.write(await asyncio.to_thread(self._content))

    def _content(self) -> bytes:
        with closing(Store(self.server.store.path)) as store:
            return store.backup()
