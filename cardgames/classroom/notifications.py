"""How one process tells another to look at the store again, so that none of them has to poll."""

import socket
from collections.abc import Iterable
from contextlib import suppress

_LOOPBACK = "127.0.0.1"


class Listener:
    """A notification carries no news: whoever gets it reads the store. So a stray or a lost one harms nothing."""

    def __init__(self) -> None:
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.bind((_LOOPBACK, 0))
        self.port: int = self._socket.getsockname()[1]

    def wait(self, seconds: float) -> None:
        """Return at the next notification, or after `seconds`. Those that have piled up count as one."""
        with suppress(OSError):
            self._socket.settimeout(seconds)
            self._socket.recv(1)
            self._socket.settimeout(0)
            while True:
                self._socket.recv(1)

    def close(self) -> None:
        self._socket.close()


def notify(ports: Iterable[int]) -> None:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        for port in ports:
            with suppress(OSError):
                sender.sendto(b"!", (_LOOPBACK, port))
