"""Save a file so that it is either all new or all as it was, and say why if the system refuses."""

import os
import secrets
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path

from cardgames.language import BadInput, Text

CANNOT_SAVE = Text("Cannot save {file}: its folder is missing or may not be written to.")
IS_OPEN = Text("{file} is open in another program, or is read-only; close it and try again.")
IS_LOCKED = Text("{file} is open in a spreadsheet; close it and try again, or delete {lock} if it is not.")
_USUAL_REASONS = (
    Text("No such file or directory"),
    Text("Permission denied"),
    Text("Operation not permitted"),
    Text("Is a directory"),
    Text("Not a directory"),
    Text("File exists"),
    Text("File name too long"),
    Text("No space left on device"),
    Text("Read-only file system"),
)


def save(path: Path, data: bytes) -> None:
    if _is_a_stream(path):
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def make_sure_of(path: Path) -> None:
    """Refuse now, and not after a long job, a file that could not be saved or that a spreadsheet would save over."""
    if _is_a_stream(path):
        return
    if not (path.resolve().parent.is_dir() and os.access(path.resolve().parent, os.W_OK)):
        raise BadInput(CANNOT_SAVE, file=path)
    for lock in (path.with_name(f"~${path.name}"), path.with_name(f".~lock.{path.name}#")):  # Excel's, LibreOffice's
        if lock.exists():
            raise BadInput(IS_LOCKED, file=path, lock=lock)
    try:
        if path.exists():
            path.open("ab").close()  # Windows refuses this while the file is open in Excel.
    except PermissionError:
        raise BadInput(IS_OPEN, file=path) from None


def state_folder() -> Path:
    """Where this computer's user keeps games and answers."""
    if named := os.environ.get("CARDGAMES_STATE"):
        return Path(named)
    from platformdirs import user_state_path  # A published page names a folder, and does without this package.

    return user_state_path("cardgames", appauthor=False)


def beside(path: Path, may_replace: Callable[[Path], bool] = lambda _: False) -> Path:
    """The first name like "marks (2).csv" that is free."""
    names = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in names if not each.exists() or may_replace(each))


def _is_a_stream(path: Path) -> bool:
    return path.parent == Path("/dev") or (path.exists() and not path.is_file())


def reason_of(error: OSError) -> Text:
    return next((reason for reason in _USUAL_REASONS if reason.en == error.strerror), Text.verbatim(error.strerror))
