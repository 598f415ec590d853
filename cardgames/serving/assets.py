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
from typing import NamedTuple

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
_PACKED = (".zip", ".png", ".woff2")
_PIECE = 256 * 1024  # so that a slow phone holds no copy of a whole file


class File(NamedTuple):
    path: str
    version: str
    media_type: str


def file_at(path: Path) -> File:
    if not (path.is_file() and os.access(path, os.R_OK)):
        raise HTTPError(404)
    status = path.stat()
    version = sha256(f"{path} {status.st_ino} {status.st_mtime_ns} {status.st_size}".encode()).hexdigest()[:32]
    return File(str(path), version, _TYPES.get(path.suffix.lower()) or mimetypes.guess_type(path)[0] or _TYPES[".txt"])


class StaticFiles(WithNotices, StaticFileHandler):
    """Each file is compressed once: a class asks for each of ninety files thirty times at once."""

    _compressed = b""

    async def send(self, file: File, is_lasting: bool) -> None:
        """The file must be one that may be given out."""
        self._file, self._is_lasting = file, is_lasting
        if "gzip" in self.request.headers.get("Accept-Encoding", "") and not file.path.endswith(_PACKED):
            self._compressed = await _compressing(file)
            self.set_header("Content-Encoding", "gzip")
        await StaticFileHandler.get(self, "", self.request.method == "GET")

    def validate_absolute_path(self, root: str, absolute_path: str) -> str:
        return self._file.path

    def get_content(self, abspath: str, *span: int | None) -> Iterator[bytes]:  # type: ignore[override]
        if not self._compressed:
            return super().get_content(abspath, *span)
        wanted = memoryview(self._compressed)[slice(*span)]
        return (bytes(wanted[at : at + _PIECE]) for at in range(0, len(wanted), _PIECE))

    def get_content_size(self) -> int:
        return len(self._compressed) or super().get_content_size()

    def get_content_type(self) -> str:
        return self._file.media_type

    def compute_etag(self) -> str:
        return f'W/"{self._file.version}"'

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", FOR_EVER if self._is_lasting else "no-cache")


@lru_cache(maxsize=1000)
def _compressing(file: File) -> asyncio.Task[bytes]:
    return asyncio.create_task(asyncio.to_thread(lambda: gzip.compress(Path(file.path).read_bytes(), 6, mtime=0)))


class Assets(StaticFiles):
    """Serves the first file of that name in `folders`. Every address holds a version, so it never goes stale."""

    def initialize(self, folders: Sequence[str]) -> None:  # type: ignore[override]
        super().initialize("/")
        self.folders = tuple(folders)

    async def get(self, name: str, include_body: bool = True) -> None:
        await self.send(_asset(self.folders, name), is_lasting=True)


@lru_cache(maxsize=1000)
def _asset(folders: tuple[str, ...], name: str) -> File:
    if len(name) < 200 and re.fullmatch(r"[\w@-][\w@.-]*(/[\w@-][\w@.-]*)*", name, re.ASCII):
        for folder in folders:
            if Path(folder, name).is_file():
                return file_at(Path(folder, name))
    raise HTTPError(404)
