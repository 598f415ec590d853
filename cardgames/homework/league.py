"""The league of the bots that a class has handed in for one exercise. This runs in the worker."""

from collections import Counter
from pathlib import Path
from threading import Lock

from cardgames.analysis.arguments import seed_and_root
from cardgames.analysis.standings import table_of
from cardgames.classroom import activities, leagues, people
from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.engine.state import State
from cardgames.gradebook.register import Register
from cardgames.homework.marking import JOBS, Progress, mark, unpacked
from cardgames.homework.setting import exercises_of
from cardgames.homework.work import Works
from cardgames.language import LANGUAGES, BadInput, Text
from cardgames.league.entrants import entrants_of
from cardgames.league.league_table import LeagueTable
from cardgames.league.season import DEALS, MOVE_SECONDS, Played, Season
from cardgames.marking.kernel import Limits
from cardgames.pupils.pupil import Pupil
from cardgames.questions.forms import Code
from cardgames.questions.verdicts import words_of
from cardgames.records import Record

GAMES_KEPT = 2  # of each bot in the first seat

_TOO_FEW = Text("A league needs two bots, and the class has handed in {n}.")


def play(store: Store, homework: Homework, id: str, scratch: Path, progress: Progress) -> None:
    """It marks what is waiting first. The projector then shows the standings, unless a question is on it."""
    mark(store, homework, scratch, progress)
    (exercise,) = (each for each in exercises_of(homework) if each.id == id)
    assert isinstance(exercise.form, Code)
    assert exercise.form.game is not None
    works, handins = Works(store, homework.id), {}
    for pupil in (each["id"] for each in people.pupils(store)):
        if works[homework, pupil].status(id) not in (None, "blank"):
            handins[unpacked(store, works[homework, pupil].counted[id], scratch)] = Pupil(str(pupil), str(pupil))
    settled = {each.label: pupil for each, pupil in handins.items()}
    entrants, _ = entrants_of(list(handins), exercise.name, Register(list(handins.values())), settled)
    if len(entrants) < 2:
        raise BadInput(_TOO_FEW, n=len(entrants))
    seed, root = seed_and_root(None)
    season = Season(exercise.form.game, entrants, exercise.name, DEALS, root, Limits(MOVE_SECONDS), scratch)
    games, kept, lock = [], Counter[str](), Lock()

    def keep(played: Played, end: State) -> None:
        first, second = (member.entrant.name for member in played.seats)
        with lock:
            if kept[first] < GAMES_KEPT and not played.is_forfeit and end.over:
                kept[first] += 1
                games.append((int(first), int(second), Record.of(end).dumps()))

    season.play(JOBS, lambda done: progress(done, season.deals * len(entrants)), keep)
    standings = LeagueTable(season, seed).standings
    rows = {lang: {row[1]: [row[0], row[5], row[7]] for row in table_of(standings, lang)[1:]} for lang in LANGUAGES}
    failures = {each.entrant.name: words_of(each.first_failure) for each in season.members if each.first_failure}
    places = (
        leagues.Place(int(name), {lang: rows[lang][name] for lang in rows}, failures.get(name)) for name in standings
    )
    order = list(map(int, standings))
    with store.changing():
        league = leagues.keep(
            store, homework.id, id, season.deals, places, sorted(games, key=lambda game: order.index(game[0]))
        )
        if not activities.shown(store, activities.QUESTION):
            leagues.show(store, league)
