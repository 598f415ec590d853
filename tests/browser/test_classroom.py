"""A teacher, a projector and three phones go through a whole lesson, and things go wrong on the way."""

import contextlib
import csv
import io
import re
import zipfile

import pytest

import cardgames
from cardgames.classroom import games
from cardgames.classroom.store import Store
from tests.servers import classroom
from widgets.classroom import words

NAMES = ["Pupil 1", "Ученик 2", "=1+1 <img src=x onerror=throw(1)>"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fits_a_phone(page):
    small = page.evaluate(
        """() => [...document.querySelectorAll("button, select, input, summary, a")]
            .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
            .map((each) => each.outerHTML.slice(0, 100))"""
    )
    assert (small, page.evaluate("document.documentElement.scrollWidth")) == ([], 360)


class Table:
    """Three phones at one table, and every move that they have seen accepted."""

    def __init__(self, phones):
        self.phones, self.accepted = phones, []

    def settle(self):
        for phone in self.phones:
            phone.locator(f".cg:not([data-lost]) [data-game='1'] [data-step='{len(self.accepted)}']").wait_for()

    def hands(self):
        self.settle()
        seats = [phone.inner_text("[data-class] > .cg-row .cg-faint") for phone in self.phones]
        cards = "cards => cards.map((card) => card.dataset.card)"
        return seats, [phone.eval_on_selector_all(".cg-spread [data-card]", cards) for phone in self.phones]

    def mover(self):
        self.settle()
        return next((phone for phone in self.phones if phone.locator("[data-state=turn]").count()), None)

    def move(self):
        card = self.mover().locator("[data-move]").last
        self.accepted.append(card.get_attribute("data-move"))
        card.evaluate("card => { card.click(); card.click(); }")  # a double tap
        self.settle()

    def survives(self, mishap):
        before, old = self.hands(), self.mover()
        with old.expect_navigation(timeout=120_000):
            mishap(old)
        assert self.hands() == before
        self.move()


def deal_a_game_that_lasts(store):
    """A chance deal could end before everything has gone wrong. With six pairs to find, this one cannot."""
    deals = (cardgames.game("akulina", players=3).deal(seed=seed) for seed in range(1000))
    state = next(state for state in deals if sum(map(len, state.hands)) >= 13)
    with store.changing():
        games.deal(store, 1)
        store.run(
            "UPDATE games SET deal = ?, turn = ?, status = 'playing'", cardgames.Record.of(state).dumps(), state.turn
        )


@pytest.fixture
def store(tmp_path):
    with contextlib.closing(Store(tmp_path / "class.sqlite")) as opened:
        yield opened


def test_a_whole_lesson(new_page, store, axe, screenshot):
    with contextlib.ExitStack() as stack:
        server = stack.enter_context(classroom(store.path, "--port", 0, "--pupils", 3))
        teacher = new_page(server.teacher, phone=True)
        projector = new_page(server.url + teacher.get_by_role("link", name="projector").get_attribute("href"))
        assert projector.locator(".cg-code").inner_text().replace(" ", "") == server.code
        screenshot(projector, "class-projector-join")

        phones = [new_page(f"{server.url}?code={server.code}", phone=True, locale=lang) for lang in ("en", "ru", "en")]
        axe(phones[1])
        fits_a_phone(phones[1])
        screenshot(phones[1], "class-join")
        for phone, name in zip(phones, NAMES, strict=True):
            phone.locator("[name=name]").fill(name)
            phone.locator("form button").click()
            phone.get_by_role("heading", name=name).wait_for()
        projector.get_by_text("3 pupils are in.").wait_for()
        screenshot(phones[0], "class-lobby")

        press(teacher, "Seat the class")
        teacher.get_by_label("A bot stands in after").select_option("180")
        for phone, answer in zip(phones, ["Seat 0", words.SEAT("ru", n=0), "All the same"], strict=True):
            press(phone, answer)
        projector.get_by_text("3 of 3 have answered.").wait_for()
        screenshot(phones[1], "class-predict")
        screenshot(projector, "class-projector-predict")

        press(teacher, "Pause all screens")
        phones[0].get_by_text("Pause: look at the teacher").wait_for()
        deal_a_game_that_lasts(store)
        press(teacher, "Pause all screens")
        press(teacher, "Deal")
        press(teacher, "Stop dealing")

        table = Table(phones)
        table.move()
        axe(table.mover())
        fits_a_phone(table.mover())
        screenshot(table.mover(), "class-playing")

        table.survives(lambda phone: phone.reload())

        def kill_kernel(phone):
            kernel = phone.evaluate("JSON.parse(document.getElementById('jupyter-config-data').textContent).kernelId")
            next(each for each in server.kernels() if kernel in " ".join(each.cmdline())).kill()

        table.survives(kill_kernel)

        def restart(_):
            server.stop(crash=True)
            for phone in phones:
                phone.get_by_text(re.compile("|".join(words.LOST))).wait_for()
            assert stack.enter_context(classroom(store.path, "--pupils", 3)).url == server.url

        table.survives(restart)
        while table.mover():
            table.move()
        assert [row["move"] for row in store.rows("SELECT move FROM moves ORDER BY number")] == table.accepted
        assert not re.search(
            "is the Akulina|are the Akulina|headscarf|платок", "".join(p.inner_text("main") for p in phones)
        )
        screenshot(phones[0], "class-over")

        teacher.get_by_text("Add games played with real cards").click()
        for seat, losses in enumerate(["9", "4", "7"]):
            teacher.get_by_role("textbox", name=f"Seat {seat}").fill(losses)
        press(teacher, "Add")
        projector.get_by_text("Our 21 games").wait_for()
        assert "vote" not in projector.inner_text("main") + teacher.inner_text("main")
        for step in ("Show the predictions", "Add 10,000 simulated games", "Add the exact odds"):
            press(teacher, step)
        assert "41.7" in projector.locator("[data-series=exact]").inner_text()
        assert "2 votes" in projector.locator("[data-series=votes]").inner_text()
        assert "10000 games" in projector.locator("[data-series=simulated]").inner_text()
        axe(projector)
        screenshot(projector, "class-projector-chart")

        teacher.get_by_text("Step through a finished game").click()
        teacher.get_by_label("Put on the projector").select_option("1")
        press(teacher, "Last")
        projector.locator("[data-state=over]").wait_for()
        assert not [name for name in [*NAMES, store.settings["teacher_key"]] if name in projector.content()]
        press(projector, "First")
        projector.locator("[data-step='0']").wait_for()
        screenshot(projector, "class-projector-replay")
        press(teacher, "Back to the chart")

        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="results (CSV)").click()
        text = download.value.path().read_text(encoding="utf-8-sig")
        first, *_ = csv.DictReader(io.StringIO(text), delimiter=text[len("round")])
        assert {first[f"seat_{seat}"] for seat in range(3)} == {*NAMES[:2], "'" + NAMES[2]}
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="records").click()
        with zipfile.ZipFile(download.value.path()) as archive:
            record = cardgames.Record.loads(archive.read("round-1/table-01-deal-01.json"))
        assert list(map(str, record.state.history.moves())) == table.accepted

        press(teacher, NAMES[2])
        axe(teacher)
        fits_a_phone(teacher)
        screenshot(teacher, "class-teacher-phone")
        teacher.get_by_label("Name", exact=True).fill("Pupil 3")
        press(teacher, "Rename")
        phones[2].get_by_role("heading", name="Pupil 3").wait_for()
        press(teacher, "Pupil 3")
        press(teacher, "Remove from the class…")
        press(teacher, "Yes, remove")
        phones[2].get_by_role("heading", name="Join the class").wait_for()
        teacher.set_viewport_size({"width": 1280, "height": 800})
        screenshot(teacher, "class-teacher")
