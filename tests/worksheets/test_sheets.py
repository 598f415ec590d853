"""What a sheet says of itself: its exercises, its pupil and its name."""

import json
import os
import re
from pathlib import Path

import pytest

from cardgames import BadInput
from cardgames.cli import main
from cardgames.language import LANGUAGES
from cardgames.marking import recognising
from cardgames.marking.marker import REMOVED
from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import NAME, as_saved, notebook_of
from tests.contents import worksheet
from tests.pupils import cardgames, code, marks_of, statuses
from tests.teachers import CLASS, own_file, recognised, set_up

SAMPLES = Path(__file__).parents[1] / "samples"
ANNA, BORIS, CLEO = Course(only=["3"]).sheets(CLASS)


def ids_of(sheet):
    return " ".join(task.id for task in sheet.exercises)


def without(notebook, *endings):
    return notebook | {"cells": [cell for cell in notebook["cells"] if not cell["id"].endswith(endings)]}


def edited(notebook, old, new):
    return json.loads(json.dumps(notebook, ensure_ascii=False).replace(old, new))


def written(folder, *flags):
    with pytest.raises(SystemExit, match="0"):
        main(["worksheets", str(folder), *map(str, flags)])
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "name",
    ["", "Аня Ёлкина", '"""; import os', "<b>x</b> $y$ *z*", "cardgames worksheet 5, format 9", "## Exercise 7.7"],
)
def test_any_name_stays_text_and_comes_back(name, lang):
    notebook = worksheet(1, lang=lang, name=name)
    assert [cell["cell_type"] for cell in notebook["cells"] if NAME(lang) in cell["source"]] == ["raw"]
    sheet = recognised(notebook)
    assert (sheet.name, ids_of(sheet), sheet.unknown) == (name, "1.1 1.2 1.3 1.4 1.5 1.6", ())


@pytest.mark.parametrize(
    "typed", ["Your name:Anna Berg", "your name\n Anna\nBerg\n", "**Your name:** Anna Berg", "Anna Berg"]
)
def test_a_name_is_read_however_it_is_typed(typed):
    notebook = worksheet(1)
    notebook["cells"][1]["source"] = typed
    assert recognised(notebook).name == "Anna Berg"


def test_only_a_sheet_that_needs_it_is_format_2_and_the_first_marker_would_refuse_it(tmp_path):
    sheets = [*Course(own_file(tmp_path), ["6", "2.1", "3", "10"]).sheets(), ANNA]
    as_first_released = re.compile(r"cardgames worksheet \d, format (\d{1,6})\b")
    assert [set(as_first_released.findall(as_saved(notebook_of(sheet)))) for sheet in sheets] == [
        {each} for each in "22122"
    ]


@pytest.mark.parametrize("only", ["3.66", "99", "3.10", "three"])
def test_an_exercise_that_does_not_exist_cannot_be_set(only):
    with pytest.raises(BadInput, match=only):
        Course(only=[only]).sheets()


def test_a_sheet_states_what_was_set_and_deleting_cells_does_not_shorten_it():
    notebook = notebook_of(Course(only=["3.4", "3.1"]).sheets()[0])
    for kept, removed in ((notebook, ()), (without(notebook, "imports"), ()), (without(notebook, "3-4"), ("3.4",))):
        assert (ids_of(recognised(kept)), recognised(kept).removed) == ("3.1 3.4", removed)
    with pytest.raises(BadInput, match=recognising.STAMP_EDITED.en):
        recognised(edited(notebook, "3.1 3.4", "3.1"))
    assert ids_of(recognised(notebook, Course(only=["3.1", "3.2", "4"]))) == "3.1 3.2"


@pytest.mark.slow
def test_a_deleted_exercise_is_blank_with_a_note_until_the_teacher_says_what_was_set(tmp_path):
    cut = {"cut.ipynb": without(worksheet(1, solved=True), "1-2")}
    assert statuses(marks_of(tmp_path, cut, "--only", "1.1,1.3")) == {"cut.ipynb": "passed passed"}
    table = cardgames("check", tmp_path).stdout
    assert ("5 of 6" in table, REMOVED("en", id="1.2") in table) == (True, True)


def test_an_exercise_that_the_marker_lacks_is_reported(tmp_path):
    course = Course(own_file(tmp_path), ["3", "10"])
    three, ten = (recognised(notebook_of(sheet)) for sheet in course.sheets())
    assert (len(three.exercises), three.unknown, ten.exercises, ten.unknown) == (
        5,
        ("3.10",),
        (),
        ("10.1", "10.2", "10.3"),
    )
    by_hand = worksheet(3)
    by_hand["cells"].append(code('after_five_draws = 1 / 32\ncheck("3.10", after_five_draws)'))
    assert (recognised(by_hand).unknown, recognised(by_hand, Course(course.own)).exercises[-1].id) == (
        ("3.10",),
        "3.10",
    )


