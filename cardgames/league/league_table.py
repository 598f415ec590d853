"""A league's result: for the terminal, for a spreadsheet, and for a program."""

import json
from collections.abc import Iterator

from cardgames.analysis.report import aligned, describe
from cardgames.analysis.standings import WHAT_LUCK_EXPLAINS, standings_of, table_of
from cardgames.gradebook.marksheet import printable
from cardgames.language import Text
from cardgames.league.season import Season

_FIGURES = ("place", "games", "lost", "forfeits")
_COLUMNS = ["name", *_FIGURES, "won", "share lost", "share low", "share high", "best place", "worst place"]
HEADER = ",".join(_COLUMNS)


class LeagueTable:
    def __init__(self, season: Season, seed: int | str) -> None:
        self._season, self._seed = season, seed
        outcomes = (outcome for played in season.played for outcome in played.outcomes())
        self.standings = standings_of([member.entrant.name for member in season.members], outcomes)

    def words(self, lang: str) -> str:
        heading = _HEADING(lang, game=describe(self._season.game, lang), n=self._season.deals, seed=self._seed)
        table = [list(map(printable, row)) for row in table_of(self.standings, lang)]
        return "\n".join([heading, *aligned(table), WHAT_LUCK_EXPLAINS(lang)])

    def failures(self) -> list[Text]:
        return [
            (_DROPPED if member.is_dropped else _FAILED).filled(name=member.entrant.name, why=member.first_failure)
            for member in self._season.members
            if member.first_failure
        ]

    def as_json(self) -> str:
        rows = [{"name": name} | {key: getattr(it, key) for key in _FIGURES} for name, it in self.standings.items()]
        return json.dumps(rows, ensure_ascii=False, indent=1)

    def as_rows(self) -> Iterator[list[object]]:
        """Shares are whole per cents, since a spreadsheet may take 12.5 for a date."""
        yield [*_COLUMNS]
        for name, it in self.standings.items():
            shares = (f"{round(100 * each)}%" for each in (it.share, *it.interval))
            yield [name, *(getattr(it, key) for key in _FIGURES), it.won, *shares, *it.places]


_HEADING = Text("{game}: every bot played {n:deal|deals} from both seats, seed {seed!r}")
_FAILED = Text("{name} forfeited some games. The first time: {why}")
_DROPPED = Text("{name} kept failing, so it was dropped, and forfeits all its games. The first time: {why}")
