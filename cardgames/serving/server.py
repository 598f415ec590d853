"""What `serve` and `classroom` share: Voila with our template, on this Python, asking nothing of the internet."""

import asyncio
import logging
import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import voila
from jupyter_server.base.handlers import JupyterHandler
from tornado.httpserver import HTTPServer
from tornado.web import Application, HTTPError
from traitlets.config import Config

from cardgames.notebooks.running import CellClient
from cardgames.serving import SHARE
from cardgames.serving.addresses import LOOPBACK, PublicAddress, claim_port
from cardgames.serving.assets import Assets
from cardgames.serving.jupyter_internals import allow_sockets
from cardgames.serving.kernels import (
    GRACE_SECONDS,
    PING_SECONDS,
    SILENCE_SECONDS,
    Kernels,
    OwnKernelOnly,
    Reaper,
    allow_many_open_files,
    prefer_this_python,
    put_first,
)
from cardgames.serving.notices import WithNotices
from cardgames.serving.voila_internals import EmbeddedVoila

Route = tuple[str, type, dict[str, Any]]
KERNEL_ID = r"(?P<kernel_id>\w+-\w+-\w+-\w+-\w+)"
STATIC = f"voila/static/{voila.__version__}"

# The browser itself then refuses to fetch from anywhere else. Widgets arrive as text, hence eval and blob.
# Safari before 15.4 does not count a WebSocket as 'self'.
CONTENT_POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; connect-src 'self' data: blob: ws: wss:; "
    "form-action 'self'; frame-ancestors 'self'"
)


class NotFound(WithNotices, JupyterHandler):
    async def prepare(self, **_: Any) -> None:
        await super().prepare()
        raise HTTPError(404)


def _report_unless_cancelled(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Tornado 6.5 would print a traceback for each request that is still open at Ctrl+C."""
    if not isinstance(context.get("exception"), asyncio.CancelledError):
        loop.default_exception_handler(context)


def _is_no_cancellation(record: logging.LogRecord) -> bool:
    """Tornado 6.6 logs those requests instead."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def _when_told_to_stop(stop: Callable[[], object]) -> None:
    """Only the first signal counts: a second Ctrl+C must not cut the tidying up short."""
    known = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

    def once(*_: object) -> None:
        for number in known:
            signal.signal(number, signal.SIG_IGN)
        stop()

    for number in known:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, once)