@pytest.mark.parametrize("sheet", [ANNA, BORIS, CLEO], ids=["Latin", "Cyrillic", "signs"])
def test_a_sheet_stays_its_owners_whatever_is_renamed_or_deleted(sheet):
    notebook = notebook_of(sheet)
    assert set_up(notebook)["worksheet"]["3.1"].solved == sheet.exercises[0].solved
    notebook["cells"][1]["source"] = "Your name: Dora"
    came_back = recognised(without(notebook, "imports", "opening"))
    assert (came_back.name, came_back.issued_to, came_back.cards) == ("Dora", sheet.issued_to, sheet.cards)


def test_a_copy_cannot_be_made_ones_own():
    annas, boriss = notebook_of(ANNA, solved=True), notebook_of(BORIS)
    owner = re.compile(r"; for [^;]+")
    with pytest.raises(BadInput, match=recognising.STAMP_EDITED.en):
        recognised(edited(annas, owner.search(as_saved(annas))[0], owner.search(as_saved(boriss))[0]))
    with pytest.raises(BadInput, match=recognising.MIXED.en):
        recognised(annas | {"cells": boriss["cells"][:3] + annas["cells"][3:]})


@pytest.mark.slow
def test_the_marker_passes_a_pupils_own_answers_and_nobody_elses(tmp_path):
    def with_answers_of(sheet):
        return notebook_of(ANNA, answers={task.id: task.solved for task in sheet.exercises})

    plain = Course(only=["3"]).sheets()[0]
    files = {
        "own.ipynb": with_answers_of(ANNA),
        "copied.ipynb": with_answers_of(BORIS),
        "book.ipynb": with_answers_of(plain),
    }
    theirs = "wrong passed wrong passed passed"
    assert statuses(marks_of(tmp_path, files)) == dict.fromkeys(files, theirs) | {"own.ipynb": "passed" + " passed" * 4}


@pytest.mark.slow
def test_a_sheet_of_format_2_keeps_its_marks(tmp_path):
    sample = {"sample.ipynb": (SAMPLES / "worksheet-format-2.json").read_bytes()}
    marks = marks_of(tmp_path / "in", sample, "--exercises", own_file(tmp_path))
    assert statuses(marks) == {"sample.ipynb": "passed wrong" + " passed" * 7}
    notebook = json.loads(sample["sample.ipynb"])
    assert recognised(notebook).issued_to == "Борис Ёлкин"
    worksheet = set_up(notebook)["worksheet"]
    slips = {"3.10": 0.1, "10.1": "take", "10.2": lambda hand, trump: len(hand), "10.3": lambda view, rng: "pass"}
    assert [worksheet.check(id, answer).status for id, answer in slips.items()] == ["wrong"] * 4


def test_a_pupil_added_at_the_end_changes_nobodys_sheet(tmp_path, capsys):
    names = ["Name", *(f"Pupil {number}" for number in range(1, 42))]
    sheets = []
    for size in (40, 41):
        (tmp_path / "class.csv").write_text("\n".join(names[: size + 1]))
        sheets.append(written(tmp_path / str(size), "--class", tmp_path / "class.csv", "--only", "7"))
        assert ("come round again" in capsys.readouterr().err) == (size == 41)
    assert sheets[1].pop("07-worksheet-Pupil 41.ipynb")
    assert sheets[0] == sheets[1]


def test_paper_has_each_pupils_cards_and_a_key(tmp_path):
    (tmp_path / "class.csv").write_text("Anna Berg\nBoris Berg\n")
    pages = written(tmp_path / "out", "--class", tmp_path / "class.csv", "--only", "3", "--paper")
    assert sorted(pages) == ["03-key.html", "03-paper.html"]
    assert all(sheet.exercises[0].working.en in pages["03-key.html"].decode() for sheet in (ANNA, BORIS))
    key, paper = (pages[f"03-{kind}.html"].decode() for kind in ("key", "paper"))
    assert ("<h3>3a</h3>" in key, "<b>33.3%</b>" in key, "3a" in paper.partition("<img")[0]) == (True, True, False)


def test_an_added_exercise_stands_before_the_one_that_it_leads_up_to():
    (sheet,) = Course(only=["1"]).sheets()
    assert [each.id for each in sheet.exercises][-3:] == ["1.4", "1.6", "1.5"]


def test_a_sheet_whose_writing_failed_is_not_left(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SystemExit, match="2"):
        main(["worksheets", str(tmp_path)])
    assert list(tmp_path.iterdir()) == []
