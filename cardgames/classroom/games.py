"""The games at the tables: a deal and its moves in the store, and the state that they lead to."""

import secrets
from weakref import WeakKeyDictionary

from cardgames.bots import MAX_MOVES
from cardgames.classroom import activities, seating
from cardgames.classroom.store import Row, Store
from cardgames.engine.moves import Move
from cardgames.engine.state import State
from cardgames.records import Record

_REMEMBERED = 64
_states: WeakKeyDictionary[Store, dict[int, State]] = WeakKeyDictionary()


def state_of(store: Store, game: int) -> State:
    """Where a game stands. Moves are only ever added, so a state seen before needs just the newer ones."""
    known = _states.setdefault(store, {})
    state = known.pop(game, None) or Record.loads(store.value("SELECT deal FROM games WHERE id = ?", game)).state
    newer = store.rows("SELECT move FROM moves WHERE game = ? AND number >= ? ORDER BY number", game, state.move_count)
    for (move,) in newer:
        state = state.play(move)
    known[game] = state
    if len(known) > _REMEMBERED:
        del known[next(iter(known))]
    return state


def sitters(store: Store, game: int) -> dict[int, Row]:
    """The pupils of a game by seat, while they are at its table. The other seats are bots'."""
    query = """SELECT seat, pupils.id, name, away
               FROM seats JOIN games ON games.id = game JOIN held_places USING (pupil, table_id)
               JOIN pupils ON pupils.id = pupil WHERE game = ?"""
    return {row["seat"]: row for row in store.rows(query, game)}


def finished(store: Store, until: int | None = None) -> list[Row]:
    """The games that were played to the end, newest first: `id`, `round`, `table_number`, `deal` and `moves`.

    With `until`, the later rounds are left out.
    """
    return store.rows(
        """SELECT games.id, round, tables.number AS table_number, games.number AS deal, moves
           FROM games JOIN tables ON tables.id = table_id JOIN variants ON variants.id = games.variant
           WHERE status = 'over' AND round <= coalesce(?, round) ORDER BY games.id DESC""",
        until,
    )


def all_moves(store: Store) -> dict[tuple[int, int], str]:
    """Every stored move, by its game and the number of moves before it."""
    return {(game, number): move for game, number, move in store.rows("SELECT game, number, move FROM moves")}


def deal(store: Store, table: int) -> None:
    """Inside a transaction: a table's next game. Everyone moves on a seat, so that no seat is one child's."""
    query = """SELECT tables.variant, 1 + coalesce(games.number, 0)
               FROM tables LEFT JOIN games ON games.id = tables.game WHERE tables.id = ?"""
    ((variant, number),) = store.rows(query, table)
    state = seating.find_variant(store, variant).start(secrets.randbits(128))
    game = store.run(
        "INSERT INTO games (table_id, variant, number, deal, status, since) VALUES (?, ?, ?, ?, 'playing', 0)",
        *(table, variant, number, Record.of(state).dumps()),
    )
    for member in seating.members(store, table):
        seat = (member["place"] + number - 1) % state.game.players
        store.run("INSERT INTO seats (game, seat, pupil) VALUES (?, ?, ?)", game, seat, member["id"])
    store.run("UPDATE tables SET game = ? WHERE id = ?", game, table)
    _note(store, game, state)


def open_turn(store: Store, game: int, after: int) -> int | None:
    """The seat to move, if the game stands after `after` moves and may go on."""
    turn: int | None = store.value(
        "SELECT turn FROM games WHERE id = ? AND moves = ? AND status = 'playing'", game, after
    )
    return None if activities.games_wait(store) else turn


def add_move(store: Store, game: int, move: Move | str, pupil: int | None = None, device: int | None = None) -> None:
    """Inside a transaction, after `open_turn`."""
    before = state_of(store, game)
    state = before.play(move)
    store.run("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", game, before.move_count, str(state.last.move), pupil, device)
    _note(store, game, state)


def _note(store: Store, game: int, state: State) -> None:
    status = "over" if state.over else "unfinished" if state.move_count >= MAX_MOVES else "playing"
    store.run(
        "UPDATE games SET status = ?, moves = ?, turn = ?, loser = ?, since = ? WHERE id = ?",
        *(status, state.move_count, state.turn if status == "playing" else None, state.loser, store.now(), game),
    )
    if status != "playing":
        _note_who_missed(store, game)
    table = store.rows("SELECT pupil FROM places JOIN games USING (table_id) WHERE games.id = ?", game)
    store.tell(row["pupil"] for row in table)


def cut_short(store: Store) -> None:
    """Inside a transaction: the games under way end unfinished."""
    for (game,) in store.rows("SELECT id FROM games WHERE status = 'playing'"):
        store.run("UPDATE games SET status = 'unfinished', turn = NULL WHERE id = ?", game)
        _note_who_missed(store, game)


def resume(store: Store) -> None:
    """Inside a transaction: the round at the tables has come back, so the games that were cut short go on."""
    for table in seating.tables(store):
        if table["status"] == "unfinished":
            store.run("UPDATE seats SET missed = 0 WHERE game = ?", table["game"])
            _note(store, table["game"], state_of(store, table["game"]))


def holds_a_hand(store: Store, pupil: int) -> bool:
    query = """SELECT 1 FROM seats JOIN games ON id = game JOIN held_places USING (pupil)
               WHERE pupil = ? AND status = 'playing'"""
    return bool(store.value(query, pupil))


def _note_who_missed(store: Store, game: int) -> None:
    """Somebody who has gone, and never moved, was no player. It is settled now, and not when it is read."""
    here = seating.online(store)
    stayed = {row["id"] for row in sitters(store, game).values() if row["id"] in here or not row["away"]}
    query = "SELECT pupil FROM seats WHERE game = ? EXCEPT SELECT pupil FROM moves WHERE game = ?"
    for pupil in {row["pupil"] for row in store.rows(query, game, game)} - stayed:
        store.run("UPDATE seats SET missed = 1 WHERE game = ? AND pupil = ?", game, pupil)


def players(store: Store, game: int) -> dict[int, str]:
    """Who played a game that has ended, by seat, whatever has become of them since."""
    query = "SELECT seat, name FROM seats JOIN pupils ON id = pupil WHERE game = ? AND NOT missed"
    return {row["seat"]: row["name"] for row in store.rows(query, game)}
