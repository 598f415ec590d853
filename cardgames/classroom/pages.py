"""The kernels that run now: whose each one is, and whether a browser is connected to it."""

from cardgames.classroom import attendance, lessons, seating
from cardgames.classroom.devices import Visitor
from cardgames.classroom.store import Store


def begin(store: Store, address: str, port: int) -> None:
    """A server starts: whatever ran before it has gone."""
    with store.changing():
        store.run("DELETE FROM pages")
        store.run("UPDATE class SET address = ?, port = ?", address, port)
        lessons.end_if_over(store)


def hand_over(store: Store, kernel: str, visitor: Visitor) -> None:
    """Only the server says whose a kernel is. Nothing that a browser sends can change it."""
    with store.changing():
        store.run("INSERT OR REPLACE INTO pages (kernel, role, pupil, device) VALUES (?, ?, ?, ?)", kernel, *visitor)


def listen(store: Store, kernel: str, port: int) -> None:
    with store.changing():
        store.run("UPDATE pages SET bell = ? WHERE kernel = ?", port, kernel)


def visitor_of(store: Store, kernel: str) -> Visitor | None:
    row = store.row("SELECT role, pupil, device FROM pages WHERE kernel = ?", kernel)
    return Visitor(*row) if row else None


def connect(store: Store, kernel: str) -> None:
    """A browser has reached its kernel. A pupil who comes back gets the seat back, and time to look at the hand."""
    with store.changing():
        visitor, pupil = visitor_of(store, kernel), None
        if visitor and visitor.pupil is not None:
            attendance.notice(store, visitor.pupil, visitor.device, is_used=False)
            pupil = seating.player_for(store, visitor.pupil)
        if pupil is not None and pupil not in (here := seating.online(store)):
            table = seating.neighbours(store, pupil)
            store.run(
                """UPDATE games SET since = ?
                   WHERE id = (SELECT game FROM tables JOIN places ON table_id = tables.id WHERE pupil = ?)
                     AND (? OR turn = (SELECT seat FROM seats WHERE game = games.id AND pupil = ?))""",
                *(store.now(), pupil, here.isdisjoint(table), pupil),
            )
            seating.set_away(store, pupil, False)
        store.run("UPDATE pages SET connected = connected + 1 WHERE kernel = ?", kernel)


def disconnect(store: Store, kernel: str) -> None:
    with store.changing():
        store.run("UPDATE pages SET connected = connected - 1 WHERE kernel = ? AND connected", kernel)


def forget(store: Store, kernel: str) -> None:
    with store.changing():
        store.run("DELETE FROM pages WHERE kernel = ?", kernel)
