"""The shape that every chapter keeps."""

import re
from html import unescape
from xml.etree.ElementTree import fromstring

import nbformat
import pytest

import cardgames
from cardgames.book import APPENDIX, BOOK, contents
from cardgames.book.folder import Book, file_of, language_of
from cardgames.book.navigation import add_navigation
from chapters.lesson_plans import lesson_plans
from chapters.refresh import with_exercises
from chapters.saving import IMAGE
from tests.chapters.reading import (
    BOTH_BOOKS,
    CHAPTERS,
    TEACHERS,
    notebook,
    outputs,
    own_cells,
    prose,
    shown_cells,
    words,
)
from widgets.predict.folds import fold_among

GAME_CHAPTERS = [CHAPTERS[number] for number in (1, 5, 6, 7, 8)]
LINK = re.compile(r"\]\(([^)]+)\)|href=\"([^\"]+)\"")


def fold_of(cell):
    return fold_among(cell.metadata.get("tags", ()))


def links(name):
    return [plain or html for plain, html in LINK.findall(prose(name))]


def test_the_contents_lead_to_every_chapter_and_app():
    apps = {f"apps/{app}.ipynb" for app in ("play", "compare", "rulebook", "odds")}
    assert {*CHAPTERS, APPENDIX, *apps} <= set(links("index.ipynb"))
    assert {*CHAPTERS[1:], APPENDIX, *apps} <= set(links(CHAPTERS[0]))


@pytest.mark.parametrize("name", BOTH_BOOKS)
def test_links_lead_somewhere(name):
    for link in links(name):
        target, _, heading = link.partition("#")
        path = ((BOOK / name).parent / target).resolve() if target else BOOK / name
        assert path.is_file()
        assert path.parent.name in ("apps", (BOOK / name).parent.name), "a link stays in its language"
        assert not heading or f"## {heading.replace('-', ' ')}\n" in prose(str(path.relative_to(BOOK))) + "\n"


@pytest.mark.parametrize(
    ("name", "following"), list(zip(CHAPTERS, [*CHAPTERS[1:], "appendix-python.ipynb"], strict=True))
)
def test_a_chapter_ends_with_a_summary_and_the_way_on(name, following):
    last = notebook(name).cells[-1].source
    assert "## Summary" in last
    assert links(name)[-2:] == [following, "index.ipynb"]


@pytest.mark.parametrize("name", BOTH_BOOKS)
def test_a_printed_page_sends_nobody_to_a_slider(name):
    printed = re.sub('<span class="on-screen">.*?</span>', "", prose(name))
    assert not re.findall(r"\b(?:Slide|Use the slider|Move the slider|[Дд]вигайте ползун|[Сс]двиньте ползун)", printed)


def test_every_reference_has_a_source_and_every_source_is_used():
    listed = set(re.findall(r"^(\d+)\. ", prose(APPENDIX), re.MULTILINE))
    cited = {
        n for name in CHAPTERS for group in re.findall(r"\[\[([\d, ]+)\]\]", prose(name)) for n in group.split(", ")
    }
    assert cited == listed


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_or_a_part_of_one_is_a_single_sitting(name):
    assert all(1200 <= words(part) <= 3200 for part in prose(name).split("## Part 2."))


@pytest.mark.parametrize("name", CHAPTERS[1:])
def test_a_chapter_opens_with_its_question_and_asks_for_predictions(name):
    question = re.match(r"# \d+\. .*\n\n\*(.*\?)\*\n", prose(name))[1]
    assert question == contents.chapter_in(name).question.en
    assert len(contents.chapter(int(name[:2])).predictions) >= 3


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_prediction_is_asked_once_and_its_result_waits_right_behind_it(name):
    cells, asked = own_cells(name), []
    for place, cell in enumerate(cells):
        if found := re.search(r'^Predict\("(\w+)"\)$', cell.source, re.MULTILINE):
            asked.append(found[1])
            assert fold_of(cells[place + 1]) == f"after-{found[1]}"
            assert not fold_of(cell)
        elif fold_of(cell):
            assert fold_of(cell) == f"after-{asked[-1]}"
            assert cell.cell_type == "code" or not re.search("^#", cell.source, re.MULTILINE), (
                "a heading stays in sight"
            )
    assert sorted(asked) == sorted(each.id for each in contents.chapter(int(name[:2])).predictions)
    assert "**Predict" not in prose(name)


@pytest.mark.parametrize("name", BOTH_BOOKS)
def test_with_no_kernel_an_answer_is_folded(name):
    for cell in filter(fold_of, own_cells(name)):
        saved = [
            each.get("data", {}).get("text/html", "printed text cannot be folded") for each in cell.get("outputs", ())
        ]
        for shown in [cell.source] if cell.cell_type == "markdown" else saved:
            assert shown.startswith(f'<details class="{fold_of(cell)}">')


