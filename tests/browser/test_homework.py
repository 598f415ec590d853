"""A pupil answers in the real chapters, comes back, and hands in."""

import json
import re
import subprocess
import sys

import pytest

from cardgames.exercises import chapter_cells
from tests.browser.test_exercise import exercise
from tests.contents import EXERCISES
from tests.servers import CARDGAMES

expect = pytest.importorskip("playwright.sync_api").expect

CHAPTER = "03-last-three-cards.ipynb"


def answer(page, id, typed, status):
    exercise(page, id).get_by_role("textbox").fill(typed)
    page.keyboard.press("Enter")
    expect(exercise(page, id)).to_have_attribute("data-status", status)


def hand_in(page, name, folder):
    page.get_by_label("Your first and last name").fill(name)
    with page.expect_download() as download:
        page.locator("[data-hand-in]").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def marks(path):
    printed = subprocess.run([*CARDGAMES, "check", path, "--json"], capture_output=True, check=False).stdout
    return [each["status"] for each in json.loads(printed)]


def test_answers_on_a_phone_last_are_handed_in_and_are_cleared(book, new_page, axe, screenshot, tmp_path):
    page = new_page(book.page(CHAPTER), phone=True)
    answer(page, "3.1", "12,5 %", "passed")
    answer(page, "3.2", "3", "wrong")
    expect(page.locator('[data-done="wrong"]')).to_have_count(1)
    page.goto(book.page("index.ipynb"))
    expect(page.get_by_text(f"Right: 1 of {len(EXERCISES)}.")).to_be_visible()
    axe(page, ".cg")
    screenshot(page, "homework-contents")

    page.goto(book.page(CHAPTER))
    expect(exercise(page, "3.2").get_by_role("textbox")).to_have_value("3")
    expect(exercise(page, "3.1")).to_contain_text("The working")
    page.locator("[data-hand-in]").tap()
    expect(page.get_by_role("alert")).to_contain_text("Type your name")
    assert marks(hand_in(page, "Ученик 1", tmp_path)) == ["passed", "wrong", "blank", "blank", "blank"]
    screenshot(page, "homework-handed-in", full_page=False)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    other_tab = page.context.new_page()
    other_tab.goto(book.page("index.ipynb"))
    other_tab.get_by_role("button", name="Clear for the next pupil").tap()
    other_tab.get_by_role("button", name="Yes, clear them").tap()
    expect(exercise(page, "3.1")).to_have_attribute("data-status", "blank")
    expect(page.get_by_label("Your first and last name")).to_have_value("")
    other_tab.get_by_role("button", name="Bring them back").press("Enter")  # A tap so soon would be a double tap.
    expect(exercise(page, "3.1")).to_have_attribute("data-status", "passed")


def run_in_cell(page, has_text, code):
    editor = page.locator(".jp-CodeCell .cm-content", has_text=has_text)
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("ControlOrMeta+Enter")


def test_answers_in_jupyterlab_outlast_the_kernel_and_pass_plain_nbval(lab, new_page, run_all, screenshot, tmp_path):
    helper = "from fractions import Fraction\ndef escape(n): return Fraction(n + n % 2, 2 * (n + 2))"
    cells = [helper, *(cell.source for cell in chapter_cells(3))]
    page = new_page(lab.notebook(*cells), viewport={"width": 1280, "height": 3600})
    run_all(page)
    for id, typed in (("3.1", "1/8"), ("3.2", "2"), ("3.3", "75 %")):
        answer(page, id, typed, "passed")

    run_in_cell(page, "def holder_escapes", 'def holder_escapes(n)\nAnswer("3.4", holder_escapes)')
    expect(page.get_by_text("SyntaxError")).to_be_visible()
    expect(exercise(page, "3.4")).to_contain_text(EXERCISES["3.4"].title.en)
    run_in_cell(page, "def holder", 'def holder_escapes(n): return escape(n - 1)\nAnswer("3.4", holder_escapes)')
    run_in_cell(page, "def play_the_ending", f'{EXERCISES["3.5"].solved}\nAnswer("3.5", play_the_ending)')
    expect(page.get_by_text("Right: 5 of 5.")).to_be_visible()
    screenshot(page, "homework-lab")

    page.goto(lab.notebook(*cells))  # A new kernel, and the code was never saved.
    run_all(page)
    expect(page.locator('[data-exercise][data-status="passed"]')).to_have_count(5)
    path = hand_in(page, "Pupil 1", tmp_path)
    assert marks(path) == ["passed"] * 5
    nbval = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", path]
    assert re.search(rb"\d+ passed in", subprocess.run(nbval, cwd=tmp_path, capture_output=True, check=True).stdout)
