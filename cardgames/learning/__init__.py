"""Any game as a PettingZoo environment, and a trained policy as a bot."""

from typing import TYPE_CHECKING, Any

from cardgames.bots import MAX_MOVES
from cardgames.engine.game import Game
from cardgames.learning.policies import ACTIONS, bot

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["ACTIONS", "bot", "env"]


def env(
    game: Game | str, *, max_moves: int = MAX_MOVES, render_mode: str | None = None, **options: Any
) -> "AECEnv[str, Any, Any]":
    """A PettingZoo `AECEnv` for a game, a variant, or a game's name with its options."""
    try:
        from pettingzoo.utils.wrappers import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        sentence = 'This needs PettingZoo: in the folder of cardgames, run pip install ".[learning]".'
        raise ModuleNotFoundError(sentence, name=error.name) from None
    from cardgames.learning.environment import CardGameEnv

    return OrderEnforcingWrapper(CardGameEnv(game, max_moves, render_mode, options))
