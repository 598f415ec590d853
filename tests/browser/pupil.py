"""What a pupil does on a chapter's page, whether it is served, published or open in JupyterLab."""

import json
import subprocess

import pytest

from cardgames.questions.question import in_order
from tests.servers import CARDGAMES

expect = pytest.importorskip("playwright.sync_api").expect


def exercise(page, id):
    return page.locator(f'[data-exercise="{id}"]')


def field_of(page, id):
    return exercise(page, id).locator("input[name=answer], textarea")


def answer(page, id, typed, status):
    field_of(page, id).fill(typed)
    page.keyboard.press("Enter")
    expect(exercise(page, id)).to_have_attribute("data-status", status)


def check_code(box, code):
    """Types into an exercise's editor, and waits for the verdict on it. Gives the status."""
    box.locator("textarea").fill(code)
    box.evaluate("(box) => box.querySelector('[role=status] > .cg-verdict')?.setAttribute('data-stale', '')")
    box.locator("[type=submit]").click()
    box.locator("[role=status] > .cg-verdict:not([data-stale])").wait_for(timeout=180_000)
    return box.get_attribute("data-status")


def downloaded(page, press, folder):
    with page.expect_download(timeout=180_000) as download:
        press()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def hand_in(page, name, folder):
    page.get_by_label("Your first and last name").fill(name)
    return downloaded(page, page.locator("[data-hand-in]").click, folder)


def marks(path, *options):
    command = [*CARDGAMES, "check", path, "--json", *options]
    return [each["status"] for each in json.loads(subprocess.run(command, capture_output=True, check=False).stdout)]


def marks_shown(page):
    """Those under the chapter, which must be the exercises' own too. They come by id, as the marker's do."""
    shown = page.locator("[data-done]").evaluate_all(
        "all => all.map(each => [each.textContent.split(' ').pop(), each.dataset.done])"
    )
    own = page.locator("[data-exercise]").evaluate_all(
        "all => all.map(({dataset}) => [dataset.exercise, dataset.status])"
    )
    assert sorted(own) == sorted(shown), (own, shown)
    return [status for _, status in sorted(own, key=lambda each: in_order(each[0]))]


def type_and_hand_in(page, typed, folder):
    """Nothing is checked before. The page's marks must be the marker's, and are given."""
    for task, text in typed.items():
        field_of(page, task.id).fill(text)
    path = hand_in(page, "Pupil 1", folder)
    shown = marks_shown(page)
    assert shown == marks(path), typed
    return shown


def change_pupil(page, name, is_new=False):
    page.locator("button.cg-pupil").last.click()
    if is_new:
        page.get_by_label("A new pupil's name").fill(name)
    page.locator(".cg-pupils").get_by_role("button", name="Start as a new pupil" if is_new else name).click()
    expect(page.locator("button.cg-pupil").last).to_contain_text(name)


def run_example(example, code):
    example.locator("textarea").fill(code)
    example.get_by_role("button", name="Run", exact=True).click()
    return example.locator("[data-part=room]")


def try_the_example_of_chapter_6(page, screenshot, name):
    example, game = page.locator("[data-example='06-variant']"), page.locator("[data-cell='06-08'] .cg-felt")
    field, first = example.locator("textarea"), example.locator("[data-part=saved] .cg-felt")
    example.scroll_into_view_if_needed()
    expect(first).to_be_visible()
    original = field.input_value()

    room = run_example(example, "print('<b>', circular.players)\ndisplay(cardgames.cards('6♠ 7♥'))\nshow.bars(")
    expect(room).to_contain_text("was never closed. Look at line 3.")
    run_example(example, "print(“one”)")
    expect(room).to_contain_text("Line 1 has a curly quote")
    chart = "show.bars('Mine', [1], [0.5], x='x', y='y')"
    run_example(example, f"print('<b>', circular.name)\ndisplay(cardgames.cards('6♠ 7♥'))\n{chart}")
    expect(room.locator("pre")).to_have_text("<b> circular")
    expect(room.get_by_alt_text("7♥")).to_be_visible()
    expect(room.get_by_alt_text("50.0%")).to_be_visible()
    expect(first).to_be_hidden()
    example.scroll_into_view_if_needed()
    screenshot(page, f"{name}-example-chart", full_page=False)

    run_example(example, "while True:\n    pass")
    step = game.get_attribute("data-step")
    game.locator("[data-move]").first.dispatch_event("click")
    expect(game).not_to_have_attribute("data-step", step)
    example.get_by_role("button", name="Stop").click()
    expect(example).to_contain_text("You stopped the code")

    felt = run_example(example, changed := original.replace("hand=1", "hand=6")).locator(".cg-felt")
    expect(felt).to_have_attribute("data-state", "turn")
    expect(felt.locator("button.cg-card")).to_have_count(6)
    step = felt.get_attribute("data-step")
    felt.locator("[data-move]").first.click()
    expect(felt).not_to_have_attribute("data-step", step)
    field.scroll_into_view_if_needed()
    screenshot(page, f"{name}-example-table", full_page=False)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    example.get_by_role("button", name="Original").click()
    expect(field).to_have_value(original)
    expect(first).to_be_visible()
    example.get_by_role("button", name="My version").click()
    expect(field).to_have_value(changed)
    return field, changed
