"""A published book over HTTP: the files that its manifest lists, and nothing else."""

import asyncio
import gzip
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError

from cardgames.language import BadInput, spoken_language
from cardgames.serving.assets import FOR_EVER, media_type
from cardgames.serving.notices import WithNotices

Made = TypeVar("Made")
_PIECE = 256 * 1024  # Moves get their turn between pieces, and a slow phone holds no copy of a whole file.


class Content(NamedTuple):
    plain: bytes
    compressed: bytes | None  # if that helps
    digest: str


class PublishedBook:
    """`read_manifest` gives the paths of the files. It is called again whenever `manifest` has changed."""

    def __init__(self, manifest: Path, read_manifest: Callable[[], Iterable[str]]) -> None:
        self._manifest, self._read_manifest = manifest, read_manifest
        self._names: frozenset[str] = frozenset()
        self._made: dict[Path, tuple[object, asyncio.Task[Any]]] = {}

    async def names(self) -> frozenset[str]:
        try:
            names = await self._once(self._manifest, lambda: frozenset(self._read_manifest()))
        except (OSError, BadInput):
            return frozenset()
        for gone in self._names - names:
            self._made.pop(self._manifest.parent / gone, None)
        self._names = names
        return names

    async def content(self, name: str) -> Content:
        file = self._manifest.parent / name
        return await self._once(file, lambda: self._read(file))

    def _read(self, file: Path) -> Content:
        if not (file.is_file() and file.resolve().is_relative_to(self._manifest.parent.resolve())):
            raise FileNotFoundError(file)
        plain = file.read_bytes()
        compressed = gzip.compress(plain, compresslevel=6, mtime=0)
        return Content(plain, compressed if len(compressed) < 0.95 * len(plain) else None, sha256(plain).hexdigest())

    async def _once(self, file: Path, make: Callable[[], Made]) -> Made:
        """All who ask for one version of a file share one reading of it, in a thread."""
        status = file.stat()
        version = (status.st_ino, status.st_mtime_ns, status.st_size)
        if file not in self._made or self._made[file][0] != version:
            self._made[file] = version, asyncio.create_task(asyncio.to_thread(make))
        try:
            made: Made = await self._made[file][1]
        except (OSError, BadInput):
            self._made.pop(file, None)
            raise
        return made


class BookFiles(WithNotices):
    def initialize(self, book: PublishedBook) -> None:
        self.book = book

    async def get(self, path: str) -> None:
        names, name = await self.book.names(), path.removeprefix("/")
        if path.endswith("/"):
            name += "index.html"
        if name in names:
            await self._send(name)
        elif not path:
            lang = spoken_language(self.get_argument("lang", ""))
            self._redirect_to(f"/{lang}/" if f"{lang}/index.html" in names else "/")
        elif f"{name}/index.html" in names:
            self._redirect_to("/")
        else:
            raise HTTPError(404)

    async def head(self, path: str) -> None:
        await self.get(path)

    def _redirect_to(self, ending: str) -> None:
        self.redirect(f"{self.request.path}{ending}?{self.request.query}".removesuffix("?"))

    async def _send(self, name: str) -> None:
        try:
            content = await self.book.content(name)
        except OSError:
            raise HTTPError(404) from None
        self.set_header("Cache-Control", FOR_EVER if name.startswith("assets/") else "no-cache")
        self.set_header("Etag", f'W/"{content.digest[:32]}"')
        if self.check_etag_header():
            self.set_status(304)
            return
        body = content.plain
        if content.compressed and "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            body = content.compressed
        self.set_header("Content-Type", media_type(name))
        self.set_header("Content-Length", len(body))
        if self.request.method == "GET":
            with suppress(StreamClosedError):
                for start in range(0, len(body), _PIECE):
                    if start:
                        await self.flush()
                        await asyncio.sleep(0)  # A flush that finds room does not wait.
                    self.write(body[start : start + _PIECE])
