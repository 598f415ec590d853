"""What happens by itself: bots move, stand-ins step in, and tables are dealt again."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

from cardgames import bots
from cardgames.classroom import attendance, games, pages
from cardgames.classroom.notifications import Listener
from cardgames.classroom.store import CannotSave, Row, Store

BOT = "lowest"
BOT_SECONDS = 1.0  # long enough to follow its move
AWAY_SECONDS = 4.0  # once a bot has stood in, how long a pupil whose page is open has to take the seat back
ENDING_SECONDS = 6.0  # how long a finished game stays on the phones
_IDLE_SECONDS = 5.0  # in case a notification was lost


class Chore(NamedTuple):
    """At time `due`: a bot's move in a game that stands after `after` moves or, without `after`, a table's deal."""

    due: float
    table: int
    game: int | None
    after: int | None


def chores(store: Store) -> list[Chore]:
    """What the tables wait for. One where nobody has a page open waits for nothing, so its hands stay as they are."""
    if store.settings["paused"] or store.settings["question"]:
        return []
    here = attendance.online(store)
    dealing = store.value("SELECT stage FROM rounds ORDER BY id DESC LIMIT 1") == "play"
    tables = store.rows(
        """SELECT tables.id, tables.game, status, moves, since, sitter.id AS sitter, sitter.away,
                  group_concat(member.id) AS members, group_concat(CASE WHEN NOT member.away THEN member.id END) AS keen
           FROM held_places AS places JOIN tables ON tables.id = places.table_id
           JOIN pupils AS member ON member.id = places.pupil
           LEFT JOIN games ON games.id = tables.game
           LEFT JOIN seats ON seats.game = games.id AND seat = turn
           LEFT JOIN held_places AS held ON held.pupil = seats.pupil AND held.table_id = tables.id
           LEFT JOIN pupils AS sitter ON sitter.id = held.pupil
           GROUP BY tables.id"""
    )
    patience, found = store.settings["patience"], []
    for table in tables:
        if table["status"] == "playing":
            if here & _ids(table["members"]):
                due = table["since"] + _wait_for_move(table, here, patience)
                found.append(Chore(due, table["id"], table["game"], table["moves"]))
        elif dealing and here & _ids(table["keen"]):
            due = table["since"] + ENDING_SECONDS if table["game"] else 0
            found.append(Chore(due, table["id"], table["game"], None))
    return found


def _ids(listed: str | None) -> set[int]:
    return set(map(int, listed.split(","))) if listed else set()


def _wait_for_move(table: Row, here: set[int], patience: int) -> float:
    if table["sitter"] is None:
        return BOT_SECONDS
    if table["away"]:
        return AWAY_SECONDS if table["sitter"] in here else BOT_SECONDS
    return patience


def catch_up(store: Store) -> float:
    """Do what is due, and give the seconds until more is. Any number of dealers would still do each thing once."""
    if attendance.lesson_is_over(store):
        with store.changing():
            attendance.end_lesson_if_over(store)
    waiting = chores(store)
    if any(chore.due <= store.now() for chore in waiting):
        with store.changing():
            for chore in chores(store):  # Asked again, now that nobody else can write.
                if chore.due > store.now():
                    continue
                if chore.game is None or chore.after is None:
                    games.deal(store, chore.table)
                else:
                    _move_for_seat(store, chore.game, chore.after, spared=set())
        waiting = chores(store)
    return min([_IDLE_SECONDS, *(max(chore.due - store.now(), 0.01) for chore in waiting)])


def stand_in(store: Store, game: int, after: int) -> None:
    """The teacher will not wait: a bot answers that position now. A pupil whose page is open keeps the next turn."""
    with store.changing():
        _move_for_seat(store, game, after, spared=attendance.online(store))


def _move_for_seat(store: Store, game: int, after: int, spared: set[int]) -> None:
    seat = games.open_turn(store, game, after)
    if seat is not None:
        sitter = games.sitters(store, game).get(seat)
        if sitter and sitter["id"] not in spared:
            store.run("UPDATE pupils SET away = 1 WHERE id = ?", sitter["id"])
            store.run("UPDATE pupils SET attendance = 'absent' WHERE id = ? AND attendance = 'expected'", sitter["id"])
        games.add_move(store, game, bots.get(BOT)(games.state_of(store, game).view(seat), Random()), pupil=None)


def run(path: Path, listener: Listener, stop: Event) -> None:
    """The server's dealer. It sleeps until something is due or `listener` is notified."""
    with closing(Store(path)) as store:
        pages.listen(store, "dealer", listener.port, role="dealer")
        while not stop.is_set():
            try:
                listener.wait(catch_up(store))
            except sqlite3.OperationalError as error:  # A full disk can be cleared without ending the lesson.
                print(error if isinstance(error, CannotSave) else CannotSave(error), file=sys.stderr)
                stop.wait(_IDLE_SECONDS)
