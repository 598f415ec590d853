"""The one file that a class lives in."""

import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cardgames.classroom.bells import ring
from cardgames.language import BadInput

VERSION = 1
APPLICATION_ID = int.from_bytes(b"card")
FILE_VARIABLE = "CARDGAMES_CLASS"  # tells a page's kernel where the file is

Row = sqlite3.Row


class Store:
    """One connection to a class's file, for one thread at a time. A missing file becomes a new class."""

    def __init__(self, path: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = path
        self.now = clock
        self._listeners: set[int] = set()
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # It holds children's names, every hand and the teacher's key.
        try:
            self._db = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        except sqlite3.Error:
            raise BadInput(f"{path} cannot be opened as a file.") from None
        self._db.row_factory = Row
        try:
            self._prepare()
        except BaseException as error:
            self.close()
            if isinstance(error, sqlite3.DatabaseError):
                raise BadInput(f"{path} cannot be read as a class ({error}).") from None
            raise

    def _prepare(self) -> None:
        # Nothing is written until the file is known to be ours, or empty.
        if self.value("SELECT count(*) FROM sqlite_master"):
            if self.value("PRAGMA application_id") != APPLICATION_ID:
                raise BadInput(f"{self.path} is another program's database, not a class.")
            if self.value("PRAGMA user_version") > VERSION:
                raise BadInput(f"{self.path} was made by a newer cardgames: update this one to open it.")
        else:
            self._create()
        # FULL: a move that a pupil has seen accepted outlives a power cut too.
        self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        self.run("PRAGMA cache_size = -256")  # kilobytes; there is a connection in every kernel

    def _create(self) -> None:
        schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};"
        self._db.executescript(f"BEGIN IMMEDIATE; {marks} {schema}")
        keys = secrets.token_hex(20), secrets.token_hex(20)
        self.run("INSERT INTO class (code, teacher_key, projector_key) VALUES (?, ?, ?)", digits(6), *keys)
        self.run("COMMIT")

    def close(self) -> None:
        self._db.close()

    def run(self, statement: str, *values: object) -> int:
        """Carry out a statement, and give the id of the row that it added."""
        return self._db.execute(statement, values).lastrowid or 0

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
        """
        self.run("BEGIN IMMEDIATE")
        before, self._listeners = self._db.total_changes, set()
        try:
            yield
            pages = self.rows("SELECT bell, pupil FROM pages WHERE bell IS NOT NULL AND role IS NOT NULL")
            self.run("COMMIT")
        except BaseException:
            self._db.rollback()
            raise
        if self._db.total_changes != before:
            ring(bell for bell, pupil in pages if everyone or pupil is None or pupil in self._listeners)

    def tell(self, pupils: Iterable[int]) -> None:
        self._listeners.update(pupils)


def digits(count: int) -> str:
    """Codes are digits, which every phone can type whatever its alphabet."""
    return f"{secrets.randbelow(10**count):0{count}}"


@contextmanager
def only_server(path: Path) -> Iterator[None]:
    """Refuse a second server on one class. The system lifts SQLite's lock when a process ends, however it ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None)
    except sqlite3.Error:
        raise BadInput(f"A class cannot be kept in {path.parent}: name another place with --file.") from None
    with closing(lock):
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error:
            raise BadInput(f"The class in {path} is already running: stop it, or name another with --file.") from None
        yield


def put_aside(path: Path) -> Path:
    """Keep a class under a dated name, so that a new one can take its place."""
    with closing(Store(path)) as store:
        if store.value("PRAGMA wal_checkpoint(TRUNCATE)"):
            raise BadInput(f"{path} is open in another program: close that first.")
    stamp = time.strftime("%Y-%m-%d-%H%M")
    names = (path.with_stem(f"{path.stem}-{stamp}" + (f"-{n}" if n > 1 else "")) for n in range(1, 1000))
    return path.rename(next(name for name in names if not name.exists()))
