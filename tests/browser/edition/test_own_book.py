"""A teacher's own folder, served and published."""

import json

import pytest
from nbformat import v4

from cardgames.publishing.archives import unzipped
from cardgames.serving.own_copy import RECORD
from tests.book.test_folder import AKULINA, PLAY, edit, with_chapters
from tests.editions import offered, publish
from tests.pupils import marks_of, statuses
from tests.servers import CARDGAMES, Running, fetch, write_notebook

expect = pytest.importorskip("playwright.sync_api").expect

MINE = "02 наша игра.ipynb"
CELLS = [
    v4.new_markdown_cell(f"# Our game\n\nAfter [Akulina]({AKULINA}).\n\n![A square](square.svg)"),
    "%matplotlib inline\nimport matplotlib.pyplot as plt\nfrom helpers import SEED\nfrom widgets import *",
    "plt.plot([1, 2])\nplt.show()",
    'print("Six times seven:", 6 * 7)\ndisplay(Table("road", seed=SEED))',
    "from cardgames.exercises import own\n\nTHE_ANSWER = 98765",
    'Exercise(own.number("20.1", "Ours", "How many?", name="ours", answer=THE_ANSWER))',
    "HandIn(20)",
]


@pytest.fixture(scope="module")
def folder(browser, tmp_path_factory):
    folder = with_chapters(tmp_path_factory.mktemp("книга"), "index.ipynb", PLAY)
    edit(folder / PLAY, "The loser is player\\", "Our loser sits in seat\\")
    write_notebook(folder / MINE, *CELLS, show_code=True)
    (folder / "helpers.py").write_text("SEED = 3")
    (folder / "square.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    (folder / RECORD).write_text("{}")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    yield folder
    assert {file: file.read_bytes() for file in before} == before


def read_and_answer(page, status):
    """From the contents, and back to them."""
    expect(page.locator("main table a")).to_have_text(["0. Play", "Our game"])
    page.get_by_role("link", name="0. Play").click()
    expect(page.get_by_text("Our loser sits in seat 1")).to_be_visible()
    page.get_by_role("link", name="Our game").last.click()
    expect(page.get_by_text("After Akulina.").locator("a")).to_have_count(0)
    expect(page.get_by_text("Six times seven: 42")).to_be_visible()
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(page.get_by_alt_text("A square")).to_have_js_property("naturalWidth", 9)
    page.locator("[data-move]").first.click()
    expect(page.locator("[data-exercise]")).to_be_visible()
    assert "98765" not in page.content()
    page.locator("[data-exercise] input").fill("98765")
    page.keyboard.press("Enter")
    expect(page.locator("[data-exercise]")).to_have_attribute("data-status", status)
    page.get_by_label("Your first and last name").fill("Anna Berg")
    with page.expect_download() as download:
        page.locator("[data-hand-in]").click()
    sheet = json.loads(download.value.path().read_bytes())
    page.get_by_role("link", name="Contents").click()
    expect(page.locator("[data-done]")).to_have_attribute("data-done", status)
    return sheet


def test_it_is_served(folder, page):
    with Running([*CARDGAMES, "serve", "--chapters", folder, "--no-browser", "--port", 0]) as server:
        page.goto(server.url)
        read_and_answer(page, "passed")
        assert fetch(f"{server.url}voila/files/helpers.py").status == 404
        assert f"Pages of your own: {MINE}." in server.errors


def test_it_is_published_without_its_answers_and_what_comes_back_is_marked(edition, folder, phone, tmp_path):
    book = publish(tmp_path / "book", "--chapters", folder)
    files = [file.read_bytes() for file in book.glob("*.html")] + [
        *unzipped(next(book.rglob("book.zip")).read_bytes()).values()
    ]
    assert not any(b"98765" in each for each in files)
    with offered(book) as site:
        phone.goto(site.url)
        sheet = read_and_answer(phone, "unmarked")
    marks = marks_of(tmp_path / "in", {"anna.ipynb": sheet}, "--exercises", folder / MINE)
    assert statuses(marks) == {"anna.ipynb": "passed"}
