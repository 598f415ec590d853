"""A served page's line to a confined Python, in which the owner's changed examples run. See chapters/examples.py."""

import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

import psutil
from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from cardgames.book.examples import examples_plan
from cardgames.book.folder import Book, is_app
from cardgames.book.pages import page_of, plan_of
from cardgames.confinement.access import environment_in
from cardgames.questions.limits import MEGABYTES
from cardgames.serving.owner import Owner

MOST_AT_ONCE = 16
LONGEST_MESSAGE = 16 * 2**20
ENDED = 4000  # A closing code: the Python has died, or was ended for its memory.


class ExampleSocket(WebSocketHandler):
    _running: ClassVar[set["ExampleSocket"]] = set()
    _process: subprocess.Popen[bytes] | None = None

    def initialize(self, root: Path, owner: Owner | None) -> None:
        self.root, self.owner = root, owner

    async def get(self, page: str) -> None:
        if not (self.owner and self.owner.is_asking(self)):
            raise HTTPError(403)
        if len(self._running) >= MOST_AT_ONCE:
            raise HTTPError(503)
        self._plan = await asyncio.to_thread(_plan, self.root, page)
        await super().get(page)

    async def open(self, *_: str, **__: str) -> None:
        self._running.add(self)
        self._threads = ThreadPoolExecutor(2)  # One waits for what it writes, and one for it to read.
        self._folder = TemporaryDirectory(prefix="cardgames-", ignore_cleanup_errors=True)
        home = Path(self._folder.name).resolve()
        self._process = process = subprocess.Popen(
            [sys.executable, "-m", "chapters.examples"],
            cwd=home,
            env=environment_in(home),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._relaying = asyncio.create_task(self._relay(process))
        await self.on_message(json.dumps(self._plan))

    async def on_message(self, message: str | bytes) -> None:
        def write(pipe: Any) -> None:
            with suppress(OSError, ValueError):
                pipe.write((message.encode() if isinstance(message, str) else message) + b"\n")
                pipe.flush()

        if self._process and self in self._running:
            await asyncio.get_running_loop().run_in_executor(self._threads, write, self._process.stdin)

    async def _relay(self, process: Any) -> None:
        loop, watch = asyncio.get_running_loop(), PeriodicCallback(self._end_if_too_large, 100)
        watch.start()
        try:
            with suppress(WebSocketClosedError):
                read = partial(process.stdout.readline, LONGEST_MESSAGE)
                while (line := await loop.run_in_executor(self._threads, read)).endswith(b"\n"):
                    await self.write_message(line.decode(errors="replace"))
        finally:
            watch.stop()
            self.close(ENDED)
            self.on_close()
            self._running.discard(self)
            process.wait()
            self._threads.shutdown(wait=False)
            self._folder.cleanup()

    def _family(self) -> list[psutil.Process]:
        """On Windows, a virtual environment's python.exe is only a launcher, and the Python is its child."""
        if not self._process or self._process.poll() is not None:
            return []
        started = psutil.Process(self._process.pid)
        return [*(started.children() if sys.platform == "win32" else []), started]

    def _end_if_too_large(self) -> None:
        with suppress(psutil.Error):
            if sum(each.memory_info().rss for each in self._family()) > MEGABYTES * 2**20:
                self.on_close()

    def on_close(self) -> None:
        with suppress(psutil.Error):
            for each in self._family():
                each.kill()


def _plan(root: Path, page: str) -> dict[str, Any]:
    book = Book(root)
    if page not in book.pages or is_app(page):
        raise HTTPError(404)
    return plan_of(book, page) | examples_plan(page_of(book, page), book, page)
