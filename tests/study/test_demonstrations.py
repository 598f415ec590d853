import pytest

import cardgames
from cardgames.study.demonstrations import demonstrate


@pytest.mark.parametrize("name", cardgames.games())
def test_every_rule_of_every_game_is_shown_at_work(name):
    game = cardgames.game(name)
    for rule in game.rulebook:
        if rule.id != "G4":
            found = demonstrate(game, rule.id)
            assert rule.id in found.record.state.history[found.step].rules
            assert found.record.game.name == name


def test_G4_is_shown_by_a_position_that_comes_back():
    found = demonstrate(cardgames.game("akulina"), "g4")
    start, again = (found.record.root.line()[step].state for step in (0, found.step))
    assert found.step > 0
    assert start.layout == again.layout


def test_a_rule_of_another_game_is_refused():
    with pytest.raises(cardgames.BadInput, match="road has no rule 'K5'"):
        demonstrate(cardgames.game("road"), "K5")
