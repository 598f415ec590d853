"""The folder that keeps what publishing has fetched or built. Any file in it may be missing or damaged."""

import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_cache_path

from cardgames.files.saving import reason_of, save
from cardgames.language import BadInput, Text

CANNOT_KEEP = Text("Cannot keep files in {folder} ({reason}): set CARDGAMES_CACHE to another folder.")


def cache_folder() -> Path:
    chosen = os.environ.get("CARDGAMES_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("cardgames", appauthor=False)


def read(name: str) -> bytes:
    """Empty if there is no such file."""
    try:
        return (cache_folder() / name).read_bytes()
    except OSError:
        return b""


def make_sure_of_cache() -> None:
    """Refuse now, and not after a long download, a folder that takes no files."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=cache_folder()).close()
    except OSError as error:
        raise BadInput(CANNOT_KEEP, folder=cache_folder(), reason=reason_of(error)) from None


def keep(name: str, content: bytes) -> None:
    make_sure_of_cache()
    try:
        save(cache_folder() / name, content)
    except OSError as error:
        if read(name) != content:  # Windows replaces no file that another publisher is reading.
            raise BadInput(CANNOT_KEEP, folder=cache_folder(), reason=reason_of(error)) from None


def built_once(name: str, inputs: Mapping[str, bytes], build: Callable[[], bytes]) -> bytes:
    """What `build` gives, which must depend on `inputs` alone. Only the latest result of each name is kept."""
    recipe = b"".join(sha256(part).digest() for item in sorted(inputs.items()) for part in (item[0].encode(), item[1]))
    kept = read(name)
    seal, result = kept[:32], kept[32:]
    if seal != sha256(recipe + result).digest():
        result = build()
        with suppress(BadInput):  # A cache that is full or read-only costs only time.
            keep(name, sha256(recipe + result).digest() + result)
    return result
