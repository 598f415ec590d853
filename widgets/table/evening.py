"""Several games in a row: who sits where, who deals, and the score."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardgames.engine.state import State
from cardgames.language import BadInput, Text, grammar_of
from widgets.screen.markup import Child, tag


class Evening(NamedTuple):
    """The dealer is always the last seat (G1), so it is the players who move. Each keeps the number they began with."""

    order: tuple[int, ...]  # the player in each seat
    losses: tuple[int, ...]  # of each player
    draws: int = 0
    headscarf: int | None = None  # the player who wears it

    @classmethod
    def begin(cls, players: int, headscarf: int | None = None) -> "Evening":
        return cls(tuple(range(players)), (0,) * players, 0, headscarf if headscarf in range(players) else None)

    @classmethod
    def read(cls, saved: Mapping[str, Any], players: int) -> "Evening":
        """From the fields of `_asdict`, in a file or a link. The first version of each has none of them."""
        first = cls.begin(players)
        order, losses, draws, headscarf = (saved.get(name, usual) for name, usual in first._asdict().items())
        are_lists = isinstance(order, Sequence) and isinstance(losses, Sequence)
        are_counts = are_lists and all(type(n) is int and n >= 0 for n in (*order, *losses, draws))
        if not (are_counts and tuple(sorted(order)) == first.order and len(losses) == players):
            raise BadInput(_DAMAGED)
        return cls.begin(players, headscarf)._replace(order=tuple(order), losses=tuple(losses), draws=draws)

    def counting(self, state: State) -> "Evening":
        """With this game's result, if it is over. P9: the headscarf stays where it is until somebody else loses."""
        if state.loser is None:
            return self._replace(draws=self.draws + state.over)
        loser, lore = self.order[state.loser], state.game.lore
        losses = tuple(n + (player == loser) for player, n in enumerate(self.losses))
        return self._replace(losses=losses, headscarf=loser if lore and lore.headscarf else self.headscarf)

    def after(self, state: State) -> "Evening":
        """The deal passes on. A game that was given up is dealt again as it was."""
        if not state.over:
            return self
        dealer = state.game.next_dealer(state.loser)
        return self.counting(state)._replace(order=self.order[dealer + 1 :] + self.order[: dealer + 1])

    def score(self, names: Sequence[str], people: Sequence[int], state: State, lang: str) -> Child:
        """`names` go by seat. There is nothing to show before the first game has ended."""
        order, losses, draws, _ = self.counting(state)
        if not (draws or any(losses)):
            return None
        names = [grammar_of(lang).you.subject if [seat] == people else name for seat, name in enumerate(names)]
        lost = [f"{names[order.index(player)]} — {n}" for player, n in enumerate(losses)]
        parts = [_LOST(lang, score=", ".join(lost)), _DRAWS(lang, n=draws) if draws else ""]
        parts.append("" if state.over else _DEALER(lang, name=names[-1]))
        return tag("p.cg-score", " ".join(filter(None, parts)), style="flex-basis: 100%", key="score")


_DAMAGED = Text("The seating or the score is damaged.")
_LOST = Text("Games lost: {score}.")
_DRAWS = Text("Drawn games: {n}.")
_DEALER = Text("Dealer: {name}.")
