"""Where a server listens, and the address that people are given."""

import re
import socket
import threading
import webbrowser
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from tornado.netutil import bind_sockets

from cardgames.language import BadInput, Text, quoted

LOOPBACK = "127.0.0.1"
_NOT_AN_ADDRESS = Text("{given} is not an address like https://school.example/cards/.")
# Interfaces of virtual machines, containers and tunnels, which phones seldom reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "tun", "utun", "tap", "wg")


class PublicAddress(NamedTuple):
    """The address at which a proxy offers the server, such as https://school.example/cards/."""

    origin: str
    hostname: str
    prefix: str

    @classmethod
    def read(cls, text: str) -> "PublicAddress":
        try:
            parts = urlsplit(text.strip())
            parts.port  # noqa: B018 (reading it checks it)
        except ValueError:
            parts = urlsplit("")
        plain = re.fullmatch(r"(/[\w@~-][\w@.~-]*)*/?", parts.path, re.ASCII) and not (parts.query or parts.fragment)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.username or not plain:
            raise BadInput(_NOT_AN_ADDRESS, given=quoted(text))
        return cls(f"{parts.scheme}://{parts.netloc.lower()}", parts.hostname, parts.path.rstrip("/") + "/")

    def __str__(self) -> str:
        return self.origin + self.prefix


def claim_port(port: int, host: str = LOOPBACK) -> socket.socket:
    """Listen on this port or, when it is taken, on the next free one."""
    for candidate in range(port, min(port + 20, 65536)):
        try:
            return bind_sockets(candidate, host, socket.AF_INET)[0]
        except OSError:
            continue
    return bind_sockets(0, host, socket.AF_INET)[0]


def open_in_browser(address: str) -> None:
    # Some browsers return only when their window closes, and by then they have asked for the page.
    threading.Thread(target=webbrowser.open, args=(address, 2), daemon=True).start()


def lan_addresses() -> list[str]:
    """The likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    ranked = sorted(
        found, key=lambda each: (each[1].is_link_local, each[0].lower().startswith(_VIRTUAL), not each[1].is_private)
    )
    return [str(address) for _, address in ranked if not address.is_loopback]
