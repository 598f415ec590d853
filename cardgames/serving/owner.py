"""The browser that `cardgames serve` opened. Only its code is run, and only its work is kept on the computer."""

import os
from secrets import compare_digest, token_hex

from tornado.web import RequestHandler

from cardgames.files.saving import state_folder

_COOKIE = "cardgames-owner"


class Owner:
    """The address has a token for this run. It earns a cookie that outlasts a restart, so open pages go on working."""

    def __init__(self) -> None:
        self.token, self._key = token_hex(24), _lasting_key()

    def admit(self, visitor: RequestHandler) -> None:
        if any(compare_digest(each, self.token.encode()) for each in visitor.request.query_arguments.get("token", ())):
            visitor.set_cookie(_COOKIE, self._key, expires_days=365, httponly=True, samesite="Lax")

    def is_asking(self, visitor: RequestHandler) -> bool:
        return compare_digest((visitor.get_cookie(_COOKIE) or "").encode(errors="replace"), self._key.encode())


def _lasting_key() -> str:
    file, key = state_folder() / "serve.key", token_hex(24)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with open(file, "a+", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as kept:
            if not kept.tell():
                kept.write(key)
            kept.seek(0)
            return found if (found := kept.read(len(key))).isalnum() and len(found) == len(key) else key
    except (OSError, ValueError):
        return key
