"""Refuses what another site's page asks of the class through a visitor's browser."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from tornado.httputil import HTTPServerRequest
from tornado.web import HTTPError

from cardgames.serving.addresses import LOOPBACK
from cardgames.serving.server import Server


def insist_on_our_site(request: HTTPServerRequest, server: Server) -> None:
    try:
        ours = _is_our_host(request.host_name.strip("[]").rstrip("."), server) and _is_from_us(request, server)
    except ValueError:  # a header that is no address
        ours = False
    if not ours:
        raise HTTPError(403)


def _is_our_host(host: str, server: Server) -> bool:
    """Another site can point its own name at this computer, but it cannot own a number."""
    on_the_network = server.host != LOOPBACK
    names = {"localhost", server.public.hostname if server.public else None}
    if on_the_network:
        own = socket.gethostname().lower()
        names |= {own, own.partition(".")[0], own.partition(".")[0] + ".local"}
    return host in names or ip_address(host).is_loopback or on_the_network


def _is_from_us(request: HTTPServerRequest, server: Server) -> bool:
    """A link from anywhere may lead here. A form, a script and a WebSocket must be our own."""
    source = request.headers.get("Origin")
    if request.method == "POST":
        if request.headers.get("Sec-Fetch-Site") == "cross-site":  # sent over HTTPS only
            return False
        source = source or request.headers.get("Referer")
    if source is None:
        return True
    proxy = urlsplit(server.public.origin).netloc if server.public else None
    return urlsplit(source).netloc.lower() in (request.host.lower(), proxy)
