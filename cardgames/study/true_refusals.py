"""Whether the reason given for refusing a move is true of the position. It is judged from a view, not by the game."""

from collections.abc import Callable
from itertools import combinations

from cardgames.cards import Card
from cardgames.declarations import refusals as why
from cardgames.engine.moves import IllegalMove, Move
from cardgames.engine.places import ADDING, DEFENDING, DRAWING, LEADING, LEADING_MORE, TAKING
from cardgames.engine.view import View
from cardgames.language import Text
from cardgames.rules.durachki import is_lead
from cardgames.rules.durak import beats


def is_true(refusal: IllegalMove, view: View, move: Move) -> bool:
    """A reason that is not one of ours can be judged only when it cites D1."""
    named = {"card": move.card, "target": view.target}
    if any(refusal.blanks.get(name, value) is not value for name, value in named.items()):
        return False
    if refusal.rule == "D1" and move.card and view.target and beats(move.card, view.target, view.trump):
        return False
    if move.card and refusal.template in _OF_A_CARD:
        return _OF_A_CARD[refusal.template](view, move.card)
    return _OF_A_MOVE.get(refusal.template, lambda view, move: True)(view, move)


def _only(view: View, *kinds: str) -> bool:
    return all(move.kind in kinds for move in view.legal_moves())


def _beats(view: View, card: Card) -> bool:
    own = getattr(view.game, "own_beating", None)
    return view.target is not None and bool((own or beats)(card, view.target, view.trump))


def _next_holds(view: View) -> int:
    seat = view.seat or 0
    return next((count for count in (*view.counts[seat + 1 :], *view.counts[:seat]) if count), 0)


def _could_finish_lead(view: View, card: Card) -> bool:
    laid, rest = (*view.table, card), [each for each in view.hand if each is not card]
    lacking = range(view.limit - len(laid) + 1)
    return any(is_lead(laid + more) for count in lacking for more in combinations(rest, count))


_OF_A_CARD: dict[Text, Callable[[View, Card], bool]] = {
    why.NOT_HELD: lambda view, card: card not in view.hand,
    why.NO_HIGHER_TRUMP: lambda view, card: view.target is not None and view.target.suit == view.trump,
    why.NOT_IN_THIS_VARIANT: lambda view, card: not _beats(view, card),
    why.NOT_AS_SAID: lambda view, card: not _beats(view, card),
    why.NO_SUCH_RANK: lambda view, card: all(each.rank != card.rank for each in view.table + view.covers),
    why.OTHER_RANK: lambda view, card: card.rank != view.table[0].rank,
    why.NOT_THAT_TRUMP: lambda view, card: (card.rank, card.suit) != (view.table[0].rank, view.trump),
    why.NO_SUCH_LEAD: lambda view, card: not _could_finish_lead(view, card),
}
_OF_A_MOVE: dict[Text, Callable[[View, Move], bool]] = {
    why.NOT_IN_FAN: lambda view, move: move.place not in range(view.counts[view.source or 0]),
    why.ONLY_DRAW: lambda view, move: view.phase is DRAWING,
    why.MUST_BEAT: lambda view, move: "must_beat" in _on(view) and any(_beats(view, card) for card in view.hand),
    why.LEADER_TAKES: lambda view, move: view.phase is LEADING,
    why.MUST_LEAD: lambda view, move: view.phase is LEADING and move.kind != "play",
    why.MUST_ANSWER: lambda view, move: view.phase is DEFENDING and _only(view, "play", "take"),
    why.MAY_PASS_ON: lambda view, move: view.phase is DEFENDING and not _only(view, "play", "take"),
    why.ADD_OR_PASS: lambda view, move: view.phase in (ADDING, TAKING) and move.kind != "pass",
    why.NOT_DEFENDING: lambda view, move: view.phase is not DEFENDING,
    why.ALREADY_BEATEN: lambda view, move: bool(view.covers),
    why.TOO_FEW_CARDS: lambda view, move: _next_holds(view) < len(view.table) + (move.kind == "transfer"),
    why.TOO_LONG: lambda view, move: len(view.table) >= getattr(view.game, "most_attacks", 0),
    why.NO_SHOWING: lambda view, move: "show_trump" not in _on(view),
    why.ALREADY_SHOWN: lambda view, move: view.trump_shown,
    why.UNFINISHED: lambda view, move: not is_lead(view.table),
    why.STILL_LEADING: lambda view, move: view.phase is LEADING_MORE,
}


def _on(view: View) -> set[str]:
    return {name for name, value in view.game.settings.items() if value is True}
