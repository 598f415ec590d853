"""How a result shows itself: as text in a terminal, and as a table with charts in a notebook."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from html import escape

from cardgames import catalogue
from cardgames.analysis.intervals import Interval
from cardgames.engine.game import Game
from cardgames.language import Text, grammar_of, language_code, percent


def number(value: float, lang: str, places: int = 0) -> str:
    return grammar_of(lang).number(f"{value:,.{places}f}")


def in_a_report(share: float, lang: str, places: int = 2) -> str:
    return percent(share, lang, places, gap=" ")


def span(interval: Interval, lang: str, places: int) -> str:
    """An interval in hundredths, without the per cent sign."""
    return "–".join(number(100 * end, lang, places) for end in interval)


def describe(game: Game, lang: str) -> str:
    """A game's name and players, and those of its options that are not the usual ones."""
    usual = catalogue.game(game.name).settings if game.lore and game.name in catalogue.games() else game.settings
    changed = [
        _OPTION(lang, option=option, choice=choice)
        for option in game.options
        for choice in option.choices
        if choice.value == game.settings[option.name] != usual.get(option.name)
    ]
    return ", ".join([_GAME(lang, game=game, n=game.players), *changed])


def aligned(table: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)) for row in table]


def _in_html(table: list[list[str]]) -> str:
    names, *rows = table
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in names)
    body = "".join("<tr>" + "".join(f"<td>{escape(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return f'<table style="margin-left:0"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


class Report(ABC):
    @abstractmethod
    def _heading(self, lang: str) -> str: ...

    @abstractmethod
    def _table(self, lang: str) -> list[list[str]]:
        """The names of the columns, and then the rows."""

    def _tables(self, lang: str) -> list[list[list[str]]]:
        return [self._table(lang)]

    @abstractmethod
    def _notes(self, lang: str) -> list[str]: ...

    @abstractmethod
    def _charts(self, lang: str) -> list[str]: ...

    def words(self, lang: str = "en") -> str:
        rows = [row for table in self._tables(lang) for row in aligned(table)]
        return "\n".join([self._heading(lang), *rows, *self._notes(lang)])

    def in_language(self, lang: str) -> "Translated":
        """For the last line of a notebook's cell: the table and the charts in that language."""
        return Translated(self, language_code(lang))

    def __repr__(self) -> str:
        return self.words()

    def _repr_html_(self, lang: str = "en") -> str:
        notes = "".join(
            f"<pre>{escape(note)}</pre>" if "\n" in note else f"<p>{escape(note)}</p>" for note in self._notes(lang)
        )
        # The two classes keep MathJax from reading a dollar sign in somebody's text as a formula.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" lang="{lang}"><p><b>{escape(self._heading(lang))}</b></p>'
            f"{''.join(map(_in_html, self._tables(lang)))}"
            f"<p>{' '.join(self._charts(lang))}</p>{notes}</div>"
        )


@dataclass(frozen=True, repr=False)
class Translated:
    report: Report
    lang: str

    def __repr__(self) -> str:
        return self.report.words(self.lang)

    def _repr_html_(self) -> str:
        return self.report._repr_html_(self.lang)


SEAT = Text("seat", context="a column")
BOT = Text("bot", context="a column")
LOSSES = Text("losses", context="a column")
SHARE_LOST = Text("share lost", context="a column")
FIRST_OUT = Text("first out", context="a column")
INTERVAL = Text("95 % interval", context="a column")
# Translators: {game.name} is what a program calls the game, and {game.title} is its name in your language.
_GAME = Text("{game.name}, {n} players")
# Translators: {option.label} and {choice.label} say the same in your language.
_OPTION = Text("{option.name}={choice.value!r}")
