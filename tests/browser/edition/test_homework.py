"""Every exercise is answered on the published page, and handed in."""

import json
import subprocess

import pytest

from cardgames.book.contents import exercises_of
from cardgames.publishing.archives import unzipped
from cardgames.questions.moves import Moves
from cardgames.worksheets.course import Course
from tests.book.answers import ANSWERS
from tests.browser.edition.readers import page_of, wake_everything
from tests.browser.pupil import answer, check_code, exercise, field_of, hand_in, marks, marks_shown
from tests.contents import CHAPTERS, EXERCISES, best
from tests.servers import CARDGAMES
from tests.teachers import own_file

expect = pytest.importorskip("playwright.sync_api").expect

IMPORTS = "import math, statistics\nfrom fractions import Fraction\n"


def give(page, task, rightly, status):
    box = exercise(page, task.id)
    if task.needs_code:
        code = task.solved if rightly else f"{IMPORTS}{task.name} = {ANSWERS[task.id][1][0]}"
        assert check_code(box, code) == status, box.inner_text()
    elif isinstance(task.form, Moves):
        move = best(task) if rightly else next(each for each in task.form.state.legal_moves() if each != best(task))
        box.locator(f"[data-move='{move}']").dispatch_event("click")
        expect(box).to_have_attribute("data-status", status)
    else:
        answer(page, task.id, task.solved.partition("= ")[2] if rightly else "987", status)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_widget_wakes_and_every_solution_passes(visit, site, tmp_path, chapter):
    page, tasks = visit(page_of(chapter), phone=True), exercises_of(chapter)
    wake_everything(page, site)
    for task in tasks:
        if chapter == 1:  # Each exercise's wrong answers are tried without a browser.
            give(page, task, False, "wrong")
        if task.needs_code:
            field_of(page, task.id).fill(task.solved)
        else:
            give(page, task, True, "passed")
    path = hand_in(page, "Pupil 1", tmp_path)
    assert marks_shown(page)[: len(tasks)] == ["passed"] * len(tasks)  # The page has marked that very file.
    if chapter == 1:
        assert marks(path) == ["passed"] * len(tasks)


def test_code_that_never_ends_is_stopped_and_costs_nothing_else(visit, axe, screenshot):
    page = visit("01-akulina.html", phone=True)
    page.clock.install()
    box, felt = exercise(page, "1.4"), page.locator("[data-cell='01-15'] .cg-felt")
    give(page, EXERCISES["1.5"], True, "passed")
    box.locator("textarea").fill("def is_akulina_pair(a, b):\n    while True:\n        pass")
    box.locator("[type=submit]").tap()
    box.get_by_role("button", name="Stop").tap()
    expect(box).to_contain_text("You stopped the code")

    box.locator("[type=submit]").tap()
    step = felt.get_attribute("data-step")
    felt.locator("[data-move]").first.dispatch_event("click")
    expect(felt).not_to_have_attribute("data-step", step)
    while "Running" in box.inner_text():
        page.clock.run_for(21_000)
        page.wait_for_timeout(500)
    expect(box).to_contain_text("still running after 20 seconds")
    expect(box).to_have_attribute("data-status", "timeout")
    expect(exercise(page, "1.5")).to_have_attribute("data-status", "passed")

    hoard = "def is_akulina_pair(a, b):\n    return [bytes(10**7) for _ in range(999)]"
    assert check_code(box, hoard) == "error"
    expect(box).to_contain_text("ran out of memory")
    assert check_code(box, "print('<b>one</b>')\ndef is_akulina_pair(a, b):\n    return a.rank == b.rank") == "wrong"
    expect(box.locator("pre")).to_have_text("<b>one</b>")
    box.scroll_into_view_if_needed()
    screenshot(page, "edition-exercise", full_page=False)
    axe(page, "[data-exercise='1.4']")
    give(page, EXERCISES["1.4"], True, "passed")


def test_code_is_typed_by_touch_and_kept_checked_or_not(visit):
    page = visit("01-akulina.html", phone=True)
    box = exercise(page, "1.4")
    field = box.locator("textarea")
    field.fill("def is_akulina_pair(a, b)")
    box.get_by_role("button", name=":").tap()
    page.keyboard.press("Enter")
    page.keyboard.type('return a.rank == b.rank and card("Q')
    box.get_by_role("button", name="♠").tap()
    page.keyboard.type('") not in (a, b)')
    for name in ("Indent the line", "Unindent the line"):
        box.get_by_role("button", name=name, exact=True).tap()
    typed = 'def is_akulina_pair(a, b):\n    return a.rank == b.rank and card("Q♠") not in (a, b)'
    expect(field).to_have_value(typed)

    page.reload()
    expect(field).to_have_value(typed)
    expect(box).to_contain_text("Not checked yet")
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    field.press("Shift+Enter")
    expect(exercise(other_tab, "1.4")).to_have_attribute("data-status", "passed")
    other_tab.get_by_role("button", name="Clear for the next pupil").tap()
    other_tab.get_by_role("button", name="Yes, clear them").tap()
    expect(field).to_have_value(EXERCISES["1.4"].starter)
    other_tab.get_by_role("button", name="Bring them back").press("Enter")
    expect(field).to_have_value(typed)


def test_a_teachers_exercises_come_without_their_solutions_and_are_marked_by_the_teacher(visit, edition, tmp_path):
    tasks = Course(mine := own_file(tmp_path)).exercises
    files = [file for file in edition.rglob("*") if file.is_file()]
    packed = [content for file in files if file.suffix == ".zip" for content in unzipped(file.read_bytes()).values()]
    published = b"".join([*(file.read_bytes() for file in files), *packed])
    assert b"Each draw halves" in published
    for secret in (
        "That is after four draws",
        "five times running",
        "Keep your trump",
        "sum(each.suit == trump for each in hand)",
        "It won {wins} of 20",
    ):
        assert secret in mine.read_text(encoding="utf-8")
        assert secret.encode() not in published

    page = visit(page_of(3))
    answer(page, "3.10", "0.1", "wrong")
    answer(page, "3.10", "1/32", "unmarked")
    sheets = [hand_in(page, "Pupil 1", tmp_path)]
    page.get_by_role("banner").get_by_role("link").first.click()
    page.get_by_role("link", name="Your teacher's exercises").click()
    for id in ("10.1", "10.2", "10.3"):
        give(page, tasks[id], True, "unmarked")
    sheets.append(hand_in(page, "Pupil 1", tmp_path))
    command = [*CARDGAMES, "check", *sheets, "--exercises", mine, "--json"]
    marked = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    assert [each["exercise"] for each in marked if each["status"] == "passed"] == ["3.10", "10.1", "10.2", "10.3"]
