"""Every file that was handed in, with its time and what the marker made of it."""

import hashlib
import json
import re
import zlib
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from cardgames.classroom.store import Row, Store
from cardgames.language import Text
from cardgames.pupils.names import run_together, words_of
from cardgames.questions.verdicts import text_in
from cardgames.questions.verdicts import words_of as in_languages


class Attempt(NamedTuple):
    id: int
    homework: int
    digest: str | None
    label: str
    saved: float
    is_late: bool | None
    device: int | None
    pupil: int | None
    is_settled: bool
    trouble: Text | None
    doubt: Text | None
    suspects: list[int]
    statuses: dict[str, str] | None  # None until it has been run

    @property
    def is_left_out(self) -> bool:
        return self.is_settled and self.pupil is None

    @property
    def needs_a_run(self) -> bool:
        return self.statuses is None and self.trouble is None

    @property
    def ending(self) -> str:
        """Of its name as a download."""
        if self.trouble is None:
            return ".ipynb"
        found = re.search(r"\.[A-Za-z0-9]{1,8}$", self.label)
        return found[0] if found else ".bin"

    @property
    def is_waiting(self) -> bool:
        """For the teacher to press Mark."""
        return not self.is_left_out and (self.needs_a_run or (self.pupil is None and self.doubt is None))


def _attempt(row: Row) -> Attempt:
    id, homework, digest, label, saved, is_late, device, pupil, is_settled, trouble, doubt, suspects, statuses = row
    return Attempt(
        *(id, homework, digest, label, saved, is_late, device, pupil, bool(is_settled)),
        *(trouble and text_in(json.loads(trouble)), doubt and text_in(json.loads(doubt))),
        *(json.loads(suspects) if doubt else [], statuses and json.loads(statuses)),
    )


def handed_in(store: Store, homework: int | None = None, pupil: int | None = None) -> list[Attempt]:
    """In the order in which they came."""
    query = f"""SELECT id, homework, digest, label, saved, is_late, device, pupil, is_settled, trouble, doubt, suspects,
                       statuses
                FROM attempts LEFT JOIN runs USING (homework, digest)
                WHERE {"? IS NULL" if homework is None else "homework = ?"} AND coalesce(pupil = ?, ? IS NULL)
                ORDER BY id"""
    return list(map(_attempt, store.rows(query, homework, pupil, pupil)))


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def add(
    store: Store,
    homework: int,
    label: str,
    saved: float,
    content: bytes | None,
    trouble: Text | None = None,
    **known: object,
) -> int:
    """`known` has any more of its columns."""
    digest = None if content is None else digest_of(content)
    packed = None if content is None else zlib.compress(content)
    row = {
        "homework": homework,
        "digest": digest,
        "label": label,
        "saved": saved,
        "signed": "",
        "trouble": _stored(trouble),
    } | known
    with store.changing():
        if digest:
            store.run("INSERT OR IGNORE INTO files VALUES (?, ?)", digest, packed)
        return store.run(f"INSERT INTO attempts ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", *row.values())


def _stored(text: Text | None) -> str | None:
    return None if text is None else json.dumps(in_languages(text), ensure_ascii=False)


def content_of(store: Store, digest: str) -> bytes:
    return zlib.decompress(store.value("SELECT content FROM files WHERE digest = ?", digest))


def bytes_kept(store: Store, homework: int | None = None) -> int:
    query = """SELECT total(length(content)) FROM files
               WHERE digest IN (SELECT digest FROM attempts WHERE coalesce(homework = ?, 1))"""
    return int(store.value(query, homework))


def last_typed(store: Store, homework: int, pupil: int) -> dict[str, str]:
    query = "SELECT typed FROM attempts WHERE homework = ? AND pupil = ? AND typed IS NOT NULL ORDER BY id DESC"
    return dict(json.loads(store.value(query, homework, pupil) or "{}"))


def last_file(store: Store, homework: int, pupil: int) -> Row | None:
    """The `id` and `digest` of what they last handed in to the class, other than by typing."""
    query = "SELECT id, digest FROM attempts WHERE homework = ? AND pupil = ? AND device AND typed IS NULL"
    return store.row(f"{query} ORDER BY id DESC", homework, pupil)


