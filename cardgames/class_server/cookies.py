"""What a browser remembers. A teacher's classes share one address, so a cookie holds a secret for each of them."""

import re
from typing import Any, Protocol

from tornado.web import RequestHandler

from cardgames.classroom import devices
from cardgames.classroom.devices import Visitor
from cardgames.classroom.store import Row, Store

EARLIER = "earlier"  # the cookie of the pupils who have handed this device on
ASKED = "asked"  # of the name for which it waits to be let in
_MOST_SECRETS = 40
_DAYS = 365


class _Server(Protocol):
    store: Store
    prefix: str

    @property
    def address(self) -> str: ...


class Cookie:
    """`cardgames-pupil`, `-teacher`, `-projector` and so on: secrets with dots between them, the newest first."""

    def __init__(self, handler: RequestHandler, server: _Server, kind: str) -> None:
        self._handler, self._server = handler, server
        self._name = f"cardgames-{kind}"
        self._role = "pupil" if kind in (EARLIER, ASKED) else kind
        self.secrets = re.findall(r"[\w-]+", handler.get_cookie(self._name) or "", re.ASCII)[:_MOST_SECRETS]

    def known(self) -> dict[Visitor, str]:
        """Whom it proves in this class, and by which secret."""
        found = ((devices.identify(self._server.store, self._role, secret), secret) for secret in self.secrets)
        return {visitor: secret for visitor, secret in found if visitor}

    def visitor(self) -> Visitor | None:
        return next(iter(self.known()), None)

    def shut_out(self) -> dict[str, Row]:
        """Its devices in this class that are not let in, by their secrets: such as one that waits for the teacher."""
        found = ((secret, devices.with_token(self._server.store, secret)) for secret in self.secrets)
        return {secret: device for secret, device in found if device and device["standing"] != "in"}

    def add(self, secret: str) -> None:
        self._keep([secret, *(each for each in self.secrets if each != secret)])

    def drop(self, *secrets: str) -> None:
        if set(secrets) & set(self.secrets):
            self._keep([each for each in self.secrets if each not in secrets])

    def _keep(self, secrets: list[str]) -> None:
        self.secrets = secrets[:_MOST_SECRETS]
        secure = self._server.address.startswith("https:") and self._handler.request.protocol == "https"
        flags: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": secure}  # No script can read it.
        value = ".".join(self.secrets)
        self._handler.set_cookie(self._name, value, path=self._server.prefix, expires_days=_DAYS, **flags)
