"""A light stand-in for a browser: the same requests and the same kernel messages, with nothing drawn."""

import asyncio
import gzip
import json
import re
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from jupyter_core.paths import jupyter_path
from tornado.httpclient import HTTPRequest, HTTPResponse
from tornado.simple_httpclient import SimpleAsyncHTTPClient
from tornado.websocket import WebSocketClientConnection, websocket_connect

from cardgames.class_server.connections import Connections
from cardgames.language import Text
from cardgames.serving.jupyter_internals import packed, unpacked
from cardgames.serving.server import STATIC

PATIENCE_SECONDS = 120
_PROTOCOL = "v1.kernel.websocket.jupyter.org"

Attributes = dict[str, Any]
FIRST_FILES, FIRST_BYTES = 87, 1_270_000  # as Chromium loads a pupil's page; tests/benchmarks/classroom.py prints them


class BrokeOff(ConnectionError):
    """A simulated lesson cannot go on."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text


class Client:
    """One device. `page` is what its widget shows, as `widgets.screen.markup` describes it."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.cookies: dict[str, str] = {}
        self.html = self.kernel = self.widget = ""
        self.page: dict[str, Any] = {}
        self.listen: Callable[[str, Any], None] = lambda kind, content: None  # hears every kernel message
        self._http = SimpleAsyncHTTPClient(force_instance=True)
        self._connections = Connections(address)
        self._socket: WebSocketClientConnection | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._news = asyncio.Event()
        self.connected = False

    def _cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def _request(self, url: str, **options: Any) -> HTTPRequest:
        limits: dict[str, Any] = {"connect_timeout": PATIENCE_SECONDS, "request_timeout": PATIENCE_SECONDS}
        return HTTPRequest(url, headers={"Cookie": self._cookie_header()}, follow_redirects=False, **limits, **options)

    async def fetch(self, path: str, form: dict[str, str] | None = None) -> HTTPResponse:
        """Get a page or post a form, keeping cookies and following redirects."""
        url = urljoin(self.address, path)
        posting = {} if form is None else {"method": "POST", "body": urlencode(form)}
        answer = await self._http.fetch(self._request(url, **posting), raise_error=False)
        for header in answer.headers.get_list("Set-Cookie"):
            self.cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(header).items()}
        return await self.fetch(urljoin(url, answer.headers["Location"])) if answer.code in (302, 303) else answer

    async def load(self, path: str = "", form: dict[str, str] | None = None) -> None:
        """Load a Voila page, and the scripts and styles that it names."""
        answer = await self.fetch(path, form)
        answer.rethrow()
        self.html = answer.body.decode()
        self.kernel = re.findall(r'"kernelId": "([^"]+)"', self.html)[0]
        self.widget = re.findall(r'"model_id": "([^"]+)"', self.html)[0]
        await self.download(re.findall(r'(?:src|href)="(/[^/"][^"]*\.(?:js|css)[^"]*)"', self.html))

    async def download(self, paths: Sequence[str]) -> None:
        """Fetch files as a browser does, over six connections that stay open. Unpacking them is a phone's own work."""
        await asyncio.gather(*map(self._get, paths))

    async def _get(self, path: str) -> None:
        if await self._connections.get(path, self._cookie_header()) // 100 != 2:
            raise BrokeOff(Text("{path} was refused.").filled(path=path))

    async def connect(self) -> None:
        """Reach the page's kernel, and wait for the state of its widgets."""
        (await self.fetch(f"api/kernels/{self.kernel}")).rethrow()
        self._socket = await self.open_socket()
        self.connected, self.page, control = True, {}, uuid.uuid4().hex
        self._tasks.append(asyncio.create_task(self._read(self._socket)))
        self.send("kernel_info_request", {})
        self.send("comm_open", {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}})
        self.send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        await self.until(lambda: self.page)
        self.send("comm_close", {"comm_id": control, "data": {}})

    async def open_socket(self) -> WebSocketClientConnection:
        url = urljoin(self.address, f"api/kernels/{self.kernel}/channels?session_id={uuid.uuid4()}")
        return await websocket_connect(self._request("ws" + url[4:]), subprotocols=[_PROTOCOL])

    async def open(self, path: str = "", form: dict[str, str] | None = None) -> None:
        """Load a page of the class, and wait until it shows its visitor's own screen."""
        await self.load(path, form)
        await self.connect()
        self._tasks.append(asyncio.create_task(self._watch(self.kernel)))
        self.tap({"action": "hello", "lang": "en", "tab": self.kernel})
        await self.until(lambda: self.find("data-class"))

    async def _watch(self, kernel: str) -> None:
        with suppress(ConnectionError, EOFError):
            while True:
                await self._get(f"{urlsplit(self.address).path}api/kernels/{kernel}/watch")

    async def _read(self, socket: WebSocketClientConnection) -> None:
        while isinstance(message := await socket.read_message(), bytes):
            _, parts = unpacked(message)
            kind, content = json.loads(parts[0])["msg_type"], json.loads(parts[3])
            data = content.get("data", {}) if kind == "comm_msg" else {}
            state = data["states"][self.widget]["state"] if "states" in data else data.get("state", {})
            if "_page" in state or "states" in data:
                self.page = json.loads(state["_page"]) if "_page" in state else {"body": ["widget", state]}
                self._news.set()
            self.listen(kind, content)
        self.connected = False
        self._news.set()

    def send(self, kind: str, content: dict[str, Any], channel: str = "shell") -> None:
        assert self._socket is not None
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": self.kernel,
            "username": "",
            "version": "5.3",
        }
        parts = [json.dumps(part).encode() for part in (header, {}, {"version": "1.0.0"}, content)]
        self._socket.write_message(packed(channel, parts), binary=True)

    def tap(self, action: dict[str, Any]) -> None:
        self.send("comm_msg", {"comm_id": self.widget, "data": {"method": "custom", "content": action}})

    async def do(self, action: dict[str, Any]) -> None:
        """Tap, and wait for the page that answers it."""
        answers = self.page["answers"]
        self.tap(action)
        await self.until(lambda: self.page["answers"] > answers)

    async def until(self, condition: Callable[[], Any], seconds: float | None = PATIENCE_SECONDS) -> Any:
        async with asyncio.timeout(seconds):
            while not (value := condition()):
                if not self.connected:
                    raise BrokeOff(Text("The page lost its kernel."))
                self._news.clear()
                await self._news.wait()
        return value

    def find(self, attribute: str) -> list[Attributes]:
        """The attributes of each element that has this one."""
        return [each for each in _elements(self.page.get("body")) if attribute in each]

    def offers(self, name: str) -> list[dict[str, Any]]:
        """The actions of that name which the page has a control for."""
        return [each["send"] for each in self.find("send") if each["send"].get("name") == name]

    def close(self) -> None:
        """Vanish, without the goodbye that a closing tab sends."""
        for task in self._tasks:
            task.cancel()
        self._connections.close()
        if self._socket:
            self._socket.close()


def _elements(node: Any) -> Iterator[Attributes]:
    if isinstance(node, list):
        yield node[1]
        for child in node[2:]:
            yield from _elements(child)


def first_visit() -> list[str]:
    """As many of Voila's scripts as a first visit loads, and as large. A page does not name them: its scripts do."""
    folder = next(filter(Path.is_dir, map(Path, jupyter_path("voila", "templates", "base", "static"))))
    chosen: list[tuple[int, str]] = []
    for script in sorted(folder.glob("*.voila.js"), key=lambda each: each.stat().st_size):
        chosen = [*chosen, (len(gzip.compress(script.read_bytes(), 6)), script.name)][-FIRST_FILES:]
        if sum(size for size, _ in chosen) >= FIRST_BYTES:
            break
    return [f"/{STATIC}/{name}" for _, name in chosen]
