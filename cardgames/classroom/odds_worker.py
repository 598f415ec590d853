"""Simulated games and exact odds for the chart.

The server runs this file as a program of its own, so that neither its seconds nor NumPy's memory slow a table.
"""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from cardgames.classroom import activities
from cardgames.classroom.seating import find_variant
from cardgames.classroom.store import CannotSave, Row, Store
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.language import BadInput

SIMULATED_GAMES = 10_000


def wanted(store: Store) -> list[tuple[int, str]]:
    """What the teacher has asked to see and nobody has worked out yet: a variant, and "simulation" or "odds"."""
    chart = activities.shown(store, activities.CHART)
    rows = store.rows(
        """SELECT variants.id, simulation_shown AND simulation IS NULL AS simulation,
                  odds_shown AND odds IS NULL AS odds
           FROM variants JOIN rounds ON rounds.id = round
           WHERE round IN (SELECT round FROM lesson UNION SELECT ?)""",
        chart and chart.subject,
    )
    return [(row["id"], what) for what in ("simulation", "odds") for row in rows if row[what]]


def work_out(store: Store) -> None:
    for variant, what in wanted(store):
        played = find_variant(store, variant)
        game = played.start(seed=0) if played.position else played.game
        keep(store, variant, what, _simulation(game) if what == "simulation" else _odds(game))


def keep(store: Store, variant: int, what: str, result: dict[str, Any]) -> None:
    """An empty result means that there is none to be had."""
    with store.changing():
        store.run(f"UPDATE variants SET {what} = ? WHERE id = ?", json.dumps(result), variant)


def kept(store: Store, variant: int) -> Row:
    """A variant's `simulation` and `odds` as JSON. Each is None until it has been worked out."""
    return store.rows("SELECT simulation, odds FROM variants WHERE id = ?", variant)[0]


def _simulation(game: Game | State) -> dict[str, Any]:
    from cardgames.analysis import simulate

    result = simulate(game, games=SIMULATED_GAMES, progress=False)
    return {"losses": list(map(int, result.losses)), "draws": int(result.draws)}


def _odds(game: Game | State) -> dict[str, Any]:
    from cardgames.analysis import odds

    try:
        return {"loss": list(map(float, odds(game).loss))}
    except BadInput:  # The game has choices that matter, or too many positions.
        return {}


if __name__ == "__main__":
    try:
        with closing(Store(Path(sys.argv[1]))) as opened:
            work_out(opened)
    except CannotSave as refusal:
        print(refusal, file=sys.stderr)  # The server asks again.
