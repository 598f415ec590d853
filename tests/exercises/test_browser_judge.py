"""Code that is typed on a published page."""

import json

import pytest

from cardgames.exercises.browser_judge import CUT_SHORT, MOST_PRINTED, outcome_of, verdict_in
from cardgames.language import LANGUAGES
from tests.contents import EXERCISES

TASK = EXERCISES["1.4"]


def judged(code, on_call=lambda: None):
    return verdict_in(json.loads(json.dumps(outcome_of({"exercise": TASK.id, "code": code}, on_call))))


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (TASK.starter, "blank", "Not answered"),
        ("x = 1\ndef is_akulina_pair(a, b)\n    return True", "error", "expected ':'. Look at line 2."),
        ("x = 1\n\n1 / 0", "error", "division by zero. Look at line 3."),
        ("def mine(a, b): return True", "wrong", "must define `is_akulina_pair`"),
        ("name = input()", "error", "nobody is there to type"),
        ("raise SystemExit", "error", "exit()"),
        ("while True: print(1)", "error", "printed more than"),
        ("def is_akulina_pair(a, b): return is_akulina_pair(b, a)", "error", "calls itself"),
        ("\0", "error", "null bytes"),
    ],
)
def test_each_accident_gets_a_sentence(code, status, words):
    verdict, printed = judged(code)
    assert verdict.status == status
    assert words in verdict.words()
    assert len(printed) <= MOST_PRINTED + 1


def test_a_verdict_arrives_whole_with_what_was_printed_before_the_check():
    calls = []
    code = "def is_akulina_pair(a, b):\n    print('inside')\n    return a.rank == b.rank\nprint(card('QS'))"
    verdict, printed = judged(code, lambda: calls.append(1))
    assert verdict == TASK.judge(lambda a, b: a.rank == b.rank)
    assert verdict.case
    assert printed == "Q♠\n"
    assert len(calls) > 100


def test_no_name_is_left_over_from_an_earlier_try():
    assert judged(TASK.solved)[0].status == "passed"
    assert judged("pass")[0].status == "wrong"


@pytest.mark.parametrize("why", CUT_SHORT)
def test_code_that_was_cut_short_is_an_error_in_every_language(why):
    verdict, _ = verdict_in(why)
    assert verdict.status == "error"
    assert len({verdict.words(lang) for lang in LANGUAGES}) == len(LANGUAGES)
