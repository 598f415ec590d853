"""The chapters as a reader meets them, in Voila and in JupyterLab."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_contents_lead_to_a_table_on_the_first_screen_and_a_slider_that_moves(book, page, axe):
    page.goto(book.url)
    for label in ("♠ Play", "♥ Compare", "♦ Rulebook", "♣ Odds"):
        expect(page.get_by_role("link", name=label)).to_be_in_viewport(ratio=1)
    axe(page)
    page.get_by_role("link", name="0. Play").click()
    expect(page.locator("[data-move]").first).to_be_in_viewport(ratio=1)

    page.locator('[data-prediction="0a"]').get_by_role("button", name="Skip").click()
    expect(page.get_by_role("slider", name="Games played")).to_have_attribute("aria-valuetext", "1,000")
    page.get_by_role("slider", name="Games played").press("Home")
    expect(page.locator(".cg-slider-setting b")).to_have_text("1")
    expect(page.locator(".cg-slider img")).to_have_attribute("alt", re.compile(r"from (\d+) to \1,"))
    axe(page, ".cg-slider")


def test_a_chapter_on_a_phone_has_formulas_and_leads_to_its_sources(book, phone):
    phone.goto(book.page("03-last-three-cards.ipynb"))
    expect(phone.locator("mjx-container[display] mjx-mfrac").first).to_be_visible()
    answer = phone.get_by_text("the dealer wins with chance 17/33")
    expect(answer).to_be_hidden()
    phone.locator('[data-prediction="3d"]').get_by_role("button", name="Skip").tap()
    expect(answer).to_be_visible()
    assert "$" not in "".join(phone.locator(".book-text").all_inner_texts())
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    phone.locator("a[href*='appendix']").first.click()
    expect(phone.get_by_role("heading", name="Sources")).to_be_in_viewport()


def test_jupyterlab_shows_saved_pictures_and_follows_a_link_to_another_chapter(lab, page):
    page.goto(re.sub(r"/lab[^?]*", "/lab/workspaces/book/tree/index.ipynb", lab.url, count=1))
    page.get_by_role("link", name="3. The last three cards").click()
    chapter = page.locator(".jp-NotebookPanel:visible")
    expect(chapter.get_by_role("heading", name="3. The last three cards")).to_be_visible()
    expect(chapter.get_by_alt_text("seat 0: 7♥ (to move)")).to_be_visible()
    expect(chapter.locator("mjx-container").first).to_be_attached()


def test_a_slider_works_by_finger_on_a_phone_and_the_page_does_not_jump(notebook_url, phone, axe, screenshot):
    label = "The number of draws that the two players have made between them"
    phone.goto(
        notebook_url(
            f"from chapters import show\nshow.slider({label!r}, [6, 3, 1], show.chance_tree)",
            'show.slider("Alone", [1], lambda n: show.table("One", ["a"], [[n]]))',
        )
    )
    slider, handle = phone.locator(".cg-slider").first, phone.get_by_role("slider", name=label)
    expect(slider.get_by_text(label)).to_be_in_viewport(ratio=1)
    expect(phone.get_by_text("One", exact=True)).to_be_visible()
    finger = handle.locator("div").bounding_box()
    assert min(finger["width"], finger["height"]) >= 44
    slider.locator("img").evaluate("picture => picture.decode()")
    box, first = slider.bounding_box(), slider.locator("img").get_attribute("alt")
    screenshot(phone, "slider-phone")

    phone.touchscreen.tap(box["x"] + box["width"] - 30, finger["y"] + 6)
    expect(handle).to_have_attribute("aria-valuetext", "1")
    expect(slider.locator("img")).not_to_have_attribute("alt", first)
    assert slider.bounding_box() == pytest.approx(box, abs=1)
    handle.press("ArrowLeft")
    expect(handle).to_have_attribute("aria-valuetext", "3")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    axe(phone, ".cg-slider")
