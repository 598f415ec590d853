"""Chromium, with what the oldest browsers that we name do not have taken away."""

import pytest
from nbformat.v4 import new_markdown_cell as text

from cardgames.language import LANGUAGES
from cardgames.serving.page_words import TEXTS
from tests.servers import classroom

expect = pytest.importorskip("playwright.sync_api", reason='pip install ".[test]"').expect

TOO_OLD = next(words for words in TEXTS if "too old" in words.en).filled(safari="16", chrome="105")
# Each is missing from iOS 16.0, Chrome 105 or Firefox 121.
NEWER = """
    AbortSignal.any Array.fromAsync Array.prototype.toReversed Array.prototype.toSorted Array.prototype.toSpliced
    Array.prototype.with ArrayBuffer.prototype.resize ArrayBuffer.prototype.transfer CompressionStream
    DecompressionStream Document.prototype.startViewTransition Element.prototype.checkVisibility
    Element.prototype.moveBefore Element.prototype.setHTMLUnsafe ElementInternals Error.isError
    HTMLElement.prototype.attachInternals HTMLElement.prototype.showPopover Intl.Segmenter Iterator.prototype.drop
    Iterator.prototype.every Iterator.prototype.filter Iterator.prototype.find Iterator.prototype.flatMap
    Iterator.prototype.forEach Iterator.prototype.map Iterator.prototype.reduce Iterator.prototype.some
    Iterator.prototype.take Iterator.prototype.toArray Iterator Map.groupBy Map.prototype.getOrInsert Object.groupBy
    OffscreenCanvas Promise.try Promise.withResolvers RegExp.escape Response.json Set.prototype.difference
    Set.prototype.intersection Set.prototype.isDisjointFrom Set.prototype.isSubsetOf Set.prototype.isSupersetOf
    Set.prototype.symmetricDifference Set.prototype.union String.prototype.isWellFormed String.prototype.toWellFormed
    URL.canParse URL.parse URLSearchParams.prototype.size Uint8Array.fromBase64 Uint8Array.prototype.toBase64
    requestIdleCallback scheduler
"""
AS_THE_OLDEST = "".join(f"delete window.{name};" for name in NEWER.split())
AS_TOO_OLD = AS_THE_OLDEST + "CSS.supports = () => false;"


@pytest.fixture(scope="module")
def lesson(browser, tmp_path_factory):
    with classroom(tmp_path_factory.mktemp("class") / "class.sqlite", "--port", 0, "--pupils", 1) as server:
        yield server


def test_the_oldest_browser_plays_at_a_table_and_sets_a_formula(phone, notebook_url):
    phone.add_init_script(AS_THE_OLDEST)
    phone.goto(notebook_url(text("$\\frac12$"), "from widgets import Table\nTable('akulina', 3, seed=13, pace=0)"))
    assert phone.evaluate("[Promise.withResolvers, window.Iterator].every((each) => !each)")
    while phone.locator("[data-state=turn], [data-state=over]").get_attribute("data-state") == "turn":
        step = phone.locator(".cg-felt").get_attribute("data-step")
        phone.locator("button[data-move]").first.press("Enter")
        expect(phone.locator(".cg-felt")).not_to_have_attribute("data-step", step)
    phone.locator("mjx-container").wait_for()


def test_the_oldest_browser_joins_a_class(phone, lesson):
    phone.add_init_script(AS_THE_OLDEST)
    phone.goto(f"{lesson.url}?code={lesson.code}")
    phone.locator("[name=name]").fill("Ann")
    phone.get_by_role("button").click()
    phone.locator("[data-class]").wait_for()


def test_the_polyfill_gives_the_first_reason(page, notebook_url):
    page.add_init_script(AS_THE_OLDEST)
    page.goto(notebook_url(text("Nothing to run.")))
    assert page.evaluate(
        """() => {
          const [one, two] = [new AbortController(), new AbortController()];
          const either = AbortSignal.any([one.signal, two.signal]);
          const before = either.aborted;
          two.abort("two");
          one.abort("one");
          return [before, either.reason, AbortSignal.any([one.signal, two.signal]).reason];
        }"""
    ) == [False, "two", "one"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_older_browser_gets_one_sentence_and_a_chapters_text(new_page, notebook_url, screenshot, lang):
    phone = new_page(phone=True, locale=lang)
    phone.add_init_script(AS_TOO_OLD)
    phone.goto(notebook_url(text("# Luck\n\nWho loses?"), "6 * 7"), wait_until="commit")
    phone.wait_for_function("document.readyState === 'complete'")
    expect(phone.get_by_role("alert")).to_have_text(TOO_OLD(lang), use_inner_text=True)
    assert phone.locator("main").inner_text().split() == ["Luck", "Who", "loses?", "Contents"]
    assert not phone.locator("#jupyter-config-data").count()
    screenshot(phone, f"too-old-{lang}")


def test_an_older_browser_is_told_so_before_it_takes_a_seat_in_a_class(phone, lesson, screenshot):
    lang = LANGUAGES[-1]
    phone.add_init_script(AS_TOO_OLD)
    phone.goto(f"{lesson.url}?lang={lang}")
    expect(phone.get_by_role("alert")).to_have_text(TOO_OLD(lang), use_inner_text=True)
    expect(phone.locator("form")).to_be_hidden()
    screenshot(phone, "too-old-join")
    phone.goto(lesson.teacher, wait_until="commit")
    expect(phone.get_by_role("alert")).to_have_text(TOO_OLD("en"), use_inner_text=True)
