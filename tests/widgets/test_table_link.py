from random import Random

import pytest

import cardgames
from cardgames import Record, position
from cardgames.book import BOOK
from tests.test_records import SAMPLES
from tests.widgets.reader import Reader
from tests.widgets.test_address import VARIANTS
from tests.widgets.test_table import FREE, ROAD
from tests.widgets.test_table_evening import download, load, lost_by_the_middle_seat, names
from widgets import Table
from widgets.address import Address
from widgets.table.link import requested_table

WRITTEN = [
    ROAD,
    position("podkidnoy", trump="♥", hands=["9♦ A♣", "", "8♦ K♣"], stock="10♠ 6♥", table="6♠", turn=2),
    position("koldun", hands=["7♠ Joker", "7♥"]),
]


@pytest.fixture
def opened(monkeypatch):
    def visit(query):
        monkeypatch.setenv("QUERY_STRING", query)
        address = Address()
        table, notice = Table(**requested_table(address)), address.notice()
        return table, notice and Reader(notice).text

    return visit


@pytest.mark.slow
@pytest.mark.parametrize(
    "start", [*(cardgames.game(each).deal(1) for each in (*cardgames.games(), *VARIANTS)), *WRITTEN]
)
def test_a_link_opens_the_position_on_show_and_waits(opened, start):
    table = Table(cardgames.bots.play_out(start, "random", Random(1), 60), step=1, lang="ru")
    other, notice = opened(table.link_query())
    Reader(other).wait()
    assert (other.record, other.state, other.lang, notice) == (table.record, table.state, "ru", None)


def test_the_links_of_version_1_open(opened):
    dealt, written, taken = (opened(query)[0] for query in (SAMPLES / "links-1.txt").read_text("utf-8").split())
    ours = cardgames.variant("perevodnoy", "Наш", hand=5, deck=24, first_five=True)
    assert (dealt.record, dealt.step) == (Record.of(cardgames.bots.play_out(ours.deal(7), "lowest")), 4)
    assert (written.state, "Player 1" in Reader(written).text) == (FREE.play("6♠").play("take"), True)
    assert taken.state == cardgames.game("road", must_beat=False).deal(7).play("6♦").play("take")


def test_the_link_of_version_2_opens(opened):
    table, notice = opened((SAMPLES / "links-2.txt").read_text("utf-8").strip())
    reader = Reader(table)
    assert (table.state, names(reader), notice) == (ROAD.play("6♠"), ["Player 1", "Player 0"], None)
    assert "Games lost: Player 0 — 2, Player 1 — 1. Drawn games: 1." in reader.text


@pytest.mark.parametrize("name", ["akulina", "podkidnoy"])
def test_a_link_and_a_download_keep_the_seating_the_score_and_the_headscarf(opened, name):
    table = Table(lost_by_the_middle_seat(name), seats=["person"] * 3)
    reader = Reader(table)
    reader.click("Play again")
    linked, loaded = Reader(opened(table.link_query())[0]), Reader(Table())
    load(loaded, download(table))
    for each in (reader, linked, loaded):
        each.click(f"Show the cards of {names(reader)[table.state.turn]}")
        assert (each.cards, names(each)) == (reader.cards, names(reader))
        assert "Player 0 — 0, Player 1 — 1, Player 2 — 0" in each.text
        assert ("#cg-headscarf" in each.widget._page) == (name == "akulina")


@pytest.mark.slow
def test_a_link_that_is_cut_short_anywhere_opens_a_table(opened):
    for query in (line for file in SAMPLES.glob("links-*.txt") for line in file.read_text("utf-8").split()):
        for length in range(0, len(query), 7):
            assert Reader(opened(query[:length])[0]).problem is None


@pytest.mark.parametrize(
    ("was", "now", "said"),
    [
        ("v=2", "v=3", "needs a newer"),
        ("v=2", "v=2&order=1.1", "seating or the score"),
        ("v=2", "v=2&losses=1.x", "“losses”"),
        ("fan=", "fan=x", "“fan”"),
        ("moves=6S", "moves=KC", "(rule "),
        ("step=1", "step=9", "no step 9"),
        ("at.hands=6S", "at.hands=7S", "repeated"),
        ("lowest", "chess", "no bot 'chess'"),
    ],
)
def test_a_damaged_link_gets_a_sentence(opened, was, now, said):
    table, notice = opened(Table(ROAD.play("6♠"), seats=["person", "lowest"]).link_query().replace(was, now))
    assert (said in notice, table.state.game.name) == (True, "road")


def test_a_very_long_game_is_linked_as_far_as_the_moment_on_show(opened):
    circle = position("road", trump="♣", hands=["7♠ 8♦", "7♥ 9♥", "6♠ 7♦"])
    for _ in range(2000):
        circle = circle.play(cardgames.bots.get("lowest")(circle.view(circle.turn), None))
    table = Table(circle, step=100)
    assert opened(table.link_query())[0].record.state == table.state
    table.step = 2000
    with pytest.raises(cardgames.BadInput, match="too long for a link"):
        table.link_query()


@pytest.mark.parametrize(
    ("page", "folder", "offered"),
    [("", BOOK, False), ("/voila/render/00-play.ipynb", BOOK, True), ("/voila/render/own.ipynb", SAMPLES, False)],
)
def test_a_link_is_offered_only_where_the_app_is_served(monkeypatch, page, folder, offered):
    monkeypatch.setenv("SCRIPT_NAME", page)
    monkeypatch.chdir(folder)
    assert ("Copy link" in Reader(Table(remember=False)).text) == offered
