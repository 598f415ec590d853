"""The whole loop with real kernels, and the pages that come of it."""

import os
import subprocess
import sys

import pytest
from markupsafe import escape

from cardgames import BadInput
from cardgames.cards import Hand
from cardgames.exercises import check
from cardgames.language import LANGUAGES
from cardgames.pupils.pupil import Pupil
from cardgames.questions.verdicts import as_html
from cardgames.worksheets.course import Course
from cardgames.worksheets.paper import paper_pages
from tests.contents import EXERCISES, best
from tests.pupils import handed_in, saved, zipped

pytestmark = pytest.mark.slow


def prose(text, lang):
    return as_html(text.words(lang))


def drawn(rows, lang):
    return Hand(rows[0].cards)._repr_html_(lang)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The folder after a marking whose output nobody read, as with `| head -0`."""
    folder = tmp_path_factory.mktemp("term")
    work = {
        "Pupil 1": {
            "1.2": "pairs_in_a_game = len('<script>') + 10",
            "1.4": "def is_akulina_pair(a, b):\n    return True",
        },
        "Pupil 2": {"1.2": "pairs_in_a_game = 36 / 2"},
    }
    files = [(f"{name}_10{name[-1]}_assignsubmission_file/a.ipynb", saved(handed_in(work[name]))) for name in work]
    (folder / "class.zip").write_bytes(zipped(files))
    (folder / "class.csv").write_text("Pupil 1\nPupil 2\n<b>Pupil 3")
    reading, writing = os.pipe()
    os.close(reading)
    flags = "check class.zip --class class.csv --gradebook book.csv --csv marks.csv --feedback back"
    subprocess.run([sys.executable, "-m", "cardgames", *flags.split()], stdout=writing, cwd=folder, timeout=300)
    os.close(writing)
    return {path.name: path.read_text(encoding="utf-8") for path in folder.rglob("*.*") if path.suffix != ".zip"}


def test_everything_is_saved_though_the_pipe_is_closed(marked):
    assert marked["book.csv"].replace(";", ",").splitlines()[1:] == ["Pupil 1,4", "Pupil 2,5", "<b>Pupil 3,missing"]
    assert len(marked["marks.csv"].splitlines()) == 4


def test_a_pupils_page_has_their_answers_hints_and_cards_and_nothing_more(marked):
    page = marked["Pupil 1.html"]
    assert escape("pairs_in_a_game = len('<script>') + 10") in page
    assert prose(check("1.2", 18).verdict.text, "en") in page
    assert drawn(check("1.4", lambda a, b: True).verdict.case, "en") in page
    assert prose(EXERCISES["1.1"].key.lesson, "en") in page
    for secret in ("Pupil 2", "36 / 2", "<script", 'src="http', prose(EXERCISES["1.2"].key.lesson, "en")):
        assert secret not in page
    assert "<h1>&lt;b&gt;Pupil 3</h1>" in marked["b Pupil 3.html"]


def test_the_teachers_page_starts_with_the_commonest_mistake(marked):
    page = marked["_teacher.html"]
    assert page.index("<h3>1.2") < page.index("2 pupils:</b> Pupil 1; Pupil 2") < page.index("<h3>1.4")
    assert "<h3>&lt;b&gt;Pupil 3</h3><p>Handed in nothing." in page


def test_a_late_pupil_leaves_the_others_pages_and_no_other_file_is_overwritten(school, tmp_path):
    flags = ("--feedback", "in", *school.listing("Pupil 1", "Pupil 2"))
    school.hand_in("Pupil 1.ipynb")
    school.hand_in("Pupil 2.html")
    school.hand_in("late/Pupil 2.ipynb")
    for path in ("in/Pupil 1.ipynb", "in/late", "in/late"):
        school.run(*flags, path=path)
    pages = {path.name: "5 of 5" in path.read_text(encoding="utf-8") for path in tmp_path.glob("in/P*.html")}
    assert pages == {"Pupil 1.html": True, "Pupil 2.html": False, "Pupil 2 (2).html": True}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_paper_has_the_questions_without_code_and_the_key_has_the_answers(lang):
    questions, key = paper_pages(Course(only=["6.1", "6.2", "6.3"]).sheets(), lang).values()
    assert drawn(EXERCISES["6.2"].rows(), lang) in questions
    assert (questions.count("<h3>"), questions.count('class="line"'), "<b>" in questions) == (2, 3, False)
    assert f"<b>{best(EXERCISES['6.1']).words(lang)}</b>" in key
    assert "<b>9</b>" in key


def test_a_class_gets_a_sheet_each_and_a_key_by_name():
    sheets = Course(only=["6.2"]).sheets([Pupil(name, name) for name in ("Pupil 1", "<Pupil 2>")])
    questions, key = paper_pages(sheets, "en").values()
    assert (questions.count("<article>"), "&lt;Pupil 2&gt;" in questions) == (2, True)
    for sheet in sheets:
        assert f"<b>{sheet.exercises[0].key.truth:g}</b>" in key.partition(escape(sheet.issued_to))[2].split("<h2>")[0]


def test_paper_refuses_exercises_that_all_need_code():
    with pytest.raises(BadInput, match="nothing to print"):
        paper_pages(Course(only=["6.3"]).sheets(), "en")
