"""A pupil answers in the real chapters, comes back, and hands in."""

import re
import subprocess
import sys

import pytest

from cardgames.book.contents import exercises_of
from cardgames.exercises import chapter_cells
from tests.browser.pupil import answer, change_pupil, downloaded, exercise, field_of, hand_in, marks, marks_shown
from tests.contents import EXERCISES
from tests.messy import CODE, code_for, messy_answers

expect = pytest.importorskip("playwright.sync_api").expect

CHAPTER = "03-last-three-cards.ipynb"
TALL = {"viewport": {"width": 1280, "height": 3600}}


def test_two_pupils_share_a_phone_and_one_carries_the_work_away(book, new_page, axe, screenshot, tmp_path):
    page = new_page(book.page(CHAPTER), phone=True)
    answer(page, "3.1", "12,5 %", "passed")
    answer(page, "3.2", "3", "wrong")
    field_of(page, "3.3").fill("3/4")
    felt = page.locator("[data-remembers] .cg-felt").first
    felt.locator("[data-move]").first.tap()
    expect(felt).not_to_have_attribute("data-step", "0")
    page.reload()
    expect(field_of(page, "3.3")).to_have_value("3/4")
    expect(exercise(page, "3.1")).to_contain_text("The working")
    expect(page.locator("[data-exercise] .cg-pupil")).to_have_count(0)
    page.locator("[data-hand-in]").tap()
    expect(page.get_by_role("alert")).to_contain_text("Type your name")
    path = hand_in(page, "Ученик 1", tmp_path)
    assert marks(path) == marks_shown(page) == ["passed", "wrong", "passed", "blank", "blank"]
    screenshot(page, "homework-handed-in", full_page=False)

    change_pupil(page, "Pupil 2", is_new=True)
    expect(field_of(page, "3.1")).to_have_value("")
    expect(felt).to_have_attribute("data-step", "0")
    answer(page, "3.1", "1/2", "wrong")
    exercise(page, "3.1").locator(".cg-pupil").tap()
    expect(page.locator(".cg-pupils")).to_be_visible()
    screenshot(page, "homework-pupils", full_page=False)
    axe(page, "[data-exercise='3.1']")
    page.get_by_role("button", name="Ученик 1").tap()
    expect(exercise(page, "3.1")).to_have_attribute("data-status", "passed")
    expect(felt).not_to_have_attribute("data-step", "0")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    contents = page.context.new_page()
    contents.goto(book.page("index.ipynb"))
    expect(contents.get_by_text(f"Right: 2 of {len(EXERCISES)}.")).to_be_visible()
    axe(contents, ".cg")
    file = downloaded(contents, contents.get_by_role("button", name="Save my work").tap, tmp_path)
    screenshot(contents, "homework-contents")
    contents.get_by_role("button", name="Clear for the next pupil").press("Enter")
    contents.get_by_role("button", name="Yes, clear them").press("Enter")
    expect(field_of(page, "3.2")).to_have_value("")
    expect(page.get_by_label("Your first and last name")).to_have_value("")
    assert "Ученик" not in contents.evaluate("JSON.stringify(localStorage)")
    contents.get_by_label("Load my work").set_input_files(file)
    expect(exercise(page, "3.1")).to_have_attribute("data-status", "passed")
    expect(page.get_by_label("Your first and last name")).to_have_value("Ученик 1")


def run_in_cell(page, has_text, code):
    editor = page.locator(".jp-CodeCell .cm-content", has_text=has_text)
    editor.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(code)
    page.keyboard.press("ControlOrMeta+Enter")


