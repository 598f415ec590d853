"""The server of `cardgames serve --book`: a published book, to try before it goes on the web."""

from tornado.web import RedirectHandler

from cardgames.serving import BOOK
from cardgames.serving.addresses import PublicAddress
from cardgames.serving.published import BookFiles, PublishedBook
from cardgames.serving.server import Route, Server


class EditionServer(Server):
    def __init__(self, book: PublishedBook, public: PublicAddress | None = None) -> None:
        super().__init__(BOOK, public)
        self.book = book

    def routes(self) -> list[Route]:
        # Not at the root, where its service worker would answer for whatever takes this port next.
        return [
            *super().routes(),
            ("", RedirectHandler, {"url": f"{self.prefix}book/", "permanent": False}),
            ("book(|/.*)", BookFiles, {"book": self.book}),
        ]
