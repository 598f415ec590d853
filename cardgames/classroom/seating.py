"""Who belongs to which table. Each change here runs inside its caller's transaction."""

import json
from collections import Counter
from functools import lru_cache
from math import ceil
from random import Random
from typing import NamedTuple

from cardgames.book.chapter import Position
from cardgames.catalogue.positions import position
from cardgames.classroom.store import Row, Store
from cardgames.classroom.stored_questions import stored_text, text_as_stored
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.records.game_format import describe_game, read_game


class Variant(NamedTuple):
    """The game of a round, or of one half of the class."""

    id: int
    game: Game
    position: Position | None = None

    def start(self, seed: int) -> State:
        if self.position is None:
            return self.game.deal(seed=seed)
        return position(self.game, self.position.hands, turn=0, seed=seed)


def variants(store: Store, round: int | None = None) -> list[Variant]:
    """The one or two games of a round, or of the one at the tables."""
    query = "SELECT * FROM variants WHERE round = coalesce(?, (SELECT round FROM lesson)) ORDER BY id"
    return list(map(variant_in, store.rows(query, round)))


def find_variant(store: Store, variant: int) -> Variant:
    return variant_in(store.rows("SELECT * FROM variants WHERE id = ?", variant)[0])


def variant_in(row: Row) -> Variant:
    begins = json.loads(row["position"] or "null")
    return Variant(
        row["id"], stored_game(row["game"]), begins and Position(stored_text(begins["name"]), tuple(begins["hands"]))
    )


def add_variant(store: Store, round: int, game: Game, begins: Position | None) -> None:
    stored = begins and json.dumps({"name": text_as_stored(begins.name), "hands": begins.hands})
    statement = "INSERT INTO variants (round, game, position) VALUES (?, ?, ?)"
    store.run(statement, round, json.dumps(describe_game(game)), stored)


@lru_cache(maxsize=256)
def stored_game(text: str) -> Game:
    return read_game(json.loads(text))


def seat_class(store: Store, rng: Random) -> None:
    """Shuffle the class into as few tables as will hold it, with the bots spread thinly among them."""
    everyone = store.rows("SELECT id FROM present ORDER BY id")
    query = """SELECT min(id) FROM present JOIN today ON pupil = id WHERE id IN (SELECT pupil FROM online)
               GROUP BY coalesce(-tablet, id) ORDER BY 1"""
    awake = [row[0] for row in store.rows(query)]
    order = rng.sample(awake, len(awake))
    halves = variants(store)
    for half, variant in enumerate(halves):
        pupils = order[half :: len(halves)]
        added = [_add_table(store, variant) for _ in range(ceil(len(pupils) / variant.game.players))]
        for at, pupil in enumerate(pupils):
            _place(store, pupil, added[at % len(added)], at // len(added))
    # Those whose phones are asleep come last, so that they do not split up those who can play.
    for row in everyone:
        admit(store, row["id"])


def admit(store: Store, pupil: int) -> None:
    """Give a present pupil who has no place a bot's, from the next deal on, or else a new table."""
    if store.value("SELECT 1 FROM present WHERE id = ?", pupil) and player_for(store, pupil) is None:
        _seat_latecomer(store, pupil)
        store.tell(neighbours(store, pupil))


def player_for(store: Store, pupil: int) -> int | None:
    """Whose place a pupil plays in. Those who share a tablet play one hand together."""
    query = """SELECT sharer FROM sharers JOIN places ON places.pupil = sharer WHERE sharers.pupil = ?
               ORDER BY sharer != sharers.pupil, sharer"""
    player: int | None = store.value(query, pupil)
    return player


def online(store: Store) -> set[int]:
    """The pupils who have a page open at this moment."""
    return {row["pupil"] for row in store.rows("SELECT pupil FROM online")}


def set_away(store: Store, pupil: int, is_away: bool) -> None:
    """Whether a bot stands in for a pupil."""
    statement = "UPDATE seatings SET away = ? WHERE round = (SELECT round FROM lesson) AND pupil = ? AND away != ?"
    store.run(statement, is_away, pupil, is_away)
    store.tell(neighbours(store, pupil))


def _seat_latecomer(store: Store, pupil: int) -> None:
    halves = variants(store)
    if not halves:
        return
    sizes: Counter[int] = Counter()
    free = []
    for variant in halves:
        for table in store.rows("SELECT id FROM tables WHERE variant = ?", variant.id):
            taken = {row["place"] for row in members(store, table["id"])}
            kept = {row["place"] for row in store.rows("SELECT place FROM places WHERE table_id = ?", table["id"])}
            sizes[variant.id] += len(taken)
            bots = set(range(variant.game.players)) - taken
            free += [(not taken, len(taken), at in kept, table["id"], at) for at in bots]
    smaller = min(halves, key=lambda variant: sizes[variant.id])
    table_id, place = min(free)[-2:] if free else (_add_table(store, smaller), 0)
    _place(store, pupil, table_id, place)


def _place(store: Store, pupil: int, table: int, place: int) -> None:
    store.run("INSERT OR REPLACE INTO seatings SELECT round, ?, ?, ?, 0 FROM lesson", pupil, table, place)


def _add_table(store: Store, variant: Variant) -> int:
    so_far = store.value(
        "SELECT count(*) FROM tables JOIN variants ON variants.id = variant WHERE round = (SELECT round FROM lesson)"
    )
    return store.run("INSERT INTO tables (variant, number) VALUES (?, ?)", variant.id, so_far + 1)


def tables(store: Store) -> list[Row]:
    """The tables of the round under way, each with how its newest deal stands."""
    return store.rows(
        """SELECT tables.id, tables.number, tables.variant, tables.game, games.number AS deal,
                  status, moves, turn, since
           FROM tables JOIN variants ON variants.id = tables.variant LEFT JOIN games ON games.id = tables.game
           WHERE round = (SELECT round FROM lesson) ORDER BY tables.number"""
    )


def members(store: Store, table: int) -> list[Row]:
    """The pupils who belong to a table, with those who wait for its next deal. The absent are left out."""
    query = "SELECT id, name, away, place FROM held_places JOIN pupils ON id = pupil WHERE table_id = ? ORDER BY place"
    return store.rows(query, table)


def neighbours(store: Store, pupil: int) -> list[int]:
    """A pupil, and the others at their table."""
    query = "SELECT pupil FROM places WHERE table_id = (SELECT table_id FROM places WHERE pupil = ?)"
    return [pupil, *(row["pupil"] for row in store.rows(query, pupil) if row["pupil"] != pupil)]
