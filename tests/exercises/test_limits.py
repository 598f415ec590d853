"""The pupil's own check applies the marker's limits. The clock is a made-up one, which the answer moves on."""

import pytest

from cardgames.book.contents import exercises_of
from cardgames.exercises import check, check_worksheet
from cardgames.questions import limits
from cardgames.worksheets.notebooks import IMPORTS


def taking(monkeypatch, *seconds, share=1):
    """A right answer to 1.4, whose first calls take so long, with that share of a processor."""
    now, left = [0], list(seconds)
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    monkeypatch.setattr(limits, "process_time", lambda: now[0] * share)

    def is_akulina_pair(a, b):
        now[0] += left.pop() if left else 0
        return a.rank == b.rank and "Q♠" not in (str(a), str(b))

    return is_akulina_pair


@pytest.mark.parametrize(
    ("seconds", "status", "words"),
    [
        ([3] * 29, "passed", ""),
        ([12], "passed", "ran for 12 seconds, and marking stops it after 20."),
        ([21], "error", "still running after 20 seconds"),
        ([5] * 40, "passed", "ran for 200 seconds, and marking stops it after 300."),
        ([9] * 40, "error", "still running after 300 seconds"),
    ],
)
def test_a_slow_answer_is_warned_at_half_the_markers_time_and_stopped_at_all_of_it(monkeypatch, seconds, status, words):
    result = check("1.4", taking(monkeypatch, *seconds))
    assert result.status == status
    assert words in repr(result)
    assert ("seconds" in repr(result)) == bool(words)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [([90], ""), ([120], "stops it after 200."), ([201], "after 200 seconds"), ([9] * 70, "after 600 seconds")],
)
def test_an_answer_that_mostly_waits_is_stopped_only_by_a_generous_clock(monkeypatch, seconds, words):
    result = check("1.4", taking(monkeypatch, *seconds, share=0.06))
    assert result.status == ("error" if "seconds" in words else "passed")
    assert words in repr(result)
    assert ("seconds" in repr(result)) == bool(words)


def test_the_last_cell_repeats_the_warning(monkeypatch, capsys):
    answers = {}
    exec("\n".join([IMPORTS, *(task.solved for task in exercises_of(1))]), answers)
    check_worksheet(1, answers | {"is_akulina_pair": taking(monkeypatch, 12)})
    assert "ran for 12 seconds" in capsys.readouterr().out
