"""Keeps a class within the sockets that the event loop can watch. On Windows, the 513th would end the server."""

import asyncio
import socket
import sys
from collections import deque
from typing import Any, NamedTuple

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.iostream import IOStream
from tornado.web import Application, OutputTransform

LIMIT = 512 if sys.platform == "win32" else None

CONNECTING_AT_ONCE = 4
STAFF_PAGES = 4
_TO_A_KERNEL = 4  # its activity, and a page's three channels
_TO_A_BROWSER = 2  # its WebSocket and its watch
_PASSING = 28  # the loop's own, the spare kernels', and those of kernels that start or are being connected to
_MOST_IN_LINE = 2000


class Budget(NamedTuple):
    """How a limit is shared out."""

    pupils: int
    pupil_pages: int  # a tenth more, for reloads and second tabs
    connections: int  # from browsers, at once

    @classmethod
    def of(cls, limit: int) -> "Budget":
        for_loading = limit // 8
        pages = (limit - _PASSING - for_loading) // (_TO_A_KERNEL + _TO_A_BROWSER)
        pupil_pages = pages - STAFF_PAGES
        connections = limit - _PASSING - pages * _TO_A_KERNEL
        return cls(pupil_pages * 10 // 11, pupil_pages, connections)


def budget() -> Budget | None:
    return Budget.of(LIMIT) if LIMIT else None


class QueueingServer(HTTPServer):
    """Serves so many connections at once. The others wait in line, where the event loop does not watch them."""

    def initialize(self, application: Application, budget: Budget, **options: Any) -> None:  # type: ignore[override]
        options["idle_connection_timeout"] = 3  # An idle connection keeps somebody in line.
        super().initialize(application, **options)
        self._budget = budget
        self._served: list[IOStream] = []
        self._line: deque[tuple[IOStream, Any]] = deque()
        self._next_look: asyncio.TimerHandle | None = None
        server = self

        class MakeRoom(OutputTransform):
            """A browser would keep six connections that it no longer needs."""

            def __init__(self, request: HTTPServerRequest) -> None:
                pass

            def transform_first_chunk(
                self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
            ) -> tuple[int, HTTPHeaders, bytes]:
                if server._line and status_code != 101:
                    headers["Connection"] = "close"
                return status_code, headers, chunk

        application.add_transform(MakeRoom)

    def add_socket(self, listener: socket.socket) -> None:
        listener.listen(socket.SOMAXCONN)
        super().add_socket(listener)

    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if len(self._line) < _MOST_IN_LINE:
            self._line.append((stream, address))
            self._admit()
        else:
            stream.close()

    def _admit(self) -> None:
        self._served = [stream for stream in self._served if not stream.closed()]
        while self._line and len(self._served) < self._budget.connections:
            stream, address = self._line.popleft()
            self._served.append(stream)
            super().handle_stream(stream, address)
        if self._next_look:
            self._next_look.cancel()
        # A stream tells only its own connection when it closes.
        self._next_look = asyncio.get_running_loop().call_later(0.01, self._admit) if self._line else None

    def stop(self) -> None:
        super().stop()
        while self._line:
            self._line.pop()[0].close()