class Server:
    """A Voila that has only the routes that we name. Subclasses add their pages."""

    def __init__(self, root: Path, public: PublicAddress | None = None, grace: float = GRACE_SECONDS) -> None:
        self.root = root
        self.public = public
        self.prefix = public.prefix if public else "/"
        self.grace = grace
        self.host = LOOPBACK
        self.port = 0

    @property
    def address(self) -> str:
        return str(self.public or f"http://{LOOPBACK}:{self.port}/")

    def configure(self, config: Config) -> None:
        config.VoilaConfiguration.update(
            template="cardgames",
            allow_template_override="NO",
            kernel_spec_manager_class=OwnKernelOnly,
            multi_kernel_manager_class=Kernels,
            page_config_hook=lambda page, **_: self._page_config(page),  # Voila would deep-copy a bound method.
            # Other extensions of the reader's JupyterLab would only slow the page, or call their own hosts.
            extension_allowlist=[
                "anywidget",
                "@jupyter-widgets/jupyterlab-manager",
                "@voila-dashboards/widgets-manager8",
            ],
        )
        config.MappingKernelManager.root_dir = str(self.root)
        config.KernelManager.client_factory = CellClient
        config.KernelManager.autorestart = False  # A restarted kernel is empty, and its page would never learn it.

    def routes(self) -> list[Route]:
        """Patterns, without the prefix, and their handlers."""
        return [
            (f"{STATIC}/(.*)", Assets, {"folders": self.voila.static_folders}),
            ("voila/templates/cardgames/static/(.*)", Assets, {"folders": self.voila.static_folders}),
            ("voila/labextensions/(.*)", Assets, {"folders": self.voila.extension_folders}),
        ]

    def http_server(self, application: Application, **options: Any) -> HTTPServer:
        return HTTPServer(application, **options)

    def chores(self) -> list[Coroutine[Any, Any, None]]:
        """What runs beside the pages until the server stops."""
        return [self.reaper.run()]

    def run(self, port: int, ready: Callable[[], None]) -> None:
        """Serve until Ctrl+C. `ready` is called once `address` answers."""
        scratch = tempfile.mkdtemp(prefix="cardgames-")
        self.scratch = Path(scratch)
        prefer_this_python()
        allow_many_open_files()
        put_first("JUPYTER_PATH", SHARE)
        os.environ["IPYTHONDIR"] = scratch  # The reader's start-up scripts and history are not the book's.
        config = Config()
        config.Voila.update(root_dir=str(self.root), base_url=self.prefix, config_file_paths=[], log_level="ERROR")
        self.configure(config)
        self.voila = EmbeddedVoila(config=config, connection_dir=scratch)
        logging.getLogger("tornado.general").setLevel(logging.ERROR)
        logging.getLogger("tornado.application").setLevel(logging.ERROR)  # A phone that falls asleep is no news.
        logging.getLogger("tornado.application").addFilter(_is_no_cancellation)
        try:
            asyncio.run(self._serve(port, ready))
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    async def _serve(self, port: int, ready: Callable[[], None]) -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        _when_told_to_stop(lambda: loop.call_soon_threadsafe(stop.set))
        loop.set_exception_handler(_report_unless_cancelled)
        self.settings = self._settings()
        self.kernels = self.voila.kernels
        allow_sockets(self.kernels, 4096)  # The usual 1023 are too few for a hundred pupils.
        self.reaper = Reaper(self.kernels, self.grace)
        prefix = self.prefix.replace(".", r"\.")
        routes: list[Any] = [(prefix + pattern, handler, options) for pattern, handler, options in self.routes()]
        application = self.voila.application(routes, self.settings)
        # A header that names the visitor's address is believed only from a proxy on this computer.
        proxied = self.public is not None and self.host == LOOPBACK
        http = self.http_server(application, xheaders=proxied, max_body_size=64 * 1024, idle_connection_timeout=15)
        listener = claim_port(port, self.host)
        self.port = listener.getsockname()[1]
        http.add_socket(listener)
        tasks = [asyncio.create_task(chore) for chore in (stop.wait(), *self.chores())]
        try:
            ready()
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()  # A chore that failed must not pass unnoticed.
        finally:
            http.stop()
            logging.getLogger("tornado.general").disabled = True  # It would complain of each half-sent page.
            # In Python 3.11, `wait_for` loses a cancellation that comes just as its wait ends.
            while running := [task for task in tasks if task.cancel()]:
                await asyncio.wait(running, timeout=1)
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.kernels.close()

    def _settings(self) -> dict[str, Any]:
        return self.voila.start_managers() | {
            "default_handler_class": NotFound,
            "compress_response": True,
            "log_function": lambda handler: None,
            "headers": {"Content-Security-Policy": CONTENT_POLICY, "Referrer-Policy": "same-origin"},
            # A page from elsewhere can point its own name at this computer; such a name is refused.
            "allow_remote_access": self.host != LOOPBACK,
            "local_hostnames": ["localhost", *([self.public.hostname] if self.public else [])],
            "allow_origin": self.public.origin if self.public else "",
            "ws_ping_interval": PING_SECONDS * 1000,
            "ws_ping_timeout": SILENCE_SECONDS * 1000,
        }

    def _page_config(self, page_config: dict[str, Any]) -> dict[str, Any]:
        return page_config | {
            "fullStaticUrl": self.prefix + STATIC,
            "homeUrl": f"{self.prefix}contents",
        }
