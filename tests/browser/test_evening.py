"""Links, reloads and duplicated tabs in real Chromium."""

import pytest

from tests.browser.test_table import IMPORTS, ROAD, SETTLED, download, play_to_the_end

expect = pytest.importorskip("playwright.sync_api", reason='pip install ".[test]"').expect


def test_a_link_is_copied_without_the_clipboard_api_and_its_game_outlives_the_tab(phone, book, axe, screenshot):
    phone.add_init_script("delete Navigator.prototype.clipboard")
    phone.goto(book.page("apps/play.ipynb?game=Дорожный&players=3&seed=7&must_bet=1"))
    expect(phone.get_by_role("alert")).to_contain_text("must_bet")
    phone.locator(SETTLED).wait_for()
    record = download(phone)
    phone.get_by_role("button", name="Copy link").tap()
    phone.get_by_text("The link is copied").wait_for()
    phone.get_by_text("opens only on this computer").wait_for()
    field = phone.get_by_label("Copy this link")
    expect(field).to_be_in_viewport()
    link = field.input_value()
    assert field.evaluate("field => field.selectionEnd - field.selectionStart") == len(link)
    axe(phone, ".cg")
    screenshot(phone, "link", full_page=False)
    phone.goto(link)
    assert (download(phone), record.game.players) == (record, 3)
    expect(phone.get_by_role("alert")).to_have_count(0)
    phone.locator("[data-move]").first.tap()
    expect(phone.locator(".cg-felt")).not_to_have_attribute("data-step", str(record.state.move_count))
    new_tab = phone.context.new_page()
    phone.goto("about:blank")
    new_tab.goto(book.page("apps/play.ipynb"))
    new_tab.get_by_role("button", name="Continue it").tap()
    expect(new_tab.locator(".cg h2")).to_have_text("Road Durak")


def test_a_chapters_tables_and_score_come_back_and_a_duplicated_tab_keeps_its_own(page, notebook_url, screenshot):
    page.goto(notebook_url(IMPORTS + f"Table({ROAD}, pace=0)", f"Table({ROAD}, pace=0)"))
    expect(page.locator(".cg-felt")).to_have_count(2)
    first = page.locator(".cg").first
    play_to_the_end(first)
    score, step = first.locator(".cg-score").inner_text(), first.locator(".cg-felt").get_attribute("data-step")
    screenshot(page, "score", full_page=False)
    with page.expect_popup() as opened:
        page.evaluate("void window.open(location.href)")  # which copies the tab's storage, as duplicating does
    copy = opened.value
    copy.get_by_role("button", name="Play again").click()
    copy.get_by_role("button", name="Undo this deal").wait_for()
    page.reload()
    expect(first.locator(".cg-score")).to_have_text(score)
    expect(first.locator(".cg-felt")).to_have_attribute("data-step", step)
    expect(page.locator(".cg-felt").nth(1)).to_have_attribute("data-step", "0")
    copy.reload()
    copy.get_by_role("button", name="Undo this deal").click()
    expect(copy.locator(".cg-felt").first).to_have_attribute("data-step", step)
