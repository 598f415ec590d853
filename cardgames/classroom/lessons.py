"""The class's meetings. One is always under way, and a new one starts clean: no pause, lock, game or pupil."""

import time
from typing import NamedTuple

from cardgames.classroom import activities, games
from cardgames.classroom.store import Store

BREAK_SECONDS = 45 * 60  # A class that has done nothing for so long has gone home.


class Lesson(NamedTuple):
    id: int
    began: float

    @property
    def date(self) -> str:
        return date_of(self.began)

    @property
    def time(self) -> str:
        return time.strftime("%H:%M", time.localtime(self.began))


def date_of(seconds: float | None) -> str:
    """Such as 2026-09-01, or empty if it was not kept."""
    return time.strftime("%Y-%m-%d", time.localtime(seconds)) if seconds else ""


def time_of(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def held(store: Store) -> list[Lesson]:
    """The oldest first, with the one under way once it has begun."""
    return [Lesson(*row) for row in store.rows("SELECT id, began FROM lessons WHERE began IS NOT NULL ORDER BY id")]


def is_over(store: Store) -> bool:
    return bool(store.value("SELECT ? - active > ? FROM lesson", store.now(), BREAK_SECONDS))


def end_if_over(store: Store) -> None:
    if is_over(store):
        with store.changing():
            if is_over(store):  # Asked again, now that nobody else can write.
                start_new(store, after=store.lesson["id"])


def go_on(store: Store, begins: bool = True) -> None:
    """Inside a transaction: somebody does something. A mere switch of the teacher's `begins` no lesson."""
    end_if_over(store)
    store.set_lesson(active=store.now(), began=store.lesson["began"] or (store.now() if begins else None))


def start_new(store: Store, after: int) -> None:
    """It follows lesson `after`, so it starts only once. A lesson to which nobody came and that had nothing is none."""
    with store.changing(everyone=True):
        if store.lesson["id"] != after:
            return
        games.cut_short(store)
        store.run("DELETE FROM devices WHERE state = 'asking'")
        store.run("INSERT OR IGNORE INTO attendance (lesson, pupil) SELECT ?, id FROM pupils WHERE NOT removed", after)
        is_empty = not (
            store.value("SELECT 1 FROM today WHERE coalesce(marked, came)") or _has_activities(store, after)
        )
        store.run("INSERT INTO lessons DEFAULT VALUES")
        if is_empty:
            _drop(store, after)


def to_carry_on(store: Store) -> Lesson | None:
    """An earlier lesson of today, while the one under way has had no activity: the break may have been none."""
    now = store.lesson["id"]
    last = store.row("SELECT id, began FROM lessons WHERE id < ? ORDER BY id DESC", now)
    is_of_today = last is not None and date_of(last["began"]) == date_of(store.now())
    return Lesson(*last) if last and is_of_today and not _has_activities(store, now) else None


def carry_on(store: Store, lesson: int) -> None:
    """Undo the end of a lesson. Its games go on where they stood, and whoever has come since is present in it."""
    with store.changing(everyone=True):
        if (last := to_carry_on(store)) and last.id == lesson:
            store.run(
                """INSERT INTO attendance SELECT ?, pupil, came, marked, device, first_device, tablet
                   FROM today WHERE true
                   ON CONFLICT (lesson, pupil) DO UPDATE SET came = max(came, excluded.came),
                   marked = coalesce(excluded.marked, marked), device = coalesce(excluded.device, device)""",
                lesson,
            )
            _drop(store, store.lesson["id"])
            store.set_lesson(active=store.now())
            games.resume(store)


def can_be_deleted(store: Store, lesson: int) -> bool:
    """Such as one that a phone began by waking up in the break."""
    return lesson != store.lesson["id"] and not _has_activities(store, lesson)


def delete(store: Store, lesson: int) -> None:
    with store.changing():
        if can_be_deleted(store, lesson):
            _drop(store, lesson)


def pause(store: Store, paused: bool) -> None:
    with store.changing(everyone=True):
        go_on(store, begins=False)
        store.set_lesson(paused=paused)
        activities.restart_the_waits(store)


def lock(store: Store, locked: bool) -> None:
    with store.changing():
        go_on(store, begins=False)
        store.set_lesson(locked=locked)


def _has_activities(store: Store, lesson: int) -> bool:
    """A look at a chart, a game or a league, as a teacher has at home, does not count."""
    return any(each.kind in (activities.ROUND, activities.QUESTION) for each in activities.in_lesson(store, lesson))


def _drop(store: Store, lesson: int) -> None:
    store.run("UPDATE plan_parts SET lesson = NULL WHERE lesson = ?", lesson)
    store.run("UPDATE lessons SET shown = NULL WHERE id = ?", lesson)
    for table in ("attendance", "activities"):
        store.run(f"DELETE FROM {table} WHERE lesson = ?", lesson)
    store.run("DELETE FROM lessons WHERE id = ?", lesson)
