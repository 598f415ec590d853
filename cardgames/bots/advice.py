"""A hint for a person: which move to make, and how sure that is."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from cardgames.bots.endings import Ending, is_open
from cardgames.bots.imagined_games import LONG_LOOK, try_each
from cardgames.bots.search import NOT_TO_MOVE, best_in
from cardgames.engine.arguments import A_RANDOM, A_VIEW, expect, whole_number
from cardgames.engine.moves import Move
from cardgames.engine.places import DRAWING
from cardgames.engine.view import View
from cardgames.language import BadInput, Text, joined
from cardgames.rules.guessing import guesser
from cardgames.solving.effort import Thinking

EFFORT = 100_000  # imagined moves, so that long games take no longer than short ones
_MOVES_PER_POSITION = 2  # for about the same work
_BATCH = 20  # guesses of the hidden cards between two looks at the results
_ENOUGH = 300  # guesses, once there is nothing left to compare
_CLEAR = 3  # standard errors; not the usual 2, because many moves are compared many times
_NEGLIGIBLE = 0.01  # of a chance; a gap that only just shows would show in one run and not in the next
_LEAST_WORK = 20  # moves: what a guess and its weighing cost, however short the game
_MOST_NAMED = 4

Losses = dict[Move, list[float]]  # Every move's first result comes from the first guess, and so on.


class Advice(NamedTuple):
    """`best` is the recommended move, and then those that cannot be told from it. No move has a lower chance."""

    chances: dict[Move, float]  # of losing
    losers: dict[Move, int | None]  # under best play, for the moves that are solved
    best: tuple[Move, ...]
    text: Text

    def words(self, lang: str = "en") -> str:
        return self.text.words(lang)

    def key(self) -> Text:
        """What the marks on the moves mean."""
        return joined(*[_SOLVED_KEY] * bool(self.losers), *[_CHANCES_KEY] * (len(self.losers) < len(self.chances)))


def advise(view: View, rng: Random, effort: int = EFFORT) -> Thinking[Advice]:
    """What the seat to move should do. A tie goes to the cheapest card, not to the luckiest one."""
    expect("view", view, View, A_VIEW)
    expect("rng", rng, Random, A_RANDOM)
    effort, moves = whole_number("effort", effort), view.legal_moves()
    if not moves:
        raise BadInput(NOT_TO_MOVE)
    losers, solved = {}, None
    if is_open(view):
        ending = Ending(view, effort // _MOVES_PER_POSITION)
        yield from ending.solve(every_move=True)
        losers, solved = ending.losers, (yield from _by_solving(ending, view, rng))
    worth_saving = view.trump if view.stock_size or len(view.hand) > 1 else None  # A last card is best gone.
    unsolved = sorted((move for move in moves if move not in losers), key=lambda move: _price(move, worth_saving))
    # P6: all draws are equal, so one of them is tried for all.
    tried = unsolved[:1] if view.phase is DRAWING else unsolved
    chances, close = yield from _race(view, tried, rng, effort // 10 if solved else effort)
    chances |= {move: float(loser == view.seat) for move, loser in losers.items()}

    if view.phase is DRAWING or (len(moves) == 1 and not solved):
        best, reason = list(moves), _NO_CHOICE if len(moves) == 1 else _ANY_DRAW
    else:
        best, reason = solved or _by_play_outs(close, len(unsolved))
    do = _DRAW_ANY if view.phase is DRAWING and len(moves) > 1 else _DO[best[0].kind].filled(card=best[0].card)
    chances = {move: chances[move if move in chances else moves[0]] for move in moves}
    return Advice(chances, losers, tuple(best), joined(do, reason))


def _price(move: Move, trump: str | None) -> tuple[int, int]:
    """Plain cards from the lowest up, then passing, then trumps, and taking last."""
    if move.card is None:
        return (3 if move.kind == "take" else 1), 0
    return (2 if move.card.suit == trump else 0), move.card.order


def _race(view: View, moves: list[Move], rng: Random, effort: int) -> Thinking[tuple[dict[Move, float], list[Move]]]:
    """Each move's chance of losing, and the moves that were never clearly behind. Only those go on being tried."""
    guess, guesses = guesser(view), 0
    losses: Losses = {move: [] for move in moves}
    while moves and effort > 0 and (len(moves) > 1 or guesses < _ENOUGH):
        for move, result in zip(moves, try_each(view.game, guess(rng), moves, rng, LONG_LOOK), strict=True):
            losses[move].append(result.loss)
            effort -= max(result.length, _LEAST_WORK)
        yield
        guesses += 1
        if (guesses % _BATCH == 0 and _is_time_to_look(guesses)) or (effort <= 0 and guesses > _BATCH):
            leader = min(moves, key=lambda move: sum(losses[move]))
            moves = [move for move in moves if not clearly_worse(losses[move], losses[leader])]
    return _chances(losses, moves), moves


