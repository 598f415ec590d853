import pytest

from cardgames.language import LANGUAGES
from cardgames.marking.cell_steps import steps_of
from cardgames.marking.reading import Cell
from cardgames.marking.recognising import recognise
from cardgames.worksheets.course import Course
from tests.contents import worksheet

NAMES = frozenset({"cards_left", "pairs_in_a_game", "is_akulina_pair"})


def steps(source):
    return steps_of([Cell(True, source)], NAMES)[0]


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        (">>> cards_left = 4", "cards_left = 4"),
        ("In [3]: cards_left = 4", "cards_left = 4"),
        ("%time cards_left = 4", "cards_left = 4"),
        ("\n%%capture\n%%time\ncards_left = 4", "cards_left = 4"),
        ("  cards_left = 4\n  # done", "cards_left = 4"),
        ("cards_left = (9\n% 5)", "cards_left = 9 % 5"),
        ("cards_left = len('''\n!a\n''')", "cards_left = len('\\n!a\\n')"),
        ("cards_left = !ls", "cards_left = get_ipython().getoutput('ls')"),
    ],
)
def test_a_cell_is_read_as_ipython_reads_it(typed, run):
    assert [(step.source, step.binds, step.written) for step in steps(typed)] == [(run, {"cards_left"}, typed)]


def test_a_teacher_is_shown_only_its_own_lines_of_an_answer_that_shares_a_cell():
    assert [step.written for step in steps("cards_left = 4\npairs_in_a_game = 17")] == [
        "cards_left = 4",
        "pairs_in_a_game = 17",
    ]


def test_a_local_name_a_note_and_the_text_of_a_file_are_no_answers():
    sources = ["def f():\n    cards_left = 1", "[1 for cards_left in 'a']", "cards_left: 4", "%%file a\ncards_left = 4"]
    assert not any(step.binds & NAMES for source in sources for step in steps(source))


@pytest.mark.parametrize(
    "source", ["cards_left = " + "(" * 999, "cards_left = " + "1+" * 20_000 + "1", "cards_left = \0"], ids=len
)
def test_code_that_python_cannot_take_in_is_one_broken_step(source):
    (step,) = steps(source)
    assert step.binds == {"cards_left"}
    assert step.syntax_error


def test_a_decimal_comma_before_a_zero_is_explained():
    assert "0.05" in steps("cards_left = 0,05")[0].syntax_error.en


@pytest.mark.parametrize("keep", ["answer", "task", "check", "imports"])
@pytest.mark.parametrize("lang", LANGUAGES)
def test_any_one_kind_of_cell_tells_the_worksheet(keep, lang):
    kept = [c for c in worksheet(7, lang=lang)["cells"] if c["id"].startswith(keep)]
    assert chapters_in([Cell(c["cell_type"] == "code", c["source"]) for c in kept]) == {7}


def test_the_headings_of_russian_worksheets_already_handed_out_are_still_known():
    assert chapters_in([Cell(False, "## Упражнение 7.1: Круг"), Cell(False, "## Упражнение 7.2: Ход")]) == {7}


def test_a_function_borrowed_from_another_chapter_brings_no_second_worksheet():
    cells = [Cell(c["cell_type"] == "code", c["source"]) for c in worksheet(8)["cells"]]
    assert chapters_in([*cells, Cell(True, "# From Exercise 6.3\ndef does_beat(a, b, c): ...")]) == {8}


def chapters_in(cells):
    return {exercise.chapter for exercise in recognise(cells, Course()).exercises}
