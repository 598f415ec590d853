"""A class of thirty on a laptop, a projector and a small phone: everything fits, in every language."""

import contextlib
import itertools
import time
from random import Random
from types import SimpleNamespace

import pytest

import cardgames
from cardgames.classroom import games, odds_worker, people, playing, rounds, seating, tallies
from cardgames.language import LANGUAGES
from tests.browser.test_classroom import press
from tests.classroom.conftest import Room
from tests.servers import classroom
from widgets.classroom import words

expect = pytest.importorskip("playwright.sync_api", reason='pip install ".[test]"').expect

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
NAMES = [
    f"{first} {last}"
    for last in ("Иванова", "Петрова", "К.", "Щербакова", "Ли", "Smith")
    for first in ("Александра", "Алексей", "Alexandria", "Ян", "Анастасия")
]
# Whatever is cut off, sticks out of its chart or runs into its neighbour.
MISFITS = """() => {
    const box = (each) => each.getBoundingClientRect();
    const cut = [...document.querySelectorAll(".cg-figures :is(th, td), .cg-who b, .cg-own-name, .cg-felt, html")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1);
    const labels = [...document.querySelectorAll(".cg-figure text")].filter((each) => each.textContent);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 2 && b.top < a.bottom - 2;
    const outside = labels.filter((each) => each.getBBox().x < 0 || each.getBBox().x + each.getBBox().width > 640);
    const crowded = labels.filter((one) => labels.some((other) => one !== other && meet(box(one), box(other))));
    return [...cut, ...outside, ...crowded].map((each) => each.outerHTML.slice(0, 120));
}"""


@pytest.fixture(scope="module")
def served(browser, tmp_path_factory):
    room = Room(tmp_path_factory.mktemp("class") / "class.sqlite")
    with contextlib.closing(room.store), classroom(room.store.path, "--port", 0, "--pupils", 1) as server:
        while room.store.settings["port"] is None:  # The server forgets all pages when it starts.
            time.sleep(0.05)
        room.store.now = time.time
        room.store.run("UPDATE class SET name = '8Б', patience = 180")
        for name in NAMES[1:]:
            room.join(name)
        yield SimpleNamespace(room=room, store=room.store, server=server)


@pytest.fixture(autouse=True)
def same_deals(monkeypatch):
    monkeypatch.setattr(games.secrets, "randbits", lambda bits: 7)


def deal_to(store, pupil):
    table = store.value("SELECT table_id FROM places WHERE pupil = ?", pupil)
    with store.changing():
        games.deal(store, table)
    return table


def start(store, *played):
    """A new round, and its halves."""
    playing.start_round(store, played, len(rounds.term(store)), Random(1))
    return seating.variants(store)


def speak(page, lang):
    if page.locator(".cg").get_attribute("lang") != lang:
        page.locator(f"[data-language={lang}]").evaluate("button => button.click()")
    page.locator(f".cg[lang={lang}]").wait_for()


def assert_fits(page, whole=False):
    assert page.evaluate(MISFITS) == []
    if whole:
        assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]


def open_staff_pages(new_page, served):
    teacher = new_page(served.server.teacher, viewport=LAPTOP)
    address = f"{served.server.url}projector?key={served.store.settings['projector_key']}"
    projector = new_page(address, viewport=LAPTOP)
    for page in (teacher, projector):
        page.locator("[data-class]").wait_for()
    return teacher, projector


