import pytest

from cardgames.language import Text
from tests.browser.pupil import exercise
from tests.contents import EXERCISES
from widgets.exercise.exercise import NUMBERED

expect = pytest.importorskip("playwright.sync_api", reason='needs Playwright: pip install ".[test]"').expect

CELLS = (
    "from widgets import Exercise",
    'Exercise("3.1")',
    'Exercise("8.4")',
    'Exercise("1.3")',
    'Exercise("1.5", len)',
    'Exercise("6.3", ...)',
)


def test_exercises_are_answered_in_voila_by_keyboard_and_by_mouse(page, notebook_url, axe, screenshot):
    page.goto(notebook_url(*CELLS))
    number, move = exercise(page, "3.1"), exercise(page, "8.4")
    for typed, words in (("<b>x", "'<b>x' is not a number"), ("1/2", "after one draw"), ("12,5 %", "Right.")):
        number.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(number.get_by_role("status")).to_contain_text(words)
    expect(number).to_have_attribute("data-status", "passed")

    move.locator('[data-move="play A♠"]').click()
    expect(move).to_contain_text("Is beating your only choice?")
    move.locator('[data-move="transfer Q♣"]').press("Enter")
    expect(move).to_have_attribute("data-status", "passed")
    expect(move.get_by_role("button", name="Set it up again")).to_be_focused()

    expect(exercise(page, "1.5").get_by_role("status").get_by_role("img")).to_have_count(2)
    expect(exercise(page, "6.3").get_by_role("textbox")).to_have_value(EXERCISES["6.3"].starter)
    axe(page, ".cg")
    screenshot(page, "exercises")


def test_exercises_speak_russian_and_fit_a_dark_phone(new_page, notebook_url, axe, screenshot):
    page = new_page(notebook_url(*CELLS) + "?theme=dark", phone=True, locale="ru")
    draw = exercise(page, "1.3")
    expect(exercise(page, "6.3")).to_contain_text(NUMBERED("ru", id="6.3"))
    draw.get_by_role("button", name="дама пик").tap()
    expect(draw).to_contain_text(Text("That is Akulina herself! She pairs with nobody (P3).")("ru"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    sizes = page.locator(".cg :is(button, input):visible").evaluate_all(
        "all => all.map(e => e.getBoundingClientRect())"
    )
    assert min(min(size["width"], size["height"]) for size in sizes) >= 44
    axe(page, ".cg")
    screenshot(page, "exercises-phone")
    draw.get_by_role("button", name="English").tap()
    expect(draw).to_contain_text("That is Akulina herself!")
