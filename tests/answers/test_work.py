import json
import shutil
from itertools import permutations
from pathlib import Path

import pytest

from cardgames import BadInput
from cardgames.answers.answer import answer_in
from cardgames.answers.files import MOST_BYTES, as_saved, read_saved
from cardgames.answers.work import Work, same_name
from cardgames.book.contents import exercises_of
from cardgames.worksheets.course import Course
from cardgames.worksheets.notebooks import as_saved as sheet_as_saved
from cardgames.worksheets.notebooks import notebook_of
from cardgames.worksheets.sheet import Sheet
from tests.contents import EXERCISES, worksheet
from tests.pupils import saved
from tests.teachers import own_file

SAMPLES = Path(__file__).parents[1] / "samples"


def test_copies_merge_alike_in_any_order_and_a_cleared_pupil_stays_cleared():
    copies = [
        {"a/answer 1.1": [1, "3"], "b/answer 1.1": [2, "5"], "pupil a": [1, "Pupil 1"]},
        {"a/answer 1.2": [3, "17"], "b/answer 1.1": [9, "4"]},
        {"pupil a": [5, None], "pupil b": [5, "Pupil 2"], "current": [5, "b"]},
    ]
    for order in permutations(copies):
        work = Work()
        for copy in order:
            work.hear(copy)
        assert (work.of("a"), work.of("b"), work.names()) == ({}, {"answer 1.1": "4"}, {"b": "Pupil 2"})


def test_a_change_counts_even_if_the_browsers_clock_is_ahead():
    work = Work()
    work.hear({"first/answer 1.3": [2**50, "9♠"]})
    work.keep({"first/answer 1.3": "9♦"})
    assert work.of("first") == {"answer 1.3": "9♦"}


def test_a_browser_gets_from_the_computer_what_it_lacks_of_the_pupil_at_work_and_nobody_elses(tmp_path):
    one, other = Work(tmp_path / "work.json"), Work(tmp_path / "work.json")
    one.hear({"a/answer 1.1": [1, "3"], "b/answer 1.1": [1, "4"], "current": [1, "b"]})
    assert other.hear({"b/answer 1.2": [2, "17"]}) == {"b/answer 1.1": (1, "4"), "current": (1, "b")}
    assert "b/answer 1.2" in one.hear({})
    assert one.names() == {"a": "", "b": ""}


@pytest.mark.parametrize("content", [b"{", b"[]", b'{"version": 3, "entries": {}}', b'{"version": 2, "entries": 1}'])
def test_a_file_on_the_computer_that_cannot_be_read_is_left_alone(tmp_path, content):
    (file := tmp_path / "work.json").write_bytes(content)
    work = Work(file)
    work.keep({"first/answer 1.1": "4"})
    assert (file.read_bytes(), work.is_on_the_computer, work.of("first")) == (content, False, {"answer 1.1": "4"})


def test_damaged_entries_are_passed_over():
    work = Work()
    work.hear({"first/a": "x", "first/b": [1], "first/c": [1, 2], "first/d": [10**30, "x"], "first/e": [1, "\ud800"]})
    assert work.of("first") == {"e": "?"}


def test_names():
    assert same_name("Лёва  Ким", "ким лева")
    assert not same_name("Pupil 1", "Pupil 2")


def statuses(work):
    return [answer_in(work, each).verdict.status for each in exercises_of(3)]


def test_the_computers_file_of_version_2_opens(tmp_path):
    work = Work(Path(shutil.copy(SAMPLES / "answers-2.json", tmp_path)))
    work.hear({})
    assert sorted(work.names().values()) == ["Pupil 1", "Ученик 2"]
    assert statuses(work.of("first")) == ["passed", "blank", "blank", "wrong", "blank"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_saved_work_of_version_1_opens_and_its_code_counts_as_not_run_here(encoding):
    text = (SAMPLES / "saved-work-1.json").read_text(encoding="utf-8")
    name, work = read_saved(text.replace("\n", "\r\n").encode(encoding))
    assert (name, statuses(work)) == ("Pupil 1", ["passed", "blank", "blank", "wrong", "blank"])
    assert answer_in(work, EXERCISES["3.4"]).judged.is_loaded
    assert read_saved(as_saved(name, work).encode()) == (name, work)


def test_a_worksheet_gives_its_answers_and_a_blank_one_none(tmp_path):
    _, work = read_saved(saved(worksheet(1, solved=True)))
    assert work == {f"answer 1.{n}": text for n, text in enumerate(["4", "17", "9♦"], 1)} | {
        f"answer {id}": EXERCISES[id].solved for id in ("1.4", "1.5", "1.6")
    }
    assert read_saved(saved(worksheet(3, solved=True))).work["answer 3.1"] == "1 / 8"
    own = [each for each in Course(own_file(tmp_path)).teachers.values() if each.chapter == 10]
    for solved in (False, True):
        _, work = read_saved(sheet_as_saved(notebook_of(Sheet(tuple(own), "Pupil 1"), solved)).encode())
        assert [answer_in(work, each).is_blank for each in own] == [not solved] * len(own)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a file of your work"),
        (b"\xff\xd8\xff", "not a file of your work"),
        (b'{"cells": []}', "not a file of your work"),
        (b'{"format": "cardgames-work", "name": "\\ud800", "work": {}}', "damaged"),
        (b'{"format": "cardgames-record", "version": 1}', "not a file of your work"),
        (b'{"format": "cardgames-work", "version": 2}', "newer version"),
        (b" " * (MOST_BYTES + 1), "larger than 2 MB"),
        (saved(notebook_of(Sheet(tuple(exercises_of(1)), "Pupil 1", "Pupil 1", "3"))), "numbers of its own"),
    ],
    ids=range(8),
)
def test_any_other_file_is_refused_with_its_reason(content, said):
    with pytest.raises(BadInput, match=said):
        read_saved(content)


def test_a_file_cannot_bring_keys_of_its_own():
    work = {"answer 1.1": "4", "name": "x", "verdict 1.1": "{", "guess 1a": 3}
    content = json.dumps({"format": "cardgames-work", "version": 1, "name": "", "work": work})
    assert read_saved(content.encode()).work == {"answer 1.1": "4"}