@pytest.mark.parametrize("name", GAME_CHAPTERS)
def test_a_games_chapter_keeps_the_fixed_order(name):
    order = ["History", "The rules", "Players and cards", "The deal", "The play", "The end", "Play it"]
    found = re.findall(rf"^(?:#+ |\*\*)({'|'.join(order)})(?:\.\*\*|$)", prose(name), re.MULTILINE)
    assert found in (order, order * 2)
    code = "".join(cell.source for cell in own_cells(name))
    assert "Compare(" in code
    assert "show.code(" in code


@pytest.mark.parametrize("name", CHAPTERS)
def test_marks_in_the_prose_are_those_of_the_rulebook(name):
    for rule_id, mark in re.findall(r"\*\(([A-Z]\d+), ([a-z ]+)\)\*", prose(name)):
        rule = cardgames.RULES[rule_id]
        own = {"E": "entry", "S": "other source", "R": "our ruling"}[rule.mark]
        assert mark == own or (mark == "our ruling" and rule.ruling), rule_id


def test_the_appendix_gives_every_ruling_with_its_reason():
    listed = "\n".join(outputs(own_cells(APPENDIX)))
    for rule in cardgames.RULES.values():
        if rule.mark == "R" or rule.ruling:
            assert (rule.ruling or rule.text).en in listed
            assert rule.reason.en in listed


@pytest.mark.parametrize("name", BOTH_BOOKS)
def test_every_picture_has_a_text_alternative(name):
    for html in outputs(own_cells(name), "text/html"):
        for picture in re.findall(r"<img[^>]*>", html):
            assert unescape(re.search(r'alt="([^"]*)"', picture)[1]).strip()
    for output in (each for cell in notebook(name).cells for each in cell.get("outputs", [])):
        if "<img" in output.get("data", {}).get("text/html", ""):
            assert fromstring(output.data[IMAGE])[0].text == output.metadata[IMAGE].alt != ""


@pytest.mark.parametrize("name", BOTH_BOOKS)
def test_a_notebook_is_small_and_can_be_read_without_a_kernel(name):
    nbformat.validate(notebook(name))
    text = (BOOK / name).read_text(encoding="utf-8")
    assert len(text.encode()) < 1_000_000
    assert "application/vnd.jupyter.widget" not in text
    assert notebook(name).metadata.voila.template == "cardgames"
    for cell in notebook(name).cells:
        assert cell.cell_type == "markdown" or cell.execution_count
        for output in cell.get("outputs", []):
            assert output.get("name", "stdout") == "stdout"
            assert output.output_type != "error"
            assert not output.get("data", {}).get("text/plain", "").startswith("<") or "text/html" in output.data


@pytest.mark.parametrize("name", BOTH_BOOKS)
def test_code_cells_are_short(name):
    for cell in own_cells(name):
        assert cell.cell_type == "markdown" or len([line for line in cell.source.splitlines() if line]) <= 22
    for cell in shown_cells(name):
        assert max(map(len, cell.source.splitlines())) <= 84, "code on show must fit the page's column"


@pytest.mark.parametrize("name", CHAPTERS[1:])
def test_a_chapter_shows_its_current_exercises(name):
    cells = notebook(name).cells
    assert [cell.source for cell in with_exercises(cells, BOOK / name)] == [cell.source for cell in cells]
    assert len(cells) - len(own_cells(name)) > 4


@pytest.mark.parametrize("name", BOTH_BOOKS)
def test_the_title_the_contents_and_the_way_on_are_those_of_the_chapters_files(name):
    book = Book()
    add_navigation(made := book.notebook(name), name, book, anew=True)
    assert [cell.source for cell in made.cells] == [cell.source for cell in notebook(name).cells]
    if chapter := contents.chapter_in(file_of(name)):
        assert book.title(name) == chapter.heading(language_of(name))


def test_the_teachers_page_is_up_to_date():
    assert TEACHERS.read_text(encoding="utf-8") == lesson_plans(), "Run python -m chapters.refresh."


@pytest.mark.parametrize("chapter", contents.chapters(), ids=lambda chapter: chapter.notebook)
def test_a_plan_fills_a_lesson_and_sends_the_predictions_that_it_speaks_of(chapter):
    assert sum(each.minutes for each in chapter.plan.stages) == 45
    for each in chapter.plan.stages:
        assert set(re.findall(r"\b\d+[a-z]\b", each.what.en.partition("Leave")[0])) <= {*map(str, each.on_phones)}
