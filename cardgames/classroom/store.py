"""The one file that a class lives in."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cardgames.classroom.disks import is_on_a_network
from cardgames.classroom.notifications import notify
from cardgames.classroom.schema import APPLICATION_ID, VERSION, bring_up_to_date
from cardgames.classroom.schema import digits as digits
from cardgames.language import BadInput, Text

FILE_VARIABLE = "CARDGAMES_CLASS"  # tells a page's kernel which file has the path of the class that is open
_LISTENING = "SELECT bell, sharer FROM pages LEFT JOIN sharers USING (pupil) WHERE bell IS NOT NULL"
_WAIT_SECONDS = 10  # for another writer

Row = sqlite3.Row


class CannotSave(BadInput, sqlite3.OperationalError):
    """The file takes no change just now, as when the disk is full."""

    def __init__(self, error: sqlite3.Error) -> None:
        super().__init__(_CANNOT_SAVE, reason=_reason(error))


class Store:
    """One connection to a class's file, for one thread at a time. A missing file becomes a new class."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self.now = clock
        self._listeners: set[int] = set()
        self._is_changing = self._tells_everyone = False
        try:
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)  # It holds children's names, every hand and the teacher's key.
            self._db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error):
            raise BadInput(_NOT_A_FILE, path=path) from None
        self._db.row_factory = Row
        try:
            self._prepare()
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.DatabaseError):
                raise refusal(path, error) from None
            raise

    def _prepare(self) -> None:
        check_marks(self._db, self.path)  # Nothing is written until the file is known to be ours, or empty.
        # What is deleted is overwritten, and no temporary file gets a name. FULL and fullfsync (which macOS needs):
        # a move that a pupil has seen accepted outlives a power cut too.
        self._db.executescript(
            "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
        )
        if self.value("PRAGMA user_version") < VERSION:
            bring_up_to_date(self._db)
        # WAL shares its index through memory, which only a local disk can be trusted to map.
        self.run("PRAGMA journal_mode = DELETE" if is_on_a_network(self.path) else "PRAGMA journal_mode = WAL")
        self.run("PRAGMA foreign_keys = ON")
        self.run("PRAGMA cache_size = -256")  # kilobytes; there is a connection in every kernel

    def close(self) -> None:
        self._db.close()

    def run(self, statement: str, *values: object) -> int:
        """Carry out a statement, and give the id of the row that it added."""
        return self._db.execute(statement, values).lastrowid or 0

    def run_with(self, statement: str, named: Mapping[str, object]) -> None:
        self._db.execute(statement, named)

    def rows(self, query: str, *values: object) -> list[Row]:
        return self._db.execute(query, values).fetchall()

    def row(self, query: str, *values: object) -> Row | None:
        return next(iter(self.rows(query, *values)), None)

    def value(self, query: str, *values: object) -> Any:
        found = self.row(query, *values)
        return None if found is None else found[0]

    @property
    def settings(self) -> Row:
        return self.rows("SELECT * FROM class")[0]

    @property
    def lesson(self) -> Row:
        """The one under way."""
        return self.rows("SELECT * FROM lesson")[0]

    def set_lesson(self, **values: object) -> None:
        changes = ", ".join(f"{column} = :{column}" for column in values)
        self.run_with(f"UPDATE lessons SET {changes} WHERE id = (SELECT max(id) FROM lessons)", values)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every query inside sees the class at one moment."""
        self.run("BEGIN")
        try:
            yield
        finally:
            self._db.rollback()

    @contextmanager
    def changing(self, everyone: bool = False) -> Iterator[None]:
        """One transaction, with no other writer. Afterwards the pages that it concerns are told to redraw.

        The teacher, the projector and the dealer hear of every change; pupils when `everyone` or `tell` says so.
        Inside another, it is a part of that one.
        """
        if self._is_changing:
            self._tells_everyone |= everyone
            yield
            return
        before, self._listeners = self._db.total_changes, set()
        self._is_changing, self._tells_everyone = True, everyone
        try:
            self.run("BEGIN IMMEDIATE")
            yield
            pages = self.rows(_LISTENING)
            self.run("COMMIT")
        except BaseException as error:
            self._db.rollback()
            if isinstance(error, sqlite3.OperationalError):
                raise CannotSave(error) from error
            raise
        finally:
            self._is_changing = False
        if self._db.total_changes != before:
            notify({port for port, pupil in pages if self._tells_everyone or pupil is None or pupil in self._listeners})

    def write_through(self) -> bool:
        """Move every change from the log into the file itself. False if a reader or a writer was in the way."""
        try:
            self.run("PRAGMA busy_timeout = 1000")  # Writers wait meanwhile, so the wait is short.
            # Only one: up to SQLite 3.51.2, a second checkpoint can race with a writer and corrupt the file.
            return not self.value("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            self.run(f"PRAGMA busy_timeout = {_WAIT_SECONDS * 1000}")

    def scrub(self) -> None:
        """Leave nothing that was erased in the file's unused space or in its log. Call it after `changing`."""
        try:
            self.run("VACUUM")
            deadline = time.monotonic() + _WAIT_SECONDS
            while not self.write_through():
                if time.monotonic() > deadline:
                    raise BadInput(_NOT_SCRUBBED, path=self.path)
                time.sleep(0.1)
        except sqlite3.OperationalError as error:
            raise CannotSave(error) from error

    def backup(self) -> bytes:
        """The class at one moment, as a file. It is made in memory, so no draft with names is ever left behind."""
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
            self._db.backup(copy)
            copy.executescript("PRAGMA temp_store = MEMORY; DELETE FROM pages; UPDATE class SET running = 0; VACUUM")
            return copy.serialize()

    def tell(self, pupils: Iterable[int]) -> None:
        self._listeners.update(pupils)


