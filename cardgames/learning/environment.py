"""The PettingZoo environment. It only passes moves and views on: the rules are the game's own."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from cardgames import catalogue
from cardgames.engine.arguments import seeded, whole_number
from cardgames.engine.game import Game
from cardgames.engine.hidden_hands import Memory
from cardgames.engine.state import State
from cardgames.language import BadInput, Text, quoted
from cardgames.learning.observing import observed
from cardgames.learning.policies import ACTIONS, Observation, move_of, observation_of

_MOST_DEALS = 1000
_RENDER_MODES = ["ansi", "human"]


class CardGameEnv(AECEnv[str, Observation, Any]):  # type: ignore[misc]
    """`position` is the game as it stands, with nothing hidden: for `Table` and `Record.of`, not for a policy."""

    metadata: ClassVar = {"name": "cardgames_v1", "render_modes": _RENDER_MODES, "is_parallelizable": False}

    def __init__(self, game: Game | str, max_moves: int, render_mode: str | None, options: dict[str, Any]) -> None:
        super().__init__()
        self.game, self.max_moves = catalogue.game(game, **options), whole_number("max_moves", max_moves)
        if render_mode is not None and str(render_mode) not in _RENDER_MODES:
            raise BadInput(_NO_SUCH_MODE, mode=quoted(render_mode))
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.players)]
        self._luck, self._memory = Random(), Memory()
        shape = observed(self.game.deal(0).view(0), Memory()).shape
        self.action_spaces = {agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32), action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8)
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._luck = seeded(seed)
        self.position = self._deal(seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.position.turn or 0]

    def _deal(self, seed: int | None) -> State:
        """In the Akulina family a deal can end the game at once, and an episode must have a move."""
        for attempt in range(_MOST_DEALS):
            dealt = self.game.deal(self._luck.getrandbits(64) if attempt or seed is None else seed)
            if not dealt.over:
                return dealt
        raise BadInput(_NO_MOVES, name=self.game.name)

    def observe(self, agent: str) -> Observation:
        return observation_of(self.position.view(self.possible_agents.index(agent)), self._memory)

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.position = position = self.position.play(move_of(action))
        if position.turn is None:
            self.terminations = dict.fromkeys(self.agents, True)
            self._reward(position.loser)
        else:
            self.agent_selection = self.possible_agents[position.turn]
            self.truncations = dict.fromkeys(self.agents, position.move_count >= self.max_moves)
        if self.render_mode == "human":
            self.render()

    def _reward(self, loser: int | None) -> None:
        """The loser gets -1 and the others share +1. A draw gives nothing."""
        if loser is not None:
            self.rewards = dict.fromkeys(self.agents, 1 / (len(self.agents) - 1)) | {self.agents[loser]: -1.0}
            self._accumulate_rewards()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position.last.words(), self.position, sep="\n")
            return None
        return str(self.position)

    def close(self) -> None:
        """There is nothing to release."""


_NO_SUCH_MODE = Text('render_mode is None, "ansi" or "human", not {mode}.')
_NO_MOVES = Text("{name} ends at the deal, so there is nothing to learn in it.")
