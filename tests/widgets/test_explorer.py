import json
import re
from dataclasses import dataclass
from itertools import pairwise

import pytest

import cardgames
from cardgames import Pairing
from cardgames.analysis import odds, simulate
from cardgames.charts.chart import Chart
from cardgames.charts.scales import Scale
from tests.servers import wait_until
from tests.widgets.reader import Reader, elements, text_of
from widgets import Explorer
from widgets.address import Address
from widgets.explorer.graphs import _kept_apart


def page(explorer):
    return json.loads(explorer._page)


def attribute(explorer, name):
    return next(node[1][name] for node in elements(page(explorer)["body"]) if name in node[1])


def do(explorer, action, **arguments):
    explorer._handle_custom_msg({"action": action, **arguments}, [])


def ready(explorer):
    wait_until(lambda: attribute(explorer, "data-state") == "ready")
    return " ".join(text_of(page(explorer)["body"]).split())


@pytest.fixture
def opened():
    made = []

    def open_one(*arguments, **options):
        made.append(Explorer(*arguments, **options))
        do(made[-1], "hello", lang="en", tab="")
        return made[-1]

    yield open_one
    for explorer in made:
        explorer.close()


def test_the_first_page_has_the_exact_odds_and_a_house_rule_changes_them(opened):
    explorer = opened("akulina", 2)
    assert attribute(explorer, "data-method") == "exact"
    assert "Player 0 49.4% Player 1 50.6%" in ready(explorer)
    do(explorer, "pick", field="keep_club_queen", value="True")
    assert "73.6%" in ready(explorer)
    do(explorer, "language", lang="ru")
    assert "73,6%" in ready(explorer)


def test_without_exact_odds_it_says_why_and_shows_the_simulation(opened):
    explorer = opened("akulina", 8, seed=3)
    assert "too many positions" in ready(explorer)
    assert attribute(explorer, "data-method") == "simulated"
    games, losses = next(p for p in simulate("akulina", games=20_000, seed=3, players=8).running if p[0] == 10_000)
    assert f"{100 * losses[2] / games:.1f}%" in ready(explorer)


def test_a_larger_game_is_simulated_until_its_exact_odds_arrive():
    explorer = Explorer("akulina", 5, deck=24)
    assert attribute(explorer, "data-method") == "simulated"
    do(explorer, "hello", lang="en", tab="")
    assert "36.7%" in ready(explorer)
    assert attribute(explorer, "data-method") == "exact"


def test_games_are_added_tenfold_and_a_new_start_has_new_luck(opened):
    explorer = opened("vedma", 2)
    first = page(explorer)["body"]
    do(explorer, "more")
    ready(explorer)
    assert attribute(explorer, "data-games") == 100_000
    do(explorer, "again")
    assert attribute(explorer, "data-games") == 10_000
    assert page(explorer)["body"] != first


def test_a_slow_simulation_can_be_stopped_or_left_behind(opened):
    explorer = opened("circular", 6)
    wait_until(lambda: attribute(explorer, "data-games") > 10)
    do(explorer, "stop")
    assert "depend on who plays" in ready(explorer)
    assert attribute(explorer, "data-games") < 1000
    do(explorer, "bots", value="random")
    do(explorer, "pick", field="players", value="2")
    do(explorer, "pick", field="game", value="akulina")
    assert "49.4%" in ready(explorer)
    assert not page(explorer)["problem"]


def test_the_last_settings_bars_stay_and_are_named(opened):
    explorer = opened("akulina", 3)
    assert "Before" not in ready(explorer)
    do(explorer, "pick", field="players", value="2")
    do(explorer, "pick", field="players", value="2")
    do(explorer, "again")
    shown, then = ready(explorer), [f"{100 * share:.1f}%" for share in odds("akulina", players=3).loss]
    assert "Now: Akulina · 2 players · Exact Before, in thin bars: Akulina · 3 players · Exact" in shown
    assert f"Player 0 49.4% before {then[0]}" in shown
    assert f"Player 2 not in this game before {then[2]}" in shown


