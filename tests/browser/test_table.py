"""The tables in real Chromium."""

import re

import psutil
import pytest

import cardgames
from cardgames import Record
from cardgames.language import Text
from tests.test_records import SAMPLES
from widgets.felt.captions import BARRED, MEANINGS, WHICH, spoken

expect = pytest.importorskip("playwright.sync_api", reason='pip install ".[test]"').expect

IMPORTS = "import cardgames\nfrom widgets import Compare, Rulebook, Table\n"
ROAD = 'cardgames.position("road", trump="♥", hands=["6♠ 9♦ A♣", "7♠ 8♦ K♣"])'
SETTLED = ".cg-felt:not([data-state=waiting])"


def play_to_the_end(area, press=lambda move: move.click()):
    felt = area.locator(".cg-felt")
    while area.locator(SETTLED).get_attribute("data-state") == "turn":
        step = felt.get_attribute("data-step")
        cards = felt.locator(".cg-card[data-move]")
        press((cards if cards.count() else felt.locator("[data-move]")).first)
        expect(felt).not_to_have_attribute("data-step", step)


def download(page):
    with page.expect_download() as caught:
        page.get_by_role("button", name="Download").click()
    return Record.load(caught.value.path())


def load(page, content):
    page.locator(".cg input[type=file]").set_input_files(
        {"name": "партия.json", "mimeType": "application/json", "buffer": content}
    )


def test_a_game_of_each_family_is_played_to_its_end(page, notebook_url, axe, screenshot):
    games = [("akulina", 3, 13), ("circular", 2, 22), ("road", 2, 1), ("perevodnoy", 2, 259)]
    page.goto(notebook_url(*(IMPORTS + f"Table({name!r}, {n}, seed={seed}, pace=0)" for name, n, seed in games)))
    for number in range(len(games)):
        play_to_the_end(page.locator(".cg").nth(number))
    expect(page.locator(".cg-felt[data-state=over] .cg-ending")).to_have_count(len(games))
    expect(page.locator(".cg-ending").first).to_contain_text("the headscarf")
    expect(page.locator(".cg-ending [data-picture='#cg-headscarf']")).to_have_count(1)
    axe(page, ".cg")
    screenshot(page, "endings")


def test_a_phone_has_room_for_the_map_and_the_review(phone, notebook_url, axe, screenshot):
    won = 'cardgames.position("road", trump="♥", hands=["6♠ A♦", "7♠"])'
    phone.goto(notebook_url(IMPORTS + 'Table("podkidnoy", 4, deck=52, seed=1, pace=0)', f"Table({won}, pace=0)"))
    counted, reviewed = phone.locator(".cg").first, phone.locator(".cg").last
    counted.get_by_role("button", name="Count cards").click()
    expect(counted.locator(".cg-map td")).to_have_count(52)
    play_to_the_end(reviewed)
    reviewed.get_by_role("button", name="Review").click()
    expect(reviewed.locator("[data-blunder]")).to_be_in_viewport()
    axe(phone, ".cg")
    assert phone.evaluate("[...document.querySelectorAll('html, td')].every(el => el.scrollWidth <= el.clientWidth)")
    screenshot(phone, "map-and-review")
    reviewed.get_by_role("button", name="Try again").click()
    expect(reviewed.locator(".cg-felt")).to_have_attribute("data-state", "turn")


