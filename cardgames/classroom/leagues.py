"""The leagues that a class's bots have played: the standings, and some games of each."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from cardgames.classroom import activities, lessons
from cardgames.classroom.store import Row, Store


class Place(NamedTuple):
    pupil: int
    figures: Mapping[str, Sequence[str]]  # by language: the place, the share lost, and the places that luck explains
    failure: Mapping[str, str] | None


def keep(
    store: Store,
    homework: int,
    exercise: str,
    deals: int,
    places: Iterable[Place],
    games: Iterable[tuple[int, int, str]],
) -> int:
    """It takes the place of that exercise's last league."""
    with store.changing():
        delete(store, homework, exercise)
        league = store.run(
            "INSERT INTO leagues (homework, exercise, deals) VALUES (?, ?, ?)", homework, exercise, deals
        )
        for pupil, figures, failure in places:
            store.run(
                "INSERT INTO standings VALUES (?, ?, ?, ?)",
                league,
                pupil,
                json.dumps(figures),
                failure and json.dumps(failure),
            )
        for game in games:
            store.run("INSERT INTO league_games (league, first, second, record) VALUES (?, ?, ?, ?)", league, *game)
        return league


def of_homework(store: Store, homework: int) -> dict[str, int]:
    return {
        exercise: id for id, exercise in store.rows("SELECT id, exercise FROM leagues WHERE homework = ?", homework)
    }


def find(store: Store, league: int) -> Row:
    """Its `exercise` and `deals`, and the `name` of its homework."""
    return store.rows(
        "SELECT leagues.*, name FROM leagues JOIN homework ON homework.id = homework WHERE leagues.id = ?", league
    )[0]


def standings(store: Store, league: int) -> list[Place]:
    rows = store.rows("SELECT pupil, figures, failure FROM standings WHERE league = ? ORDER BY rowid", league)
    return [Place(pupil, json.loads(figures), failure and json.loads(failure)) for pupil, figures, failure in rows]


def games(store: Store, league: int) -> list[Row]:
    return store.rows("SELECT id, first, second FROM league_games WHERE league = ? ORDER BY id", league)


def game(store: Store, id: int) -> Row | None:
    return store.row("SELECT * FROM league_games WHERE id = ?", id)


def show(store: Store, league: int) -> None:
    with store.changing():
        if store.value("SELECT 1 FROM leagues WHERE id = ?", league):
            lessons.go_on(store, begins=False)
            activities.show(store, activities.LEAGUE, league)


def replay(store: Store, id: int, step: int = 0) -> None:
    with store.changing():
        if game(store, id):
            lessons.go_on(store, begins=False)
            activities.show(store, activities.LEAGUE_GAME, id, step)


def delete(store: Store, homework: int, exercise: str | None = None) -> None:
    """Inside a transaction."""
    for (league,) in store.rows(
        "SELECT id FROM leagues WHERE homework = ? AND coalesce(exercise = ?, 1)", homework, exercise
    ):
        activities.forget(store, activities.LEAGUE, league)
        for each in games(store, league):
            activities.forget(store, activities.LEAGUE_GAME, each["id"])
        for table in ("standings", "league_games"):
            store.run(f"DELETE FROM {table} WHERE league = ?", league)
        store.run("DELETE FROM leagues WHERE id = ?", league)
