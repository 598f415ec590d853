"""The kernels that run now: whose each one is, and whether a browser is connected to it."""

from cardgames.classroom import attendance, seating
from cardgames.classroom.people import Visitor
from cardgames.classroom.store import Store


def begin(store: Store, address: str, port: int) -> None:
    """A server starts: whatever ran before it has gone."""
    with store.changing():
        store.run("DELETE FROM pages")
        store.run("UPDATE class SET address = ?, port = ?", address, port)
        attendance.expect_back(store)


def listen(store: Store, kernel: str, port: int, role: str | None = None) -> None:
    with store.changing():
        store.run("INSERT OR REPLACE INTO pages (kernel, bell, role) VALUES (?, ?, ?)", kernel, port, role)


def is_listening(store: Store, kernel: str) -> bool:
    return bool(store.value("SELECT bell FROM pages WHERE kernel = ?", kernel))


def hand_over(store: Store, kernel: str, visitor: Visitor) -> None:
    """Only the server says whose a kernel is. Nothing that a browser sends can change it."""
    with store.changing():
        store.run("UPDATE pages SET role = ?, pupil = ? WHERE kernel = ?", visitor.role, visitor.pupil, kernel)


def visitor_of(store: Store, kernel: str) -> Visitor | None:
    row = store.row("SELECT role, pupil FROM pages WHERE kernel = ? AND role IS NOT NULL", kernel)
    return Visitor(*row) if row else None


def connect(store: Store, kernel: str) -> None:
    """A browser has reached its kernel. A pupil who comes back gets the seat back, and time to look at the hand."""
    with store.changing():
        pupil = store.value("SELECT pupil FROM pages WHERE kernel = ?", kernel)
        if pupil is not None:
            attendance.notice(store, pupil)
        if pupil is not None and pupil not in (here := attendance.online(store)):
            table = seating.neighbours(store, pupil)
            store.run(
                """UPDATE games SET since = ?
                   WHERE id = (SELECT game FROM tables JOIN places ON table_id = tables.id WHERE pupil = ?)
                     AND (? OR turn = (SELECT seat FROM seats WHERE game = games.id AND pupil = ?))""",
                *(store.now(), pupil, here.isdisjoint(table), pupil),
            )
            store.run("UPDATE pupils SET away = 0 WHERE id = ?", pupil)
            store.tell(table)
        store.run("UPDATE pages SET connected = connected + 1 WHERE kernel = ?", kernel)


def disconnect(store: Store, kernel: str) -> None:
    with store.changing():
        store.run("UPDATE pages SET connected = connected - 1 WHERE kernel = ? AND connected", kernel)


def forget(store: Store, kernel: str) -> None:
    with store.changing():
        store.run("DELETE FROM pages WHERE kernel = ?", kernel)
