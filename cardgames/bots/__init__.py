"""Players that see only a view. A bot is any function `(view, rng) -> move`."""

from collections.abc import Iterable, Sequence
from numbers import Integral
from random import Random
from typing import Any

from cardgames.bots import search
from cardgames.bots.plain import lowest, random_move
from cardgames.bots.playing_on import MAX_MOVES, Bot, Slip, play_on
from cardgames.engine.arguments import A_RANDOM, A_STATE, NOT_WHAT_IS_WANTED, expect, nearest, seeded, whole_number
from cardgames.engine.moves import Move
from cardgames.engine.state import State
from cardgames.engine.view import View
from cardgames.language import BadInput, Text, quoted
from cardgames.solving.effort import Thinking, unpaused

__all__ = ["MAX_MOVES", "Bot", "get", "lowest", "names", "play_out"]

_BOTS: dict[str, Bot] = {"random": random_move, "lowest": lowest, "search": search.search}


def names() -> tuple[str, ...]:
    return tuple(_BOTS)


def get(bot: str | Bot) -> Bot:
    """A shipped bot by its name. A function is given back as it is."""
    if callable(bot):
        return bot
    name = str(bot).strip().lower()
    if name not in _BOTS:
        raise BadInput(_UNKNOWN, name=quoted(bot), meant=nearest(name, _BOTS))
    return _BOTS[name]


def thinking(bot: Bot, view: View, rng: Random) -> Thinking[Move | str]:
    """A bot's move, with pauses if it can make any."""
    return search.thinking(view, rng) if bot is search.search else unpaused(lambda: bot(view, rng))


def play_out(
    state: State,
    bots: str | Bot | Sequence[str | Bot] = "random",
    rng: Random | None = None,
    max_moves: int = MAX_MOVES,
) -> State:
    """Let bots play to the end: one bot for all seats, or one for each.

    After `max_moves` more moves they stop, and the state that comes back is not `over`.
    """
    seats = expect("state", state, State, A_STATE).game.players
    if isinstance(bots, str) or callable(bots) or not isinstance(bots, Iterable):
        bots = [bots] * seats
    players = [get(bot) for bot in bots]
    if len(players) != seats:
        raise BadInput(_ONE_EACH, seats=seats, bots=len(players))
    end = play_on(state, players, _luck(rng), whole_number("max_moves", max_moves, least=0))
    if isinstance(end, Slip):
        raise end.error
    return end


def _luck(rng: Any) -> Random:
    """A reader's own bots may want another generator, such as NumPy's. A number is taken for a seed."""
    if rng is None or isinstance(rng, Integral):
        return seeded(rng if rng is None else int(rng))
    if not hasattr(rng, "random"):
        raise BadInput(NOT_WHAT_IS_WANTED, name="rng", wanted=A_RANDOM, value=quoted(rng))
    luck: Random = rng
    return luck


_UNKNOWN = Text("There is no bot {name}: the nearest name is {meant}.")
_ONE_EACH = Text("{seats} seats need {seats} bots, not {bots}.")
