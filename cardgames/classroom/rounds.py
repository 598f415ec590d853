"""The term's rounds, and which of them is on show. Looking back changes nothing for the round under way."""

import time
from typing import NamedTuple

from cardgames.book.chapter import REVEALS
from cardgames.classroom import questions
from cardgames.classroom.seating import Variant, stored_game
from cardgames.classroom.store import Row, Store


class Round(NamedTuple):
    number: int
    date: str  # such as 2026-09-01, or empty if it was not kept
    halves: list[Variant]
    revealed: set[str]
    is_newest: bool

    @property
    def has_secret_predictions(self) -> bool:
        return self.is_newest and "predictions" not in self.revealed


class OnShow(NamedTuple):
    """The round whose chart is on the projector."""

    round: Round
    pooled: bool
    term: list[Round]

    def same_game(self, variant: Variant) -> list[tuple[Round, Variant]]:
        """Wherever this game was played, by as many players and with the same options."""
        return [(each, half) for each in self.term for half in each.halves if half.game == variant.game]

    def added_up(self, variant: Variant) -> list[tuple[Round, Variant]]:
        return self.same_game(variant) if self.pooled else [(self.round, variant)]


def term(store: Store) -> list[Round]:
    """Every round, the oldest first."""
    halves: dict[int, list[Variant]] = {}
    for variant, number, text in store.rows("SELECT id, round, game FROM variants ORDER BY id"):
        halves.setdefault(number, []).append(Variant(variant, stored_game(text)))
    rows = store.rows("SELECT * FROM rounds ORDER BY id")
    return [Round(row["id"], _date(row), halves[row["id"]], _revealed(row), row is rows[-1]) for row in rows]


def _date(row: Row) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(row["began"])) if row["began"] else ""


def _revealed(row: Row) -> set[str]:
    return {what for what in REVEALS if row[f"{what}_shown"]}


def on_show(store: Store) -> OnShow | None:
    """None before the first round."""
    settings, rounds = store.settings, term(store)
    if not rounds:
        return None
    shown = next((each for each in rounds if each.number == settings["shown_round"]), rounds[-1])
    return OnShow(shown, bool(settings["shown_pooled"]), rounds)


def show(store: Store, number: int, pooled: bool = False) -> None:
    """Put a round's chart on the projector: its own games, or those of every round of the same game."""
    with store.changing():
        questions.put_away(store)
        earlier = store.value("SELECT id FROM rounds WHERE id = ? AND id < (SELECT max(id) FROM rounds)", number)
        store.run("UPDATE class SET shown_round = ?, shown_pooled = ?, shown_game = NULL", earlier, pooled)
