import csv
import json
import os
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import nbformat
import pytest

from cardgames import Record
from cardgames.cli import main
from cardgames.gradebook.register import Register
from cardgames.league.entrants import entrants_of
from cardgames.marking.handins import Submissions
from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import as_saved, notebook_of

LOWEST = 'import cardgames\n\ndef my_champion(view, rng):\n    return cardgames.bots.get("lowest")(view, rng)\n'
RANDOM = "import random\n\ndef my_champion(view, rng):\n    return random.choice(view.legal_moves())\n"


def bot(*lines):
    return "\n    ".join(["def my_champion(view, rng):", *lines, "return view.legal_moves()[0]"])


def write(path, content):
    path = Path("in", path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def notebook(*cells, name=""):
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    return nbformat.writes(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"Your name: {name}"), *code]))


@pytest.fixture
def league(tmp_path, monkeypatch, capfd):
    def run(*flags, game="podkidnoy"):
        with pytest.raises(SystemExit) as stop:
            main(["league", "in", "--game", game, "--seed", "1", *flags])
        said = SimpleNamespace(status=stop.value.code, **capfd.readouterr()._asdict())
        said.rows = {row["name"]: row for row in json.loads(said.out)} if said.out.startswith("[") else None
        return said

    monkeypatch.chdir(tmp_path)
    return run


def entered(tmp_path):
    found = Submissions([Path("in")], tmp_path, [".py"]).handins
    entrants, notes = entrants_of(found, "my_champion", Register([], closed=False), {})
    return {each.name: each for each in entrants}, [note.en for note in notes]


@pytest.mark.slow
def test_all_play_the_same_deals_from_both_seats_and_every_game_can_be_replayed(league):
    write("=low.py", LOWEST)
    write("work.ipynb", notebook("from itertools import *\nprint('HELLO')", "1 / 0", LOWEST, name="Pupil Two"))
    with ZipFile(Path("in", "all.zip"), "w") as archive:
        archive.writestr("any.py", RANDOM + "print('HELLO', flush=True)")
    said = league("--deals", "29", "--json", "--csv", "out.csv", "--records", "games")
    assert (said.status, "HELLO" in said.out + said.err, list(said.rows)[-1]) == (0, False, "any")
    assert said.rows["any"] | {"lost": 0} == {"name": "any", "place": 3, "games": 60, "lost": 0, "forfeits": 0}

    lost, deals, meetings = Counter(), {}, Counter()
    for file in Path("games").iterdir():
        *names, _ = file.stem.split(" - ")
        end = Record.load(file).state
        meetings[tuple(names)] += 1
        lost.update(name for seat, name in enumerate(names) if seat == end.loser)
        for place in enumerate(names):
            deals.setdefault(place, set()).add(end.origin)
    assert lost == {name.lstrip("="): row["lost"] for name, row in said.rows.items()}
    assert (len(deals), len(set(map(frozenset, deals.values()))), set(meetings.values())) == (6, 1, {15})
    assert "'=low" in [row["name"] for row in csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())]
    assert league("--deals", "29", "--json", "--csv", "out.csv").rows == said.rows
    assert "already holds games" in league("--records", "games").err


@pytest.mark.slow
def test_a_loop_a_crash_and_an_illegal_move_forfeit(league, monkeypatch):
    monkeypatch.setattr("cardgames.league.season.MOST_STOPS", 1)
    secret = Path("secret.txt").resolve()
    secret.write_text("x")
    failing = {
        "loop": (bot("while True: pass"), "still running after 1 seconds"),
        "crash": (bot("1 / 0"), "ZeroDivisionError"),
        "blank": (bot("return ..."), "It returned 'Ellipsis'"),
        "illegal": (bot("return 'draw 1'"), "It returned 'draw 1'"),
        "typo": (bot("if"), "Syntax error"),
        "gone": (bot("__import__('os')._exit(0)"), "ended its Python"),
        "nosy": (bot(f"open({str(secret)!r})"), "may not use files outside"),
    }
    for name, (code, _) in failing.items():
        write(f"{name}.py", code)
    write("good.py", LOWEST)
    write("once.py", "done = []\n" + bot("if not done: done.append(1); raise ValueError"))
    said = league("--deals", "40", "--timeout", "1", "--json")
    notes = {line.split()[0]: line for line in said.err.splitlines() if line}
    for name, (_, why) in failing.items():
        assert [said.rows[name][key] for key in ("place", "games", "lost", "forfeits")] == [3, 80, 80, 80]
        assert ("was dropped" in notes[name], why in notes[name]) == (True, True), notes[name]
    assert (said.rows["good"]["forfeits"], "forfeited some games" in notes["once"]) == (0, True)


@pytest.mark.slow
def test_a_bot_gets_its_whole_view_and_no_more_and_never_meets_a_deal_twice(league):
    checks = (
        "assert len(view.history) == len(list(view.history)) and view.history[0].events[0].hands[view.seat]",
        "assert not view.history[0].events[0].hands[1 - view.seat]",
        "assert not any(type(each).__name__ in ('State', 'Deal', 'Layout') for each in FIRST or gc.get_objects())",
        "FIRST[:] = [0]",
        "assert seats.setdefault('mine', view.seat) == view.seat",
        "assert games.setdefault(view.history[0].events[0].hands, rng) is rng",
    )
    for name in ("one", "two", "three"):
        write(f"{name}.py", "import gc\nFIRST, seats, games = [], {}, {}\n" + bot(*checks))
    said = league("--deals", "4", "--lang", "ru", game="circular")
    assert ("сбой" in said.err, "Каждый бот сыграл 4 раздачи" in said.out) == (False, True)


def test_a_pupils_latest_answered_worksheet_plays_and_checks_are_not_run(league, tmp_path):
    (sheet,) = Course(only=["9"]).sheets()
    answered = as_saved(notebook_of(sheet, solved=True)).replace("Your name:", "Your name: Pupil One")
    blank = as_saved(notebook_of(sheet)).replace("Your name:", "Your name: Pupil One")
    os.utime(write("first.ipynb", answered), (1, 1))
    write("untouched.ipynb", blank)
    write("helper.py", "x = 1")
    entrants, notes = entered(tmp_path)
    code = "\n".join(entrants.pop("Pupil One").statements)
    assert (entrants, "min(plays" in code, "check" in code) == ({}, True, False)
    assert notes == [
        "in/helper.py: Left out: it has no `my_champion`.",
        "in/untouched.ipynb: Does not count: in/first.ipynb counts instead.",
    ]


def test_files_as_people_save_them_play_and_namesakes_stay_apart(league, tmp_path):
    write("a/bot.py", ("# бот\n" + LOWEST).replace("\n", "\r\n").encode("utf-8-sig"))
    write("b/bot.py", "# бот\n" + LOWEST)
    write("old.py", ("# бот\n" + LOWEST).encode("cp1251"))
    entrants, notes = entered(tmp_path)
    assert entrants["a/bot.py"].statements == entrants["b/bot.py"].statements
    assert notes == ["in/old.py: The file is not UTF-8 text: save it again as UTF-8."]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--players", "3"], "for two players"),
        (["--function", "a b"], "the name of a function"),
        (["--function", "other"], "give 0"),
        (["--csv", "in/one.py"], "would overwrite"),
        (["--whose", "two.py="], "give 1"),
    ],
)
def test_what_cannot_be_played_is_refused(league, flags, words):
    write("one.py", LOWEST)
    write("two.py", LOWEST)
    said = league(*flags)
    assert (said.status, words in said.err, Path("in/one.py").read_text()) == (2, True, LOWEST)
