import pytest

from cardgames.language import Text

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_odds_app_answers_each_choice(page, book, axe, screenshot):
    page.goto(book.page("apps/odds.ipynb?game=akulina"))
    page.get_by_label("Players").select_option("4")
    expect(page.locator(".cg-share b")).to_have_text(["14.6%", "28.1%", "39.6%", "17.7%"])
    expect(page.locator(".cg-method")).to_have_text("Exact")
    expect(page.locator("[data-line=exact]")).to_have_count(4)
    page.get_by_role("button", name="Ten times the games").press("Enter")
    page.locator("[data-games='100000']").wait_for()
    axe(page, ".cg")
    screenshot(page, "explorer")

    page.get_by_label("Players").select_option("8")
    expect(page.locator(".cg-share small")).to_have_count(8)
    expect(page.locator(".cg-method")).to_have_text("Simulated")
    expect(page.locator("[data-line=exact]")).to_have_count(0)
    screenshot(page, "explorer-simulated")


def test_it_fits_a_phone_in_russian_and_in_the_dark(new_page, book, axe, screenshot):
    page = new_page(book.page("apps/odds.ipynb?game=fofany&theme=dark"), phone=True, locale="ru")
    expect(page.locator(".cg-method")).to_have_text(Text("Exact")("ru"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for control in page.locator(".cg button, .cg select").all():
        assert min(control.bounding_box()["width"], control.bounding_box()["height"]) >= 44
    axe(page, ".cg")
    screenshot(page, "explorer-phone")


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_a_choice_shows_both_settings_and_survives_a_reload(new_page, book, axe, screenshot, phone):
    page = new_page(book.page("apps/odds.ipynb?game=akulina&players=4&theme=dark"), phone=phone)
    page.get_by_label("The start").select_option("draw")
    expect(page.locator("[data-before]")).to_have_text(["14.6%", "28.1%", "39.6%", "17.7%"])
    expect(page.locator(".cg-bars")).to_be_in_viewport(ratio=0.99)
    axe(page, ".cg")
    screenshot(page, f"explorer-before-{phone}", full_page=False)
    shares = page.locator(".cg-share b").all_inner_texts()
    page.wait_for_url("**start=draw**")
    page.reload()
    expect(page.get_by_label("The start")).to_have_value("draw")
    expect(page.locator(".cg-share b")).to_have_text(shares)
    assert "theme=dark" in page.url