def test_hidden_cards_are_in_no_message_until_open_cards_are_chosen(page, notebook_url):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(notebook_url(IMPORTS + 'Table("podkidnoy", 3, seed=20261225, pace=0)'))
    for _ in range(3):
        step = page.locator(SETTLED).get_attribute("data-step")
        page.locator("[data-move]").first.click()
        expect(page.locator(".cg-felt")).not_to_have_attribute("data-step", step)
    page.locator(SETTLED).wait_for()
    page.get_by_role("button", name="Hint").click()
    page.locator(".cg-hint").first.wait_for()

    def sent():
        raw = " ".join(each if isinstance(each, str) else each.decode(errors="ignore") for each in frames)
        return re.sub(r"\\u([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), raw)

    def mentions(card, messages):
        return [sign in messages for sign in (str(card), spoken(card, "en"), f'#cg-en{card.order}\\"')]

    before = sent() + page.content()
    line = download(page).root.line()
    seen = {
        card
        for node in line
        for at in [node.state.layout]
        for card in (*at.hands[0], *at.table, *at.covers, at.trump_card)
    }
    hidden = set(line[0].state.game.pack) - seen
    assert len(hidden) > 10
    assert not [card for card in hidden if any(mentions(card, before))]
    assert "20261225" not in before
    page.get_by_label("Whose cards to show").select_option("open")
    expect(page.locator(".cg-banner")).to_have_text("All cards are open")
    assert all(mentions(next(card for card in line[-1].state.hands[1] if card in hidden), sent())[1:])


def test_the_served_game_survives_a_reload_and_a_bad_file(page, book, screenshot):
    page.goto(book.page("apps/play.ipynb?game=road"))
    felt = page.locator(".cg-felt")
    felt.locator("[data-move]").first.dblclick()
    expect(felt).not_to_have_attribute("data-step", "0")
    step = page.locator(SETTLED).get_attribute("data-step")
    before = download(page)
    assert (before.game.name, [each.seat for each in before.state.history].count(0)) == ("road", 1)
    page.reload()
    expect(felt).to_have_attribute("data-step", step)
    for content, said in [(b'{"format": "cardg', "cut short"), (b" " * 12_000_000, "5 MB"), (b"", "empty")]:
        load(page, content)
        expect(page.get_by_role("alert")).to_contain_text(said)
    assert download(page) == before
    screenshot(page, "served")
    load(page, Record.of(cardgames.bots.play_out(cardgames.game("koldun").deal(seed=1))).dumps().encode())
    expect(page.locator(".cg h2")).to_have_text("Koldun")


def test_a_whole_game_by_keyboard_then_stepping_and_a_branch(new_page, notebook_url):
    page = new_page(notebook_url(IMPORTS + f"Table({ROAD}, pace=0)"))
    felt = page.locator(".cg-felt")
    felt.wait_for()
    page.evaluate("() => { Element.prototype.animate = () => { throw Error('motion was not wanted') } }")
    while not page.locator("[data-move]:focus").count():
        page.keyboard.press("Tab")

    def press(move):
        expect(page.locator("[data-move]:focus")).to_have_count(1)
        page.keyboard.press("Enter")

    play_to_the_end(page, press)
    expect(felt.get_by_role("status")).to_contain_text(re.compile("lose|draw"))
    for key, step in [("Home", "0"), ("ArrowRight", "1"), ("ArrowLeft", "0")]:
        page.keyboard.press(key)
        expect(felt).to_have_attribute("data-step", step)
    felt.get_by_role("button", name="ace of clubs").press("Enter")
    expect(page.get_by_role("group", name="Branches at move 1").get_by_role("button")).to_have_text(
        ["play 6♠", "play A♣"]
    )
    page.get_by_role("slider").fill("0")
    expect(felt).to_have_attribute("data-step", "0")


def test_autoplay_runs_to_the_end_and_another_game_is_chosen_on_a_phone(phone, notebook_url, screenshot):
    phone.goto(notebook_url(IMPORTS + f'Table({ROAD}.play("6♠").play("7♠").play("8♦"), step=0, pace=0.1)'))
    phone.get_by_role("button", name="Autoplay").tap()
    expect(phone.locator(".cg-felt")).to_have_attribute("data-step", "3")
    expect(phone.get_by_role("button", name="Autoplay")).to_be_visible()
    phone.get_by_text("Choose a game and players").tap()
    phone.get_by_role("combobox", name="Game").select_option("koshka")
    expect(phone.get_by_role("combobox", name="Pack")).to_be_visible()
    phone.get_by_role("button", name="Deal", exact=True).tap()
    expect(phone.locator(".cg h2")).to_have_text("Koshka")
    screenshot(phone, "chosen")


def test_thirty_cards_and_eight_seats_on_a_russian_phone(new_page, notebook_url, axe, screenshot):
    thirty = 'pack = cardgames.game("road").pack\n'
    thirty += 'Table(cardgames.position("perevodnoy", trump="♥", hands=[pack[1:31], pack[31:]], table=pack[:1]))'
    cells = [
        IMPORTS + thirty,
        'Table("koldun", 8, seed=1, start="draw")',
        'Compare("road", "circular")',
        'Rulebook("koshka")',
    ]
    page = new_page(notebook_url(*cells), phone=True, locale="ru-RU")
    expect(page.locator(".cg[lang=ru]")).to_have_count(4)
    page.get_by_text(Text("Choose a game and players")("ru")).first.tap()
    expect(page.locator(".cg-folds select").first).to_be_visible()
    page.get_by_role("button", name=Text("Show me")("ru") + ": K5").tap()
    expect(page.locator(".cg-felt")).to_have_count(5)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    hard_to_hit = page.evaluate("""() => [...document.querySelectorAll('.cg :is(button, select, input, summary)')]
        .filter(target => target.checkVisibility())
        .filter(target => {
            target.scrollIntoView({block: 'center'});
            const {x, y} = target.getBoundingClientRect();
            const hits = ([right, down]) => target.contains(document.elementFromPoint(x + right, y + down));
            return ![[4, 4], [43, 22], [22, 43]].every(hits);
        }).map(target => target.outerHTML.slice(0, 120))""")
    assert not hard_to_hit
    axe(page, ".cg")
    screenshot(page, "phone")

    table = page.locator(".cg").first
    table.get_by_role("button", name=BARRED("ru", card="7 бубен")).tap()
    expect(table.get_by_role("alert")).to_contain_text("(правило D1)")
    table.get_by_role("button", name=WHICH("ru", card="6 червей")).tap()
    expect(table.get_by_role("button", name=MEANINGS["play"]("ru"), exact=True)).to_be_focused()
    table.get_by_role("button", name="English").tap()
    expect(page.locator(".cg[lang=en]")).to_have_count(4)
    table.get_by_role("button", name="Transfer", exact=True).tap()
    expect(table.locator(".cg-story")).to_contain_text("You transfer the attack")


def test_compare_and_the_rulebook_are_reached_from_the_home_page(page, book, axe, screenshot):
    page.emulate_media(reduced_motion="no-preference")
    page.goto(book.url)
    page.locator("a[href*='compare']").first.click()
    page.get_by_role("button", name="Go there").click()
    expect(page.locator("[data-parting]")).to_contain_text("The games part here")
    page.evaluate("() => { Element.prototype.animate = () => { window.moved = true } }")
    page.get_by_role("button", name="Forward").click()
    page.wait_for_function("() => window.moved")
    axe(page, ".cg")
    screenshot(page, "compare")
    page.goto(book.url)
    page.locator("a[href*='rulebook']").first.click()
    page.get_by_role("button", name="Show me: P7").click()
    expect(page.locator(".cg-caption")).to_contain_text("Step forward")
    page.get_by_role("button", name="Forward").click()
    expect(page.locator(".cg-caption")).to_contain_text("still draws")
    screenshot(page, "rulebook")


def test_a_lost_kernel_is_announced(page, notebook_url):
    page.goto(notebook_url("import os; print('kernel', os.getpid())", IMPORTS + "Table()"))
    page.locator(".cg-felt").wait_for()
    psutil.Process(int(page.get_by_text(re.compile(r"kernel \d+")).inner_text().split()[1])).kill()
    expect(page.get_by_role("alert").filter(has_text="Python")).to_contain_text("connection to Python is lost. Reload")


def test_a_whole_game_in_dark_jupyterlab(page, lab, run_all, axe, screenshot):
    page.emulate_media(reduced_motion="no-preference")
    page.goto(lab.notebook(IMPORTS + 'Table("akulina", players=3, seed=13, pace=0)'))
    run_all(page)
    page.locator(SETTLED).wait_for()
    page.get_by_role("menuitem", name="Settings", exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text("Theme", exact=True).click()
    page.get_by_text("JupyterLab Dark", exact=True).click()
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    play_to_the_end(page)
    record = download(page)
    assert record.state.over
    page.locator(".cg-felt").press("ArrowLeft")
    expect(page.locator(".cg-felt")).to_have_attribute("data-step", str(record.state.move_count - 1))
    axe(page, ".cg")
    screenshot(page, "lab-dark")
    load(page, (SAMPLES / "record-1-koshka.json").read_bytes())
    expect(page.locator(".cg h2")).to_contain_text("Koshka")


def test_a_family_durak_is_made_on_a_phone_and_survives_a_mistake_and_a_reload(phone, book, axe, screenshot):
    phone.goto(book.page("apps/play.ipynb?game=perevodnoy"))
    phone.get_by_text("Choose a game and players").tap()
    phone.get_by_role("combobox", name="Transfer by showing a trump").select_option("True")
    phone.get_by_text("Make your own variant").tap()
    phone.get_by_label("Its name").fill("<b>Ours</b>")
    phone.get_by_label("Your rule in your own words").fill("We deal five.")
    phone.get_by_label("Cards in a hand").fill("50")
    phone.get_by_role("button", name="Deal this variant").tap()
    expect(phone.get_by_role("alert")).to_contain_text("cannot give two players 50 cards each")
    expect(phone.get_by_role("alert")).to_be_in_viewport()
    expect(phone.get_by_label("Its name")).to_have_value("<b>Ours</b>")
    axe(phone)
    screenshot(phone, "variant-form")
    phone.get_by_label("Cards in a hand").fill("5")
    phone.get_by_role("button", name="Deal this variant").tap()
    for _ in range(2):
        expect(phone.locator(".cg h2")).to_contain_text("<b>Ours</b>")
        expect(phone.locator(".cg-house-rules")).to_contain_text("Cards in a hand: 5")
        assert phone.locator(".cg-house-rules").bounding_box()["width"] > 300
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        phone.reload()
