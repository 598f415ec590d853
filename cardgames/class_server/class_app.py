"""One Voila app for a whole class. It has no route to any file but its own scripts and styles, and a published book."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler
from traitlets.config import Config

from cardgames.book import BOOK, CLASSROOM_NOTEBOOK, contents
from cardgames.book.folder import in_language
from cardgames.class_server import BOOK_VARIABLE, choosing, handlers, joining, kernel_socket, sockets
from cardgames.class_server.homework.jobs import Jobs
from cardgames.class_server.homework.routes import ROUTES
from cardgames.class_server.pool import Pool, RunningPage
from cardgames.class_server.rate_limit import RateLimit
from cardgames.class_server.workers import in_a_thread, keep_keys_ready, worker_running
from cardgames.classroom import classes, dealer, devices, files, odds_worker, pages
from cardgames.classroom.notifications import Listener, notify
from cardgames.classroom.people import MAX_PUPILS
from cardgames.classroom.store import FILE_VARIABLE, CannotSave, Store
from cardgames.files.saving import save
from cardgames.language import BadInput
from cardgames.serving.addresses import PublicAddress, lan_addresses
from cardgames.serving.kernels import GRACE_SECONDS
from cardgames.serving.published import BookFiles, PublishedBook
from cardgames.serving.server import KERNEL_ID, Route, Server


class Closed(NamedTuple):
    """A class that was open earlier in this run, and what its visitors' browsers hold."""

    path: Path
    name: str
    keys: dict[str, str]  # by role
    tokens: frozenset[str]