@pytest.mark.slow
def test_other_bots_are_another_setting(opened):
    explorer = opened("simple", 2)
    ready(explorer)
    do(explorer, "bots", value="random")
    assert "thin bars: Simple Durak · 2 players · Bots play: the lowest card · Games: 1,000" in ready(explorer)


def test_all_shares_are_of_the_games_that_are_counted(opened):
    shown = ready(opened("road", 2))
    shares = re.findall(r"(?:Player \d|Draws:|Unfinished:) ([\d.]+)%", shown)
    same = simulate("road", "lowest", games=1000, seed=1, players=2)
    assert shares == [f"{count / 10:.1f}" for count in (*same.losses, same.draws, same.unfinished) if count]
    assert sum(map(float, shares)) == pytest.approx(100)
    assert f"{same.mean_moves:.1f} moves" in shown


def test_games_that_were_held_back_are_counted_when_more_are_wanted(opened):
    explorer = opened("vedma", 2)
    do(explorer, "more")
    ready(explorer)
    longer = simulate("vedma", games=2**17, seed=1, players=2)
    assert explorer._run.tally.running == longer.running[: len(explorer._run.tally.running)]


@pytest.mark.slow
def test_a_link_opens_the_setting_on_show(opened, monkeypatch):
    explorer = opened("simple", 3, deck=24, seed=5, lang="ru")
    do(explorer, "bots", value="random")
    ready(explorer)
    monkeypatch.setenv("QUERY_STRING", explorer.link_query())
    again = Explorer.from_address(address := Address())
    do(again, "hello", lang="en", tab="")
    ready(again)
    assert (again._run.tally.losses, again.lang, address.notice()) == (explorer._run.tally.losses, "ru", None)
    again.close()


@pytest.mark.parametrize(
    ("query", "must_beat"),
    [
        ("game=road&players=2&seed=1&lang=en", False),
        ("game=road&players=2&must_beat=1&seed=1&lang=en", True),
        ("game=road&players=2", True),
    ],
)
def test_a_link_of_version_1_has_free_taking_and_a_typed_address_has_not(monkeypatch, query, must_beat):
    monkeypatch.setenv("QUERY_STRING", query)
    explorer = Explorer.from_address(Address())
    assert f"must_beat={must_beat:d}" in explorer.link_query()
    explorer.close()


def test_unknown_bots_in_an_address_get_a_sentence(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "game=road&bots=search")
    Explorer.from_address(address := Address()).close()
    assert "not 'search'" in Reader(address.notice()).text


def test_it_takes_the_keywords_of_ipywidgets_and_leaves_a_notebooks_address_alone(opened):
    explorer = opened("akulina", 2, layout={"width": "50%"}, deck=24)
    assert explorer.layout.width == "50%"
    assert "cg-address" not in explorer._page


@pytest.mark.parametrize("name", cardgames.games())
def test_every_game_opens_with_a_still_picture(name):
    explorer = Explorer(name, 2)
    assert explorer.still()
    assert "nan" not in explorer._page
    explorer.close()


def test_a_readers_game_that_fails_shows_the_failure_once(opened):
    @dataclass(frozen=True, repr=False)
    class Broken(Pairing):
        def after_pair(self, layout, drawer):
            raise RuntimeError("my slip")

    explorer = opened(Broken("mine", without="Q♣"))
    assert "my slip" in text_of(wait_until(lambda: page(explorer)["problem"]))
    assert attribute(explorer, "data-state") == "ready"


@pytest.mark.parametrize("heights", [[100, 101, 99], [226] * 8, [12] * 8, [20, 200]])
def test_labels_neither_overlap_nor_leave_the_chart(heights):
    placed = sorted(_kept_apart(heights, Chart(Scale(0, 1), Scale(0, 1), 380, 226)))
    assert 9 <= placed[0] <= placed[-1] <= 226
    assert all(lower - upper >= 18 for upper, lower in pairwise(placed))
