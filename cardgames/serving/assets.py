"""Scripts, styles and fonts: compressed once, and kept by the browser."""

import asyncio
import gzip
import mimetypes
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tornado.web import HTTPError

from cardgames.serving.errors import WithErrorPage

# Windows reads media types from its registry, which often calls JavaScript plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_PLAIN_PATH = re.compile(r"[\w@-][\w@.-]*(/[\w@-][\w@.-]*)*", re.ASCII)


@cache
def _compressed(file: Path, modified: int) -> bytes:
    return gzip.compress(file.read_bytes(), compresslevel=6, mtime=0)


class Assets(WithErrorPage):
    """Serves the first file of that name in `folders`. Every address holds a version, so it never goes stale."""

    def initialize(self, folders: Sequence[str]) -> None:
        self.folders = folders

    async def get(self, name: str) -> None:
        candidates = [Path(folder, name) for folder in self.folders] if _PLAIN_PATH.fullmatch(name) else []
        file = next((path for path in candidates if len(name) < 200 and path.is_file()), None)
        if file is None:
            raise HTTPError(404)
        self.set_header("Content-Type", _TYPES.get(file.suffix) or mimetypes.guess_type(name)[0] or "text/plain")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(await asyncio.to_thread(_compressed, file, file.stat().st_mtime_ns))
        else:
            self.write(file.read_bytes())

    def compute_etag(self) -> None:
        return None
