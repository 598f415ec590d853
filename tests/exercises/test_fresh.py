import pytest

from cardgames.exercises.marking.fresh import steps_of
from cardgames.exercises.marking.reading import Cell, recognise
from cardgames.exercises.notebooks import worksheet

NAMES = frozenset({"cards_left", "pairs_in_a_game", "is_akulina_pair"})


def steps(source):
    return steps_of([Cell(True, source)], NAMES)


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        ("%pip install x\ncards_left = 4", "pass\ncards_left = 4"),
        ("pip install x\ncards_left = 4", "pass\ncards_left = 4"),
        ("!pip install x \\\n  y\ncards_left = 4", "pass\ncards_left = 4"),
        ("if True:\n    %conda install x\ncards_left = 4", "if True:\n    pass\ncards_left = 4"),
        ("%time cards_left = 4", "cards_left = 4"),
        ("cards_left = %time 2 + 2", "cards_left = 2 + 2"),
        ("%timeit 2 + 2\ncards_left = 4", "pass\ncards_left = 4"),
        ("!echo it's (\ncards_left = 4", "pass\ncards_left = 4"),
        ("\n%%capture out\ncards_left = 4", "cards_left = 4"),
        ("  cards_left = 4\n  # done", "cards_left = 4"),
        ("cards_left = (9\n% 5)", "cards_left = 9 % 5"),
        ("%pwd\ncards_left = len('''\n!a\n''')", "pass\ncards_left = len('\\n!a\\n')"),
        ("cards_left = 4\nassert check('1.1', cards_left)\nprint(check_worksheet(1, globals()))", "cards_left = 4"),
        ("cards_left = 4; check(1.1, cards_left)", "cards_left = 4"),
    ],
)
def test_magics_and_copies_of_checks_go_and_python_stays(typed, run):
    assert [(step.source, step.answers, step.syntax_error) for step in steps(typed)] == [(run, {"cards_left"}, "")]


def test_a_cell_in_another_language_is_not_run():
    assert steps("%%writefile work.py\ncards_left = 4") == []


def test_answers_that_share_a_cell_are_run_apart():
    found = steps("n = 4\ncards_left = n\nm = 17\nfor pairs_in_a_game in [m]: pass\nprint(m)")
    assert [(set(step.answers), step.source.split()[0]) for step in found] == [
        ({"cards_left"}, "n"),
        ({"pairs_in_a_game"}, "m"),
    ]


def test_a_local_name_is_no_answer():
    assert not any(step.answers for step in steps("def f():\n    cards_left = 1\n[1 for cards_left in 'a']"))


@pytest.mark.parametrize(
    "source", ["cards_left = " + "(" * 999, "cards_left = " + "1+" * 20_000 + "1", "cards_left = \0"], ids=len
)
def test_code_that_python_cannot_take_in_is_one_broken_step(source):
    (step,) = steps(source)
    assert step.answers == {"cards_left"}
    assert step.syntax_error


def test_a_decimal_comma_before_a_zero_is_explained():
    assert "0.05" in steps("cards_left = 0,05")[0].syntax_error


@pytest.mark.parametrize("keep", ["answer", "task", "check", "imports"])
def test_any_one_kind_of_cell_tells_the_worksheet(keep):
    cells = [Cell(c["cell_type"] == "code", c["source"]) for c in worksheet(7)["cells"] if c["id"].startswith(keep)]
    assert recognise(cells) == [7]


def test_a_function_borrowed_from_another_chapter_brings_no_second_worksheet():
    cells = [Cell(c["cell_type"] == "code", c["source"]) for c in worksheet(8)["cells"]]
    assert recognise([*cells, Cell(True, "# From Exercise 6.3\ndef does_beat(a, b, c): ...")]) == [8]