def test_answers_in_jupyterlab_pass_plain_nbval_are_there_under_serve_and_stay_their_pupils(
    lab, book, new_page, run_all, screenshot, tmp_path
):
    slow = "from cardgames.questions import limits\nlimits.process_time = lambda t=limits.process_time: t() + 15"
    helper = "from fractions import *\nhalf = []\ndef set_up(): half.append(Fraction(1, 2))\nset_up()"
    escape = "def escape(n): return half[0] * (n + n % 2) / (n + 2)"
    first, *others = (cell.source for cell in chapter_cells(3))
    page = new_page(lab.notebook(first, slow, helper, escape, *others), **TALL)
    run_all(page)
    for id, typed in (("3.1", "1/8"), ("3.2", "2"), ("3.3", "75 %")):
        answer(page, id, typed, "passed")

    run_in_cell(page, "def holder_escapes", 'def holder_escapes(n)\nAnswer("3.4", holder_escapes)')
    expect(page.get_by_text("SyntaxError")).to_be_visible()
    expect(exercise(page, "3.4")).to_contain_text(EXERCISES["3.4"].title.en)
    run_in_cell(page, "def holder", 'def holder_escapes(n): return escape(n - 1)\nAnswer("3.4", holder_escapes)')
    run_in_cell(page, "def play_the_ending", f'{EXERCISES["3.5"].solved}\nAnswer("3.5", play_the_ending)')
    expect(page.get_by_text("Right: 5 of 5.")).to_be_visible()
    expect(page.get_by_text("marking stops")).to_have_count(0)
    path = hand_in(page, "Pupil 1", tmp_path)
    assert marks(path) == marks_shown(page) == ["passed"] * 5
    nbval = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", path]
    assert re.search(rb"\d+ passed in", subprocess.run(nbval, cwd=tmp_path, capture_output=True, check=True).stdout)
    screenshot(page, "homework-lab")

    served = new_page(book.owners_page(CHAPTER))
    expect(served.locator('[data-exercise][data-status="passed"]')).to_have_count(5)
    expect(field_of(served, "3.4")).to_have_value(re.compile("return escape"))

    page.get_by_role("button", name="Clear for the next pupil").click()
    page.get_by_role("button", name="Yes, clear them").press("Enter")
    expect(field_of(page, "3.1")).to_have_value("")
    page.locator("[data-answer]").evaluate_all("all => all.forEach(each => each.dataset.stale = '')")
    run_all(page)
    expect(page.locator("[data-answer]:not([data-stale])", has_text="does not count")).to_have_count(2)
    expect(page.get_by_text("Your work is kept on this computer")).to_be_visible()
    assert marks_shown(page) == ["blank"] * 5
    screenshot(page, "homework-lab-next-pupil")


def test_in_jupyterlab_the_marks_at_hand_in_are_those_that_the_file_gets(lab, new_page, run_all, tmp_path):
    # Run All stops at an error, so these are the ways that leave none behind.
    ways = [way for way in CODE if re.search("import (math|numpy)|itertools|ways|^.(right|wrong).$", way)]
    cells, typed = ["import cardgames\nfrom cardgames import card\nfrom widgets import *"], {}
    for chapter in (1, 5):
        typed |= messy_answers(chapter, 3, ways)
    for task in (*exercises_of(1), *exercises_of(5)):
        cells.append(f"display(Exercise({task.id!r}))")
        if task.needs_code:
            cells.append(f"{typed.pop(task)}\nAnswer({task.id!r}, {task.name})")
    hidden = code_for(EXERCISES["1.4"], "{hidden}\n{name} = eval('mine')")
    cells.append(f"{hidden}\nAnswer('1.4', is_akulina_pair)")
    page = new_page(lab.notebook(*cells, "display(HandIn(1), HandIn(5))"), viewport={"width": 1280, "height": 9000})
    run_all(page)
    expect(page.locator("[data-hand-in]")).to_have_count(2)
    expect(exercise(page, "1.4")).to_have_attribute("data-status", "passed")
    for task, text in typed.items():
        field_of(page, task.id).fill(text)
    page.get_by_label("Your first and last name").first.fill("Pupil 1")
    files = [downloaded(page, each.click, tmp_path) for each in page.locator("[data-hand-in]").all()]
    assert marks(files[0], files[1]) == marks_shown(page)
    expect(exercise(page, "1.4")).to_have_attribute("data-status", "error")  # No reading of code sees into a string.
