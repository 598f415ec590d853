"""What these tests' readers do."""

import contextlib
import threading

import pytest

from cardgames.book import BOOK

expect = pytest.importorskip("playwright.sync_api").expect

TROUBLE = ".cg-problem, .book-output [role=alert], .katex-error"
ALL_AWAKE = "!document.querySelector('[data-cell]:not([data-awake]), [data-waiting]')"


def page_of(chapter):
    return next(BOOK.glob(f"{chapter:02}-*.ipynb")).stem + ".html"


def wake_everything(page, site):
    """Skips the predictions and scrolls through the page, on a phone."""
    expect(page.locator("[data-cell]:not([data-awake]):has(> * > .cg-host)")).to_have_count(0)
    assert not [asked for asked in site.asked if asked.endswith("numbers.zip")]
    for skip in page.locator("[data-predict] .cg-quiet").all():
        skip.dispatch_event("click")
    expect(page.locator("[data-predict=open]")).to_have_count(0)
    for cell in page.locator("[data-cell]").all():
        cell.scroll_into_view_if_needed()
        expect(cell).to_have_attribute("data-awake", "")
    page.wait_for_function(ALL_AWAKE)
    expect(page.locator(TROUBLE)).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@contextlib.contextmanager
def held_back(site, name):
    """The file arrives only afterwards, as over a slow network."""
    site.slow = name, (released := threading.Event())
    try:
        yield
    finally:
        released.set()
