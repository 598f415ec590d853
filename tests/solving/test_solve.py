from dataclasses import dataclass
from random import Random

import pytest

import cardgames
from cardgames import BadInput, bots, card, position
from cardgames.analysis import NoExactOdds, TooManyPositions, solve
from cardgames.bots.cycles import position_key
from cardgames.bots.review import review
from cardgames.engine.moves import Move
from cardgames.rules.road import Road
from cardgames.solving import road
from cardgames.solving.effort import finished
from tests.solving.backwards import losers_after_each_move

GAMES = [
    ("road", {}, 9),
    ("road", {"must_beat": False}, 6),
    ("circular", {}, 6),
    ("circular", {"must_beat": False}, 4),
    ("circular", {"pickup": "three-five"}, 5),
    ("simple", {}, 6),
    ("durachki", {}, 6),
    ("podkidnoy", {}, 6),
    ("perevodnoy", {}, 6),
    ("perevodnoy", {"show_trump": True}, 6),
]


def small(game, seed, size, among=14):
    rng = Random(seed)
    some, cut = rng.sample(game.pack[:among], size), rng.randrange(1, size)
    return position(game, trump=rng.choice("♠♥♦♣"), hands=[some[:cut], some[cut:]], turn=seed % 2)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "options", "size"), GAMES)
def test_it_agrees_with_backward_analysis(name, options, size):
    game, losers = cardgames.game(name, **options), set()
    for seed in range(40):
        state = bots.play_out(small(game, seed, size), "random", Random(seed), max_moves=seed % 3)
        if not state.over and (truth := losers_after_each_move(state, 5000)):
            found = solve(state)
            assert found.moves == truth
            assert (
                found.loser
                == truth[found.best]
                == next(x for x in (1 - state.turn, None, state.turn) if x in truth.values())
            )
            losers |= set(truth.values())
    assert losers >= {0, 1}


def test_a_game_that_best_play_never_ends_has_no_loser():
    state, seen = position("circular", trump="♦", hands=["9♥ 10♠", "6♣ 7♥ 7♦ 10♥"]), set()
    while position_key(state) not in seen:
        seen.add(position_key(state))
        found = solve(state)
        assert (state.over, found.loser, found.moves) == (False, None, losers_after_each_move(state))
        state = state.play(found.best)


def test_in_road_it_can_matter_which_of_two_neighbours_is_taken():
    state = position("road", trump="♥", hands=["6♥ 7♥ 8♥ 9♥ 6♠ 7♠ 6♦ 7♦", "8♠ 8♦"])
    found = solve(state)
    assert (found.loser, found.moves[Move("play", card("6♥"))]) == (1, 0)
    assert found.moves == losers_after_each_move(state, 200_000)


@pytest.mark.parametrize(("name", "options", "size"), [GAMES[2], GAMES[3], GAMES[8]])
def test_the_best_moves_of_a_win_never_lead_round_in_a_circle(name, options, size):
    for seed in range(15):
        state, seen = small(cardgames.game(name, **options), seed, size), set()
        loser = solve(state).loser
        while loser is not None and not state.over:
            assert position_key(state) not in seen
            seen.add(position_key(state))
            state = state.play(
                Random(len(seen)).choice(state.legal_moves()) if state.turn == loser else solve(state).best
            )
        assert state.loser == loser


@pytest.mark.slow
def test_the_shortcut_for_road_has_the_engines_moves():
    def options(state):
        for lead in state.legal_moves():
            faced = state.play(lead)
            after = frozenset(road.position_of(each.layout) for each in map(faced.play, faced.legal_moves()))
            yield str(faced.legal_moves()[0]) == "take", after

    game = cardgames.game("road")
    for seed in range(3000):
        state = small(game, seed, 4 + seed % 9, among=36)
        if min(map(len, state.hands)) > 1:  # or the game may end, and nobody leads
            ours = road.leads(road.position_of(state.layout))
            assert {(bool(taken), frozenset(answers or [taken])) for answers, taken in ours} == set(options(state))


