"""The book stays on the device, and gives way to a new edition."""

import re
import shutil

import pytest

from tests.browser.pupil import answer, check_code, exercise
from tests.contents import EXERCISES
from tests.editions import offered

expect = pytest.importorskip("playwright.sync_api").expect

KEPT = "caches.keys().then((names) => names.map((name) => name.split(' ').at(-1)))"
UPDATE = """async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    for (let worker; (worker = registration.installing ?? registration.waiting); )
        await new Promise((done) => (worker.onstatechange = done));
}"""


def test_one_visit_keeps_the_whole_book_and_a_new_edition_keeps_the_answers(new_page, edition, tmp_path):
    folder = shutil.copytree(edition, tmp_path / "book")
    with offered(folder) as site:
        page = new_page(site.url + "03-last-three-cards.html")
        answer(page, "3.1", "1/8", "passed")
        expect(page.locator("[data-offline]")).to_have_attribute("data-offline", "ready")
        (old,) = page.evaluate(KEPT)

        for site.in_its_place in (200, 302, 403, 404):
            page.goto(site.url + "appendix.html")
            expect(page.get_by_role("heading", level=1)).to_contain_text("Appendix")
        site.is_down, site.in_its_place = True, 0
        for address in (site.url + "ru", site.url.removesuffix("/")):
            page.goto(address)
            assert (page.url, page.locator(".book-header").count()) == (f"{address}/", 1)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.goto(site.url + "apps/odds.html?game=akulina&players=4")
        expect(page.locator(".cg")).to_contain_text("over every position")
        page.goto(site.url + "01-akulina.html")
        assert check_code(exercise(page, "1.4"), EXERCISES["1.4"].solved) == "passed"
        page.goto(site.url)
        expect(page.get_by_text(re.compile("Right: 2 of"))).to_be_visible()

        def upload(*files):
            for file in files:
                text = file.read_text(encoding="utf-8").replace(old, "0123456789ab")
                file.write_text(text.replace("The last three cards", "The last cards"), encoding="utf-8")

        site.is_down = False
        upload(folder / "offline.js")
        page.evaluate(UPDATE)
        assert page.evaluate(KEPT) == [old]
        site.is_down = True
        page.goto(site.url + "03-last-three-cards.html")
        expect(page.get_by_role("heading", level=1)).to_contain_text("The last three cards")

        site.is_down = False
        upload(*folder.rglob("*.html"))
        site.asked.clear()
        page.evaluate(UPDATE)
        assert not [name for name in site.asked if name.endswith(".wasm")]
        site.is_down = True
        page.reload()
        expect(page.get_by_role("heading", level=1)).to_contain_text("The last cards")
        expect(exercise(page, "3.1")).to_have_attribute("data-status", "passed")
