"""A pupil's work on a published page, where Python comes late, or not at all."""

import json
import re
from pathlib import Path

import pytest

from tests.browser.edition.readers import held_back
from tests.browser.pupil import (
    check_code,
    exercise,
    field_of,
    hand_in,
    marks,
    marks_shown,
    run_example,
    try_the_example_of_chapter_6,
    type_and_hand_in,
)
from tests.contents import EXERCISES
from tests.editions import PREFIX, SECOND_PREFIX
from tests.messy import CODE, code_for, messy_answers
from tests.servers import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

VERSION_1 = json.loads((Path(__file__).parents[2] / "samples/answers-1.json").read_text(encoding="utf-8"))
NUMPY = """import numpy as np
from numpy import prod
print(np.arange(1, 14).prod(), prod(range(1, 14)), np.full(2, 2, dtype=int)[0] ** 40, (np.ones(2) > 0).sum() ** 40)
print(np.bincount(np.array([1, 1])), np.array([3.0]).astype(int) * 10**10, np.power(2, 40), np.cumprod([2**20] * 2))"""


def test_an_example_is_changed_and_run(visit, screenshot):
    page = visit("06-durak-with-a-pile.html", phone=True, locale="ru")
    try_the_example_of_chapter_6(page, screenshot, "edition")
    room = run_example(page.locator("[data-example='06-variant']"), NUMPY)
    expect(room).to_contain_text(f"6227020800 6227020800 {2**40} {2**40}")
    expect(room).to_contain_text(re.compile(rf"\[0 2\] \[30000000000\] {2**40} \[ *{2**20} {2**40}\]"))
    assert set(page.locator(".cg").evaluate_all("all => all.map(each => each.lang)")) == {"en"}


def test_the_marks_at_hand_in_are_those_that_the_file_gets_and_a_failed_download_is_none(visit, site, tmp_path):
    page, task = visit("05-fofany-and-koshka.html"), EXERCISES["5.4"]
    assert len(set(type_and_hand_in(page, messy_answers(5, 1), tmp_path))) > 2
    ways = [next(way for way in CODE if sign in way) for sign in ("import math", "numpy", "math.pi")]
    typed = {EXERCISES[id]: code_for(EXERCISES[id], way) for id, way in zip(("5.3", "5.4", "5.5"), ways, strict=True)}
    assert type_and_hand_in(page, typed, tmp_path)[2:5] == ["passed"] * 3
    assert check_code(exercise(page, "5.5"), typed[EXERCISES["5.5"]]) == "passed"

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.refused = ("numbers.zip",)
    page.clock.install()
    with held_back(site, "numbers.zip"):
        page.reload()
        site.asked.clear()
        exercise(page, task.id).get_by_role("button", name="Check").click()
        wait_until(lambda: page.wait_for_timeout(100) or any(name.endswith("numbers.zip") for name in site.asked))
        page.clock.run_for(30_000)
    expect(exercise(page, task.id)).to_contain_text("the code was not checked")
    expect(exercise(page, task.id)).to_have_attribute("data-status", "passed")


def test_what_is_done_before_python_has_started_is_handed_in_once(visit, site, tmp_path):
    downloads = []
    with held_back(site, "book.zip"):
        page = visit("01-akulina.html")
        page.on("download", lambda download: downloads.append(download))
        page.evaluate("void (navigator.storage.persist = async () => (window.askedToPersist = true))")
        field_of(page, "1.1").fill("4")
        page.keyboard.press("Enter")
        field_of(page, "1.2").fill("18")
        exercise(page, "1.3").locator("[data-move]").first.click()
        page.get_by_label("Your first and last name").fill("Pupil 1")
        page.locator("[data-hand-in]").dblclick()
        page.locator("[data-hand-in]").click()
    expect(page.get_by_text("is in your downloads")).to_be_visible()
    page.wait_for_function("!document.querySelector('[data-waiting]') && askedToPersist")
    (download,) = downloads
    download.save_as(path := tmp_path / download.suggested_filename)
    assert marks(path) == marks_shown(page)
    assert marks_shown(page)[:2] == ["passed", "wrong"]
    assert marks_shown(page)[2] != "blank"


def test_version_1_shows_at_once_and_two_books_keep_it_apart(visit, site, screenshot, tmp_path):
    page = visit("licences.txt", phone=True)
    page.evaluate(
        "work => Object.entries(work).forEach(([k, v]) => localStorage[`cardgames-work ${k}`] = v)", VERSION_1
    )
    with held_back(site, "book.zip"):
        page.goto(site.url + "03-last-three-cards.html")
        expect(page.get_by_text("Right: 2 of 6.")).to_be_visible()
        expect(field_of(page, "3.1")).to_have_value("12,5 %")
        expect(field_of(page, "3.4")).to_have_value(re.compile("return 0.5"))
        expect(exercise(page, "3.2")).to_contain_text("Three cards need not take three draws.")
        expect(page.get_by_label("Your first and last name")).to_have_value("Pupil 1")
        exercise(page, "3.2").scroll_into_view_if_needed()
        screenshot(page, "edition-kept-before-python", full_page=False)
    assert marks(hand_in(page, "Pupil 1", tmp_path))[:5] == ["passed", "wrong", "blank", "wrong", "passed"]
    field_of(page, "3.5").fill("")
    page.reload()
    expect(field_of(page, "3.5")).to_have_value(EXERCISES["3.5"].starter)
    assert exercise(page, "3.5").get_attribute("data-status") == "blank"
    page.get_by_role("button", name="Clear for the next pupil").tap()
    page.get_by_role("button", name="Yes, clear them").press("Enter")
    expect(page.get_by_text("Right: 0 of 6.")).to_be_visible()

    site.refused = ("book.zip",)
    with held_back(site, "book.zip"):
        page.goto(site.url.replace(PREFIX, SECOND_PREFIX) + "04-is-luck-fair.html")
        expect(page.locator("[data-prediction='4a']")).to_have_attribute("data-predict", "answered")
        page.goto(site.url.replace(PREFIX, SECOND_PREFIX))
        expect(page.get_by_text(re.compile("Right: 2 of"))).to_be_visible()
        page.goto(site.url)
        expect(page.get_by_text(re.compile("Right: 0 of"))).to_be_visible()
