from functools import cache, partial
from random import Random

import pytest

import cardgames
from cardgames import BadInput, bots, position
from cardgames.analysis import odds, tournament
from cardgames.bots import imagined_games
from cardgames.bots.cycles import position_key
from cardgames.bots.endings import solve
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


@pytest.mark.slow
@pytest.mark.parametrize("name", ["road", "simple", "durachki", "podkidnoy", "perevodnoy"])
def test_the_solver_agrees_with_looking_at_every_line(name):
    states = {}

    @cache
    def loser_at(key):
        state = states[key]
        if state.over:
            return state.loser
        losers = [loser(state.play(move)) for move in state.legal_moves()]
        return next(best for best in (1 - state.turn, None, state.turn) if best in losers)

    def loser(state):
        states[position_key(state)] = state
        return loser_at(position_key(state))

    for seed in range(8):
        some = Random(seed).sample(cardgames.game(name).pack[:16], 6)
        state = position(name, trump="♥", hands=[some[:3], some[3:]])
        solution = solve(state.game, state.layout, 100_000)
        assert solution.complete
        found = {move: verdict and verdict.loser for move, verdict in solution.verdicts.items()}
        assert found == {move: loser(state.play(move)) for move in state.legal_moves()}
        for move, verdict in solve(state.game, state.layout, 40).verdicts.items():
            assert verdict is None or verdict.loser == found[move]


def test_a_won_ending_is_won_even_where_positions_can_come_back():
    won = 0
    for seed in range(12):
        some = Random(seed).sample(cardgames.game("circular").pack, 6)
        state = position("circular", trump="♥", hands=[some[:2], some[2:4]], pile=some[4:])
        if any(verdict and verdict.loser == 1 for verdict in solve(state.game, state.layout, 4000).verdicts.values()):
            assert bots.play_out(state, ["search", "random"], Random(seed)).loser == 1
            won += 1
    assert won >= 3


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
def test_with_a_quarter_of_its_effort_it_beats_lowest_by_more_than_luck():
    entrants = {"search": partial(search, playouts=40), "lowest": "lowest"}
    assert tournament("road", entrants, deals=30, seed=1, progress=False).matches[0].better == "search"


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
