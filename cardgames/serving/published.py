"""A published book over HTTP: the files that its manifest lists, and nothing else."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from tornado.web import HTTPError, RedirectHandler

from cardgames.book import BOOK
from cardgames.language import BadInput, spoken_language
from cardgames.serving.addresses import PublicAddress
from cardgames.serving.assets import StaticFiles, file_at
from cardgames.serving.server import Route, Server


class PublishedBook:
    """`read_manifest` gives the paths of the files. It is called again whenever `manifest` has changed."""

    def __init__(self, manifest: Path, read_manifest: Callable[[], Iterable[str]]) -> None:
        self.folder, self._manifest = manifest.parent, manifest
        self._names = lru_cache(maxsize=1)(lambda *version: frozenset(read_manifest()))

    def names(self) -> frozenset[str]:
        try:
            status = self._manifest.stat()
            return self._names(status.st_ino, status.st_mtime_ns, status.st_size)
        except (OSError, BadInput):
            return frozenset()


class BookFiles(StaticFiles):
    def initialize(self, book: PublishedBook) -> None:  # type: ignore[override]
        super().initialize("/")
        self.book = book

    async def get(self, path: str, include_body: bool = True) -> None:
        folder, names, name = self.book.folder, self.book.names(), path.removeprefix("/")
        if path.endswith("/"):
            name += "index.html"
        if name in names and (folder / name).resolve().is_relative_to(folder.resolve()):
            await self.send(file_at(folder / name), is_lasting=name.startswith("assets/"))
        elif not path:
            lang = spoken_language(self.get_argument("lang", ""))
            self._redirect_to(f"/{lang}/" if f"{lang}/index.html" in names else "/")
        elif f"{name}/index.html" in names:
            self._redirect_to("/")
        else:
            raise HTTPError(404)

    def _redirect_to(self, ending: str) -> None:
        """A browser keeps a permanent one, and then finds the book offline too."""
        self.redirect(f"{self.request.path}{ending}?{self.request.query}".removesuffix("?"), permanent=True)


class EditionServer(Server):
    """The server of `cardgames serve --book`, to try a book before it goes on the web."""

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
