"""The teacher's commands with --lang."""

import csv
import json
import re

import click
import pytest

from cardgames.cli import COMMANDS, cli, main
from cardgames.cli.speech import remember_language
from cardgames.exercises import check
from cardgames.gradebook.marksheet import STATUSES
from cardgames.marking.kernel import STILL_RUNNING
from tests.pupils import WORK, cardgames, handed_in, marks_of, saved, statuses, zipped


def english_in(text):
    """Latin words, other than code, flags, files and Python's own names."""
    return re.findall(r"[A-Za-z]{2,}", re.sub(r"`.*?`|--\w+|\S*\.(ipynb|zip|csv|pdf)|\w+Error.*|Python", "", text))


@pytest.mark.slow
def test_the_table_its_notes_and_the_progress_are_russian_and_the_csv_keeps_its_columns(tmp_path):
    work = handed_in({"1.2": "pairs_in_a_game = 18", "1.3": "lucky_draw = ...", "1.4": "is_akulina_pair = 1 / 0"})
    files = {"Аня.ipynb": saved(work), "Боря.ipynb": b"", "Вера.zip": zipped([]), "Гоша.pdf": b"%PDF"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    run = cardgames("check", ".", "--lang", "ru", "--csv", "marks.csv", cwd=tmp_path)
    assert (run.returncode, english_in(run.stdout), english_in(run.stderr.replace("/s", ""))) == (1, [], [])
    expected = ["passed", "wrong", "blank", "error", "passed"]
    assert re.split(r"  +", run.stdout.splitlines()[1])[1:6] == [STATUSES[each]("ru") for each in expected]
    hint = check("1.2", 18).verdict.words("ru")
    assert hint in run.stdout
    content = (tmp_path / "marks.csv").read_text(encoding="utf-8-sig")
    header, first, *_ = csv.reader(content.splitlines(), delimiter=content[len("file")])
    assert header == ["file", *(f"exercise 1.{n}" for n in range(1, 7)), "passed", "out of", "notes"]
    assert first[1:6] == expected
    assert hint in first[-1]


@pytest.mark.slow
def test_json_translates_the_reasons_and_nothing_else(tmp_path):
    answers = {"1.1": f"{WORK}work(60); cards_left = 4", "1.2": "pairs_in_a_game = 0,05", "1.3": ""}
    marks = marks_of(tmp_path, {"a.ipynb": handed_in(answers)}, "--lang", "ru", "--timeout", 1)
    assert statuses(marks) == {"a.ipynb": "timeout error blank passed passed passed"}
    assert list(marks["a.ipynb"][0]) == ["file", "exercise", "status", "reason"]
    reasons = [mark["reason"] for mark in marks["a.ipynb"]]
    assert reasons[0] == STILL_RUNNING("ru", seconds=1)
    assert (english_in(json.dumps(reasons, ensure_ascii=False)), all(reasons[:3])) == ([], True)


@pytest.mark.parametrize(
    "mistake",
    [
        "check нет",
        "check .",
        "check . --csv a.zip",
        "worksheets файл/папка",
        "classroom --url я",
        "rules road --players 99",
    ],
)
def test_a_mistake_is_told_in_the_commands_language_and_the_next_command_forgets_it(
    mistake, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "файл").touch()
    told = []
    for flags in (["--lang", "ru"], []):
        with pytest.raises(SystemExit, match="2"):
            main([*mistake.split(), *flags])
        told.append(english_in(re.sub(r"https://\S+|road", "", capsys.readouterr().err)))
    assert (told[0], bool(told[1])) == ([], True)


def test_every_lang_flag_tells_main_its_language():
    commands = [cli.get_command(click.Context(cli), name) for name in COMMANDS]
    assert {flag.callback for each in commands for flag in each.params if flag.name == "lang"} == {remember_language}


def test_a_changed_worksheet_is_named_in_russian(tmp_path):
    (tmp_path / "01-worksheet-ru.ipynb").write_text("{}")
    run = cardgames("worksheets", ".", "--lang", "ru", cwd=tmp_path)
    assert ("01-worksheet-ru.ipynb" in run.stderr, english_in(run.stderr)) == (True, [])
