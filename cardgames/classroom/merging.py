"""Moving history from one record to another: all of it, or what one device did under a wrong name."""

from cardgames.classroom import attendance, people, seating
from cardgames.classroom.store import Store
from cardgames.language import BadInput, Text

_ONLY_ITS_GAMES = """SELECT game FROM moves WHERE device = :device AND pupil = :source
                     EXCEPT SELECT game FROM moves WHERE device IS NOT :device AND pupil = :source"""


def which_stays(store: Store, pupil: int, other: int) -> tuple[int, int]:
    """As a source and a target. The name from the list stays; failing that, the other one."""
    query = "SELECT listed AND NOT removed FROM pupils WHERE id = ?"
    return (other, pupil) if store.value(query, pupil) and not store.value(query, other) else (pupil, other)


def merge(store: Store, source: int, target: int) -> None:
    """The `source` becomes a spelling of the `target`. Where both answered a question, the later answer counts."""
    with store.changing(everyone=True):
        if source == target or not (people.name_of(store, source) and people.name_of(store, target)):
            raise BadInput(_GONE)
        _move_work(store, source, target, "true")
        people.add_spelling(store, target, people.name_of(store, source))
        for table in ("seats", "devices", "spellings", "seatings", "judgements", "allowances", "standings"):
            store.run(f"UPDATE OR IGNORE {table} SET pupil = ? WHERE pupil = ?", target, source)
        for table in ("spellings", "seatings", "attendance", "pages", "judgements", "allowances"):
            store.run(f"DELETE FROM {table} WHERE pupil = ?", source)
        for seat in ("first", "second"):
            store.run(f"UPDATE league_games SET {seat} = ? WHERE {seat} = ?", target, source)
        store.run(
            """UPDATE pupils SET (removed, listed, used, version) =
               (SELECT min(removed), max(listed), max(used), coalesce(pupils.version, min(both.version))
                FROM pupils AS both WHERE id IN (?, ?)) WHERE id = ?""",
            *(source, target, target),
        )
        store.run("DELETE FROM pupils WHERE id = ?", source)
        seating.admit(store, target)


def undo_pick(store: Store, device: int, target: int | None = None) -> None:
    """A device was not its pupil. It and its work become the `target`'s; with none, it is out and its answers go."""
    with store.changing(everyone=True):
        source = store.value("SELECT pupil FROM devices WHERE id = ? AND state = 'in'", device)
        if source in (None, target):
            return
        if target is not None and not people.name_of(store, target):
            raise BadInput(_GONE)
        heir = people.add_nameless(store) if target is None else target
        if attendance.device_of(store, source) == device:
            _hand_over_the_place(store, source, heir)
        names = {"device": device, "source": source, "heir": heir}
        store.run_with(f"UPDATE seats SET pupil = :heir WHERE pupil = :source AND game IN ({_ONLY_ITS_GAMES})", names)
        _move_work(store, source, heir, f"device = {int(device)}")
        if target is None:
            for table in ("answers", "predictions", "attendance", "seatings"):
                store.run(f"DELETE FROM {table} WHERE pupil = ?", heir)
            store.run("UPDATE attempts SET pupil = NULL, is_settled = 1, doubt = NULL WHERE pupil = ?", heir)
        store.run("UPDATE devices SET pupil = ?, state = ? WHERE id = ?", heir, "in" if target else "undone", device)
        store.run("DELETE FROM pages WHERE device = ?", device)
        statement = "UPDATE pupils SET used = id IN (SELECT pupil FROM devices WHERE state = 'in') WHERE id IN (?, ?)"
        store.run(statement, source, heir)
        seating.admit(store, heir)


def _hand_over_the_place(store: Store, source: int, heir: int) -> None:
    """The hand in play goes with the device that has seen it."""
    playing = "SELECT id FROM games WHERE status = 'playing'"
    if store.value("SELECT 1 FROM places WHERE pupil = ?", heir):
        heir = people.add_nameless(store)
    store.run(f"UPDATE seats SET pupil = ? WHERE pupil = ? AND game IN ({playing})", heir, source)
    store.run("UPDATE seatings SET pupil = ? WHERE pupil = ? AND round = (SELECT round FROM lesson)", heir, source)


def _move_work(store: Store, source: int, target: int, which: str) -> None:
    names, theirs = {"source": source, "target": target}, f"pupil = :source AND {which}"
    for statement in (
        f"""DELETE FROM answers AS older WHERE {theirs} AND time < (
                SELECT time FROM answers WHERE pupil = :target AND question = older.question)""",
        *(
            f"UPDATE OR REPLACE {table} SET pupil = :target WHERE {theirs}"
            for table in ("answers", "predictions", "moves", "attempts")
        ),
        f"""INSERT INTO attendance SELECT lesson, :target, came, marked, device, device, tablet
            FROM attendance WHERE {theirs}
            ON CONFLICT (lesson, pupil) DO UPDATE SET came = max(came, excluded.came),
            marked = CASE WHEN coalesce(excluded.marked, excluded.came) AND NOT coalesce(marked, came)
                          THEN excluded.marked ELSE marked END,
            device = coalesce(excluded.device, device), tablet = coalesce(tablet, excluded.tablet)""",
        f"""UPDATE attendance SET came = came * (first_device IS NOT device), tablet = NULL,
            device = nullif(first_device, device), first_device = nullif(first_device, device) WHERE {theirs}""",
    ):
        store.run_with(statement, names)


_GONE = Text("Choose another pupil of this class.")
