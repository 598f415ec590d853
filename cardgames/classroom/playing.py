"""A round under way: seating the class, its predictions, its moves, and going back to the round before."""

from collections.abc import Sequence
from random import Random

from cardgames.book.chapter import REVEALS, Position
from cardgames.classroom import activities, attendance, games, lessons, seating
from cardgames.classroom.store import Row, Store
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text

MAX_SEATS = 8
PATIENCE = (20, 45, 90, 180)


def current_round(store: Store) -> Row | None:
    return store.row("SELECT * FROM rounds WHERE id = (SELECT round FROM lesson)")


def newest_round(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM rounds"))


def start_round(
    store: Store, played: Sequence[Game], after: int, rng: Random | None = None, position: Position | None = None
) -> None:
    """Seat the class anew for one game, or in two halves for two. It follows round `after`, so it starts only once."""
    if not 1 <= len(played) <= 2 or any(game.players > MAX_SEATS for game in played):
        raise BadInput(_ROUND, most=MAX_SEATS)
    with store.changing(everyone=True):
        if newest_round(store) != after:
            return
        attendance.take_stock(store)
        number = store.run("INSERT INTO rounds (began, lesson) VALUES (?, ?)", store.now(), store.lesson["id"])
        for game in played:
            seating.add_variant(store, number, game, position)
        activities.add(store, activities.ROUND, number)
        _put_at_the_tables(store, number)
        seating.seat_class(store, rng or Random())


def _put_at_the_tables(store: Store, number: int | None) -> None:
    activities.put_away(store)
    games.cut_short(store)
    store.set_lesson(round=number, paused=False)


def go_back_to(store: Store, number: int | None) -> None:
    """Carry on with another round of this lesson, or with none. Its games stand as they were left.

    The round that gives way can come back likewise. Until then it is in no chart or download, if it had no game.
    """
    with store.changing(everyone=True):
        lessons.go_on(store)
        left = store.lesson["round"]
        if number == left or number not in (None, *of_this_lesson(store)):
            return
        store.run(
            """UPDATE rounds SET withdrawn = id IS ? AND NOT EXISTS (
                   SELECT 1 FROM variants WHERE round = rounds.id
                   AND id IN (SELECT variant FROM games UNION SELECT variant FROM tallies)
               ) WHERE id IN (?, ?)""",
            *(left, left, number),
        )
        _put_at_the_tables(store, number)
        games.resume(store)
        for pupil in sorted(attendance.present(store)):
            seating.admit(store, pupil)


def of_this_lesson(store: Store) -> list[int]:
    return [each.subject for each in activities.in_lesson(store, store.lesson["id"]) if each.kind == activities.ROUND]


def round_before(store: Store, number: int) -> int | None:
    """The one that a round of this lesson took the place of."""
    kept = {row["id"] for row in store.rows("SELECT id FROM rounds WHERE NOT withdrawn AND id < ?", number)}
    return max(kept.intersection(of_this_lesson(store)), default=None)


def keep_dealing(store: Store, dealing: bool) -> None:
    """While this is on, a table that finishes is dealt again. Games under way are played out either way."""
    with store.changing(everyone=True):
        attendance.take_stock(store)
        if dealing:
            activities.put_away(store)
        set_stage(store, "play" if dealing else "rest")


def set_stage(store: Store, stage: str) -> None:
    store.run("UPDATE rounds SET stage = ? WHERE id = (SELECT round FROM lesson)", stage)


def set_patience(store: Store, seconds: int) -> None:
    if seconds in PATIENCE:
        with store.changing():
            store.run("UPDATE class SET patience = ?", seconds)


def reveal(store: Store, what: str, shown: bool, number: int | None = None) -> None:
    """Show or hide a part of a round's chart, that at the tables unless `number` says. The projector turns to it."""
    column = f"{REVEALS[REVEALS.index(what)]}_shown"
    with store.changing(everyone=True):
        lessons.go_on(store, begins=False)
        if number := number or store.lesson["round"]:
            store.run(f"UPDATE rounds SET {column} = ? WHERE id = ?", shown, number)
            chart = activities.shown(store, activities.CHART)
            if number == store.lesson["round"] and not (chart and chart.subject == number):
                activities.put_away(store)


def predict(store: Store, pupil: int, variant: int, seat: int | None, device: int | None = None) -> None:
    """Say which seat loses most; None for "all the same". An answer can be changed until the first deal."""
    with store.changing():
        lessons.end_if_over(store)
        query = "SELECT variant FROM tables JOIN held_places ON table_id = id WHERE pupil = ?"
        mine, now = store.value(query, seating.player_for(store, pupil)), current_round(store)
        if mine != variant or now is None or now["predictions_shown"]:
            return
        if seat is None or seat in range(seating.find_variant(store, variant).game.players):
            keep = "REPLACE" if now["stage"] == "predict" else "IGNORE"
            store.run(f"INSERT OR {keep} INTO predictions VALUES (?, ?, ?, ?)", variant, pupil, seat, device)
            attendance.notice(store, pupil, device)
            store.tell([pupil])


def prediction_of(store: Store, pupil: int, variant: int) -> Row | None:
    """None until the pupil has answered. An answer's `seat` is None for "all the same"."""
    return store.row("SELECT seat FROM predictions WHERE variant = ? AND pupil = ?", variant, pupil)


def predictors(store: Store) -> set[int]:
    """The pupils who have answered in the round under way."""
    query = "SELECT pupil FROM predictions JOIN variants ON id = variant WHERE round = (SELECT round FROM lesson)"
    return {row["pupil"] for row in store.rows(query)}


def play(store: Store, pupil: int, game: int, after: int, move: str, device: int | None = None) -> bool:
    """A pupil's answer to the position of `game` after `after` moves.

    False, and nothing changes, if that position has passed or is not theirs to answer. An illegal move raises.
    """
    with store.changing():
        turn = games.open_turn(store, game, after)
        sitter = None if turn is None else games.sitters(store, game).get(turn)
        if sitter is None or sitter["id"] != pupil:
            return False
        games.add_move(store, game, move, pupil, device)
        seating.set_away(store, pupil, False)
        attendance.notice(store, pupil, device)
        return True


def come_back(store: Store, pupil: int) -> None:
    """Take the seat back from the bot that stood in."""
    with store.changing():
        seating.set_away(store, pupil, False)


def replay(store: Store, game: int, step: int = 0) -> None:
    """Put a finished game on the projector, at a step."""
    with store.changing():
        if (moves := store.value("SELECT moves FROM games WHERE id = ? AND status = 'over'", game)) is not None:
            lessons.go_on(store, begins=False)
            activities.show(store, activities.REPLAY, game, max(0, min(step, moves)))


_ROUND = Text("A round has one game or two, at tables of at most {most}.")
