"""The course of a lesson: rounds, predictions, and what the projector shows."""

import json
from collections.abc import Sequence
from random import Random

from cardgames.book.chapter import REVEALS
from cardgames.classroom import attendance, questions, seating
from cardgames.classroom.games import cut_short
from cardgames.classroom.store import Row, Store
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text
from cardgames.records.game_format import describe_game

MAX_SEATS = 8
PATIENCE = (20, 45, 90, 180)


def current_round(store: Store) -> Row | None:
    return store.row("SELECT * FROM rounds ORDER BY id DESC LIMIT 1")


def start_round(store: Store, games: Sequence[Game], after: int, rng: Random | None = None) -> None:
    """Seat the class anew for one game, or in two halves for two. It follows round `after`, so it starts only once."""
    if not 1 <= len(games) <= 2 or any(game.players > MAX_SEATS for game in games):
        raise BadInput(_ROUND, most=MAX_SEATS)
    with store.changing(everyone=True):
        if store.value("SELECT coalesce(max(id), 0) FROM rounds") != after:
            return
        attendance.take_stock(store)
        questions.put_away(store)
        cut_short(store)
        store.run("UPDATE class SET paused = 0, shown_game = NULL, shown_round = NULL, shown_pooled = 0")
        store.run("UPDATE pupils SET away = 0")
        number = store.run("INSERT INTO rounds (began) VALUES (?)", store.now())
        for game in games:
            store.run("INSERT INTO variants (round, game) VALUES (?, ?)", number, json.dumps(describe_game(game)))
        seating.seat_class(store, rng or Random())


def keep_dealing(store: Store, dealing: bool) -> None:
    """While this is on, a table that finishes is dealt again. Games under way are played out either way."""
    with store.changing(everyone=True):
        attendance.take_stock(store)
        if dealing:
            questions.put_away(store)
        store.run("UPDATE rounds SET stage = ? WHERE id = (SELECT max(id) FROM rounds)", "play" if dealing else "rest")


def pause(store: Store, paused: bool) -> None:
    with store.changing(everyone=True):
        store.run("UPDATE class SET paused = ?", paused)
        # The pause was nobody's stalling.
        store.run("UPDATE games SET since = ? WHERE status = 'playing'", store.now())


def set_patience(store: Store, seconds: int) -> None:
    if seconds in PATIENCE:
        with store.changing():
            store.run("UPDATE class SET patience = ?", seconds)


def reveal(store: Store, what: str, shown: bool, number: int | None = None) -> None:
    """Show or hide a part of a round's chart, the newest's unless `number` says. The projector turns to that chart."""
    column = f"{REVEALS[REVEALS.index(what)]}_shown"
    with store.changing(everyone=True):
        questions.put_away(store)
        newest = store.value("SELECT max(id) FROM rounds")
        store.run(f"UPDATE rounds SET {column} = ? WHERE id = ?", shown, number or newest)
        if number in (None, newest):
            store.run("UPDATE class SET shown_round = NULL, shown_pooled = 0 WHERE shown_round IS NOT NULL")
        store.run("UPDATE class SET shown_game = NULL")


def predict(store: Store, pupil: int, variant: int, seat: int | None) -> None:
    """Say which seat loses most; None for "all the same". An answer can be changed until the first deal."""
    with store.changing():
        mine = store.value("SELECT variant FROM tables JOIN held_places ON table_id = id WHERE pupil = ?", pupil)
        game, now = dict(seating.variants(store)).get(variant), current_round(store)
        if mine != variant or game is None or now is None or now["predictions_shown"]:
            return
        if seat is None or seat in range(game.players):
            keep = "REPLACE" if now["stage"] == "predict" else "IGNORE"
            store.run(f"INSERT OR {keep} INTO predictions VALUES (?, ?, ?)", variant, pupil, seat)
            store.tell([pupil])


def prediction_of(store: Store, pupil: int, variant: int) -> Row | None:
    """None until the pupil has answered. An answer's `seat` is None for "all the same"."""
    return store.row("SELECT seat FROM predictions WHERE variant = ? AND pupil = ?", variant, pupil)


def predictors(store: Store) -> set[int]:
    """The pupils who have answered in the newest round."""
    query = "SELECT pupil FROM predictions JOIN variants ON id = variant WHERE round = (SELECT max(id) FROM rounds)"
    return {row["pupil"] for row in store.rows(query)}


def project(store: Store, game: int | None, step: int = 0) -> None:
    """Put a finished game on the projector at a step, or with None go back to the chart."""
    with store.changing():
        moves = store.value("SELECT moves FROM games WHERE id = ? AND status = 'over'", game)
        if moves is not None:
            questions.put_away(store)
        if game is None or moves is not None:
            store.run("UPDATE class SET shown_game = ?, shown_step = ?", game, max(0, min(step, moves or 0)))


_ROUND = Text("A round has one game or two, at tables of at most {most}.")
