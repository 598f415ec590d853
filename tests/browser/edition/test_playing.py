"""Tables and apps in the published book."""

import re

import pytest

from tests.browser.edition.readers import held_back
from tests.browser.test_table import download, load, play_to_the_end

expect = pytest.importorskip("playwright.sync_api").expect

WITHOUT_PAUSES = "{ const later = setTimeout; setTimeout = (act, ms, ...rest) => later(act, ms / 20, ...rest); }"


def test_a_whole_game_on_a_phone(new_page, site, axe, screenshot):
    page = new_page(phone=True, service_workers="block")
    page.add_init_script(WITHOUT_PAUSES)
    page.goto(f"{site.url}apps/play.html?game=road&players=2&seed=1")
    play_to_the_end(page, lambda move: move.dispatch_event("click"))
    expect(page.locator(".cg-felt")).to_have_attribute("data-state", "over")
    record = download(page)
    assert record.state.over
    assert record.game.name == "road"
    screenshot(page, f"edition-{record.game.name}")
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not [name for name in site.asked if name.endswith("numbers.zip")]


def test_a_game_outlasts_a_reload_and_travels_by_link_and_by_file(visit, site, new_page):
    page = visit("06-durak-with-a-pile.html")
    table = page.locator("[data-cell='06-08']")
    felt = table.locator(".cg-felt")

    def move():
        step = felt.get_attribute("data-step")
        felt.locator("[data-move]").first.click()
        return step

    def settled_after(step):
        expect(table.locator(f".cg-felt[data-state=turn]:not([data-step='{step}'])")).to_be_visible()
        return felt.inner_text()

    before = settled_after(move())
    with held_back(site, "stdlib.zip"):
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        expect(felt).to_have_text(before, use_inner_text=True)
        step = move()
    settled_after(step)

    table.get_by_role("button", name="Copy link").click()
    link = table.locator("[data-link]").input_value()
    assert link.startswith(f"{site.url}apps/play.html?game=circular")
    friend = new_page(link, service_workers="block")
    expect(friend.locator(".cg-felt")).to_have_attribute("data-step", felt.get_attribute("data-step"))
    record = download(friend)
    friend.get_by_role("button", name="New deal").click()
    load(friend, record.dumps().encode())
    expect(friend.locator(".cg-felt")).to_have_attribute("data-step", str(record.state.move_count))
    new_tab = friend.context.new_page()
    friend.close()
    new_tab.goto(f"{site.url}apps/play.html")
    new_tab.get_by_role("button", name="Continue it").click()
    expect(new_tab.locator(".cg-felt")).to_have_attribute("data-step", str(record.state.move_count))


def test_the_other_apps(visit, site):
    page = visit("apps/compare.html?game=road&game2=nothing")
    expect(page.get_by_role("alert")).to_contain_text("could not follow its address")
    expect(page.locator(".cg-felt")).to_have_count(2)

    page.goto(f"{site.url}apps/rulebook.html?game=koshka")
    page.get_by_role("button", name="Show me").first.click()
    expect(page.locator(".cg-felt")).to_be_visible()
    page.get_by_text("The code").first.click()
    expect(page.locator("pre").first).to_contain_text("def ")

    page.goto(f"{site.url}apps/odds.html?game=akulina&players=4")
    expect(page.locator(".cg")).to_contain_text("over every position")
    page.get_by_role("button", name="Ten times the games").click()
    expect(page.get_by_text("Games: 100,000")).to_be_visible()


def test_a_table_answers_clicks_while_it_solves_a_whole_deal(new_page, site):
    page = new_page(f"{site.url}apps/play.html?game=road&players=2&seed=1")
    page.locator("html[data-python=ready] [data-awake] .cg-felt").wait_for()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".cg-prompt")).to_contain_text("Trying out the moves")
    page.get_by_role("button", name="Count cards").click()
    expect(page.locator(".cg-map")).to_be_visible()
    expect(page.locator(".cg-prompt")).to_contain_text("Trying out the moves")
    page.locator(".cg-card[data-move]").first.click()
    expect(page.locator(".cg-felt")).not_to_have_attribute("data-step", "0")


def test_a_hint_and_a_thinking_bot_need_no_threads(visit):
    table = visit("09-better-or-lucky.html").locator("[data-cell='09-24']")
    table.get_by_role("button", name="Hint").click()
    expect(table.locator(".cg-hint").first).to_be_visible()
    step = int(table.locator(".cg-felt").get_attribute("data-step"))
    table.locator(".cg-card[data-move]").first.click()
    felt = table.locator(".cg-felt")
    expect(felt).not_to_have_attribute("data-step", re.compile(f"^({step}|{step + 1})$"))
