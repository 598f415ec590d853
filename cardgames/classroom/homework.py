"""The homework that a class has been set, and what its teacher has decided about each pupil's."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardgames.classroom import attempts, leagues, people
from cardgames.classroom.store import Row, Store
from cardgames.pupils.pupil import Pupil, with_file_names
from cardgames.pupils.versions import issued


class Homework(NamedTuple):
    id: int
    name: str
    due: str
    exercises: dict[str, str]  # in order, by id: that id, or the pupil's copy of a teacher's exercise
    source: str
    questions: list[dict[str, Any]]
    personal: bool
    is_shown: bool = True
    is_returned: bool = False

    def asks_the_same(self, other: "Homework") -> bool:
        """If not, the marks of one do not hold for the other."""
        return all(
            getattr(self, name) == getattr(other, name) for name in ("exercises", "source", "questions", "personal")
        )


class Judgement(NamedTuple):
    points: float | None = None
    comment: str = ""
    attempt: int | None = None


class Allowance(NamedTuple):
    due: str = ""
    is_excused: bool = False


def _homework(row: Row) -> Homework:
    return Homework(**dict(row) | {name: json.loads(row[name]) for name in ("exercises", "questions")})


def term(store: Store) -> list[Homework]:
    """The oldest first."""
    return list(map(_homework, store.rows("SELECT * FROM homework ORDER BY id")))


def find(store: Store, homework: int) -> Homework | None:
    return next(map(_homework, store.rows("SELECT * FROM homework WHERE id = ?", homework)), None)


def ids_ever_used(store: Store, homework: int) -> set[str]:
    """Of a homework's exercises, as far as a teacher's word about one is still kept."""
    return {id for (id,) in store.rows("SELECT DISTINCT exercise FROM judgements WHERE homework = ?", homework) if id}


def is_any_shown(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM homework WHERE is_shown OR is_returned"))


def is_any_of(store: Store, pupil: int) -> bool:
    """Whether there is work of theirs, or a word of the teacher's about it."""
    query = "SELECT 1 FROM attempts WHERE pupil = ? UNION ALL SELECT 1 FROM judgements WHERE pupil = ?"
    return bool(store.value(query, pupil, pupil))


def save(store: Store, homework: Homework) -> int:
    """With the id 0, a new one. If its exercises have changed, its files wait to be marked again."""
    with store.changing(everyone=True):
        earlier = find(store, homework.id)
        if earlier and not earlier.asks_the_same(homework):
            attempts.forget_runs(store, homework.id)
        row = homework._asdict() | {name: json.dumps(getattr(homework, name)) for name in ("exercises", "questions")}
        row["id"] = earlier and earlier.id
        changes = ", ".join(f"{name} = excluded.{name}" for name in row)
        statement = (
            f"INSERT INTO homework VALUES ({', '.join('?' * len(row))}) ON CONFLICT (id) DO UPDATE SET {changes}"
        )
        added = store.run(statement, *row.values())
        return earlier.id if earlier else added


def switch(store: Store, homework: int, is_shown: bool | None = None, is_returned: bool | None = None) -> None:
    with store.changing(everyone=True):
        statement = "UPDATE homework SET is_shown = coalesce(?, is_shown), is_returned = coalesce(?, is_returned)"
        store.run(f"{statement} WHERE id = ?", is_shown, is_returned, homework)


def delete(store: Store, homework: int) -> None:
    with store.changing(everyone=True):
        leagues.delete(store, homework)
        for table in ("judgements", "allowances", "runs", "attempts"):
            store.run(f"DELETE FROM {table} WHERE homework = ?", homework)
        store.run("DELETE FROM homework WHERE id = ?", homework)
        attempts.drop_unused_files(store)


def pupils(store: Store) -> dict[int, Pupil]:
    """The class, as a list would give it, by the pupils' ids."""
    names, ids, rows = people.spellings(store), people.spellings(store, are_ids=True), people.pupils(store)
    listed = (
        Pupil(each["name"], each["name"], tuple(ids[each["id"]]), "", tuple(names[each["id"]][1:])) for each in rows
    )
    return dict(zip((each["id"] for each in rows), with_file_names(list(listed)), strict=True))


def versions(store: Store) -> dict[int, int]:
    """By pupil. Whoever has none yet is given one now, for good."""
    query, everybody = (
        "SELECT id, version FROM pupils WHERE version IS NOT NULL",
        [each["id"] for each in people.pupils(store)],
    )
    if not dict(map(tuple, store.rows(query))).keys() >= set(everybody):
        with store.changing():
            for pupil, version in issued(everybody, dict(map(tuple, store.rows(query)))).items():
                store.run("UPDATE pupils SET version = ? WHERE id = ?", version, pupil)
    return dict(map(tuple, store.rows(query)))


def judgements(store: Store, homework: int | None = None) -> dict[tuple[int, int], dict[str, Judgement]]:
    """By homework and pupil, and then by exercise."""
    found: dict[tuple[int, int], dict[str, Judgement]] = {}
    for its, pupil, exercise, *rest in store.rows("SELECT * FROM judgements WHERE coalesce(homework = ?, 1)", homework):
        found.setdefault((its, pupil), {})[exercise] = Judgement(*rest)
    return found


def allowances(store: Store, homework: int | None = None) -> dict[tuple[int, int], Allowance]:
    rows = store.rows("SELECT * FROM allowances WHERE coalesce(homework = ?, 1)", homework)
    return {(its, pupil): Allowance(due, bool(is_excused)) for its, pupil, due, is_excused in rows}


def judge(store: Store, homework: int, said: Mapping[tuple[int, str], Judgement]) -> None:
    """`said` goes by pupil and exercise."""
    with store.changing():
        for (pupil, exercise), each in said.items():
            store.run("INSERT OR REPLACE INTO judgements VALUES (?, ?, ?, ?, ?, ?)", homework, pupil, exercise, *each)
        store.run("DELETE FROM judgements WHERE homework = ? AND points IS NULL AND comment = ''", homework)


def allow(store: Store, homework: int, pupil: int, allowance: Allowance) -> None:
    with store.changing():
        store.run("INSERT OR REPLACE INTO allowances VALUES (?, ?, ?, ?)", homework, pupil, *allowance)


def scale(store: Store) -> list[tuple[str, float]]:
    """The best grade first."""
    return [(grade, least) for grade, least in json.loads(store.settings["scale"] or "[]")]


def set_scale(store: Store, grades: Sequence[tuple[str, float]]) -> None:
    with store.changing():
        store.run("UPDATE class SET scale = ?", json.dumps(sorted(grades, key=lambda each: -each[1])))
