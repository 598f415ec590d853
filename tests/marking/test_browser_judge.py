"""The marker of a published page, and that the marks at hand-in are those of `cardgames check`."""

import json

import pytest

from cardgames.book.contents import exercises_of
from cardgames.marking.browser_judge import findings_in, outcome_of
from cardgames.marking.examiner import MOST_PRINTED
from cardgames.marking.reading import read_cells
from tests.contents import EXERCISES
from tests.messy import CODE, code_for, messy_answers
from tests.pupils import handed_in, marks_of, saved, statuses
from tests.widgets.device import Device
from widgets import HandIn
from widgets.screen.base import Screen
from widgets.screen.host import Host

TASK = EXERCISES["1.4"]


def found_in(cells, ids, on_progress=lambda request: None, **more):
    job = json.loads(json.dumps({"exercises": ids, "cells": cells, **more}))
    return findings_in(json.loads(json.dumps(outcome_of(job, on_progress))))


def judged(code, **more):
    found = found_in(read_cells(saved(handed_in({"1.4": code}))), ["1.4"], **more)
    return found.verdicts["1.4"], found


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (TASK.starter, "blank", "Not answered"),
        ("x = 1\ndef is_akulina_pair(a, b)\n    return True", "error", "`def is_akulina_pair(a, b)`: expected ':'."),
        ("def mine(a, b): return True", "blank", "never defines `is_akulina_pair`"),
        ("def is_akulina_pair(a, b): return input()", "error", "nobody is there to type"),
        ("def is_akulina_pair(a, b): exit()", "error", "exit()"),
        ("def is_akulina_pair(a, b):\n while True: print(1)", "error", "printed more than"),
        ("def is_akulina_pair(a, b): return is_akulina_pair(b, a)", "error", "calls itself"),
        ("def is_akulina_pair(a, b):\n    return a == card(“QS”)", "error", "Line 2 has a curly quote, “,"),
        ("def is_akulina_pair(a, b):\n    return a == card(‘QS’)", "error", "Line 2 has a curly quote, ‘,"),
        ("def is_akulina_pair(a, b):\n\xa0\xa0return True", "error", "Line 2 has a no-break space"),
        ("def is_akulina_pair(a, b):\n    return 2 — 1", "error", "Line 2 has a dash"),
        ("def is_akulina_pair(a, b):\n    return …", "error", "joined three dots"),
        (f"{TASK.solved}\nprint('“a\xa0b”')  # «so»", "passed", ""),
        ("\0", "error", "null bytes"),
    ],
)
def test_each_accident_gets_a_sentence(code, status, words):
    verdict, _ = judged(code)
    assert verdict.status == status
    assert words in verdict.words()
    assert not words or verdict.words("ru") != verdict.words()


def test_a_verdict_arrives_whole_with_what_was_printed_and_what_else_failed():
    code = "def is_akulina_pair(a, b):\n    print('inside')\n    return a.rank == b.rank\nprint(card('QS'))\n1 / 0"
    verdict, found = judged(code)
    assert verdict == TASK.judge(lambda a, b: a.rank == b.rank)
    assert verdict.case
    assert found.printed == "Q♠\n"
    assert found.errors[0].en.endswith("division by zero. It happened in `1 / 0`.")
    assert len(judged(f"print('x' * 10**6)\n{TASK.solved}")[1].printed) == MOST_PRINTED + 1


def test_no_name_is_left_over_from_an_earlier_try():
    assert judged(TASK.solved)[0].status == "passed"
    assert judged("pass")[0].status == "blank"


class InThisPython(Host):
    """As a published page, on which `hang()` stands for a loop without end."""

    runs_code = True

    def judge(self, exercises, cells, then, is_final=False):
        cut_short, requests = {}, []

        def on_progress(request):
            requests.append(request)

        while True:
            hangs = []
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("builtins.hang", lambda hangs=hangs: hangs.append(requests[-1]), raising=False)
                found = found_in(cells, [each.id for each in exercises], on_progress, cutShort=cut_short)
            if not hangs:
                return then(found)
            cut_short[hangs[0]] = "timeout"


def handed_in_from_a_page(chapter, typed, lang):
    device = Device()
    for task, text in typed.items():
        device.type(f"answer {task.id}", text)
    page = device.open(HandIn(chapter, lang=lang))
    page.answer("Pupil 1")
    (file,) = device.downloads.values()
    shown = dict(zip((each.id for each in exercises_of(chapter)), page.having("data-done"), strict=True))
    return file, " ".join(shown[id]["data-done"] for id in sorted(shown))


@pytest.mark.slow
def test_the_marks_at_hand_in_are_those_that_the_file_gets(monkeypatch, tmp_path):
    monkeypatch.setattr(Screen, "host", InThisPython())
    tasks = [each for each in exercises_of(5) if each.needs_code]
    sheets = [(chapter, messy_answers(chapter, seed)) for seed, chapter in enumerate([1, 2, 3, 4, 6, 8])]
    for start in range(0, len(CODE), len(tasks)):  # every way at least once
        ways = {task: code_for(task, way) for task, way in zip(tasks, CODE[start:], strict=False)}
        sheets.append((5, messy_answers(5, start) | ways))
    loops = ["{right}\nhang()", "def {name}(*given):\n    hang()", "hang()\n{right}"]
    sheets.append((5, {task: code_for(task, way) for task, way in zip(tasks[:3], loops, strict=True)}))
    files, shown = {}, {}
    for number, (chapter, typed) in enumerate(sheets):
        file, shown[f"{number}.ipynb"] = handed_in_from_a_page(chapter, typed, ["en", "ru"][number % 2])
        files[f"{number}.ipynb"] = file.replace(b"hang()", b"while True: pass")
    assert statuses(marks_of(tmp_path, files, "--timeout", 2)) == shown
    assert set(" ".join(shown.values()).split()) == {"passed", "wrong", "blank", "error", "timeout"}
