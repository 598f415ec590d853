"""The manual's recipes, as they are printed, in JupyterLab and in Voila."""

import re
from pathlib import Path
from random import Random

import pytest

import cardgames

expect = pytest.importorskip("playwright.sync_api").expect

MANUAL = Path(__file__).parents[2] / "docs/programmer/recipes.md"
LINKED, CHART, DEALS = re.findall(r"(?s)```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"))


def expect_hands(place, state):
    """Exactly the cards of this state's hands lie in the hands on show."""
    wanted = sorted(card.order for hand in state.hands for card in hand)
    for order in wanted:
        expect(place.locator(f'.cg-hand [data-card="{order}"]')).to_be_visible()
    expect(place.locator(".cg-hand [data-card]")).to_have_count(len(wanted))


def widths(felts):
    return [felt.bounding_box()["width"] for felt in felts.all()]


@pytest.mark.parametrize("host", ["lab", "voila"])
def test_the_recipes_work(host, request, new_page, run_all, screenshot):
    make = request.getfixturevalue("lab").notebook if host == "lab" else request.getfixturevalue("notebook_url")
    page = new_page(make(LINKED, CHART, DEALS), viewport={"width": 1280, "height": 4500})
    if host == "lab":
        run_all(page)
    linked, chart, deals = (
        page.locator(".widget-vbox").first,
        page.locator(".widget-hbox"),
        page.locator(".widget-interact"),
    )

    game = cardgames.game("podkidnoy")
    expect_hands(deals, game.deal(49))
    for _ in range(5):  # without waiting, as a finger does
        deals.get_by_role("slider").press("ArrowRight")
    expect_hands(deals, game.deal(54))
    expect(deals.locator(".cg-felt")).to_have_count(1)

    start = cardgames.game("road").deal(7)
    linked.locator(".noUi-handle").press("ArrowRight")
    expect_hands(linked, cardgames.bots.play_out(start, "lowest", Random(7), 1))
    linked.locator("input[type=range]").press("Home")
    expect(linked.locator(".widget-readout")).to_have_text("0")
    expect_hands(linked, start)

    chart.get_by_role("tab", name="Podkidnoy").click()
    expect_hands(chart.locator(".cg:visible"), game.deal(7))
    chart.locator("[data-move]:visible").first.click(position={"x": 8, "y": 20})
    expect(chart.get_by_text("Move 1: cards in hand")).to_be_visible()
    expect(chart.locator(".widget-html img")).to_have_attribute("alt", re.compile("0: 5; 1: 6|0: 6; 1: 5"))
    assert min(widths(page.locator(".cg-felt:visible"))) > 300
    screenshot(page, f"recipes-{host}")


def test_tables_in_a_box_share_its_width_and_keep_one_of_their_own(notebook_url, page, screenshot):
    cells = (
        "from ipywidgets import HBox, Layout\nfrom widgets import Table",
        'HBox([Table("road"), Table("akulina")])',
        'HBox([Table("road", layout=Layout(width="330px"))])',
        CHART,
    )
    page.goto(notebook_url(*cells))
    tables = page.locator(".cg:visible")
    expect(tables).to_have_count(4)
    first, second, fixed, _ = widths(tables)
    assert (first, fixed) == pytest.approx((second, 330), abs=1)
    screenshot(page, "boxes")
    page.set_viewport_size({"width": 360, "height": 740})
    assert min(widths(tables)) >= 280
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    screenshot(page, "boxes-phone")
