"""The server of `cardgames serve`: the chapters and the apps, shown cell by cell as they run."""

import asyncio
import contextlib
import logging
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote
from weakref import WeakKeyDictionary

import nbformat
from jupyter_server.services.kernels.handlers import KernelHandler
from tornado.httputil import url_concat
from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError
from traitlets.config import Config

from cardgames.book import BOOK, CONTENTS, progress
from cardgames.book.folder import Book, is_app
from cardgames.book.navigation import linked_files
from cardgames.book.pages import page_of
from cardgames.language import BadInput, spoken_language
from cardgames.notebooks.dependencies import imports_in
from cardgames.notebooks.own_exercises import plain_code_for
from cardgames.notebooks.reading import code_cells
from cardgames.notebooks.running import run
from cardgames.notebooks.saved_outputs import has_magics, is_vouched_for, use_saved_outputs
from cardgames.serving.addresses import PublicAddress
from cardgames.serving.assets import StaticFiles, file_at
from cardgames.serving.kernels import GRACE_SECONDS, run_unheard
from cardgames.serving.notices import WithNotices
from cardgames.serving.server import KERNEL_ID, Route, Server
from cardgames.serving.voila_internals import (
    CellRunner,
    NotebookInMemory,
    VoilaKernelWebsocketHandler,
    VoilaShutdownKernelHandler,
    kernel_id_for,
)

_HOST = '__import__("widgets.screen.host").screen.host.Host'
_READY: WeakKeyDictionary[object, asyncio.Event] = WeakKeyDictionary()


class ForAReader(WithNotices):
    @property
    def usual_lang(self) -> str:
        """choices.js keeps the reader's latest choice in this cookie."""
        return spoken_language(self.get_cookie("cardgames-language")) or super().usual_lang


class Start(ForAReader):
    """Leads to a notebook, in the reader's language if it has been translated."""

    def initialize(self, root: Path, start: str) -> None:
        self.root, self.start = root, start

    def get(self) -> None:
        address = f"{self.settings['base_url']}voila/render/{Book(self.root).translated(self.start, self.lang)}"
        self.redirect(url_concat(address, parse_qsl(self.request.query)))


class NotebookPage(ForAReader, NotebookInMemory):
    """A chapter or an app, with a kernel of its own. The folder is read anew, so an edit shows at the next reload."""

    def initialize(self, root: Path, **options: Any) -> None:
        self.root = root
        super().initialize(**options)

    async def get(self, path: str) -> None:
        book = await asyncio.to_thread(Book, self.root)
        if path in book.unreadable:
            logging.getLogger(__name__).error(book.unreadable[path])
            raise HTTPError(500)
        if path not in book.pages:
            if path not in linked_files(book):
                raise HTTPError(404)
            return self.redirect(f"{self.base_url}voila/files/{quote(path)}")
        self.notebook = await asyncio.to_thread(_served, book, path)
        if is_app(path):  # One notebook serves every language.
            self.notebook.metadata.setdefault("lang", self.lang)
        needed = [cell.metadata.get("served", {}).get("code", "") for cell in self.notebook.cells]
        self.xsrf_token  # noqa: B018 (reading it sets the cookie without which a page's goodbye is refused)
        await NotebookInMemory.get(self, path)
        # The kernel would be idle while the browser starts its scripts.
        imports = [each.source for code in needed for each in imports_in(code)]
        if imports and (kernel_id := kernel_id_for(self.notebook)):
            run_unheard(self.kernel_manager.get_kernel(kernel_id), "\n".join([f"{_HOST}.sent = set()", *imports]))


def _served(book: Book, page: str) -> Any:
    notebook = page_of(book, page)
    if is_vouched_for(notebook) and not has_magics(notebook):
        use_saved_outputs(notebook)
    for cell in filter(progress.shows_progress, code_cells(notebook)):
        contents = progress.contents_of(book, page, lambda each: _exercises_on(book, each))
        cell.metadata.before = f"{_HOST}.contents = {contents!r}\n"
    return notebook


