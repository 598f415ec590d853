"""The "Copy link" button, and an app's address that follows the reader's choices."""

from contextlib import suppress
from typing import ClassVar

from cardgames.language import BadInput, Text
from widgets.screen.base import Screen
from widgets.screen.markup import Child, action, button, tag


class Linked(Screen):
    """A screen that one of the served apps can open again. A subclass names the `app` and writes `link_query`."""

    app: ClassVar[str]  # such as "play", for apps/play.ipynb
    link_warning: ClassVar[Text | None] = None
    _way_to_app: str | None = None
    _owns_address = False

    def link_query(self) -> str:
        """What is on show, by `widgets.address.query_for`, with `lang` last. A table's tells secrets."""
        raise NotImplementedError

    def link_button(self) -> Child:
        """Nothing where no app is served, as in JupyterLab."""
        if self._way_to_app is None:
            self._way_to_app = self.host.way_to_app(self.app)
        return bool(self._way_to_app) and button(COPY_LINK(self.lang), action("copy_link"), key="link")

    def take_over_address(self) -> None:
        """For a served app without secrets: a reload then keeps the reader's choices."""
        self._owns_address = True
        self.redraw()

    def address_bar(self) -> Child:
        if self._owns_address:
            with suppress(BadInput):  # What is too long for an address can still be shown.
                query = self.link_query().removesuffix("" if self._lang_is_fixed else f"&lang={self.lang}")
                return tag("cg-address", query=query, hidden=True, key="address")
        return None

    def do_copy_link(self) -> None:
        texts = {"label": _LINK, "copied": _COPIED, "close": _CLOSE, "local": _LOCAL, "warning": self.link_warning}
        words = {name: text.words(self.lang) for name, text in texts.items() if text}
        self.send({"link": f"{self._way_to_app}?{self.link_query()}", "words": words, "view": self._asking_view})


COPY_LINK = Text("Copy link")
_LINK = Text("Copy this link")
_COPIED = Text("The link is copied")
_LOCAL = Text("This link opens only on this computer, while the server is running.")
_CLOSE = Text("Close")
