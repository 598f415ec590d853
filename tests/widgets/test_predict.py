import json

import pytest

from cardgames.language import LANGUAGES
from cardgames.questions.forms import Amount, Bars, Options
from tests.contents import PREDICTIONS
from tests.widgets.device import Device
from widgets import HandIn, Predict

ALL = list(PREDICTIONS.values())


def first(kind, **fields):
    return next(each for each in ALL if isinstance(each.form, kind) and fields.items() <= vars(each.form).items())


def folds_are_open(reader):
    return "open" in reader.having("name")[-1]


def test_no_id_is_used_twice():
    assert len({each.id for each in ALL}) == len(ALL)


@pytest.mark.slow
@pytest.mark.parametrize("prediction", ALL, ids=lambda each: each.id)
def test_the_truth_is_a_possible_guess_and_shows_only_after_a_skip(prediction):
    assert prediction.form.read(prediction.key.truth) == pytest.approx(prediction.key.truth)
    for lang in LANGUAGES:
        reader = Device().open(Predict(prediction.id, lang=lang))
        assert ("cg-true" in reader.widget._page, folds_are_open(reader)) == (False, False)
        reader.send({"action": "skip"})
        assert ("cg-true" in reader.widget._page, folds_are_open(reader), reader.problem) == (True, True, None)
        assert reader.widget.answer is None


def test_a_sample_is_not_called_the_truth():
    assert (
        " ".join(each.id for each in ALL if each.key.is_sample)
        == "4h 5d 6c 7a 8d 8e 9e 10d 11b 11c 11d 11e 12a 12b 12c"
    )
    for id, said in {"6c": (False, True), "6e": (True, False)}.items():
        reader = Device().open(Predict(id))
        reader.send({"action": "skip"})
        assert ("The truth" in reader.widget._page, "Our sample" in reader.widget._page) == said


def test_a_guess_can_be_observed_comes_back_and_is_not_changed_once_the_truth_shows():
    device, heard, id = Device(), [], first(Options).id
    reader = device.open(Predict(id))
    reader.widget.observe(lambda change: heard.append(change.new), "answer")
    for option in (0, 1):
        reader.send({"action": "answer", "option": option})
    assert heard == [0] == [device.new_page().open(Predict(id)).widget.answer]
    reader.click("Ask me again")
    assert (heard, device.work, folds_are_open(reader)) == ([0, None], {}, False)


@pytest.mark.parametrize("typed", ["", "many", "33", "1/0"])
def test_a_chance_that_is_none_gets_a_sentence_and_gives_nothing_away(typed):
    reader = Device().open(Predict(first(Amount, unit="chance").id))
    reader.send({"action": "answer", "value": {"answer": typed}})
    assert "Something went wrong" not in reader.problem
    assert not folds_are_open(reader)
    reader.send({"action": "answer", "value": {"answer": "1 in 4"}})
    assert (reader.widget.answer, "25.0%" in reader.text) == (0.25, True)


def test_bars_are_scaled_to_a_whole_and_one_must_have_a_length():
    prediction = first(Bars)
    reader = Device().open(Predict(prediction.id))
    for bar in range(len(prediction.form.labels)):
        reader.send({"action": "answer", "bar": bar, "value": 0})
    reader.click("That is my guess")
    assert "at least one" in reader.problem
    reader.send({"action": "answer", "bar": 0, "value": 30})
    reader.send({"action": "answer", "bar": 1, "value": 10})
    reader.click("That is my guess")
    assert reader.widget.answer[:2] == (0.75, 0.25)


def test_a_guess_is_cleared_with_the_answers():
    device = Device().type("guess 4a", json.dumps({"guess": [0.5, 0.25, 0.125, 0.125]}))
    reader, hand_in = device.open(Predict("4a")), device.open(HandIn(4))
    assert reader.widget.answer == (0.5, 0.25, 0.125, 0.125)
    hand_in.click("Clear for the next pupil")
    hand_in.click("Yes, clear them")
    assert not folds_are_open(reader)


@pytest.mark.parametrize("kept", ["{", "3", json.dumps({"guess": [1]}), "{}"])
def test_a_damaged_guess_is_asked_again(kept):
    reader = Device().type("guess 4a", kept).open(Predict("4a"))
    assert (folds_are_open(reader), reader.problem) == (False, None)


def test_a_count_must_be_whole_but_one_that_was_kept_comes_back():
    id = first(Amount, unit="count").id
    reader = Device().open(Predict(id))
    reader.send({"action": "answer", "value": {"answer": "-50.5"}})
    assert (reader.widget.answer, "whole number" in reader.problem) == (None, True)
    assert Device().type(f"guess {id}", json.dumps({"guess": -50.5})).open(Predict(id)).widget.answer == -50.5
