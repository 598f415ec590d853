"""cardgames league: a class's bots play one another."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from tqdm import tqdm

from cardgames.analysis.arguments import seed_and_root
from cardgames.cli.class_flags import A_FILE, listed_pupils
from cardgames.cli.game_flags import language, with_game_option
from cardgames.cli.pupil_flags import settled_by, with_pupils
from cardgames.cli.speech import say
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.files.saving import make_sure_of, save
from cardgames.files.spreadsheet import csv_bytes, local_separator, may_replace
from cardgames.gradebook.marksheet import printable
from cardgames.gradebook.register import Register
from cardgames.language import BadInput, Text, quoted
from cardgames.league.entrants import Entrant, entrants_of
from cardgames.league.league_table import HEADER, LeagueTable
from cardgames.league.season import DEALS, MOVE_SECONDS, Played, Season
from cardgames.marking.handins import Submissions
from cardgames.marking.kernel import Limits
from cardgames.pupils.pupil import Pupil, with_file_names
from cardgames.records import Record

MOST_BOTS = 100
_A_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("league", short_help="Let a class's bots play one another.")
@click.argument("paths", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="PATH...")
@with_game_option
@click.option(
    "--deals",
    type=click.IntRange(1, 100_000),
    default=DEALS,
    show_default=True,
    metavar="N",
    help="The deals that every bot plays, rounded up so that all meet equally often.",
)
@click.option("--function", default="my_champion", show_default=True, metavar="NAME", help="The bot in each file.")
@with_pupils
@click.option("--csv", "csv_file", type=A_FILE, help="Also save the standings for Excel.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as JSON instead of the table.")
@click.option("--records", type=_A_FOLDER, metavar="DIR", help="Save every game there, to be loaded at a table.")
@click.option("--seed", type=int, help="The same seed gives the same games.")
@click.option(
    "--timeout",
    type=click.IntRange(1, 3600),
    default=MOVE_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="For one move.",
)
@language
def command(
    paths: tuple[Path, ...],
    game: Game,
    deals: int,
    function: str,
    class_file: Path | None,
    sheet: str | None,
    whose: tuple[str, ...],
    csv_file: Path | None,
    as_json: bool,
    records: Path | None,
    seed: int | None,
    timeout: int,
    lang: str,
) -> None:
    """Rank the bots in .py files, notebooks, folders and zip files.

    Each bot is confined as in `check`, and sees only its own seat's view. A loop, an error or an illegal move forfeits.
    """
    _check(game, function, csv_file, records)
    register = Register(listed_pupils(class_file, sheet), closed=bool(class_file))
    used_seed, root = seed_and_root(seed)
    with TemporaryDirectory(prefix="cardgames-league-", ignore_cleanup_errors=True) as scratch:
        found = Submissions(paths, Path(scratch), [".py"]).handins
        settled, left_out = settled_by(whose, found, register)
        entrants, notes = entrants_of(
            [each for each in found if each.label not in left_out], function, register, settled
        )
        _tell(notes, lang)
        if not 2 <= len(entrants) <= MOST_BOTS:
            raise BadInput(_HOW_MANY, most=MOST_BOTS, name=function, n=len(entrants))
        season = Season(game, entrants, function, deals, root, Limits(timeout), Path(scratch))
        keep = _Keeper(records, entrants)
        with tqdm(desc=_PLAYING(lang), total=season.deals * len(entrants), unit=_GAME(lang)) as bar:
            season.play(min(os.cpu_count() or 1, 4), lambda games: bar.update(games - bar.n), keep)
    table = LeagueTable(season, used_seed)
    try:
        if csv_file:
            save(csv_file, csv_bytes(table.as_rows(), local_separator()))
    finally:
        click.echo(table.as_json() if as_json else table.words(lang))
    _tell([*table.failures(), (_KEPT if records else _TO_KEEP).filled(folder=records, seed=used_seed)], lang)


def _check(game: Game, function: str, csv_file: Path | None, records: Path | None) -> None:
    if game.players != 2:
        raise BadInput(_FOR_TWO)
    if not function.isidentifier():
        raise BadInput(_NOT_A_NAME, given=quoted(function))
    if csv_file:
        if not may_replace(csv_file, HEADER):
            raise BadInput(_WOULD_OVERWRITE, file=csv_file)
        make_sure_of(csv_file)
    if records:
        records.mkdir(parents=True, exist_ok=True)
        if any(records.glob("*.json")):
            raise BadInput(_HAS_GAMES, folder=records)
        make_sure_of(records / "game.json")


class _Keeper:
    def __init__(self, folder: Path | None, entrants: list[Entrant]) -> None:
        named = with_file_names([Pupil(each.name, each.name[:50]) for each in entrants])
        self._folder, self._names = folder, {each.name: each.file_name for each in named}

    def __call__(self, played: Played, end: State) -> None:
        if self._folder:
            first, second = (self._names[member.entrant.name] for member in played.seats)
            file = self._folder / f"{first} - {second} - {played.deal + 1}.json"
            file.write_text(Record.of(end).dumps(), encoding="utf-8")


def _tell(notes: list[Text], lang: str) -> None:
    for note in notes:
        say(Text.verbatim(printable(note(lang))))


_PLAYING = Text("Playing")
_GAME = Text("game", context="a progress bar")
_FOR_TWO = Text("A league's games are for two players, so leave out --players.")
_NOT_A_NAME = Text("--function takes the name of a function, such as my_champion, not {given}.")
_HOW_MANY = Text("A league needs 2 to {most} bots, and the files with a `{name}` give {n}.")
_WOULD_OVERWRITE = Text("--csv would overwrite {file}; give it a name of its own.")
_HAS_GAMES = Text("{folder} already holds games; give --records a new folder.")
_KEPT = Text("The games are in {folder}. To replay one, press Load at a table.")
_TO_KEEP = Text("To replay these games, run it again with --seed {seed} --records DIR.")
