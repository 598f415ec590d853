import pytest

import cardgames
from cardgames import Record, bots
from cardgames.analysis import cycle_in, find_cycle


@pytest.mark.slow
def test_lowest_bots_circle_for_ever_in_road_durak():
    record = Record.loads(find_cycle("road").dumps())
    first, again = cycle_in(record)
    line = record.root.line()
    assert again == record.state.move_count
    assert line[first].state.hands == line[again].state.hands
    later = bots.play_out(record.state, "lowest", max_moves=10 * (again - first))
    assert not later.over
    assert later.history.moves()[again:] == 10 * record.state.history.moves()[first:]


def test_two_players_always_finish():
    assert find_cycle("road", players=2, deals=50) is None


@pytest.mark.slow
def test_coming_back_by_luck_is_no_cycle():
    def lowest_after_a_toss(view, rng):
        rng.random()
        return bots.get("lowest")(view, rng)

    assert find_cycle("road", players=6, deals=100, seed=1) is not None
    assert find_cycle("road", lowest_after_a_toss, players=6, deals=100, seed=1) is None


def test_the_same_hands_in_akulina_are_no_cycle():
    assert find_cycle("akulina", deals=30) is None


def test_a_finished_game_has_no_cycle():
    assert cycle_in(Record.of(bots.play_out(cardgames.game("road").deal(1), "lowest"))) is None
