from functools import partial
from random import Random

import pytest

import cardgames
from cardgames import BadInput, bots, position
from cardgames.analysis import odds, solve, tournament
from cardgames.bots import imagined_games
from cardgames.bots.search import chances, search

DURAKS = ["circular", "road", "simple", "durachki", "podkidnoy", "perevodnoy"]


def view_of(state):
    return state.view(state.turn)


def test_it_is_one_of_the_shipped_bots():
    assert bots.get("search") is search


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("name", cardgames.games())
def test_it_plays_every_game_and_a_seed_repeats(name, players):
    start = cardgames.game(name, players=players).deal(1)
    start = bots.play_out(start, "lowest", Random(1), max_moves=3)
    first, second = (bots.play_out(start, partial(search, playouts=3), Random(2), max_moves=6) for _ in range(2))
    assert first == second != start


def test_cards_that_it_cannot_see_change_nothing():
    one = position("podkidnoy", hands=["6♠ 9♦ K♣", "7♠ 7♦ 8♣"], stock="A♠ A♦ 6♥")
    other = position("podkidnoy", hands=["6♠ 9♦ K♣", "A♠ A♦ 8♣"], stock="7♦ 7♠ 6♥")
    assert chances(view_of(one), Random(1), 30) == chances(view_of(other), Random(1), 30)


def test_its_effort_is_counted_in_playouts(monkeypatch):
    played, play_out = [], imagined_games._play_out
    monkeypatch.setattr(imagined_games, "_play_out", lambda *given: played.append(None) or play_out(*given))
    search(view_of(cardgames.game("simple").deal(1)), Random(1), playouts=90)
    assert 75 <= len(played) <= 90


def test_it_finds_the_only_winning_lead():
    # 6♠ is beaten by 7♠, the other player's last card. A♦ has to be taken, and then 6♠ is our last.
    view = view_of(position("road", trump="♥", hands=["6♠ A♦", "7♠"]))
    assert str(bots.get("lowest")(view, Random(1))) == "play 6♠"
    assert str(search(view, Random(1))) == "play A♦"
    assert list(chances(view, Random(1)).values()) == [1, 0]


def test_it_takes_a_draw_rather_than_a_loss():
    view = view_of(position("simple", trump="♥", hands=["", "7♥"], table="A♠", turn=1))
    assert str(search(view, Random(1))) == "play 7♥"
    assert {str(move): chance for move, chance in chances(view, Random(1)).items()} == {"play 7♥": 0, "take": 1}


def small(name, seed, size):
    some = Random(seed).sample(cardgames.game(name).pack[:20], 2 * size)
    return position(name, trump="♥", hands=[some[:size], some[size:]])


@pytest.mark.parametrize(("name", "size"), [("road", 7), ("podkidnoy", 4), ("perevodnoy", 4), ("circular", 3)])
def test_it_never_gives_away_a_won_or_drawn_position(name, size):
    for seed in range(12):
        start = small(name, seed, size)
        end = bots.play_out(start, "search", Random(seed), max_moves=120)
        assert end.loser == solve(start).loser


@pytest.mark.slow
def test_it_holds_the_result_of_a_whole_deal_of_road_with_the_least_effort():
    start = cardgames.game("road").deal(0)
    assert bots.play_out(start, partial(search, playouts=1), Random(1)).loser == solve(start).loser


def test_in_a_lost_position_it_leaves_room_for_a_mistake():
    def has_room(state):
        return len(set(solve(state).moves.values())) > 1

    tried = 0
    for state in (small("road", seed, 4) for seed in range(700)):
        after = {move: state.play(move) for move in state.legal_moves()}
        is_plain = all(len(each.legal_moves()) > 1 for each in after.values())  # The next choice is the other's.
        if is_plain and solve(state).loser == 0 and len(set(map(has_room, after.values()))) == 2:
            assert has_room(after[search(view_of(state), Random(1))])
            tried += 1
    assert tried >= 3


def test_it_pauses_often_and_the_pauses_change_nothing():
    view = view_of(cardgames.game("road").deal(1))
    thought, pauses = bots.thinking(search, view, Random(1)), 0
    with pytest.raises(StopIteration) as end:  # noqa: PT012
        while True:
            next(thought)
            pauses += 1
    assert (pauses > 3, end.value.value) == (True, search(view, Random(1)))


@pytest.mark.parametrize(
    ("name", "players", "moves"),
    [
        ("podkidnoy", 2, "9♠ take 9♣ pass 7♣ J♣ pass A♦ A♥ pass 6♦ 10♦ 10♣ take"),
        ("circular", 2, "Q♥ take 10♣ take 9♠ 10♣ A♦ K♣ Q♦ take J♣ K♣ 10♦ K♦"),
        ("road", 3, "J♦ Q♠ K♠ K♣ 8♠ take 10♠ J♠ A♠ take 8♦ Q♦ A♠ 6♦"),
    ],
)
def test_one_seed_gives_one_game_on_any_computer(name, players, moves):
    end = bots.play_out(cardgames.game(name, players).deal(1), partial(search, playouts=24), Random(1), max_moves=14)
    assert " ".join(str(move.card or move) for move in end.history.moves()) == moves


@pytest.mark.parametrize("name", cardgames.games())
def test_every_legal_move_gets_a_chance(name):
    state = cardgames.game(name, players=3).deal(2)
    found = chances(view_of(state), Random(1), playouts=12)
    assert tuple(found) == state.legal_moves()
    assert all(0 <= chance <= 1 for chance in found.values())
    assert name in DURAKS or len(set(found.values())) == 1
    assert chances(state.view((state.turn + 1) % 3), Random(1)) == {}


def test_the_chance_of_a_draw_is_near_the_exact_one():
    state = position("akulina", hands=["Q♠ 7♥ 8♥", "7♣ 8♣"], turn=1)
    (chance,) = set(chances(view_of(state), Random(1), playouts=1500).values())
    assert chance == pytest.approx(odds(state).loss[1], abs=0.05)


@pytest.mark.slow
def test_with_a_little_of_its_effort_it_beats_lowest_by_more_than_luck():
    entrants = {"search": partial(search, playouts=40), "lowest": "lowest"}
    assert tournament("podkidnoy", entrants, deals=20, seed=1, progress=False).matches[0].better == "search"


@pytest.mark.parametrize("playouts", [0, 1.5, "many"])
def test_a_senseless_effort_is_refused(playouts):
    with pytest.raises(BadInput, match="playouts must be"):
        search(view_of(cardgames.game("road").deal(1)), Random(1), playouts)


def test_it_does_not_move_out_of_turn():
    with pytest.raises(BadInput, match="not this seat's turn"):
        search(cardgames.game("road").deal(1).view(1), Random(1))


def test_it_shows_a_trump_when_only_that_saves_it():
    state = cardgames.position("perevodnoy", ["7♠ 8♦", "7♥ 6♦"], trump="♥", show_trump=True).play("7♠")
    assert str(search(view_of(state), Random(1))) == "show 7♥"
