"""Each pupil's own versions of the exercises."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from cardgames.book.contents import version_of
from cardgames.book.lookahead import HORIZON, can_make_lose
from cardgames.book.versions import MOST_VERSIONS
from cardgames.language import LANGUAGES
from tests.book.test_exercises import answer_in
from tests.contents import CHAPTERS, EXERCISES, FUNCTIONS, MOVES, NUMBERS, best
from tests.teachers import MANUAL

SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("versions-format-*.json"))
FROZEN = {id: facts for file in SAMPLES for id, facts in json.loads(file.read_text(encoding="utf-8")).items()}
IDS = [id for id, task in EXERCISES.items() if version_of(task, "1") is not task]
each_exercise = pytest.mark.parametrize("id", IDS)


@cache
def versions(id):
    return [version_of(EXERCISES[id], str(place)) for place in range(1, MOST_VERSIONS + 1)]


def answer_of(task):
    return answer_in(task.solved, task)


def facts(task):
    """The cards and numbers of the question, in no order since it may be reworded, and the answer."""
    asked = re.findall(r"[JQKA\d]*[♠♥♦♣]|\d+", " ".join([task.text.en, *(str(row.cards) for row in task.rows())]))
    return f"{' '.join(sorted(set(asked)))}: {task.solved.splitlines()[-1].strip()}"


def test_every_chapter_has_two_and_the_manual_names_them():
    assert Counter(EXERCISES[id].chapter for id in IDS) == dict.fromkeys(CHAPTERS, 2)
    assert f"\n{', '.join(IDS)}.\n" in MANUAL


@pytest.mark.slow
@each_exercise
def test_an_answer_passes_in_its_own_version_and_in_no_other(id):
    tasks = [EXERCISES[id], *versions(id)]
    if tasks[0].id in FUNCTIONS:  # Finding the hint for each of 1,640 wrong functions takes long.
        tasks = [replace(task, key=replace(task.key, slips={})) for task in tasks]
    for author in tasks:
        answer = answer_of(author)
        assert [task is author for task in tasks] == [task.judge(answer).status == "passed" for task in tasks]


@pytest.mark.slow
def test_no_rounding_of_a_chance_and_no_place_in_a_fan_passes_for_another_pupil():
    tasks = [EXERCISES["9.2"], *versions("9.2")]
    passes = [sum(task.judge(per_mille / 1000).status == "passed" for task in tasks) for per_mille in range(1001)]
    assert max(passes) == 1
    assert {task.judge(f"draw {place}").status for task in versions("1.3") for place in range(4)} == {"wrong"}


@pytest.mark.slow
@each_exercise
def test_the_working_reaches_the_answer_and_every_slip_gets_its_hint(id):
    for task in versions(id):
        if task.id in NUMBERS:
            for lang in LANGUAGES:
                last = re.findall(r"\d+(?:[.,]\d+)?", task.working.words(lang))[-1]
                assert task.judge(last).status == "passed"
        if task.id in MOVES:
            assert answer_of(task).split()[-1] in task.working.en
            assert len(task.key.slips) == len(task.form.state.legal_moves()) - 1 > 0
        hints = tuple(hint.en for hint in task.key.slips.values())
        for slip in task.key.slips:  # Two slips may come to the same number.
            assert task.judge(slip).words().endswith(hints)


@pytest.mark.parametrize("id", ["6.4", "8.4"])
def test_looking_further_finds_no_second_winning_move(id):
    for task in versions(id)[::8]:
        state = task.form.state
        assert [move for move in state.legal_moves() if can_make_lose(state.play(move), 0, HORIZON + 4)] == [best(task)]


def test_a_loop_played_out_ends_where_the_answer_says():
    for task in versions("7.2"):
        again, first, asked = map(int, re.findall(r"\d+", task.text.en)[:3])
        position = 0
        for _ in range(asked):
            position = first if position + 1 == again else position + 1
        assert position == task.key.truth


@pytest.mark.slow
@each_exercise
def test_the_versions_are_as_they_were_given_out(id):
    assert list(map(facts, versions(id))) == FROZEN[id]


def test_no_exercise_has_gained_versions_which_would_change_old_sheets():
    assert list(FROZEN) == IDS
