"""The class's games as data: pooled by seat, as CSV, and as records."""

import io
import zipfile
from collections import Counter
from typing import NamedTuple

from cardgames.classroom import games, lessons, rounds, tallies
from cardgames.classroom.playing import MAX_SEATS
from cardgames.classroom.rounds import Round
from cardgames.classroom.seating import Variant
from cardgames.classroom.store import Store
from cardgames.records import Record


class Pooled(NamedTuple):
    """Finished games, on phones and with real cards. A game that was cut short counts for nothing."""

    losses: list[int]
    draws: int

    @property
    def games(self) -> int:
        return sum(self.losses) + self.draws


def pooled(store: Store, *variants: Variant) -> Pooled:
    """The games of one half, or of several that played the same game."""
    query = "SELECT loser, count(*) FROM games WHERE variant = ? AND status = 'over' GROUP BY loser"
    counts: Counter[int | None] = Counter()
    for variant in variants:
        counts.update({row[0]: row[1] for row in store.rows(query, variant.id)})
        for tally in tallies.counted(store, variant.id):
            counts.update(dict(enumerate(tally.losses)))
            counts[None] += tally.draws
    return Pooled([counts[seat] for seat in range(variants[0].game.players)], counts[None])


def predictions(store: Store, variant: Variant) -> Counter[int | None]:
    return Counter(row["seat"] for row in store.rows("SELECT seat FROM predictions WHERE variant = ?", variant.id))


def table_of_results(store: Store) -> list[list[object]]:
    """A row for each game that has ended, and for each count of a tally. Summing `games` gives the chart."""
    heading = ["round", "game", "players", "options", "source", "table", "deal", "result", "losing_seat", "games"]
    heading += ["moves", "bot_moves", *(f"seat_{seat}" for seat in range(MAX_SEATS))]
    name = store.settings["name"]
    rows: list[list[object]] = [[*heading, "class", "date"]]
    for each in rounds.term(store):
        for variant in each.halves:
            tallied = [(each.date, rest) for rest in _tallied(store, variant.id)]
            for date, rest in (*_played(store, variant.id), *tallied):
                row = [*_what_was_played(each, variant), *rest]
                rows.append([*row, *[None] * (len(heading) - len(row)), name, date])
    return rows


def table_of_predictions(store: Store) -> list[list[object]]:
    """A row for each prediction. Those of the round under way join the rest when they have been shown."""
    query = "SELECT name, seat FROM predictions JOIN pupils ON id = pupil WHERE variant = ? ORDER BY id"
    rows: list[list[object]] = [["round", "game", "players", "options", "name", "prediction", "class", "date"]]
    name = store.settings["name"]
    for each in rounds.term(store):
        for variant in () if each.has_secret_predictions else each.halves:
            for pupil, seat in store.rows(query, variant.id):
                rows.append(
                    [*_what_was_played(each, variant), pupil, "same" if seat is None else seat, name, each.date]
                )
    return rows


def _what_was_played(played: Round, variant: Variant) -> list[object]:
    options = " ".join(f"{name}={value}" for name, value in variant.game.stated_settings.items())
    if variant.position:
        options += f" hands={'/'.join(hand.replace(' ', ',') for hand in variant.position.hands)}"
    return [played.number, variant.game.name, variant.game.players, options]


def _played(store: Store, variant: int) -> list[tuple[str, list[object]]]:
    """Each with its own date, since a round of an earlier version could last for weeks."""
    query = """SELECT games.*, tables.number AS table_number,
                      (SELECT count(*) FROM moves WHERE game = games.id AND pupil IS NULL) AS bot_moves
               FROM games JOIN tables ON tables.id = table_id
               WHERE games.variant = ? AND status != 'playing' ORDER BY tables.number, games.number"""
    rows: list[tuple[str, list[object]]] = []
    for game in store.rows(query, variant):
        result = "unfinished" if game["status"] != "over" else "draw" if game["loser"] is None else "loss"
        names = games.players(store, game["id"])
        facts = [game["table_number"], game["number"], result, game["loser"], 1, game["moves"], game["bot_moves"]]
        rows.append((lessons.date_of(game["since"]), ["phones", *facts, *map(names.get, range(MAX_SEATS))]))
    return rows


def _tallied(store: Store, variant: int) -> list[list[object]]:
    rows: list[list[object]] = []
    for _, losses, draws, _ in tallies.counted(store, variant):
        counts = [*(("loss", seat, count) for seat, count in enumerate(losses)), ("draw", None, draws)]
        rows += [["real cards", None, None, *entry] for entry in counts if entry[-1]]
    return rows


def zipped_records(store: Store) -> bytes:
    """Every game that has ended, as a record that `cardgames replay` and any table can open."""
    query = """SELECT games.id, round, tables.number, games.number
               FROM games JOIN tables ON tables.id = table_id JOIN variants ON variants.id = games.variant
               WHERE status != 'playing'"""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for game, number, table, deal in store.rows(query):
            record = Record.of(games.state_of(store, game))
            archive.writestr(f"round-{number}/table-{table:02}-deal-{deal:02}.json", record.dumps())
    return content.getvalue()