def keep_run(store: Store, homework: int, digest: str, statuses: dict[str, str], detail: dict[str, Any]) -> None:
    """The file may have been deleted while it ran."""
    with store.changing():
        statement = (
            "INSERT OR REPLACE INTO runs SELECT homework, digest, ?, ? FROM attempts WHERE homework = ? AND digest = ?"
        )
        store.run(statement, json.dumps(statuses), json.dumps(detail), homework, digest)


def detail_of(store: Store, attempt: Attempt) -> dict[str, Any] | None:
    found = store.value("SELECT detail FROM runs WHERE homework = ? AND digest = ?", attempt.homework, attempt.digest)
    return None if found is None else dict(json.loads(found))


def forget_runs(store: Store, homework: int, digest: str | None = None) -> None:
    with store.changing():
        store.run("DELETE FROM runs WHERE homework = ? AND coalesce(digest = ?, 1)", homework, digest)


def credit(store: Store, attempt: int, pupil: int | None, doubt: Text | None, suspects: Sequence[int]) -> None:
    """The marker's finding, unless the teacher has spoken."""
    with store.changing():
        statement = """UPDATE attempts SET pupil = (SELECT id FROM pupils WHERE id = ?), doubt = ?, suspects = ?
                       WHERE id = ? AND NOT is_settled"""
        store.run(statement, pupil, _stored(doubt), json.dumps(suspects), attempt)


def settle(store: Store, attempt: int, pupil: int | None) -> None:
    """The teacher says whose it is, or with None leaves it out."""
    with store.changing():
        # A file that is left out is still erased with the pupil whose it was.
        store.run(
            "UPDATE attempts SET suspects = json_array(pupil) WHERE id = ? AND pupil AND ? IS NULL", attempt, pupil
        )
        store.run("UPDATE attempts SET pupil = ?, is_settled = 1, doubt = NULL WHERE id = ?", pupil, attempt)


def say_if_late(store: Store, attempt: int, is_late: bool) -> None:
    with store.changing():
        store.run("UPDATE attempts SET is_late = ? WHERE id = ?", is_late, attempt)


def delete(store: Store, *ids: int) -> None:
    with store.changing():
        for id in ids:
            store.run("DELETE FROM attempts WHERE id = ?", id)
        drop_unused_files(store)


def erase(store: Store, pupil: int, names: Collection[str], others: Collection[str]) -> None:
    """Inside a transaction: a pupil's work, with the files of nobody's that bear their name or may be theirs."""
    spelled, rivals = _spellings(names), _spellings(others)
    query = "SELECT id, pupil, label, signed, doubt, suspects FROM attempts"
    for id, owner, label, signed, doubt, suspects in store.rows(query):
        words = set(words_of(f"{label} {signed}"))
        found = [each & words for each in spelled if each <= words or len(each & words) > 1]
        # One of the `others` may have the same first name and patronymic.
        is_named = any(not any(each <= rival for rival in rivals) for each in found) or json.loads(suspects) == [pupil]
        if owner == pupil or (owner is None and is_named):
            store.run("DELETE FROM attempts WHERE id = ?", id)
        elif doubt and pupil in json.loads(suspects):
            # The doubt names them. It is worked out anew at the next marking.
            store.run(
                "UPDATE attempts SET pupil = CASE WHEN device THEN pupil END, suspects = '[]', doubt = ? WHERE id = ?",
                _stored(_WHOSE),
                id,
            )
    for table in ("judgements", "allowances"):
        store.run(f"DELETE FROM {table} WHERE pupil = ?", pupil)
    store.run("UPDATE standings SET failure = NULL WHERE pupil = ?", pupil)
    drop_unused_files(store)


def _spellings(names: Collection[str]) -> list[set[str]]:
    """The words of each, and the one word that Canvas makes of them."""
    named = [name for name in names if words_of(name)]
    return [*(set(words_of(name)) for name in named), *({word} for name in named for word in run_together(name))]


def drop_unused_files(store: Store) -> None:
    store.run(
        "DELETE FROM runs WHERE NOT EXISTS (SELECT 1 FROM attempts WHERE (homework, digest) = (runs.homework, "
        "runs.digest))"
    )
    store.run("DELETE FROM files WHERE NOT EXISTS (SELECT 1 FROM attempts WHERE digest = files.digest)")


_WHOSE = Text("Nothing says whose it is.")
