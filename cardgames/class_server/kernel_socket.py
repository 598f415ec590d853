"""A page's line to its kernel: open to the page's owner alone, and to nothing but a widget's messages."""

import asyncio
import json
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from tornado.web import HTTPError, RequestHandler

from cardgames.class_server.cookies import Cookie
from cardgames.class_server.handlers import ClassHandler
from cardgames.class_server.origins import insist_on_our_site
from cardgames.classroom import pages
from cardgames.classroom.store import CannotSave
from cardgames.files.spreadsheet import MAX_BYTES
from cardgames.serving.jupyter_internals import GuardedChannels, unpacked

if TYPE_CHECKING:
    from cardgames.class_server.class_app import ClassServer

MESSAGES_A_SECOND, BURST, MOST_BYTES = 20, 200, 64 * 1024
_WATCH_SECONDS, _RECONNECT_SECONDS = 25, 5


def _require_owner(handler: RequestHandler, server: "ClassServer", kernel: str) -> None:
    owner = server.pool.owners.get(kernel)
    if not owner or Cookie(handler, server, owner.role).visitor() != owner:
        raise HTTPError(404)


def is_permitted(message: str | bytes, attachments: int = 0) -> bool:
    """Voila would also let a page build widgets of its choice, set their traits and stop the kernel."""
    try:
        if isinstance(message, bytes):
            if not 6 <= int.from_bytes(message[:8], "little") <= 6 + attachments:  # a channel, four parts, an end
                return False
            channel, parts = unpacked(message)
            header, content = json.loads(parts[0]), json.loads(parts[3])
        else:
            whole = json.loads(message)
            channel, header, content = whole["channel"], whole["header"], whole["content"]
        match channel, header["msg_type"]:
            case "shell" | "control", "kernel_info_request":
                return True
            case "shell", "comm_info_request" | "comm_close":
                return True
            case "shell", "comm_open":
                return bool(content["target_name"] == "jupyter.widget.control")
            case "shell", "comm_msg":
                return content["data"]["method"] in ("custom", "request_state", "request_states")
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    return False


class ClassChannels(GuardedChannels):
    """Counts the page as present while it is open, and drops a page that floods its kernel."""

    def initialize(self, server: "ClassServer") -> None:
        self.server = server
        self._counted = self._has_turn = self._is_teachers = False
        self._allowance, self._last_message = float(BURST), time.monotonic()

    async def get(self, kernel_id: str) -> None:
        """Connecting takes several more sockets for a moment, so pages take turns."""
        await self.server.connecting.acquire()
        self._has_turn = True
        try:
            await super().get(kernel_id)  # type: ignore[no-untyped-call]
        finally:
            self._end_turn()

    def _end_turn(self) -> None:
        if self._has_turn:
            self._has_turn = False
            self.server.connecting.release()

    def admit(self, kernel_id: str) -> None:
        insist_on_our_site(self.request, self.server)
        _require_owner(self, self.server, kernel_id)
        self._is_teachers = self.server.pool.owners[kernel_id].role == "teacher"
        self.server.pool.hang_up(kernel_id)  # The Wi-Fi may have dropped the page's last line unnoticed.

    @property
    def max_message_size(self) -> int:
        """Only the teacher sends a file."""
        return MOST_BYTES + MAX_BYTES * self._is_teachers

    def cut(self) -> None:
        """`close` would keep the sockets for five seconds, waiting for a phone that has gone."""
        if self.ws_connection and (stream := self.ws_connection.stream):
            stream.close()

    async def open(self, kernel_id: str) -> None:
        self.server.pool.hang_up(kernel_id)
        self.server.pool.lines[kernel_id] = self.cut
        try:
            pages.connect(self.server.store, kernel_id)
            self._counted = True
        except CannotSave:
            self.close()  # The page tries again.
        try:
            await super().open(kernel_id)  # type: ignore[no-untyped-call]
        finally:
            self._end_turn()

    def on_message(self, message: str | bytes) -> None:
        now = time.monotonic()
        self._allowance = min(BURST, self._allowance + (now - self._last_message) * MESSAGES_A_SECOND) - 1
        self._last_message = now
        if self._allowance < 0:
            self.close()
        elif isinstance(message, bytes) == bool(self.selected_subprotocol) and is_permitted(message, self._is_teachers):
            super().on_message(message)  # type: ignore[no-untyped-call]

    def on_close(self) -> None:
        super().on_close()  # type: ignore[no-untyped-call]
        if self.server.pool.lines.get(self.kernel_id) == self.cut:
            del self.server.pool.lines[self.kernel_id]
        if self._counted and self.kernel_id in self.server.pool.owners:
            self._counted = False
            with suppress(CannotSave):  # The page is forgotten when its kernel ends.
                pages.disconnect(self.server.store, self.kernel_id)


class KernelHandler(ClassHandler):
    """What Voila's script asks before it connects."""

    def get(self, kernel_id: str) -> None:
        _require_owner(self, self.server, kernel_id)
        if kernel_id not in self.server.kernels:
            raise HTTPError(404)
        self.write(self.server.kernels.kernel_model(kernel_id))


class Goodbye(ClassHandler):
    async def post(self, kernel_id: str) -> None:
        _require_owner(self, self.server, kernel_id)
        await self.server.pool.end(kernel_id)
        self.set_status(204)


class Watch(ClassHandler):
    """A page keeps this request open. 204: all is well, ask again. 404: load afresh. 409: another page took over."""

    async def get(self, kernel_id: str) -> None:
        cut_off = 0
        for _ in range(_WATCH_SECONDS):
            if kernel_id in self.server.pool.displaced:
                raise HTTPError(409)
            _require_owner(self, self.server, kernel_id)
            cut_off = cut_off + 1 if self.server.reaper.was_left(kernel_id) else 0
            if cut_off > _RECONNECT_SECONDS:
                await self.server.pool.end(kernel_id)
            await asyncio.sleep(1)
        self.set_status(204)
