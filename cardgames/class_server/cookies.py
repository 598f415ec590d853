"""What a browser remembers. A teacher's classes share one address, so a cookie holds a secret for each of them."""

import re
from typing import Any, Protocol

from tornado.web import RequestHandler

from cardgames.classroom import people
from cardgames.classroom.people import Visitor
from cardgames.classroom.store import Store

EARLIER = "earlier"  # the cookie of the pupils who have handed this device on
_MOST_SECRETS = 40
_DAYS = 365


class _Server(Protocol):
    store: Store
    prefix: str

    @property
    def address(self) -> str: ...


class Cookie:
    """`cardgames-pupil`, `-teacher`, `-projector` or `-earlier`: secrets with dots between them, the newest first."""

    def __init__(self, handler: RequestHandler, server: _Server, kind: str) -> None:
        self._handler, self._server = handler, server
        self._name = f"cardgames-{kind}"
        self._role = "pupil" if kind == EARLIER else kind
        self._secrets = re.findall(r"[\w-]+", handler.get_cookie(self._name) or "", re.ASCII)[:_MOST_SECRETS]

    def known(self) -> dict[Visitor, str]:
        """Whom it proves in this class, and by which secret."""
        found = ((people.identify(self._server.store, self._role, secret), secret) for secret in self._secrets)
        return {visitor: secret for visitor, secret in found if visitor}

    def visitor(self) -> Visitor | None:
        return next(iter(self.known()), None)

    def of_the_removed(self) -> list[str]:
        return [secret for secret in self._secrets if people.was_removed(self._server.store, secret)]

    def add(self, secret: str) -> None:
        self._keep([secret, *(each for each in self._secrets if each != secret)])

    def drop(self, *secrets: str) -> None:
        if set(secrets) & set(self._secrets):
            self._keep([each for each in self._secrets if each not in secrets])

    def _keep(self, secrets: list[str]) -> None:
        self._secrets = secrets[:_MOST_SECRETS]
        secure = self._server.address.startswith("https:") and self._handler.request.protocol == "https"
        flags: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": secure}  # No script can read it.
        value = ".".join(self._secrets)
        self._handler.set_cookie(self._name, value, path=self._server.prefix, expires_days=_DAYS, **flags)
