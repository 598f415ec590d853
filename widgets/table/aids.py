"""Help in thinking about the game on show: a hint, a map of the pack, and a review of the finished game."""

from collections.abc import Callable
from random import Random

from cardgames.bots.advice import Advice, advise
from cardgames.bots.review import Review, review
from cardgames.engine.narration import person
from cardgames.language import Person, Text
from cardgames.records.record import Moment
from cardgames.rules.durak import Durak
from widgets.screen.controls import OPEN
from widgets.screen.markup import Child, Node, action, button, tag
from widgets.table.looking import Looking
from widgets.table.pack_map import pack_map
from widgets.table.sitting import Sitting


class Aids(Looking):
    _shows_map = False
    _mapped_seat: int | None = None

    def _sit(self, sitting: Sitting) -> None:
        self._thinking_about: int | None = None
        self._reviewed: list[Moment] = []  # It stays while other moves are tried.
        self._review: Review | None = None
        super()._sit(sitting)

    def _moved_on(self) -> None:
        super()._moved_on()
        self._advice: Advice | None = None

    def _person(self, seat: int) -> Person:
        return person(seat, self.lang, self._sitting.names(self.lang), self._sitting.you)

    # The hint

    def do_hint(self, at: int) -> None:
        sitting = self._sitting
        if at != sitting.moment or at == self._thinking_about or not self._may_move:
            return

        def show(advice: Callable[[], Advice]) -> None:
            if self._sitting.moment == at:
                self._thinking_about = self._remark = None
                self._advice = advice() if self._may_move else None

        self._thinking_about, self._remark = at, _THINKING
        view = sitting.state.view(sitting.state.turn)
        self.think(advise(view, Random(f"{sitting.seed}/hint")), show, lambda: self._sitting.moment == at)

    # The map

    def _map_button(self) -> Child:
        is_durak = isinstance(self._sitting.record.game, Durak)
        return is_durak and button(_COUNT(self.lang), action("map"), pressed=self._shows_map)

    def _map(self) -> Child:
        sitting = self._sitting
        if not (self._shows_map and isinstance(sitting.record.game, Durak)):
            return None
        state = sitting.state
        view = state.view(state.turn if sitting.eyes == OPEN else sitting.viewer)
        others = {seat: self._person(seat) for seat in range(len(view.counts)) if seat != view.seat}
        seat = self._mapped_seat if self._mapped_seat in others else min(others, key=lambda at: not view.counts[at])
        return pack_map(view, None if view.seat is None else self._person(view.seat), others, seat, self.lang)

    def do_map(self) -> None:
        self._shows_map = not self._shows_map

    def do_map_of(self, seat: int) -> None:
        self._mapped_seat = int(seat)

    # The review

    def _review_button(self) -> Child:
        game, is_open = self._sitting.record.game, self._reviewed[-1:] == self._sitting.line[-1:]
        is_for_two = isinstance(game, Durak) and game.players == 2
        return is_for_two and button(_REVIEW(self.lang), action("review"), pressed=is_open, key="review")

    def do_review(self) -> None:
        line = self._sitting.line
        if self._reviewed[-1:] == line[-1:]:
            self._reviewed, self._review = [], None
        elif line[-1].state.over and self._review_button():
            self._reviewed, self._review = (reviewed := list(line)), None

            def show(found: Callable[[], Review]) -> None:
                if self._reviewed is reviewed:
                    self._review = found()

            self.think(review([node.state for node in line]), show, lambda: self._reviewed is reviewed)

    def do_retry(self, step: int) -> None:
        if self._review and step in self._review.blunders:
            self._sitting.follow(self._reviewed[-1])
            is_a_persons = self._reviewed[step].state.last.seat in self._sitting.people
            self._go_to(step - 1 if is_a_persons else step)
            self._changed()
            self._jumped()

    def _pins(self) -> dict[int, str]:
        line, blunders = self._sitting.line, self._review.blunders if self._review else []
        return super()._pins() | {step: "??" for step in blunders if self._reviewed[step] in line[step : step + 1]}

    def _review_panel(self) -> Child:
        found, lang = self._review, self.lang
        if not self._reviewed:
            return None
        content: list[Child] = [tag("p", _SOLVING(lang), role="status")]
        if found:
            first, loser = found.first_solved, found.losers[found.first_solved]
            start = _SOLVED_FROM(lang, n=first) if first else _SOLVED_FROM_THE_START(lang)
            result = _NOBODY_LOSES(lang) if loser is None else _LOSES(lang, who=self._person(loser))
            summary = f"{start} {result} {(_BLUNDERS if found.blunders else _NO_BLUNDER)(lang)}"
            content = [
                tag("p", summary if len(found.losers) > 1 else _NOT_SOLVED(lang), role="status"),
                tag("ol.cg-stack", *(self._blunder(found, step) for step in found.blunders)),
            ]
        return tag("div.cg-panel.cg-stack.cg-review", *content, key="review", data_reveal=str(bool(found)))

    def _blunder(self, found: Review, step: int) -> Node:
        lang, (seat, move, _) = self.lang, self._reviewed[step].state.last
        assert seat is not None
        assert move is not None
        before, after = found.losers[step - 1], found.losers[step]
        change = _DRAW_TO_LOSS if before is None else _WIN_TO_DRAW if after is None else _WIN_TO_LOSS
        said = _BLUNDER(lang, n=step, who=self._person(seat), move=move.words(lang), change=change)
        label = _TRY_AGAIN if seat in self._sitting.people else _GO_THERE
        return tag(
            "li.cg-row",
            tag("b", "??", aria_hidden="true"),
            tag("span.cg-grow", said),
            button(label(lang), action("retry", step=step)),
            key=step,
            data_blunder=str(step),
        )


_THINKING = Text("Trying out the moves…")
_COUNT = Text("Count cards")
_REVIEW = Text("Review")
_SOLVING = Text("Solving the game, from its end backwards…")
_NOT_SOLVED = Text("No position of this game could be solved, so there is nothing to mark.")
_SOLVED_FROM_THE_START = Text("The whole game is solved.")
_SOLVED_FROM = Text("The game is solved after move {n}, and not before.")
_LOSES = Text("With best play, {who.inside} would have lost.")
_NOBODY_LOSES = Text("With best play, nobody would have lost.")
_NO_BLUNDER = Text("No move changed that.")
_BLUNDERS = Text("These moves changed the result:")
_BLUNDER = Text("Move {n}, {who.inside}: {move}. {change}")
_WIN_TO_LOSS = Text("A win became a loss.")
_WIN_TO_DRAW = Text("A win became a draw.")
_DRAW_TO_LOSS = Text("A draw became a loss.")
_TRY_AGAIN = Text("Try again", context="a move")
_GO_THERE = Text("Go there")
