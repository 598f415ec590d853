"""A served chapter as a page: its language, its stillness while it loads, its folds without Python, and on paper."""

import re
import shutil
import subprocess

import pytest
from nbformat import v4

from cardgames.language import LANGUAGES, grammar_of
from cardgames.serving.page_words import translator
from chapters.refresh import refresh
from tests.browser.conftest import wait_until_whole
from tests.servers import serve_folder, write_notebook

expect = pytest.importorskip("playwright.sync_api").expect

FIRST, OTHER = LANGUAGES[0], LANGUAGES[-1]
CHAPTER = "chapter.ipynb"
PROSE = "Some words that must stay where they are. " * 5
# The pixels that the text in sight has moved. Chromium's own score also counts what scroll anchoring made up for.
WATCH_SHIFTS = """window.shifted = 0;
const tops = new Map(), inSight = (top) => top >= 0 && top < innerHeight;
(function watch() {
    const moves = [...document.querySelectorAll(".book-text")].map((text) => {
        const [before, now] = [tops.get(text), text.getBoundingClientRect().top];
        if (!location.hash || scrollY) tops.set(text, now);
        return inSight(before) ? Math.abs(now - before) : 0;
    });
    window.shifted += Math.max(0, ...moves);
    requestAnimationFrame(watch);
})();"""


def code(source, *tags):
    return v4.new_code_cell(source, metadata={"tags": ["remove-input", *tags]})


@pytest.fixture(scope="module")
def pages(browser, tmp_path_factory):
    folder, text = tmp_path_factory.mktemp("pages"), v4.new_markdown_cell
    cells = [
        text("# Luck"),
        code("from chapters import show\nfrom widgets import Exercise, Predict, Table"),
        code("show.bars('Saved', [1, 2], [0.2, 0.8], x='x', y='y')"),
        code("Table('road', seed=1)"),
        text(PROSE),
        code("Predict('4a')"),
        code("show.note('A secret')", "after-4a"),
        text(f"## Middle\n\n{PROSE}"),
        code("show.again(lambda seed: show.slider('Draws', [3, 1], show.chance_tree))"),
        text(PROSE),
        code("Exercise('4.1')"),
        text("\n\n".join([PROSE] * 6)),
        code("Predict('4b')"),
    ]
    refresh(write_notebook(folder / CHAPTER, *cells, show_code=True))
    ways = {folder: "apps/play.ipynb", folder / OTHER: "../apps/play.ipynb"}
    for path in [write_notebook(place / "index.ipynb", text(f"[App]({way})", id="app")) for place, way in ways.items()]:
        refresh(path)
    write_notebook(folder / "apps/play.ipynb", "from widgets import Table\nTable(seed=1)")
    with serve_folder(folder) as server:
        yield server


def test_the_switch_is_remembered_and_apps_follow_the_page(pages, phone, axe, screenshot):
    phone.goto(pages.url)
    switch = phone.get_by_role("banner").get_by_role("link", name=grammar_of(OTHER).name)
    assert min(switch.bounding_box()[side] for side in ("width", "height")) >= 44
    axe(phone)
    switch.click()
    expect(phone.locator("html")).to_have_attribute("lang", OTHER)
    assert phone.evaluate("localStorage['cardgames-language']") == OTHER
    screenshot(phone, "switch")
    phone.goto(pages.url)
    assert phone.url == pages.page(f"{OTHER}/index.ipynb")

    phone.get_by_role("link", name=grammar_of(FIRST).name).click()
    expect(phone.locator("html")).to_have_attribute("lang", FIRST)
    phone.goto(pages.page(f"index.ipynb?lang={OTHER}"))
    phone.get_by_role("link", name="App").click()
    phone.locator(f".cg[lang={OTHER}]").wait_for()
    phone.get_by_role("link", name=translator(OTHER)("Card games")).click()
    phone.wait_for_url(pages.page(f"{OTHER}/index.ipynb?lang={OTHER}"))


