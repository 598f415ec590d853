"""Code that is typed on a served page: the owner's runs confined, and nobody else's runs at all."""

import pytest

from tests.browser.pupil import (
    check_code,
    exercise,
    field_of,
    hand_in,
    marks,
    run_example,
    try_the_example_of_chapter_6,
    type_and_hand_in,
)
from tests.contents import EXERCISES
from tests.messy import messy_answers
from tests.servers import wait_until

expect = pytest.importorskip("playwright.sync_api").expect

CHAPTER = "06-durak-with-a-pile.ipynb"
LOOP = "def does_beat(mine, led, trump):\n    while True:\n        pass"


def test_the_owner_changes_an_example_and_answers_in_code(book, new_page, axe, screenshot, tmp_path):
    page = new_page(book.owners_page(CHAPTER), phone=True, locale="ru")
    assert page.url == book.page(CHAPTER)
    field, changed = try_the_example_of_chapter_6(page, screenshot, "served")
    (secret := tmp_path / "secret").write_text("mine")
    room = run_example(page.locator("[data-example='06-variant']"), f"open({str(secret)!r}).read()")
    expect(room).to_contain_text("may not use files outside its own folder")
    field.fill(changed)
    axe(page, "[data-example='06-variant'] form")

    box = exercise(page, "6.3")
    assert check_code(box, f"{EXERCISES['6.3'].solved}\nprint(card('QS'))") == "passed"
    expect(box.locator("pre")).to_have_text("Q♠")
    screenshot(page, "served-exercise", full_page=False)
    axe(page, "[data-exercise='6.3']")
    box.locator("textarea").fill(LOOP)
    box.get_by_role("button", name="Check").tap()
    box.get_by_role("button", name="Stop").tap()
    expect(box).to_contain_text("You stopped the code")
    screenshot(page, "served-stopped", full_page=False)
    assert set(page.locator(".cg").evaluate_all("all => all.map(each => each.lang)")) == {"en"}
    expect(page.locator("[data-language]")).to_have_count(0)

    box.get_by_role("button", name="Check").tap()
    wait_until(lambda: book.children("cardgames.marking.launcher"))
    page.reload()
    expect(field).to_have_value(changed)
    expect(field_of(page, "6.3")).to_have_value(LOOP)
    wait_until(lambda: not book.children("cardgames.marking.launcher") + book.children("chapters.examples"))


def test_the_marks_at_hand_in_are_those_that_the_file_gets(book, new_page, tmp_path):
    page = new_page(book.owners_page("05-fofany-and-koshka.ipynb"))
    assert len({mark for seed in (1, 2) for mark in type_and_hand_in(page, messy_answers(5, seed), tmp_path)}) > 2


def test_a_visitor_reads_plays_and_types_but_runs_nothing(book, phone, screenshot, tmp_path):
    phone.goto(book.page(CHAPTER) + "?token=guessed")
    box = exercise(phone, "6.3")
    box.locator("textarea").fill(f"{EXERCISES['6.3'].solved}\nopen({str(tmp_path / 'ran')!r}, 'w')")
    phone.keyboard.press("Shift+Enter")
    expect(box).to_contain_text("Not checked yet")
    expect(phone.get_by_text("does not run visitors' code")).to_have_count(3)  # the first example, and two editors
    screenshot(phone, "served-visitor", full_page=False)
    assert marks(hand_in(phone, "Pupil 1", tmp_path))[2] == "passed"
    expect(phone.get_by_text("kept in this browser")).to_be_visible()
    assert (phone.locator("[data-example]").count(), (tmp_path / "ran").exists()) == (0, False)
