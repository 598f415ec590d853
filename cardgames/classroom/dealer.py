"""What happens by itself: bots move, stand-ins step in, and tables are dealt again."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from threading import Event
from typing import NamedTuple

from cardgames import bots
from cardgames.classroom import activities, games, lessons, pages, seating
from cardgames.classroom.devices import Visitor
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
    if activities.games_wait(store):
        return []
    here = seating.online(store)
    dealing = store.value("SELECT stage FROM rounds WHERE id = (SELECT round FROM lesson)") == "play"
    tables = store.rows(
        """SELECT tables.id, tables.game, status, moves, since, held.pupil AS sitter, held.away,
                  group_concat(member.pupil) AS members,
                  group_concat(CASE WHEN NOT member.away THEN member.pupil END) AS keen
           FROM held_places AS member JOIN tables ON tables.id = member.table_id
           LEFT JOIN games ON games.id = tables.game
           LEFT JOIN seats ON seats.game = games.id AND seat = turn
           LEFT JOIN held_places AS held ON held.pupil = seats.pupil AND held.table_id = tables.id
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
    lessons.end_if_over(store)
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
        _move_for_seat(store, game, after, spared=seating.online(store))


def _move_for_seat(store: Store, game: int, after: int, spared: set[int]) -> None:
    seat = games.open_turn(store, game, after)
    if seat is not None:
        sitter = games.sitters(store, game).get(seat)
        if sitter and sitter["id"] not in spared:
            seating.set_away(store, sitter["id"], True)
        games.add_move(store, game, bots.get(BOT)(games.state_of(store, game).view(seat), Random()))


def run(path: Path, listener: Listener, stop: Event) -> None:
    """The server's dealer. It sleeps until something is due or `listener` is notified."""
    with closing(listener), closing(Store(path)) as store:
        pages.hand_over(store, "dealer", Visitor("dealer"))
        pages.listen(store, "dealer", listener.port)
        while not stop.is_set():
            try:
                listener.wait(catch_up(store))
            except sqlite3.OperationalError as error:  # A full disk can be cleared without ending the lesson.
                print(error if isinstance(error, CannotSave) else CannotSave(error), file=sys.stderr)
                stop.wait(_IDLE_SECONDS)
