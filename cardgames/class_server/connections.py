"""The connections that a browser keeps to a server, which cost the server a socket each.

Tornado's client opens one for every file, and would use more of the computer than the server that it is to measure.
"""

import asyncio
import re
from contextlib import suppress
from urllib.parse import urlsplit

A_BROWSERS = 6

_Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Connections:
    """Up to six, each kept until the server lets it go."""

    def __init__(self, address: str) -> None:
        self._server = urlsplit(address)
        self._turns = asyncio.Semaphore(A_BROWSERS)
        self._idle: list[_Connection] = []

    async def get(self, path: str, cookies: str) -> int:
        """Read the answer to its end, and give its status."""
        headers = f"Host: {self._server.netloc}\r\nAccept-Encoding: gzip\r\nCookie: {cookies}\r\n"
        request = f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode()
        async with self._turns:
            while self._idle:
                with suppress(ConnectionError, EOFError):  # The server may have closed it meanwhile.
                    return await self._ask(self._idle.pop(), request)
            return await self._ask(await asyncio.open_connection(self._server.hostname, self._server.port), request)

    async def _ask(self, connection: _Connection, request: bytes) -> int:
        (reader, writer), keep = connection, False
        try:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(sum(map(int, re.findall(rb"\nContent-Length: (\d+)", head))))
            keep = b"\nConnection: close" not in head
            return int(head.split()[1])
        finally:
            if keep:
                self._idle.append(connection)
            else:
                writer.close()

    def close(self) -> None:
        while self._idle:
            self._idle.pop()[1].close()