def _is_time_to_look(guesses: int) -> bool:
    """Each look goes through all the results, and gives luck another chance. So they grow rarer."""
    return (guesses // _BATCH).bit_count() == 1


def clearly_worse(losses: Sequence[float], others: Sequence[float]) -> bool:
    """Whether the gap is more than negligible, beyond luck. It is taken guess by guess, so shared luck cancels."""
    gaps = [ours - theirs for ours, theirs in zip(losses, others, strict=True)]
    mean = sum(gaps) / len(gaps)
    variance = sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1)
    return mean - _NEGLIGIBLE > _CLEAR * sqrt(variance / len(gaps))


def _chances(losses: Losses, close: list[Move]) -> dict[Move, float]:
    """Moves that cannot be told apart share one figure. A move that was dropped is measured by its gap to them."""
    shared = [sum(each) / len(close) for each in zip(*(losses[move] for move in close), strict=True)]
    gaps = {move: (sum(lost) - sum(shared[: len(lost)])) / len(lost) for move, lost in losses.items()}
    gaps = {move: 0 if move in close else max(gap, _NEGLIGIBLE) for move, gap in gaps.items()}
    return {move: min(1.0, sum(shared) / len(shared) + gap) for move, gap in gaps.items()}


def _by_solving(ending: Ending, view: View, rng: Random) -> Thinking[tuple[list[Move], Text] | None]:
    if not ending.is_lost and set(ending.losers.values()) <= {ending.seat}:
        return None
    move = yield from best_in(ending, view, rng)
    loser, is_whole = ending.losers[move], len(ending.losers) == len(ending.moves)
    reason = _LOSES if loser == ending.seat else _WINS if loser is not None else _DRAWS if is_whole else _CANNOT_LOSE
    return [move, *(each for each in ending.losers if each != move and ending.losers[each] == loser)], reason


def _by_play_outs(close: list[Move], tried: int) -> tuple[list[Move], Text]:
    if len(close) == 1:
        return close, _CLEARLY_BEST if tried > 1 else _OTHERS_LOSE
    if len(close) > _MOST_NAMED:
        return close, _WIDE_TIE.filled(n=len(close))
    names = [_NAMES[move.kind].filled(card=move.card) for move in close]
    others = Text.each(lambda lang: ", ".join(name(lang) for name in names[:-1]))
    return close, _TIE.filled(others=others, last=names[-1])


_DO = {
    "play": Text("Play {card}."),
    "transfer": Text("Transfer with {card}."),
    "show": Text("Show {card} and keep it."),
    "take": Text("Take.", context="advice"),
    "pass": Text("Add no more cards."),
    "draw": Text("Draw the card."),
}
_NAMES = {
    "play": Text.verbatim("{card}"),
    "transfer": Text("transferring with {card}"),
    "show": Text("showing {card}"),
    "take": Text("taking"),
    "pass": Text("adding no more"),
}
_DRAW_ANY = Text("Draw any card.")
_ANY_DRAW = Text("The choice does not matter: the cards are shuffled and face down.")
_NO_CHOICE = Text("There is no other move, so there is nothing to choose.")
_WINS = Text("This position is solved: keep finding the best moves, and you win.")
_DRAWS = Text("This position is solved: with best play on both sides, nobody loses.")
_LOSES = Text("This position is solved: every move loses to best play, so hope for a mistake.")
_CANNOT_LOSE = Text("This move is solved: keep finding the best moves, and you cannot lose.")
_SOLVED_KEY = Text("With best play on both sides, ✓ wins, = draws and ✗ loses.")
_CHANCES_KEY = Text("A percentage is your chance of losing after that move, judged from imagined games.")
_OTHERS_LOSE = Text("Every other move is sure to lose to best play.")
_CLEARLY_BEST = Text("It is clearly best: in imagined games it lost least often, by more than luck can explain.")
_TIE = Text("In imagined games {others} and {last} are too close to call, so choose the first.")
_WIDE_TIE = Text("In imagined games {n} moves are too close to call, so choose the cheapest.")
