"""Reading and writing a reader's file, with one sentence when that fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cardgames.engine.arguments import NOT_WHAT_IS_WANTED
from cardgames.files.saving import reason_of, save
from cardgames.language import BadInput, Text, quoted

FilePath = str | os.PathLike[str]


def read(path: FilePath, most_bytes: int) -> bytes:
    with _explained(path, _CANNOT_OPEN) as source, source.open("rb") as file:
        return file.read(most_bytes)


def write(path: FilePath, content: bytes) -> None:
    with _explained(path, _CANNOT_SAVE) as target:
        save(target, content)


@contextmanager
def _explained(path: FilePath, failure: Text) -> Iterator[Path]:
    if not isinstance(path, str | bytes | os.PathLike) or "\0" in (typed := os.fsdecode(path)):
        raise BadInput(NOT_WHAT_IS_WANTED, name="path", wanted=_A_PATH, value=quoted(path))
    try:
        yield Path(typed)
    except OSError as error:
        folder = Path(typed).parent
        cause = reason_of(error) if os.path.isdir(folder) else _NO_FOLDER.filled(folder=folder)
        raise _file_error(type(error), failure.filled(path=typed, cause=cause), error.errno, typed) from None


def _file_error(kind: type[OSError], sentence: Text, errno: int | None, filename: str) -> OSError:
    error = _also_bad_input(kind)(sentence)
    error.errno, error.strerror, error.filename = errno, errno and os.strerror(errno), filename
    made: OSError = error
    return made


def _also_bad_input(kind: type[OSError]) -> Any:
    """The system's own kind of error stays, so that `except FileNotFoundError` goes on working."""

    def sentence(self: BadInput) -> str:
        return self.words()

    def reduce(self: Any) -> tuple[Any, ...]:
        return _file_error, (kind, self.text, self.errno, self.filename)

    return type(kind.__name__, (BadInput, kind), {"__str__": sentence, "__reduce__": reduce, "__module__": __name__})


_A_PATH = Text("the name of a file")
_CANNOT_OPEN = Text("Cannot open {path}: {cause}.")
_CANNOT_SAVE = Text("Cannot save {path}: {cause}.")
_NO_FOLDER = Text("there is no folder {folder}")
