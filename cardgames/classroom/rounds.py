"""The term's rounds, and which of them is on show. Looking back changes nothing for the round under way."""

from typing import NamedTuple

from cardgames.book.chapter import REVEALS
from cardgames.classroom import activities, lessons
from cardgames.classroom.seating import Variant, variant_in
from cardgames.classroom.store import Row, Store


class Round(NamedTuple):
    number: int
    date: str  # such as 2026-09-01, or empty if it was not kept
    halves: list[Variant]
    revealed: set[str]
    is_under_way: bool

    @property
    def has_secret_predictions(self) -> bool:
        return self.is_under_way and "predictions" not in self.revealed


class OnShow(NamedTuple):
    """The round whose chart is on the projector."""

    round: Round
    pooled: bool
    term: list[Round]

    def same_game(self, variant: Variant) -> list[tuple[Round, Variant]]:
        """Wherever this game was played, by as many players and with the same options and start."""
        return [(each, half) for each in self.term for half in each.halves if half[1:] == variant[1:]]

    def added_up(self, variant: Variant) -> list[tuple[Round, Variant]]:
        return self.same_game(variant) if self.pooled else [(self.round, variant)]


def term(store: Store) -> list[Round]:
    """Every round, the oldest first."""
    halves: dict[int, list[Variant]] = {}
    for row in store.rows("SELECT id, round, game, position FROM variants ORDER BY id"):
        halves.setdefault(row["round"], []).append(variant_in(row))
    now = store.lesson["round"]
    return [
        Round(row["id"], lessons.date_of(row["began"]), halves[row["id"]], _revealed(row), row["id"] == now)
        for row in store.rows("SELECT * FROM rounds WHERE NOT withdrawn ORDER BY id")
    ]


def _revealed(row: Row) -> set[str]:
    return {what for what in REVEALS if row[f"{what}_shown"]}


def on_show(store: Store) -> OnShow | None:
    """A chart that was called up, or else that of the round under way, if there is one."""
    chart, rounds = activities.shown(store, activities.CHART), term(store)
    number = chart.subject if chart else store.lesson["round"]
    return next((OnShow(each, bool(chart and chart.step), rounds) for each in rounds if each.number == number), None)


def show(store: Store, number: int, pooled: bool = False) -> None:
    """Put a round's chart on the projector: its own games, or those of every round of the same game."""
    with store.changing():
        lessons.go_on(store, begins=False)
        if number == store.lesson["round"] and not pooled:
            activities.put_away(store)
        elif store.value("SELECT 1 FROM rounds WHERE id = ? AND NOT withdrawn", number):
            activities.show(store, activities.CHART, number, pooled)
