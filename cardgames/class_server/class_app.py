"""One Voila app for a whole class. It has no route to any file but its own scripts and styles, and a published book."""

import asyncio
import os
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler
from traitlets.config import Config

from cardgames.book import BOOK, CLASSROOM_NOTEBOOK
from cardgames.class_server import BOOK_VARIABLE, handlers, joining, kernel_socket, sockets
from cardgames.class_server.joining import RateLimit
from cardgames.class_server.pool import Pool, RunningPage
from cardgames.class_server.workers import keep_keys_ready, worker_running
from cardgames.classroom import dealer, files, odds_worker, pages
from cardgames.classroom.notifications import Listener, notify
from cardgames.classroom.people import MAX_PUPILS
from cardgames.classroom.store import FILE_VARIABLE, CannotSave, Store
from cardgames.serving.addresses import PublicAddress, lan_addresses
from cardgames.serving.kernels import GRACE_SECONDS
from cardgames.serving.published import BookFiles, PublishedBook
from cardgames.serving.server import KERNEL_ID, Route, Server


class ClassServer(Server):
    def __init__(
        self,
        store: Store,
        pupils: int = 30,
        lan: bool = False,
        public: PublicAddress | None = None,
        grace: float = GRACE_SECONDS,
        filled: Callable[[], None] = lambda: None,
        book: PublishedBook | None = None,
    ) -> None:
        super().__init__(BOOK, public, grace)
        self.store = store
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
            (r"teacher/(results\.csv|answers\.csv|pupils\.csv|games\.zip)", handlers.Download, ours),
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

    def _settings(self) -> dict[str, Any]:
        return super()._settings() | {"websocket_max_message_size": 64 * 1024}

    def _page_config(self, page_config: dict[str, Any]) -> dict[str, Any]:
        # The class shows no formula, and MathJax is a fifth of what a phone would load.
        disabled = [*page_config.get("disabledExtensions", []), "@jupyterlab/mathjax-extension"]
        return super()._page_config(page_config) | {"disabledExtensions": disabled, "inClass": True}

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        pages.begin(self.store, self.phone_addresses[0], self.port)
        self.pool = Pool(self._make_page, self.reaper, self.store, self.pupils)
        sums = [self._work_out_odds(), keep_keys_ready(self.store)]
        return [*super().chores(), self.pool.run(), self._deal(), self._keep_file_whole(), *sums]

    async def _make_page(self) -> RunningPage:
        environment = os.environ | {FILE_VARIABLE: str(self.store.path.resolve()), BOOK_VARIABLE: self.book_path}
        kernel = await self.kernels.start_kernel(kernel_name="python3", path="", env=environment)
        self.reaper.spared.add(kernel)
        try:
            html = await self.voila.render(CLASSROOM_NOTEBOOK, kernel, self.settings, self._page_config)
            if not pages.is_listening(self.store, kernel):
                with self.store.changing():  # If the file takes no change, that is the reason, and this says so.
                    raise RuntimeError(f"{CLASSROOM_NOTEBOOK} did not run to its end.")
        except Exception:
            await self.pool.end(kernel)
            raise
        return RunningPage(kernel, html)

    async def _deal(self) -> None:
        listener, stop = Listener(), threading.Event()
        try:
            await asyncio.gather(
                asyncio.to_thread(dealer.run, self.store.path, listener, stop), self._announce_filled()
            )
        finally:
            stop.set()
            notify([listener.port])

    async def _keep_file_whole(self) -> None:
        stop = threading.Event()
        try:
            await asyncio.to_thread(files.keep_whole, self.store.path, stop)
        finally:
            stop.set()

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
