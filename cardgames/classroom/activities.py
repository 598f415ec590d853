"""What a lesson has on its screens. A kind of activity keeps its own data, and has a class in `widgets/classroom/`."""

from typing import NamedTuple

from cardgames.classroom.store import Store

ROUND, CHART, QUESTION, REPLAY = "round", "chart", "question", "replay"
LEAGUE, LEAGUE_GAME = "league", "league game"
_ON_PHONES = (QUESTION,)  # The others leave the phones to the round.


class Activity(NamedTuple):
    id: int
    lesson: int
    kind: str
    subject: int  # such as a round, a question or a game
    step: int

    @property
    def holds_the_games(self) -> bool:
        return self.kind in _ON_PHONES


def in_lesson(store: Store, lesson: int) -> list[Activity]:
    return [Activity(*row) for row in store.rows("SELECT * FROM activities WHERE lesson = ? ORDER BY id", lesson)]


def on_screens(store: Store) -> Activity | None:
    """Whatever was shown last, or else the round at the tables."""
    row = store.row(
        """SELECT activities.* FROM lesson JOIN activities ON activities.lesson = lesson.id
           WHERE coalesce(activities.id = shown, kind = ? AND subject = round)""",
        ROUND,
    )
    return None if row is None else Activity(*row)


def shown(store: Store, kind: str) -> Activity | None:
    activity = on_screens(store)
    return activity if activity and activity.kind == kind else None


def games_wait(store: Store) -> bool:
    activity = on_screens(store)
    return bool(store.lesson["paused"] or (activity and activity.holds_the_games))


def add(store: Store, kind: str, subject: int, step: int = 0) -> int:
    """Inside a transaction. A lesson has each activity once, in the place where it began."""
    statement = """INSERT INTO activities (lesson, kind, subject, step) VALUES (?, ?, ?, ?)
                   ON CONFLICT (lesson, kind, subject) DO UPDATE SET step = excluded.step"""
    store.run(statement, *(key := (store.lesson["id"], kind, subject)), step)
    return int(store.value("SELECT id FROM activities WHERE (lesson, kind, subject) = (?, ?, ?)", *key))


def show(store: Store, kind: str, subject: int, step: int = 0) -> None:
    with store.changing(everyone=kind in _ON_PHONES):
        put_away(store)
        store.set_lesson(shown=add(store, kind, subject, step))


def put_away(store: Store, kind: str | None = None, subject: int | None = None) -> None:
    """Give the screens back to the round. With a `kind` and a `subject`, only if those are on them."""
    with store.changing():
        now = on_screens(store)
        if now and store.lesson["shown"] and kind in (None, now.kind) and subject in (None, now.subject):
            store.set_lesson(shown=None)
            if now.holds_the_games:
                restart_the_waits(store)


def forget(store: Store, kind: str, subject: int) -> None:
    """Inside a transaction: its subject is about to be deleted."""
    store.run(
        "UPDATE lessons SET shown = NULL WHERE shown IN (SELECT id FROM activities WHERE (kind, subject) = (?, ?))",
        kind,
        subject,
    )
    store.run("DELETE FROM activities WHERE (kind, subject) = (?, ?)", kind, subject)


def restart_the_waits(store: Store) -> None:
    """A pause or a question was nobody's stalling."""
    with store.changing(everyone=True):
        store.run("UPDATE games SET since = ? WHERE status = 'playing'", store.now())
