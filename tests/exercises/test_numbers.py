"""The rule for numbers, on every exercise that asks for one, and wherever it is answered."""

from fractions import Fraction

import pytest

from cardgames.exercises import check, own
from cardgames.language import LANGUAGES
from cardgames.questions.forms import TOO_SHORT
from cardgames.worksheets.paper import paper_pages
from cardgames.worksheets.sheet import Sheet
from tests.book.test_versions import versions
from tests.contents import EXERCISES, NUMBERS, worksheet
from tests.marking.test_sheet_run import marked
from tests.pupils import cell
from tests.test_typed_numbers import passing


def teachers(answer, **more):
    return own.number("10.1", "Title", "Question?", name="given", answer=answer, **more)


def written(value, unit):
    return {Fraction(value)} if unit == "count" or not value else passing(Fraction(f"{value:.12g}"))


@pytest.mark.slow
@pytest.mark.parametrize("id", NUMBERS)
def test_in_every_version_each_rounding_of_the_answer_passes_and_none_of_a_slip(id):
    for task in {each.text.en + str(each.shown): each for each in [EXERCISES[id], *versions(id)]}.values():
        right = written(task.key.truth, task.form.unit)
        assert all(task.judge(given).status == "passed" for each in right for given in (float(each), str(float(each))))
        slips = {each for slip in task.key.slips for each in written(slip, task.form.unit)}
        assert [each for each in slips if task.judge(float(each)).status == "passed"] == [2] * (id == "3.2")  # 127/64


def test_a_rounding_that_a_slip_shares_is_asked_for_another_digit():
    task = teachers(1 / 105, slips={1 / 105.5: "A slip."})
    assert {task.judge(given).text for given in (0.01, 0.0095)} == {TOO_SHORT}
    assert check(task, 0.00952)


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        (1 / 105, "1 / 105"),
        (4 / 2598960, "1 / 649740"),
        (0.001, "0.001"),
        (10**9, "1000000000"),
        (0.5**0.5 / 1000, "0.000707"),
    ],
)
def test_a_key_is_exact_where_it_can_be_and_always_passes(answer, key):
    task = teachers(answer)
    assert f"<b>{key}</b>" in paper_pages([Sheet((task,))], "en")["10-key.html"]
    assert check(task, key)


def test_quotes_are_spoken_of_only_to_somebody_who_left_them_out():
    assert ["quotes" in repr(check("3.1", given)) for given in (12.5, "12.5")] == [True, False]


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_marker_reads_a_number_as_the_sheets_own_checks_do(tmp_path, lang):
    sheet, answers = worksheet(3, lang=lang), {"3.1": "3/25", "3.2": '"2,000"', "3.3": "0,75"}
    for id, source in answers.items():
        cell(sheet, "answer", id)["source"] = f"{EXERCISES[id].name} = {source}"
    expected = ["wrong", {"en": "wrong", "ru": "passed"}[lang], "error"]
    assert [check(id, eval(source), lang=lang).status for id, source in answers.items()] == expected
    assert [mark.status for mark in marked(tmp_path, sheet).marks[:3]] == expected