@pytest.mark.slow
def test_the_shortcut_for_road_has_the_engines_results(monkeypatch):
    states = [small(cardgames.game("road"), seed, 2 + seed % 9, among=36) for seed in range(2000)]
    found = list(map(solve, states))
    monkeypatch.setattr(road, "applies_to", lambda game: False)
    assert found == list(map(solve, states))
    assert {each.loser for each in found} == {0, 1, None}


@dataclass(frozen=True, repr=False)
class FreeRoad(Road):
    def answers(self, layout, must_beat=False):
        return super().answers(layout)


def test_the_shortcut_is_not_taken_where_the_rules_differ():
    upside_down = cardgames.variant("road", "Low", beats=lambda card, other, trump: card.rank < other.rank)
    assert not any(map(road.applies_to, [upside_down, FreeRoad("free"), cardgames.game("road", must_beat=False)]))
    for seed in range(10):
        state = small(upside_down, seed, 6)
        assert solve(state).moves == losers_after_each_move(state)


def test_a_whole_deal_of_road_is_solved():
    state = cardgames.game("road").deal(2)
    found = solve(state)
    assert tuple(found.moves) == state.legal_moves()
    assert solve(state.play(found.best)).loser == found.loser


@pytest.mark.parametrize("name", ["road", "podkidnoy", "circular"])
def test_with_any_limit_it_is_right_or_refuses(name):
    state, outcomes = position(name, trump="♥", hands=["6♠ 9♦ 7♣", "7♠ 8♦ 6♥"]), []
    for most in (1, 3, 10, 30, 100, 300, 100_000):
        try:
            outcomes.append(solve(state, most))
        except TooManyPositions as refusal:
            outcomes.append(f"max_positions={most}." in str(refusal))
    assert outcomes[0] is True
    assert all(each in (True, solve(state)) for each in outcomes)


@pytest.mark.parametrize("name", ["road", "podkidnoy", "circular"])
def test_two_who_are_left_of_three_are_solved(name):
    for seed in range(10):
        some = Random(seed).sample(cardgames.game(name).pack[:16], 5)
        state = position(name, trump="♥", hands=[some[:2], "", some[2:]])
        assert solve(state).moves == losers_after_each_move(state)


def test_a_round_of_road_that_more_players_began_is_solved_once_two_are_left():
    solved = 0
    for seed in range(150):
        some = Random(seed).sample(cardgames.game("road").pack[:16], 7)
        state = position("road", trump="♥", hands=[some[:1], some[1:2], some[2:4], some[4:]])
        state = bots.play_out(state, "random", Random(seed), max_moves=2 + seed % 3)
        if len(state.layout.gone) == 2 and not state.over:
            assert solve(state).moves == losers_after_each_move(state)
            solved += 1
    assert solved > 20


@pytest.mark.parametrize(
    ("state", "error", "words"),
    [
        (cardgames.game("akulina").deal(1), NoExactOdds, "Only a Durak"),
        (cardgames.game("road", 3).deal(1), NoExactOdds, "3 players are still in"),
        (cardgames.game("podkidnoy").deal(1), TooManyPositions, "The stock still has 24 cards"),
        ("road", BadInput, "state"),
    ],
)
def test_what_cannot_be_solved_is_refused(state, error, words):
    with pytest.raises(error, match=words):
        solve(state)


def test_a_finished_game_has_its_loser_and_no_move():
    assert solve(position("road", trump="♥", hands=["A♦", "7♠"]).play("A♦").play("take")) == (1, {}, None)


@pytest.mark.parametrize("name", ["road", "podkidnoy"])
def test_a_review_marks_just_the_moves_that_changed_the_result(name):
    marked = 0
    for seed in range(25):
        end = bots.play_out(small(cardgames.game(name), seed, 9), "random", Random(seed))
        states = [node.state for node in cardgames.Record.of(end).root.line()]
        found = finished(review(states))
        losers = {each.move_count: solve(each).loser for each in states if each.move_count >= found.first_solved}
        assert found.losers == losers
        assert found.blunders == [step for step in losers if losers[step] != losers.get(step - 1, losers[step])]
        marked += len(found.blunders)
    assert marked
