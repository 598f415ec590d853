from random import Random

import pytest

import cardgames
from cardgames import BadInput, bots, position
from cardgames.bots import advice
from cardgames.bots.advice import advise, clearly_worse
from cardgames.language import LANGUAGES
from cardgames.solving.effort import finished


def hint(state, seed=1, effort=5000):
    return finished(advise(state.view(state.turn), Random(seed), effort))


def best(found):
    return [str(move) for move in found.best]


def test_a_won_ending_is_solved():
    found = hint(position("road", trump="♥", hands=["6♠ A♦", "7♠"]))
    assert (best(found), list(found.chances.values())) == (["play A♦"], [1, 0])
    assert found.words() == "Play A♦. This position is solved: keep finding the best moves, and you win."
    assert found.key().en == "With best play on both sides, ✓ wins, = draws and ✗ loses."


def test_an_opening_of_road_is_solved():
    state = cardgames.game("road", deck=24).deal(1)
    found = hint(state)
    assert ("is solved" in found.words(), found.losers) == (True, cardgames.analysis.solve(state).moves)


def test_a_draw_is_better_than_a_loss():
    found = hint(position("simple", trump="♥", hands=["", "7♥"], table="A♠", turn=1))
    assert best(found) == ["play 7♥"]
    assert "nobody loses" in found.words()


def test_a_lost_ending_is_called_lost():
    found = hint(position("road", trump="♥", hands=["6♠ 7♦", "A♥"]))
    assert set(found.chances.values()) == {1}
    assert "every move loses" in found.words()


def test_no_draw_from_a_fan_is_better_than_another():
    state = cardgames.game("akulina").deal(1)
    found = hint(state)
    assert found.best == state.legal_moves()
    assert len(set(found.chances.values())) == 1
    assert found.words().startswith("Draw any card. The choice does not matter")


def test_one_legal_move_is_no_choice():
    found = hint(position("simple", trump="♥", hands=["7♦", "6♣"], table="A♠", stock="8♦ 7♥", turn=1))
    assert found.words() == "Take. There is no other move, so there is nothing to choose."


def test_equal_cards_are_a_tie_that_goes_the_same_way_whatever_the_luck():
    state = position("podkidnoy", hands=["6♠ 6♣", "9♦ K♦"], stock="A♦ 8♦ 7♥ 6♥")
    (words,) = {hint(state, seed).words() for seed in range(6)}
    assert words == "Play 6♠. In imagined games 6♠ and 6♣ are too close to call, so choose the first."


def test_a_move_that_is_far_better_is_clearly_best():
    # An opening A♥ leaves 6♠, which anybody can beat. With three players nothing is solved.
    found = hint(position("podkidnoy", trump="♥", hands=["6♠ A♥", "7♠ 7♣", "8♠ 8♣"]))
    assert best(found) == ["play 6♠"]
    assert "clearly best" in found.words()
    assert found.chances[found.best[0]] == min(found.chances.values())


def test_a_last_trump_is_not_saved():
    state = position("podkidnoy", trump="♥", hands=["6♠ 6♥", "7♠ 9♦ 10♦ J♦", "8♣ 9♣ 10♣"]).play("6♠").play("take")
    assert best(hint(state)) == ["play 6♥", "pass"]


def test_shared_luck_cancels():
    luck = [0, 0.9] * 10
    assert clearly_worse([each + 0.1 for each in luck], luck)
    assert not clearly_worse([each + 0.1 for each in reversed(luck)], luck)
    assert not clearly_worse([each + 0.005 for each in luck], luck)


def test_play_outs_go_to_the_close_moves(monkeypatch):
    tried, try_each = [], advice.try_each
    monkeypatch.setattr(advice, "try_each", lambda *given: tried.append(given[2]) or try_each(*given))
    found = hint(position("podkidnoy", trump="♥", hands=["6♠ 6♣ A♥", "7♠ 7♣", "8♠ 8♣"]), effort=20_000)
    assert len(tried[0]) == 3 > len(tried[-1])
    assert tuple(tried[-1]) == found.best


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("name", cardgames.games())
def test_every_game_gets_advice_in_every_language_and_it_has_the_best_figure(name, players):
    for moves in (0, 1, 2, 25, 50, 62) if players == 3 or name != "road" else (9, 25):
        state = bots.play_out(cardgames.game(name, players=players).deal(2), "lowest", Random(1), max_moves=moves)
        if not state.over:
            found = hint(state, effort=300)
            assert tuple(found.chances) == state.legal_moves()
            assert all(0 <= chance <= 1 for chance in found.chances.values())
            assert set() < set(found.best) <= set(found.chances)
            assert {found.chances[move] for move in found.best} == {min(found.chances.values())}
            assert not any(mark in found.words(lang) for lang in LANGUAGES for mark in ("{", "None"))


def test_there_is_no_advice_out_of_turn():
    with pytest.raises(BadInput, match="not this seat's turn"):
        finished(advise(cardgames.game("road").deal(1).view(1), Random(1)))
