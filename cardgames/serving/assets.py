"""Static files: scripts, styles and fonts, and a published book."""

import asyncio
import gzip
import mimetypes
import os
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from tornado.web import HTTPError, StaticFileHandler

from cardgames.serving.notices import WithNotices

FOR_EVER = "public, max-age=31536000, immutable"
# Windows reads media types from its registry, which often calls JavaScript plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".ipynb": "application/json",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}
_PIECE = 64 * 1024  # so that a slow phone holds no copy of a whole file


class StaticFiles(WithNotices, StaticFileHandler):
    """Each file is compressed once: a class asks for each of ninety files thirty times at once."""

    _compressed = b""

    async def send(self, folder: Path, name: str, is_lasting: bool) -> None:
        """The name must be one that may be given out."""
        self.root, self._name, self._is_lasting = str(folder), name, is_lasting
        file = Path(folder, name)
        if not (file.is_file() and os.access(file, os.R_OK)):
            raise HTTPError(404)
        status = file.stat()
        self._version = sha256(f"{file} {status.st_ino} {status.st_mtime_ns} {status.st_size}".encode()).hexdigest()
        if "gzip" in self.request.headers.get("Accept-Encoding", "") and file.suffix not in (".zip", ".png", ".woff2"):
            self._compressed = await _compressing(file, self._version)
            self.set_header("Content-Encoding", "gzip")
        await StaticFileHandler.get(self, name, self.request.method == "GET")

    def get_content_size(self) -> int:
        return len(self._compressed) or super().get_content_size()

    def get_content(self, abspath: str, start: int | None = None, end: int | None = None) -> Iterator[bytes]:  # type: ignore[override]
        if not self._compressed:
            return super().get_content(abspath, start, end)
        wanted = memoryview(self._compressed)[start:end]
        return (bytes(wanted[at : at + _PIECE]) for at in range(0, len(wanted), _PIECE))

    def get_content_type(self) -> str:
        return _TYPES.get(Path(self._name).suffix.lower()) or mimetypes.guess_type(self._name)[0] or _TYPES[".txt"]

    def compute_etag(self) -> str:
        return f'W/"{self._version[:32]}"'

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", FOR_EVER if self._is_lasting else "no-cache")


@lru_cache(maxsize=1000)
def _compressing(file: Path, version: str) -> asyncio.Task[bytes]:
    return asyncio.create_task(asyncio.to_thread(lambda: gzip.compress(file.read_bytes(), compresslevel=6, mtime=0)))


class Assets(StaticFiles):
    """Serves the first file of that name in `folders`. Every address holds a version, so it never goes stale."""

    def initialize(self, folders: Sequence[str]) -> None:  # type: ignore[override]
        super().initialize("")
        self.folders = list(map(Path, folders))

    async def get(self, name: str, include_body: bool = True) -> None:
        if len(name) > 200 or not re.fullmatch(r"[\w@-][\w@.-]*(/[\w@-][\w@.-]*)*", name, re.ASCII):
            raise HTTPError(404)
        await self.send(next((each for each in self.folders if (each / name).is_file()), self.folders[0]), name, True)
