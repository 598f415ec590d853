import pickle
import subprocess
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import cardgames
from cardgames import BadInput, IllegalMove, bots, position, variant
from cardgames.analysis import tournament
from cardgames.engine.hidden_hands import Memory
from cardgames.learning import ACTIONS, bot, env
from cardgames.learning.policies import observation_of
from tests.study.test_variants import OURS, SUITS
from tests.widgets.reader import Reader
from widgets import Table

HOUSE = cardgames.game("perevodnoy", players=4, deck=52, first_five=True, adders="neighbours", show_trump=True)
CARDS = 53


def first_legal(observation):
    return observation["action_mask"].argmax()


def seen(view, memory=None):
    return observation_of(view, memory or Memory())["observation"]


def played(game_env, rng):
    """Yields each agent with what it is told, until the episode is over."""
    for agent in game_env.agent_iter():
        observation, reward, ended, stopped, _ = game_env.last()
        yield agent, observation, reward, ended, stopped
        game_env.step(None if ended or stopped else rng.choice(np.flatnonzero(observation["action_mask"])))


# PettingZoo warns of any dictionary of observation and mask but those of its own games.
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize("game", [*cardgames.games(), HOUSE, OURS, SUITS], ids=str)
def test_pettingzoos_own_tests_pass(game):
    api_test(env(game), num_cycles=300)
    seed_test(lambda: env(game), num_cycles=100)


def test_the_mask_is_the_legal_moves_and_the_loser_pays_the_others():
    game_env, rewards = env(HOUSE), {}
    game_env.reset(seed=3)
    assert game_env.position == HOUSE.deal(3)
    for agent, observation, reward, _, _ in played(game_env, Random(1)):
        masked = [ACTIONS[number] for number in np.flatnonzero(observation["action_mask"])]
        assert set(masked) == set(game_env.position.legal_moves())
        rewards[agent] = reward
    assert rewards.pop(f"player_{game_env.position.loser}") == -1
    assert list(rewards.values()) == [pytest.approx(1 / 3)] * 3


def test_a_game_that_runs_too_long_is_truncated_and_nobody_loses():
    game_env = env("road", players=3, max_moves=5)
    game_env.reset(seed=1)
    assert [each[2:] for each in played(game_env, Random(1))][5:] == [(0, False, True)] * 3


def test_an_episode_never_begins_with_a_game_that_the_deal_has_ended():
    tiny = variant("vedma", "tiny", deck=24, players=2, without=[c for c in cardgames.pack(24)[2:] if str(c) != "Q♠"])
    assert any(tiny.deal(seed).over for seed in range(20))
    game_env = env(tiny)
    for seed in range(20):
        game_env.reset(seed=seed)
        assert not game_env.position.over


def test_an_observation_is_the_same_wherever_the_unseen_cards_lie():
    one, other = (
        position("podkidnoy", ["6♠", hidden], stock=f"{top} A♥") for hidden, top in (("7♠", "8♦"), ("8♦", "7♠"))
    )
    assert (seen(one.view(0)) == seen(other.view(0))).all()
    assert (seen(one.view(1)) != seen(other.view(1))).any()


def test_an_observation_has_the_layout_that_the_manual_gives():
    state = position("perevodnoy", ["7♠ 9♣ J♣", "7♥ 8♠"], trump="♥", show_trump=True).play("7♠").play("show 7♥")
    numbers = seen(state.view(0))
    rows = [
        " ".join(str(ACTIONS[at].card) for at in np.flatnonzero(row)) for row in numbers[: 11 * CARDS].reshape(11, -1)
    ]
    assert rows[:5] + rows[9:] == ["9♣ J♣", "7♠", "", "7♠", "", "", "7♥"]
    assert list(numbers[11 * CARDS :].astype(bool)) == [
        1,
        1,
        0,
        1,
        0,
        0,
        1,
        0,
        1,
        0,
        0,
        0,
        0,
        0,
        0,
        1,
        1,
        0,
        0,
        0,
        1,
        0,
        0,
        0,
    ]
    assert [str(ACTIONS[at]) for at in (0, 53, 106, 159, 212, 213)] == [
        "play 2♠", "transfer 2♠", "show 2♠", "draw 0", "take", "pass",
    ]  # fmt: skip


def test_remembering_the_last_view_changes_no_observation():
    memory, states = Memory(), [HOUSE.deal(1)]
    while not states[-1].over:
        states.append(bots.play_out(states[-1], "random", Random(len(states)), 1))
    for state in [*states, *Random(1).sample(states, 20), HOUSE.deal(2)]:
        assert (seen(state.view(1), memory) == seen(state.view(1))).all()


def test_a_wrong_action_is_refused_and_the_game_stays():
    game_env = env("road")
    game_env.reset(seed=1)
    with pytest.raises(IllegalMove, match="nothing to take"):
        game_env.step(212)
    for action in (-1, 214, "take", 1.5, None):
        with pytest.raises(BadInput, match="from 0 to 213"):
            game_env.step(action)
    assert game_env.position.move_count == 0


def test_a_policy_plays_at_the_table_and_in_a_tournament():
    learner = pickle.loads(pickle.dumps(bot(first_legal)))
    (match,) = tournament("podkidnoy", [learner, "random"], deals=10, seed=1).matches
    assert (match.bots, match.forfeits) == (("first_legal", "random"), (0, 0))
    Reader(Table("simple", seats=["person", learner], seed=1)).finish()


def test_without_pettingzoo_a_policy_still_plays_and_env_says_what_to_install():
    script = """if True:
        import sys; sys.modules["pettingzoo"] = sys.modules["gymnasium"] = None
        import cardgames
        learner = cardgames.learning.bot(lambda seen: seen["action_mask"].argmax())
        cardgames.bots.play_out(cardgames.game("simple").deal(1), learner)
        cardgames.learning.env("simple")"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert said.endswith('run pip install ".[learning]".\n')
