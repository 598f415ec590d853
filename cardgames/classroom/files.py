"""A class's file seen from outside: looked at, locked, kept whole, put aside and deleted."""

import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from threading import Event
from typing import NamedTuple

from filelock import FileLock, Timeout

from cardgames.classroom.schema import APPLICATION_ID
from cardgames.classroom.store import DAMAGED, OPEN_ELSEWHERE, Store, check_marks, is_busy, refusal
from cardgames.language import BadInput, Text

WHOLE_WITHIN_SECONDS = 2
_WAIT_SECONDS = 3  # The kernels of a server that has just crashed need a moment to let go.
_COMPANIONS = ("-wal", "-shm", "-journal")  # SQLite's own files beside a database
_SQLITE = b"SQLite format 3\0"
_DATED = r"-\d{4}-\d\d-\d\d-\d{4}(-\d+)?"

_NO_PLACE = Text("A class cannot be kept in {folder}: name another place with --file.")
_RUNNING = Text("The class in {path} is already running: stop it, or name another with --file.")
_NOT_OURS = Text("{path} is not a class, so it is left as it is: name another file with --file.")


class Summary(NamedTuple):
    name: str = ""
    pupils: int = 0
    rounds: int = 0
    may_be_live: bool = False  # It was begun with --new, or its server crashed.


def real(path: Path) -> Path:
    """Whichever link leads to a class, it has one lock and one log."""
    return Path(os.path.realpath(path))


def summary(path: Path) -> Summary:
    """Of a file of any version, which stays as it is."""
    if not path.exists():
        return Summary()
    with _looking_at(path) as db:
        check_marks(db, path)
        if not db.execute("PRAGMA user_version").fetchone()[0]:
            return Summary()
        db.row_factory = sqlite3.Row
        found = db.execute("SELECT * FROM class").fetchone()
        if found is None:
            raise BadInput(DAMAGED, path=path)
        settings = dict(found)
        counts = db.execute("SELECT count(*), (SELECT count(*) FROM rounds) FROM pupils WHERE NOT removed").fetchone()
    live = bool(settings.get("began_with_new") or settings.get("running"))
    return Summary(settings.get("name", ""), counts[0], counts[1], live)


def examine(path: Path) -> None:
    """Find damage now, before anything is written, and not in the middle of the lesson."""
    if path.exists():
        with _looking_at(path) as db:
            check_marks(db, path)
            if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise BadInput(DAMAGED, path=path)


@contextmanager
def _looking_at(path: Path) -> Iterator[sqlite3.Connection]:
    # A writer would move a crash's log into the file as it leaves; a mere reader would leave a new log behind.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    address = path.absolute().as_uri().replace("file://", "file:////" if path.drive[:2] == "\\\\" else "file://", 1)
    try:
        with closing(sqlite3.connect(f"{address}?mode={mode}", timeout=_WAIT_SECONDS, uri=True)) as db:
            yield db
    except sqlite3.Error as error:
        raise refusal(path, error) from None
    except UnicodeDecodeError:  # SQLite's message quotes the damage.
        raise BadInput(DAMAGED, path=path) from None


@contextmanager
def only_server(path: Path) -> Iterator[None]:
    """Refuse a second server on one class. The system lifts the lock when a process ends, however it ends."""
    path = real(path)
    try:
        lock = FileLock(f"{path}.lock").acquire(blocking=False)
    except Timeout:
        raise BadInput(_RUNNING, path=path) from None
    except OSError:
        raise BadInput(_NO_PLACE, folder=path.parent) from None
    with lock:
        yield


def keep_whole(path: Path, stop: Event) -> None:
    """While a server runs, see to it that a copy of the one file lacks only the last seconds."""
    log = Path(f"{path}-wal")
    with closing(Store(path)) as store:
        pause: float = 0
        while not stop.wait(pause):
            pause = WHOLE_WITHIN_SECONDS
            with suppress(sqlite3.OperationalError, OSError):  # A full disk is reported by whoever writes.
                if log.stat().st_size and not store.write_through():
                    pause /= 4


def is_a_class(path: Path) -> bool:
    """By its first bytes, which a damaged, a cut and a newer class have too."""
    with path.open("rb") as file:
        start = file.read(72)
    mark = APPLICATION_ID.to_bytes(4)
    return _SQLITE.startswith(start[:16]) and mark.startswith(start[68:])


def put_aside(path: Path, surely_ours: bool = False) -> Path:
    """Keep a class under a dated name, so that a new one can take its place. It need not be readable."""
    _insist_on_having_alone(path, surely_ours)
    stamp = time.strftime("%Y-%m-%d-%H%M")
    names = (path.with_stem(f"{path.stem}-{stamp}" + (f"-{n}" if n > 1 else "")) for n in count(1))
    kept = next(name for name in names if not any(each.exists() for each in _with_companions(name)))
    _rename(path, kept)
    return kept


def move(path: Path, new: Path) -> None:
    _insist_on_having_alone(path, surely_ours=True)
    _rename(path, new)


def _rename(path: Path, to: Path) -> None:
    for old, new in zip(_with_companions(path), _with_companions(to), strict=True):
        if old.exists():
            old.rename(new)


def date_in(path: Path) -> str:
    """The end of the name of a copy that was put aside."""
    return found[0] if (found := re.search(_DATED + "$", path.stem)) else ""


def is_put_aside(path: Path) -> bool:
    return bool(date_in(path))


def copies_of(path: Path) -> list[Path]:
    """Those that `put_aside` has made."""
    pattern = re.compile(re.escape(path.stem) + _DATED + re.escape(path.suffix))
    return sorted(each for each in path.parent.glob("*") if pattern.fullmatch(each.name))


def delete(paths: list[Path], surely_ours: bool = False) -> None:
    """These classes, with their logs and locks; or none, if one of them is in use or is no class."""
    for path in paths:
        _insist_on_ours(path, surely_ours)
    with ExitStack() as locks:
        for path in paths:
            locks.enter_context(only_server(path))
            _insist_on_having_alone(path, surely_ours)
        for path in paths:
            for each in reversed(_with_companions(path)):
                each.unlink(missing_ok=True)
    for path in paths:  # Windows deletes no file that is open.
        Path(f"{path}.lock").unlink(missing_ok=True)


def _with_companions(path: Path) -> list[Path]:
    return [path, *(Path(f"{path}{ending}") for ending in _COMPANIONS)]


def _insist_on_ours(path: Path, surely_ours: bool) -> None:
    if path.exists() and not (surely_ours or is_a_class(path)):
        raise BadInput(_NOT_OURS, path=path)


def _insist_on_having_alone(path: Path, surely_ours: bool) -> None:
    """A viewer that still had the file would go on writing to a log of that name, which would be the next class's."""
    _insist_on_ours(path, surely_ours)
    if path.exists():
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
            try:
                db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
            except (sqlite3.Error, UnicodeDecodeError) as error:
                if isinstance(error, sqlite3.Error) and is_busy(error):
                    raise BadInput(OPEN_ELSEWHERE, path=path) from None
