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
from nbconvert.filters.highlight import Highlight2HTML
from tornado.httputil import url_concat
from tornado.ioloop import PeriodicCallback
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError
from traitlets.config import Config

from cardgames.book import BOOK, CONTENTS, progress
from cardgames.book.examples import mark_examples
from cardgames.book.folder import Book, is_app
from cardgames.book.navigation import linked_files
from cardgames.book.pages import page_of
from cardgames.language import BadInput, spoken_language
from cardgames.notebooks.dependencies import imports_in
from cardgames.notebooks.own_exercises import plain_code_for
from cardgames.notebooks.reading import code_cells
from cardgames.notebooks.running import run
from cardgames.notebooks.saved_outputs import has_magics, is_vouched_for, use_saved_outputs
from cardgames.serving import PAGE_FILES, WIDGETS
from cardgames.serving.addresses import PublicAddress
from cardgames.serving.assets import StaticFiles, file_at
from cardgames.serving.examples import ExampleSocket
from cardgames.serving.kernels import GRACE_SECONDS, run_unheard
from cardgames.serving.notices import WithNotices
from cardgames.serving.owner import Owner
from cardgames.serving.server import KERNEL_ID, Route, Server
from cardgames.serving.voila_internals import (
    CellRunner,
    NotebookInMemory,
    VoilaKernelWebsocketHandler,
    VoilaShutdownKernelHandler,
    kernel_id_for,
)

MOST_KERNELS = 40

_HOST = '__import__("widgets.screen.host").screen.host.Host'
_READY: WeakKeyDictionary[object, asyncio.Event] = WeakKeyDictionary()


class ForAReader(WithNotices):
    server: "BookServer"

    def initialize(self, server: "BookServer", **options: Any) -> None:
        self.server, self.root = server, server.root
        super().initialize(**options)

    def go_to(self, address: str) -> None:
        """With the same query, but for the token: that has done its job, and must not get into a copied link."""
        if self.server.owner:
            self.server.owner.admit(self)
        self.redirect(url_concat(address, [pair for pair in parse_qsl(self.request.query) if pair[0] != "token"]))

    @property
    def usual_lang(self) -> str:
        """choices.js keeps the reader's latest choice in this cookie."""
        return spoken_language(self.get_cookie("cardgames-language")) or super().usual_lang


class Start(ForAReader):
    """Leads to a notebook, in the reader's language if it has been translated."""

    def get(self, contents: str) -> None:
        start = Book(self.root).translated(CONTENTS if contents else self.server.start, self.lang)
        self.go_to(f"{self.settings['base_url']}voila/render/{start}")


class NotebookPage(ForAReader, NotebookInMemory):
    """A chapter or an app, with a kernel of its own. The folder is read anew, so an edit shows at the next reload."""

    notebook: Any = None

    async def get(self, path: str) -> None:
        if "token" in self.request.query_arguments:
            return self.go_to(self.request.path)
        book = await asyncio.to_thread(Book, self.root)
        if path in book.unreadable:
            logging.getLogger(__name__).error(book.unreadable[path])
            raise HTTPError(500)
        if path not in book.pages:
            if path not in linked_files(book):
                raise HTTPError(404)
            return self.redirect(f"{self.base_url}voila/files/{quote(path)}")
        if "lang" in self.request.query_arguments and (translation := book.translated(path, self.lang)) != path:
            return self.go_to(f"{self.base_url}voila/render/{quote(translation)}")
        self.server.arriving.add(self)
        try:
            if await self.server.has_room():
                return await self._show(book, path)
        finally:
            self.server.arriving.discard(self)
            self.server.arrived.add(kernel_id_for(self.notebook))
        self.set_status(503)
        self.set_header("Retry-After", "10")
        self.show("full.html")

    async def _show(self, book: Book, path: str) -> None:
        is_owner = bool(self.server.owner and self.server.owner.is_asking(self))
        self.notebook = await asyncio.to_thread(_served, book, path, is_owner)
        if is_app(path):  # One notebook serves every language.
            self.notebook.metadata.setdefault("lang", self.lang)
        needed = [cell.metadata.get("served", {}).get("code", "") for cell in self.notebook.cells]
        self.xsrf_token  # noqa: B018 (reading it sets the cookie without which a page's goodbye is refused)
        await NotebookInMemory.get(self, path)
        # The kernel would be idle while the browser starts its scripts.
        imports = [each.source for code in needed for each in imports_in(code)]
        if imports and (kernel_id := kernel_id_for(self.notebook)):
            run_unheard(self.kernel_manager.get_kernel(kernel_id), "\n".join([f"{_HOST}.sent = set()", *imports]))