def check_marks(db: sqlite3.Connection, path: Path) -> None:
    """Refuse a database that is neither empty nor a class that we can read."""
    if db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise BadInput(_FOREIGN, path=path)
        if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
            raise BadInput(_NEWER, path=path)


def refusal(path: Path, error: sqlite3.Error) -> BadInput:
    """What a teacher can do about SQLite's trouble with a file."""
    if is_busy(error):
        return BadInput(OPEN_ELSEWHERE, path=path)
    if _code(error) == sqlite3.SQLITE_CORRUPT:
        return BadInput(DAMAGED, path=path)
    return BadInput(_UNREADABLE, path=path, reason=_reason(error))


def is_busy(error: sqlite3.Error) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _reason(error: sqlite3.Error) -> Text:
    """SQLite speaks only English, so we translate the troubles that a teacher may meet."""
    if is_busy(error):
        return _LOCKED
    return next((reason for reason in _REASONS if reason.en == str(error)), Text.verbatim(error))


_NOT_A_FILE = Text("{path} cannot be opened as a file.")
_UNREADABLE = Text("{path} cannot be read as a class ({reason}): name another file, or a backup, with --file.")
DAMAGED = Text("{path} is damaged: open a backup with --file, or put it aside and start an empty class with --new.")
_FOREIGN = Text("{path} is another program's database, not a class.")
_NEWER = Text("{path} was made by a newer cardgames: update this one, or put the file aside with --new.")
OPEN_ELSEWHERE = Text("{path} is open in another program: close that first.")
_NOT_SCRUBBED = Text("Another program is reading {path}, so what you erased stays in the file until you close it.")
_CANNOT_SAVE = Text("The class cannot be saved just now: {reason}.")
_LOCKED = Text("another program keeps its file locked until you close it")
_REASONS = (
    Text("file is not a database"),
    Text("database disk image is malformed"),
    Text("database or disk is full"),
    Text("attempt to write a readonly database"),
    Text("unable to open database file"),
    Text("disk I/O error"),
)
