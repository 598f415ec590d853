"""Runs in the browser. NumPy and the rest of the standard library are fetched by the first import that needs them.

They are as big as all else together, and most pages need neither.
"""

import json
import sys
import zlib
from collections.abc import Callable, Sequence
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from pathlib import Path
from typing import Any


class NotFetched(ImportError):
    count = 0  # A verdict must not rest on one, even if the code has caught it.

    def __init__(self, name: str) -> None:
        from cardgames.language import Text

        sentence = Text("A part of Python ({name}) could not be loaded: check the connection, and reload the page.")
        self.text = sentence.filled(name=name)
        super().__init__(self.text.en, name=name)

    def words(self, lang: str = "en") -> str:
        return self.text.words(lang)


class Archive:
    """Finds the modules of one archive, which it unpacks into `folder`."""

    def __init__(self, fetch: Callable[[str], Any], file: str, folder: str, modules: list[str]) -> None:
        self.fetch, self.file, self.folder, self.modules = fetch, file, folder, frozenset(modules)
        self.is_unpacked = False

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: object = None) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        if not self.is_unpacked:
            self._unpack(name)
        return PathFinder.find_spec(name, path)

    def _unpack(self, name: str) -> None:
        from zipfile import BadZipFile, ZipFile

        fetched = self.fetch(self.file)
        try:
            outer = ZipFile(BytesIO(b"" if fetched is None else fetched.to_bytes()))
            ZipFile(BytesIO(outer.read(outer.namelist()[0]))).extractall(self.folder)
        except (BadZipFile, zlib.error):  # nothing, a part, or some page in its place
            NotFetched.count += 1
            raise NotFetched(name) from None
        invalidate_caches()
        self.is_unpacked = True


def install(fetch: Callable[[str], Any]) -> None:
    """`fetch(file)` waits for an ArrayBuffer, or gives None."""
    archives = json.loads(Path(__file__).with_suffix(".json").read_bytes())
    sys.meta_path += [Archive(fetch, **archive) for archive in archives]