def _served(book: Book, page: str, is_owner: bool) -> Any:
    notebook = page_of(book, page)
    mark_examples(notebook, book, page)
    if is_vouched_for(notebook) and not has_magics(notebook):
        use_saved_outputs(notebook)
    for cell in filter(progress.shows_progress, code_cells(notebook)):
        contents = progress.contents_of(book, page, lambda each: _exercises_on(book, each))
        cell.metadata.before = f"{_HOST}.contents = {contents!r}\n"
    if is_owner:
        notebook.metadata.examples_at = f"examples/{quote(page)}"
        told = nbformat.v4.new_code_cell(f"{_HOST}.has_the_token = True", metadata={"tags": ["remove-cell"]})
        notebook.cells.insert(0, told)
    else:
        notebook.metadata.pop("examples_at", None)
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


class PageFiles(StaticFiles):
    async def get(self, path: str, include_body: bool = True) -> None:
        if path not in PAGE_FILES:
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
        most_kernels: int = MOST_KERNELS,
    ) -> None:
        super().__init__(root, public, grace)
        self.start, self.most_kernels = start, most_kernels
        self.owner = None if public else Owner()
        self.arriving: set[NotebookPage] = set()  # The kernel of such a page may or may not be listed yet.
        self.arrived: set[str | None] = set()

    @property
    def address(self) -> str:
        return super().address + (f"?token={self.owner.token}" if self.owner else "")

    async def has_room(self) -> bool:
        """For the latest of the pages that are `arriving`. A kernel that has been left gives way to it."""

        def is_full() -> bool:
            self.arrived &= (running := set(self.kernels.list_kernel_ids()))
            return max(len(running) + 1, len(self.arrived) + len(self.arriving)) > self.most_kernels

        for kernel_id in self.kernels.list_kernel_ids():
            if is_full() and self.reaper.was_left(kernel_id):
                await self.reaper.end(kernel_id)
        return not is_full()

    def configure(self, config: Config) -> None:
        super().configure(config)
        config.VoilaConfiguration.update(progressive_rendering=True, show_tracebacks=True)
        # Every reader gets the same cells, so they need not be coloured anew, or checked after each step.
        config.VoilaExporter.filters = {"highlight_code": lru_cache(maxsize=2000)(Highlight2HTML())}
        config.VoilaExporter.optimistic_validation = True

    def routes(self) -> list[Route]:
        return [
            *super().routes(),
            ("?()", Start, {"server": self}),
            ("(contents)", Start, {"server": self}),
            ("voila/render/(.*)", NotebookPage, {"server": self, **self.voila.page_options()}),
            ("examples/(.*)", ExampleSocket, {"root": self.root, "owner": self.owner}),
            ("widgets/(.*)", PageFiles, {"path": str(WIDGETS)}),
            (f"api/kernels/{KERNEL_ID}", KernelHandler, {}),
            (f"api/kernels/{KERNEL_ID}/channels", BookChannels, {}),
            (f"voila/api/shutdown/{KERNEL_ID}", VoilaShutdownKernelHandler, {}),
            (f"voila/execution/{KERNEL_ID}", Outputs, {}),
            ("voila/files/(.*)", LinkedFiles, {"path": str(self.root)}),
        ]