def _exercises_on(book: Book, page: str) -> list[str]:
    notebook = book.notebook(page)
    if (named := progress.exercises_named(notebook)) is not None:
        return named
    code = plain_code_for(notebook, progress.exercise_cells(notebook))
    return _exercises_made_by(tuple(code), (book.root / page).parent)


@lru_cache(maxsize=100)
def _exercises_made_by(code: tuple[str, ...], folder: Path) -> list[str]:
    """A teacher's own are known only once the cells that declare them have run."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, code)))
    with contextlib.suppress(BadInput):  # Its own page shows the error.
        run(notebook, folder, "")
    return progress.exercises_shown(notebook)


class LinkedFiles(StaticFiles):
    async def get(self, path: str, include_body: bool = True) -> None:
        if path not in linked_files(await asyncio.to_thread(Book, Path(self.root))):
            raise HTTPError(404)
        await self.send(file_at(Path(self.root, path)), is_lasting=False)


class BookChannels(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    """A page's line to its kernel. Notes when the page is ready to show widgets."""

    _watch: PeriodicCallback | None = None

    async def open(self, kernel_id: str) -> None:
        # Jupyter leaves the line open when a kernel has ended, so the page would never learn of it.
        self._watch = PeriodicCallback(lambda: None if kernel_id in self.kernel_manager else self.close(), 1000)
        self._watch.start()
        await super().open(kernel_id)

    def on_close(self) -> None:
        if self._watch:
            self._watch.stop()
        super().on_close()

    def on_message(self, message: str | bytes) -> None:
        super().on_message(message)
        if b"request_states" in (message.encode() if isinstance(message, str) else message):
            _page_is_ready(self.kernel_manager.get_kernel(self.kernel_id)).set()


def _page_is_ready(kernel: object) -> asyncio.Event:
    return _READY.setdefault(kernel, asyncio.Event())


class Outputs(CellRunner):
    """Runs a page's cells once the page is ready for them, and stops when it is left."""

    # A cell's error is shown on its page. Voila would also log one for every page that is left early.
    log = logging.Logger("unheard", logging.CRITICAL)

    async def on_message(self, message: str | bytes) -> None:
        # Not awaited here: pongs are read only after this returns, and a chapter may run for a minute.
        self._running = asyncio.create_task(self._run(message))

    async def _run(self, message: str | bytes) -> None:
        try:
            # A page shows no widget until its first question is answered, and a slow cell would hold that up.
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(_page_is_ready(self.kernel).wait(), 10)
            for cell in self.cells:
                cell.source = cell.metadata.pop("before", "") + cell.metadata.pop("served", {}).get("code", cell.source)
            await super().on_message(message)
        except (WebSocketClosedError, HTTPError):
            return  # The reader has turned the page.

    def on_close(self) -> None:
        if hasattr(self, "_running"):
            self._running.cancel()
        super().on_close()


class BookServer(Server):
    """Serves the notebooks under `root`; its bare address leads to `start`."""

    def __init__(
        self,
        root: Path = BOOK,
        start: str = CONTENTS,
        public: PublicAddress | None = None,
        grace: float = GRACE_SECONDS,
    ) -> None:
        super().__init__(root, public, grace)
        self.start = start

    def configure(self, config: Config) -> None:
        super().configure(config)
        config.VoilaConfiguration.update(progressive_rendering=True, show_tracebacks=True)

    def routes(self) -> list[Route]:
        return [
            *super().routes(),
            ("?", Start, {"root": self.root, "start": self.start}),
            ("contents", Start, {"root": self.root, "start": CONTENTS}),
            ("voila/render/(.*)", NotebookPage, {"root": self.root, **self.voila.page_options()}),
            (f"api/kernels/{KERNEL_ID}", KernelHandler, {}),
            (f"api/kernels/{KERNEL_ID}/channels", BookChannels, {}),
            (f"voila/api/shutdown/{KERNEL_ID}", VoilaShutdownKernelHandler, {}),
            (f"voila/execution/{KERNEL_ID}", Outputs, {}),
            ("voila/files/(.*)", LinkedFiles, {"path": str(self.root)}),
        ]
