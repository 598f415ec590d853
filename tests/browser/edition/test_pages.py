"""Reading the published book: with Python, before it, and without it."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote, urldefrag, urlsplit

import pytest

from cardgames.book import BOOK
from cardgames.language import LANGUAGES
from cardgames.publishing.archives import unzipped
from cardgames.publishing.pages import page_name
from cardgames.publishing.scripts.on_demand import NotFetched
from chapters.refresh import notebooks
from chapters.show.reruns import _LATER
from tests.browser.edition.readers import held_back, page_of, wake_everything
from tests.contents import CHAPTERS

expect = pytest.importorskip("playwright.sync_api").expect

PAGES = [page_name(path.relative_to(BOOK).as_posix()) for path in notebooks()]
WITHOUT_EXERCISES = [name for name in PAGES if "/" not in name and name not in map(page_of, CHAPTERS)]


class Links(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.addresses, self.ids = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.addresses += [found[name] for name in ("href", "src") if name in found]
        self.ids.add(unquote(found.get("id", "")))


def test_every_link_within_the_book_leads_somewhere(edition):
    pages = {path: Links(path.read_text(encoding="utf-8")) for path in edition.rglob("*.html")}
    assert {edition / name for name in [*PAGES, "apps/play.html", "apps/odds.html"]} <= pages.keys()
    for path, links in pages.items():
        for address in (each for each in links.addresses if not urlsplit(each).scheme):
            way, place = urldefrag(address)
            assert not way.startswith("/"), (path, address)
            target = (path.parent / urlsplit(way).path).resolve() if way else path
            assert target.is_file(), (path, address)
            assert not place or unquote(place) in pages[target].ids, (path, address)


def test_nothing_in_the_book_makes_the_pupils_personal_versions(edition):
    files = {path.as_posix(): path.read_bytes() for path in edition.rglob("*") if path.is_file()}
    for archive in [name for name in files if name.endswith(".zip")]:
        files |= unzipped(files.pop(archive))
    assert b"EXERCISES" in files["cardgames/book/chapter_1.py"]
    assert [name for name in files if "book/chapter_" in name and b"VERSIONS" in files[name]] == []


@pytest.mark.parametrize(
    ("lacks", "is_too_old"),
    [
        pytest.param("Array.fromAsync RegExp.prototype.unicodeSets", True, id="Safari 16.3 or Chrome 111"),
        pytest.param("RegExp.prototype.unicodeSets", False, id="Safari 16.4"),
        pytest.param("Array.fromAsync", False, id="Chrome 112"),
    ],
)
def test_a_browser_that_is_too_old_for_python_is_told_so(new_page, site, screenshot, lacks, is_too_old):
    site.refused = ("pyodide.asm.wasm",)
    page = new_page(phone=True, service_workers="block")
    page.add_init_script("".join(f"delete {name};" for name in lacks.split()))
    page.goto(site.url + "00-play.html")
    expect(page.get_by_role("alert")).to_contain_text("Safari 16.4, Chrome 112" if is_too_old else "could not start")
    expect(page.locator(".book-still img").first).to_be_visible()
    assert any(name.endswith("worker.js") for name in site.asked) != is_too_old
    screenshot(page, f"edition-too-old-{is_too_old}", full_page=False)


# test_homework.py does the same with the other pages. A translation has the same code with other words, which
# tests/chapters/test_served.py runs, so two stand for them all here.
@pytest.mark.parametrize("name", [*WITHOUT_EXERCISES, "ru/index.html", "ru/08-durak-family.html"])
def test_every_page_wakes_all_its_widgets_on_a_phone(visit, site, name):
    wake_everything(visit(name, phone=True), site)


# Whatever scrolls sideways, and the smallest letter of each drawing, as large as it is on the screen.
MEASURE = """() => {
    for (const fold of document.querySelectorAll("details")) fold.open = true;
    const cut = [...document.querySelectorAll("main :is(table, pre, .cg-scrolls)")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.innerText.slice(0, 60));
    const small = [...document.querySelectorAll('main img[width="450"]')].filter((picture) => {
        const svg = atob(picture.src.split(",")[1]), across = svg.match(/viewBox="0 0 ([\\d.]+)/)[1];
        const sizes = [...svg.matchAll(/font(?:-size)?: ([\\d.]+)px/g)].map((size) => size[1]);
        return !(Math.min(...sizes) * picture.clientWidth / across >= 11);
    });
    return [...cut, ...small.map((each) => each.alt.slice(0, 60))];
}"""


def test_on_a_phone_no_table_or_line_of_code_is_cut_and_no_diagram_is_tiny(new_page, site):
    page, found = new_page(phone=True, java_script_enabled=False), {}
    for name in PAGES:
        page.goto(site.url + name)
        found[name] = page.evaluate(MEASURE)
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_with_no_scripts_a_chapter_has_its_formulas_pictures_and_questions(visit, screenshot):
    page = visit("03-last-three-cards.html", phone=True, java_script_enabled=False)
    expect(page.locator(".katex-display").first).to_be_visible()
    expect(page.get_by_alt_text("A tree.")).to_be_visible()
    expect(page.get_by_text("Exercise 3.4")).to_be_visible()
    expect(page.get_by_text("3.10. Five draws")).to_be_visible()
    assert "$" not in page.locator("main").inner_text()
    page.locator("details:has-text('The share settles down') > summary").first.click()
    expect(page.get_by_text("The share settles down").first).to_be_visible()
    screenshot(page, "edition-no-scripts")


@pytest.mark.parametrize("lacking", ["pyodide.asm.wasm", "book.zip", "worker.js", "views.js"])
def test_without_python_the_page_says_so_and_shows_its_pictures(visit, site, lacking):
    site.refused = (lacking,)
    page = visit("03-last-three-cards.html")
    expect(page.locator("#no-python")).to_be_visible()
    expect(page.get_by_alt_text("A tree.")).to_be_visible()
    expect(page.get_by_text("Show the answer").first).to_be_visible()


def test_a_page_that_is_opened_from_a_disk_says_why_it_is_still(new_page, edition):
    page = new_page((edition / "00-play.html").as_uri())
    expect(page.locator("#no-python")).to_contain_text("not from a file")
    expect(page.locator(".book-still img").first).to_be_visible()


def test_early_clicks_wait_visibly_and_then_count(visit, site, axe, screenshot):
    with held_back(site, "book.zip"):
        page = visit("03-last-three-cards.html", phone=True)
        guess, felt = page.locator("[data-prediction='3a']"), page.locator(".cg-felt").first
        guess.get_by_role("textbox").fill("1/2")
        page.keyboard.press("Enter")
        for card in felt.locator("[data-move]").all():
            card.tap()
        expect(page.get_by_text("Your click will count").first).to_be_visible()
        screenshot(page, "edition-early", full_page=False)
        page.get_by_role("slider", name="Draws").fill("5")
    expect(guess).to_contain_text(re.compile(r"50\.0%.*33\.3%"))
    expect(felt).to_contain_text("You draw")
    expect(page.get_by_alt_text("Draw 6: you lose, chance 1/64")).to_be_visible()
    expect(page.locator("[data-waiting]")).to_have_count(0)
    axe(page)


def test_a_simulation_runs_again_with_new_luck(visit, site):
    site.refused = ("numbers.zip",)
    page = visit("ru/04-is-luck-fair.html")
    page.locator("[data-prediction='4a'] .cg-quiet").click()
    table = page.locator("[data-cell='04-06']")
    table.get_by_role("button").first.click()
    expect(table).to_contain_text(NotFetched("numpy").words("ru"))
    site.refused = ()
    for simulation in (table, page.locator("[data-cell='04-pile']")):
        first = simulation.locator("table, img").evaluate("(shown) => shown.outerHTML")
        simulation.get_by_role("button").first.click()
        expect(simulation).to_contain_text(_LATER("ru", n=2))
        assert simulation.locator("table, img").evaluate("(shown) => shown.outerHTML") != first
        simulation.get_by_role("button").last.click()
        expect(simulation).not_to_contain_text(_LATER("ru", n=2))
        assert simulation.locator("table, img").evaluate("(shown) => shown.outerHTML") == first


def test_the_chapters_own_app_joins_a_slider_a_table_and_a_chart(visit):
    app = visit("03-last-three-cards.html").locator("[data-cell='03-meter']")
    app.get_by_role("slider", name="Pairs").fill("1")
    expect(app.get_by_alt_text(re.compile(r"0: 33\.3%; 1: 66\.7%"))).to_be_visible()
    expect(app.locator("[data-move]")).to_have_count(2)
    app.locator("[data-move]").first.click()
    expect(app.get_by_alt_text(re.compile(r"0: 33\.3%"))).to_have_count(0)


def test_the_bare_address_and_the_links_follow_the_readers_language(visit, site):
    other = LANGUAGES[1]
    page = visit("?theme=dark", locale=other)
    page.wait_for_url(f"{site.url}{other}/index.html?theme=dark")
    page.locator("a[href*='rulebook']").click()
    expect(page.locator(".cg")).to_have_attribute("lang", other)
    expect(page.locator("body")).to_have_class(re.compile("theme-dark"))
    page.get_by_role("banner").get_by_role("link").click()
    page.wait_for_url(re.compile(f"{other}/index.html"))
    page.get_by_role("link", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    page.goto(f"{site.url}appendix.html?lang={other}")
    expect(page.locator("html")).to_have_attribute("lang", other)
