import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def expect_both_games_in_view(page):
    for part in (page.locator(".cg-stepper"), page.locator(".cg-felt").first, page.locator(".cg-felt").last):
        expect(part).to_be_in_viewport(ratio=0.99)


def press_from_the_foot_of_the_page(page, name):
    page.get_by_text("The rules behind this move").scroll_into_view_if_needed()
    page.get_by_role("button", name=name).click()


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "desktop"])
def test_whatever_is_clicked_both_games_come_into_view(new_page, book, axe, screenshot, phone):
    page = new_page(book.page("apps/compare.ipynb?game=simple&game2=podkidnoy&players=2&seed=1"), phone=phone)
    page.get_by_role("button", name="Go there").click()
    expect(page.locator("[data-parting]")).to_contain_text("The games part here")
    expect_both_games_in_view(page)
    screenshot(page, f"compare-{phone}", full_page=False)
    axe(page, ".cg")

    page.get_by_text("What differs").click()
    press_from_the_foot_of_the_page(page, "Another deal")
    expect(page.locator("[data-parting]")).to_contain_text("The same so far")
    expect_both_games_in_view(page)

    press_from_the_foot_of_the_page(page, "Find a deal with different losers")
    expect(page.locator("[data-state=over]")).to_have_count(2)
    expect_both_games_in_view(page)

    page.get_by_text("Choose the two games").click()
    page.get_by_label("Players").first.select_option("4" if phone else "3")
    expect(page.locator(".cg-seat")).to_have_count(8 if phone else 6)
    expect_both_games_in_view(page)


def test_a_copied_link_opens_the_same_step(page, book):
    page.goto(book.page("apps/compare.ipynb?game=road&game2=road&must_beat2=0&seed=4&step=3"))
    page.get_by_role("button", name="Forward").click()
    expect(page.locator(".cg-felt[data-step='4']")).to_have_count(2)
    stories = page.locator(".cg-story").all_text_contents()
    page.get_by_role("button", name="Copy link").click()
    page.goto(page.locator("[data-link]").input_value())
    expect(page.locator(".cg-story")).to_have_text(stories)