def test_every_chart_fits(served, new_page, screenshot):
    store, (teacher, projector) = served.store, open_staff_pages(new_page, served)
    games_of_a_half = [cardgames.game("akulina", players=seats) for seats in (2, 5, 8)]
    games_of_a_half += [cardgames.game("perevodnoy", players=seats, first_five=True) for seats in (6,)]
    for game, count in itertools.product(games_of_a_half, (1, 2)):
        for half in start(store, *[game] * count):
            tallies.add(store, half.id, ["1000", *["1"] * (game.players - 1)], "", after=0)
            odds_worker.keep(
                store, half.id, "simulation", {"losses": [10_000 // game.players] * game.players, "draws": 0}
            )
            odds_worker.keep(
                store, half.id, "odds", {} if tallies.can_be_drawn(game) else {"loss": [0.444] * game.players}
            )
        for what in rounds.REVEALS:
            playing.reveal(store, what, True)
        number = len(rounds.term(store))
        for page, lang in itertools.product((teacher, projector), LANGUAGES):
            speak(page, lang)
            page.locator("h2, .cg-which").get_by_text(words.ROUND(lang, n=number)).wait_for()
            expect(page.locator("[data-series=votes]")).to_have_count(count)
            expect(page.locator(".cg-figures .cg-note")).to_have_count(count * tallies.can_be_drawn(game))
            if game.players in (5, 6, 8) and (lang, count) != ("en", 1):
                screenshot(
                    page,
                    f"chart-{'projector' if page is projector else 'teacher'}-{game.players}x{count}-{lang}",
                    False,
                )
            assert_fits(page, whole=page is projector)


def test_a_replay_fits_and_comes_into_the_teachers_sight(served, new_page, screenshot):
    store, (teacher, projector) = served.store, open_staff_pages(new_page, served)
    for name, seats in (("akulina", 8), ("podkidnoy", 3), ("podkidnoy", 6)):
        start(store, cardgames.game(name, players=seats))
        table = deal_to(store, 1)
        served.room.finish(table)
        game = served.room.game(table)
        if not teacher.get_by_label("Put on the projector").is_visible():
            teacher.get_by_text("Step through a finished game").click()
        teacher.get_by_label("Put on the projector").scroll_into_view_if_needed()
        teacher.get_by_label("Put on the projector").select_option(str(game["id"]))
        expect(teacher.get_by_role("button", name="Forward")).to_be_in_viewport(ratio=0.9)
        screenshot(teacher, f"replay-teacher-{name}-{seats}", False)
        for step, lang in itertools.product((0, game["moves"] // 2, game["moves"]), LANGUAGES):
            playing.replay(store, game["id"], step)
            speak(projector, lang)
            projector.locator(f"[data-step='{step}']").wait_for()
            screenshot(projector, f"replay-{name}-{seats}-{step * 2 // game['moves']}-{lang}", False)
            assert_fits(projector, whole=True)


def test_a_pupil_who_reads_the_rules_sees_the_deal_the_names_and_the_hand(served, new_page, screenshot):
    store = served.store
    phone = new_page(f"{served.server.url}?code={served.server.code}", phone=True, viewport=PHONE)
    phone.locator("[name=name]").fill(NAMES[0])
    phone.locator("form button").click()
    press(phone, "Join as a new pupil")  # There is an Alexandria of that surname.
    phone.locator("[data-class]").wait_for()
    me = max(each["id"] for each in people.pupils(store))
    for (name, seats), lang in itertools.product((("akulina", 4), ("akulina", 8), ("podkidnoy", 6)), LANGUAGES):
        speak(phone, lang)
        start(store, *[cardgames.game(name, players=seats)] * 2)
        phone.locator(".cg-answers > button").nth(seats).wait_for()
        expect(phone.locator("[data-game]")).to_have_count(0)
        screenshot(phone, f"pupil-predict-{seats}-{lang}", False)
        phone.locator("summary").last.click()
        phone.locator(".cg-rule").last.scroll_into_view_if_needed()
        deal_to(store, me)
        expect(phone.locator(".cg-spread")).to_be_in_viewport(ratio=0.99)
        screenshot(phone, f"pupil-{seats}-{lang}", False)
        expect(phone.locator(".cg-others")).to_be_in_viewport(ratio=0.99)
        assert_fits(phone)

    start(store, cardgames.game("podkidnoy", players=2))
    table = deal_to(store, me)
    while served.room.next_move(table)[0] == me:
        playing.play(store, *served.room.next_move(table))
    game = served.room.game(table)
    phone.locator(f"[data-game='{game['id']}'] [data-step='{game['moves']}']").wait_for()
    phone.locator("summary").last.click()
    phone.locator(".cg-rule").last.scroll_into_view_if_needed()
    expect(phone.locator(".cg-spread")).not_to_be_in_viewport()
    while served.room.next_move(table)[0] != me:
        playing.play(store, *served.room.next_move(table))
    expect(phone.locator(".cg-spread")).to_be_in_viewport()
    with store.changing(everyone=True):
        seating.set_away(store, me, True)
    expect(phone.locator(".cg-banner")).to_be_in_viewport()
    screenshot(phone, "pupil-warned", False)

    speak(phone, "en")
    people.remove(store, me)
    phone.get_by_role("heading", name="Join the class").wait_for()
    phone.get_by_text(words.REMOVED.en).wait_for()
    people.restore(store, me)
    phone.locator(f"[data-game='{game['id']}']").wait_for()


def test_the_teacher_corrects_looks_back_and_undoes(served, new_page, screenshot, axe):
    store, (teacher, projector) = served.store, open_staff_pages(new_page, served)
    vedma = cardgames.game("vedma", players=3)
    start(store, vedma, vedma.with_options(players=4))
    first = len(rounds.term(store))
    teacher.get_by_text("Add games played with real cards").click()
    one, other = (teacher.get_by_role("group", name=f"Half {half} · {vedma.title.en}") for half in "AB")
    other.get_by_label("Seat 3").fill("7")
    one.get_by_label("Seat 0").fill("1 2")
    press(one, "Add")
    teacher.get_by_text("'1 2' is not a count of games").wait_for()
    one.get_by_label("Seat 0").fill("12")
    one.get_by_label("Seat 0").press("Enter")
    one.get_by_text("Losses by seat: 12, 0, 0").wait_for()
    expect(one.get_by_label("Seat 0")).to_have_value("")

    (newer,) = start(store, vedma)
    tallies.add(store, newer.id, ["1", "1", "1"], "", after=0)
    teacher.get_by_role("heading", name=f"Round {first + 1}").wait_for()
    teacher.get_by_label("In which round").select_option(str(first))
    expect(other.get_by_label("Seat 3")).to_have_value("7")
    press(one, "Correct")
    one.locator("form.cg-panel").get_by_label("Seat 1").fill("5")
    screenshot(teacher, "teacher-tallies", False)
    press(one, "Save the correction")
    teacher.get_by_label("The chart on the projector").select_option(str(first))
    projector.get_by_text("Our 17 games").wait_for()
    press(teacher, "Add up all rounds of this game")
    projector.get_by_text("Our 20 games in 2 rounds").wait_for()
    with teacher.expect_download() as download:
        press(teacher, f"Download the chart of round {first}")
    saved = new_page()
    saved.set_content(download.value.path().read_text(encoding="utf-8"))
    expect(saved.get_by_text("Our 20 games in 2 rounds")).to_be_visible()
    screenshot(saved, "saved-chart")

    press(teacher, NAMES[1])
    press(teacher, "Mark absent")
    teacher.get_by_text("Absent: 1").wait_for()
    press(teacher, NAMES[2])
    expect(teacher.get_by_label("Name", exact=True)).to_have_value(NAMES[2])
    for label in ("Remove from the class…", "Yes, remove", "Put back in the class"):
        press(teacher, label)
    for label in ("Remove from the class…", "Yes, remove", "Erase the name…"):
        press(teacher, label)
    expect(teacher.get_by_text(f"Erase the name “{NAMES[2]}” for good")).to_be_in_viewport()
    axe(teacher)
    for lang in reversed(LANGUAGES):
        speak(teacher, lang)
        screenshot(teacher, f"teacher-whole-{lang}")
    press(teacher, "Erase for good")
    expect(teacher.get_by_text(NAMES[2])).to_have_count(0)
    assert NAMES[2].encode() not in store.path.read_bytes()