@pytest.mark.parametrize(("is_phone", "place"), [(True, ""), (True, "#Middle"), (False, ""), (False, "#Middle")])
def test_the_text_stays_still_while_the_widgets_arrive(pages, new_page, is_phone, place):
    page = new_page(viewport={"width": 360 if is_phone else 1280, "height": 740})
    page.add_init_script(WATCH_SHIFTS)
    page.goto(pages.page(CHAPTER + place), wait_until="commit")
    wait_until_whole(page)
    assert page.evaluate("shifted") < 100
    expect(page.get_by_role("heading", name="Middle" if place else "Luck")).to_be_in_viewport()


def test_an_answered_prediction_is_open_before_python_starts(pages, page):
    page.goto(pages.page(CHAPTER))
    expect(page.get_by_text("A secret")).to_be_hidden()
    page.get_by_role("button", name="Skip").first.click()
    expect(page.get_by_text("A secret")).to_be_visible()
    page.route("**/voila.js", lambda route: route.abort())
    page.reload()
    expect(page.get_by_text("A secret")).to_be_visible()
    expect(page.get_by_text("Show the answer")).to_be_hidden()


@pytest.mark.parametrize("trouble", ["no scripts", "too old", "no start", "kernel dies"])
def test_without_python_there_are_ordinary_folds_and_saved_outputs(pages, new_page, screenshot, trouble):
    page = new_page(phone=True, java_script_enabled=trouble != "no scripts")
    if trouble == "too old":
        page.add_init_script("CSS.supports = () => false")
    if trouble == "no start":
        page.clock.install()
        page.route("**/voila.js", lambda route: route.abort())
    page.goto(pages.page(CHAPTER), wait_until="load" if trouble == "no start" else "commit")
    if trouble == "no start":
        page.clock.run_for(21_000)
    if trouble == "kernel dies":
        wait_until_whole(page)
        for kernel in pages.kernels():
            kernel.kill()
    page.get_by_text("Show the answer").click()
    expect(page.get_by_text("A secret")).to_be_visible()
    expect(page.get_by_alt_text(re.compile("80.0%"))).to_be_visible()
    assert page.locator("main").inner_text().count("Exercise 4.1") == 1
    screenshot(page, f"without-python-{trouble}")
    if trouble == "kernel dies":
        page.faults.clear()  # Voila's own script throws when it loses its kernel.


def printed(page, folder):
    page.pdf(path=folder / "chapter.pdf", format="A4", print_background=False)
    return subprocess.check_output(["pdftotext", folder / "chapter.pdf", "-"], encoding="utf-8")


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext: apt install poppler-utils")
def test_on_paper_a_chapter_reads_whole_whatever_was_answered_and_has_no_controls(pages, page, tmp_path):
    page.goto(pages.page(CHAPTER))
    wait_until_whole(page)
    unanswered = printed(page, tmp_path)
    expect(page.get_by_text("A secret")).to_be_hidden()
    page.get_by_role("button", name="That is my guess").click()
    page.locator(".cg-options button").first.click()
    expect(page.locator("[data-predict=answered]")).to_have_count(2)
    assert printed(page, tmp_path) == unanswered
    page.locator("[data-exercise] input").fill("12345")
    page.get_by_role("button", name="Check").click()
    verdict = page.locator(".cg-verdict b").inner_text().split(maxsplit=1)[1]
    expect(page.get_by_text("A secret")).to_be_visible()

    words = printed(page, tmp_path)
    assert words.count("☐") >= 2
    assert [
        each for each in ("Predict", "A secret", "Player 3:", "Exercise 4.1", "Saved", "Draws") if each not in words
    ] == []
    left_out = ("The truth", "12345", verdict, "Run it again", "Hint", "Card games", "Show the answer")
    assert [each for each in left_out if each in words] == []

    page.emulate_media(media="print")
    expect(
        page.locator("button:not(.cg-card), input, select, summary, [role=slider]").filter(visible=True)
    ).to_have_count(0)
    expect(page.locator(".cg-face").first).to_have_css("print-color-adjust", "exact")
    expect(page.locator(".cg-felt")).to_have_css("color", "rgb(0, 0, 0)")
    for output in page.locator(".book-output").all():
        expect(output).to_have_css("break-inside", "avoid")


def test_a_widget_is_drawn_though_the_one_that_brought_the_script_was_closed_at_once(notebook_url, page):
    page.goto(notebook_url("from widgets import Table\nTable().close()", "Table('road', seed=1)"))
    expect(page.locator("[data-move]").first).to_be_visible()
