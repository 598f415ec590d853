"""Who came to each lesson. Nobody calls a register: a pupil is present from opening a page until the lesson ends."""

from cardgames.classroom import lessons, seating
from cardgames.classroom.store import Row, Store

_OPENED, _USED = 1, 2


def present(store: Store) -> set[int]:
    """The pupils to count and to seat. Neither a locked phone nor a restart changes anything here."""
    return {row["id"] for row in store.rows("SELECT id FROM present")}


def history(store: Store) -> dict[tuple[int, int], bool]:
    """Whether a pupil came, by lesson and pupil. Nothing is known of a lesson before they joined the class."""
    rows = store.rows(
        """SELECT lesson, pupil, coalesce(marked, came) FROM attendance
           UNION ALL SELECT lesson.id, pupils.id, 0 FROM lesson, pupils
           WHERE pupils.id NOT IN (SELECT pupil FROM today)"""
    )
    return {(lesson, pupil): bool(came) for lesson, pupil, came in rows}


def mark(store: Store, pupil: int, is_present: bool, lesson: int | None = None) -> None:
    """The teacher's word holds, whatever the pupil's phone does. It is about the lesson under way, or that one."""
    with store.changing(everyone=True):
        if lesson in (None, store.lesson["id"]):
            lessons.go_on(store, begins=is_present)
            lesson = store.lesson["id"]
        statement = """INSERT INTO attendance (lesson, pupil, marked) VALUES (?, ?, ?)
                       ON CONFLICT (lesson, pupil) DO UPDATE SET marked = excluded.marked"""
        store.run(statement, lesson, pupil, is_present)
        seating.admit(store, pupil)


def notice(store: Store, pupil: int, device: int | None, is_used: bool = True) -> None:
    """Inside a transaction: a pupil has done something, or a page has opened under their name."""
    _record(store, pupil, device, is_used)
    seating.admit(store, pupil)


def _record(store: Store, pupil: int, device: int | None, is_used: bool) -> None:
    """Somebody who turns to another device no longer shares the last."""
    lessons.go_on(store)
    store.run(
        """INSERT INTO attendance (lesson, pupil, came, device, first_device) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (lesson, pupil) DO UPDATE SET came = max(came, excluded.came),
           tablet = CASE WHEN coalesce(excluded.device = device, 1) THEN tablet END,
           device = coalesce(excluded.device, device), first_device = coalesce(first_device, excluded.device)""",
        *(store.lesson["id"], pupil, _USED if is_used else _OPENED, device, device),
    )


def take_stock(store: Store) -> None:
    """Inside a transaction: the teacher goes on, with any page that has stayed open since the last lesson."""
    lessons.go_on(store)
    query = "SELECT pupil, device FROM pages WHERE connected AND pupil NOT IN (SELECT pupil FROM today WHERE came)"
    for pupil, device in store.rows(query + " AND pupil IS NOT NULL"):
        notice(store, pupil, device, is_used=False)


def hand_on(store: Store, earlier: int, pupil: int, device: int) -> None:
    """Inside a transaction: the device of the `earlier` pupil has turned to this one, and so the two share it."""
    _record(store, pupil, device, is_used=True)
    if tablet := store.value("SELECT coalesce(tablet, device) FROM today WHERE pupil = ? AND came", earlier):
        statement = "UPDATE attendance SET tablet = ? WHERE lesson = ? AND pupil IN (?, ?)"
        store.run(statement, tablet, store.lesson["id"], earlier, pupil)
    seating.admit(store, pupil)


def sharers(store: Store, pupil: int) -> list[Row]:
    """The `id` and `name` of everybody at a pupil's device, that pupil first.

    One `is_in_doubt` if the device merely opened under their name, as it does for whoever had it last week.
    """
    return store.rows(
        """SELECT id, name, id != ? AND came = ? AND marked IS NULL AS is_in_doubt
           FROM sharers JOIN pupils ON id = sharer LEFT JOIN today ON today.pupil = id
           WHERE sharers.pupil = ? ORDER BY id != sharers.pupil, name""",
        *(pupil, _OPENED, pupil),
    )


def sharing(store: Store) -> set[int]:
    return {row["pupil"] for row in store.rows("SELECT pupil FROM sharers WHERE pupil != sharer")}


def device_of(store: Store, pupil: int) -> int | None:
    """The last that they used in this lesson."""
    device: int | None = store.value("SELECT device FROM today WHERE pupil = ?", pupil)
    return device


def settle(store: Store, pupil: int, sharer: int, is_here: bool) -> None:
    """A pupil says whether the one in doubt is at their device too."""
    with store.changing(everyone=True):
        if any(each["id"] == sharer and each["is_in_doubt"] for each in sharers(store, pupil)):
            if is_here:
                notice(store, sharer, None)
            else:
                leave(store, sharer)
            seating.admit(store, pupil)


def leave(store: Store, pupil: int, device: int | None = None) -> None:
    """A device is no longer this pupil's. If it only opened under their name, that proves nothing."""
    with store.changing(everyone=True):
        statement = """UPDATE attendance SET tablet = NULL, came = came * (came != ?)
                       WHERE lesson = ? AND pupil = ? AND coalesce(device = ?, 1)"""
        store.run(statement, _OPENED, store.lesson["id"], pupil, device)
