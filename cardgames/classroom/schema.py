"""The versions of a class's file. A new file goes through the same steps as an old one, so the two cannot differ."""

import secrets
import sqlite3
from collections.abc import Iterator
from pathlib import Path

VERSION = 3
APPLICATION_ID = int.from_bytes(b"card")

_HERE = Path(__file__).parent


def digits(count: int) -> str:
    """Codes are digits, which every phone can type whatever its alphabet."""
    return f"{secrets.randbelow(10**count):0{count}}"


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """One transaction, in the file itself. Foreign keys must still be off, so that a step can rebuild a table."""
    db.execute("BEGIN IMMEDIATE")
    with db:
        (version,) = db.execute("PRAGMA user_version").fetchone()  # Another process may have come first.
        if not version:
            _create(db)
        for later in range(max(version, 1) + 1, VERSION + 1):
            for script in sorted((_HERE / f"version_{later}").glob("*.sql")):
                _carry_out(db, script)
            db.execute(f"PRAGMA user_version = {later}")


def _create(db: sqlite3.Connection) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    _carry_out(db, _HERE / "schema.sql")
    values = digits(6), secrets.token_hex(20), secrets.token_hex(20)
    db.execute("INSERT INTO class (code, teacher_key, projector_key) VALUES (?, ?, ?)", values)


def _carry_out(db: sqlite3.Connection, script: Path) -> None:
    for statement in _statements(script.read_text(encoding="utf-8")):  # executescript would commit first.
        db.execute(statement)


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