class ClassServer(Server):
    """It has one class open at a time. What closes that one and lets go of its file is in `held`."""

    def __init__(
        self,
        store: Store,
        held: ExitStack,
        pupils: int = 30,
        lan: bool = False,
        public: PublicAddress | None = None,
        grace: float = GRACE_SECONDS,
        filled: Callable[[], None] = lambda: None,
        book: PublishedBook | None = None,
    ) -> None:
        super().__init__(BOOK, public, grace)
        self.store, self._held = store, held
        self.jobs = Jobs()
        self.closed: list[Closed] = []
        self._changes: asyncio.Queue[tuple[Callable[[], None], asyncio.Future[None]]] = asyncio.Queue()
        self.budget = sockets.budget()
        self.pupils = min(pupils, self.budget.pupils) if self.budget else pupils
        self.connecting = asyncio.Semaphore(sockets.CONNECTING_AT_ONCE if self.budget else MAX_PUPILS)
        self.rate_limit = RateLimit()
        self.filled = filled
        self.book = book
        self.book_path = f"{self.prefix}book" if book else ""
        if lan:
            self.host = "0.0.0.0"
        self.lan_hosts = lan_addresses() if lan else []

    @property
    def phone_addresses(self) -> list[str]:
        if self.public or not self.lan_hosts:
            return [self.address]
        return [f"http://{host}:{self.port}/" for host in self.lan_hosts]

    @property
    def teacher_address(self) -> str:
        return f"{self.address}teacher?key={self.store.settings['teacher_key']}"

    def chapter_pages(self, chapters: list[int], lang: str) -> dict[int, str]:
        """The addresses of those that the offered book has."""
        names = self.book.names() if self.book else ()
        found = {
            each: in_language(contents.chapter(each).notebook, lang).replace(".ipynb", ".html") for each in chapters
        }
        return {each: f"{self.book_path}/{page}" for each, page in found.items() if page in names}

    def configure(self, config: Config) -> None:
        super().configure(config)
        config.MappingKernelManager.allow_tracebacks = False

    def routes(self) -> list[Route]:
        ours = {"server": self}
        return [
            *super().routes(),
            ("", joining.PupilHandler, ours),
            ("who", joining.NotYou, ours),
            ("?", RedirectHandler, {"url": self.prefix, "permanent": False}),
            ("(teacher|projector)", handlers.StaffHandler, ours),
            (r"teacher/(results\.csv|answers\.csv|pupils\.csv|attendance\.csv|games\.zip)", handlers.Download, ours),
            *((pattern, handler, ours) for pattern, handler in ROUTES),
            ("classes", choosing.Classes, ours),
            (r"teacher/backup\.sqlite", handlers.Backup, ours),
            (f"api/kernels/{KERNEL_ID}", kernel_socket.KernelHandler, ours),
            (f"api/kernels/{KERNEL_ID}/channels", kernel_socket.ClassChannels, ours),
            (f"api/kernels/{KERNEL_ID}/watch", kernel_socket.Watch, ours),
            (f"voila/api/shutdown/{KERNEL_ID}", kernel_socket.Goodbye, ours),
            *([("book(|/.*)", BookFiles, {"book": self.book})] if self.book else []),
        ]

    def http_server(self, application: Application, **options: Any) -> HTTPServer:
        if self.budget:
            return sockets.QueueingServer(application, self.budget, **options)
        return super().http_server(application, **options)

    def _page_config(self, page_config: dict[str, Any]) -> dict[str, Any]:
        # The class shows no formula, and MathJax is a fifth of what a phone would load.
        disabled = [*page_config.get("disabledExtensions", []), "@jupyterlab/mathjax-extension"]
        return super()._page_config(page_config) | {"disabledExtensions": disabled, "inClass": True}

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        self._announce_the_class()
        self.pool = Pool(self._make_page, self.reaper, self.store, self.pupils)
        return [*super().chores(), self._run_the_pool(), self._look_after_classes()]

    def _announce_the_class(self) -> None:
        """A page's kernel starts before it is known which class it will show."""
        pages.begin(self.store, self.phone_addresses[0], self.port)
        save(self.scratch / "class", os.fsencode(self.store.path.resolve()))

    async def _look_after_classes(self) -> None:
        while True:
            work = (
                self._changes.get(),
                self._deal(),
                self._keep_file_whole(),
                self._work_out_odds(),
                keep_keys_ready(self.store),
            )
            tasks = [asyncio.ensure_future(each) for each in work]
            try:
                done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
                asked = done.pop().result()
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
                await self.jobs.stop()
            assert asked is not None  # The others end only by failing.
            change, outcome = asked
            await self.pool.end_all_pages()
            try:
                change()
                outcome.set_result(None)
            except (BadInput, OSError) as refusal:
                outcome.set_exception(refusal)

    async def _between_classes(self, change: Callable[[], None]) -> None:
        """It is made while no page and no chore has the class's file."""
        await self._changes.put((change, outcome := asyncio.get_running_loop().create_future()))
        await outcome

    async def open_class(self, path: Path, name: str = "") -> None:
        """In place of the one that is open, which stays open if this fails. A missing file becomes a new class."""
        with ExitStack() as opening:
            store = classes.opened(opening, path, name)

            def change() -> None:
                settings, tokens = self.store.settings, frozenset(devices.tokens(self.store))
                keys = {role: settings[f"{role}_key"] for role in ("teacher", "projector")}
                self.closed.insert(0, Closed(self.store.path, settings["name"], keys, tokens))
                self._held.close()
                self._held.push(opening.pop_all())
                self._turn_to(store)

            await self._between_classes(change)

    async def rename_class(self, name: str) -> None:
        def change() -> None:
            path = self.store.path
            self._held.close()
            try:
                path = classes.rename(path, name)
            finally:
                self._turn_to(classes.opened(self._held, path))

        await self._between_classes(change)

    def _turn_to(self, store: Store) -> None:
        self.store = store
        self.pool.turn_to(store)
        self._announce_the_class()

    async def _make_page(self) -> RunningPage:
        environment = os.environ | {FILE_VARIABLE: str(self.scratch / "class"), BOOK_VARIABLE: self.book_path}
        kernel = await self.kernels.start_kernel(kernel_name="python3", path="", env=environment)
        self.reaper.spared.add(kernel)
        try:
            html = await self.voila.render(CLASSROOM_NOTEBOOK, kernel, self.settings, self._page_config)
            if '"model_id"' not in html:
                raise RuntimeError(f"{CLASSROOM_NOTEBOOK} did not run to its end.")
        except Exception:
            await self.pool.end(kernel)
            raise
        return RunningPage(kernel, html)

    async def _deal(self) -> None:
        listener, path = Listener(), self.store.path
        await in_a_thread(lambda stop: dealer.run(path, listener, stop), wake=lambda: notify([listener.port]))

    async def _keep_file_whole(self) -> None:
        await in_a_thread(partial(files.keep_whole, self.store.path))

    async def _run_the_pool(self) -> None:
        await asyncio.gather(self.pool.run(), self._announce_filled())

    async def _announce_filled(self) -> None:
        await self.pool.filled.wait()
        self.filled()

    async def _work_out_odds(self) -> None:
        while True:
            await asyncio.sleep(0.5)
            if not (wanted := odds_worker.wanted(self.store)):
                continue
            with worker_running(odds_worker.__name__, str(self.store.path)) as worker:
                # The teacher may move on to another round before a long sum is done.
                while worker.poll() is None and set(wanted) & set(odds_worker.wanted(self.store)):
                    await asyncio.sleep(0.5)
                if worker.poll():
                    for variant, what in odds_worker.wanted(self.store)[:1]:
                        with suppress(CannotSave):  # It is then tried again.
                            odds_worker.keep(self.store, variant, what, {})
