"""The controls with which a question is answered without code: in an exercise, in a prediction or in a class."""

from functools import cached_property
from typing import Any

from cardgames.engine.moves import Move
from cardgames.language import Text, percent
from cardgames.questions.forms import Amount, Bars, Code, Options
from cardgames.questions.moves import Moves, offered
from cardgames.questions.typed_numbers import MAX_TYPED
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.screen.markup import Action, Child, Node, button, tag

GUESS = Text("That is my guess")


class AnswerForm:
    """Every control sends the one action that `draw` is given. Pass that action's arguments on to `answer`."""

    def __init__(self, form: Options | Amount | Bars | Code, given: Any = None, step: int = 1) -> None:
        """`step` is that of a bar, in per cent."""
        self.form, self._step = form, step
        count = len(form.labels) if isinstance(form, Bars) else 0
        self._bars = list(given) if count and given else [step * round(100 / count / step) for _ in range(count)]

    def draw(
        self, lang: str, send: Action, submit: Text = GUESS, given: Any = None, is_small: bool = False, kept: str = ""
    ) -> Child:
        """`given` is an earlier answer: what was typed, or an option's place. Or else the browser has it `kept`."""
        match self.form:
            case Moves() as moves:
                return _felt(moves, lang, send, given, is_small)
            case Options(options):
                buttons = (
                    button(each.words(lang), send | {"option": n}, pressed=None if given is None else n == given)
                    for n, each in enumerate(options)
                )
                return tag("div.cg-row.cg-options", *buttons, key="ways")
            case Amount(unit):
                filled = {"data_kept": kept} if kept else {"value": given or ""}
                field = tag("input", type="text", name="answer", maxlength=MAX_TYPED, autocomplete="off", **filled)
                return tag(
                    "form.cg-row",
                    tag("label.cg-field", tag("span", _FIELDS[unit](lang)), field),
                    tag("button.cg-button.cg-main", submit(lang), type="submit"),
                    send=send,
                    key="ways",
                )
            case Bars() as bars:
                return self._handles(bars, lang, send)
        return None

    def answer(self, option: Any = None, move: Any = None, value: Any = None, bar: Any = None) -> Any:
        """A move's text, an option's place, what was typed, or the bars' lengths. None while a bar is dragged."""
        match self.form:
            case Moves():
                return None if move is None else str(move)
            case Options():
                return option
            case Amount():
                return str(value["answer"])[: MAX_TYPED + 1]  # So what is too long is refused, and not cut short.
            case Bars() if bar is None:
                return list(self._bars)
            case Bars():
                self._bars[bar] = min(max(int(value), 0), 100)
        return None

    def _handles(self, form: Bars, lang: str, send: Action) -> Node:
        def handle(bar: int, length: int) -> Node:
            drag, style = send | {"bar": bar}, f"--length:{length}%"
            slider = tag("input", type="range", min="0", max=100, step=self._step, value=length, send=drag, style=style)
            figure = tag("span", percent(length / 100, lang, 0), aria_hidden="true")
            return tag("label.cg-bar", tag("span", form.labels[bar].words(lang)), slider, figure)

        total = sum(self._bars)
        note = (_TOGETHER if abs(total - 100) <= 2 else _SCALED)(lang, share=percent(total / 100, lang, 0))
        last_row = tag("div.cg-row", button(GUESS(lang), send, style=".cg-main"), tag("p.cg-faint", note))
        return tag("div.cg-stack", tag("div", *(handle(*each) for each in enumerate(self._bars))), last_row)


class _Puzzle(Scene):
    @cached_property
    def moves(self) -> tuple[Move, ...]:
        assert self.open_state is not None
        return offered(self.open_state)


def _felt(form: Moves, lang: str, send: Action, given: int | None, is_small: bool) -> Node:
    state = form.state
    scene = _Puzzle(state.view(state.turn), lang, you=state.turn, open_state=state, is_diagram=is_small)
    scene.prompt = (_CHOOSE_CARD if state.fan else _CHOOSE_MOVE)(lang)
    # A card that is drawn is named, since its place in the fan would tell a teacher nothing.
    written = {str(move): form.written(move) for move in scene.moves}
    scene.on_move = lambda move: send | {"move": written.get(move, move)}
    if state.fan:
        scene.on_stray = lambda card: send | {"move": str(card)}
    if given is not None:
        scene.advised = [move for move in scene.moves if form.written(move) == form.taps[given]]
    return felt(scene)


_FIELDS = {
    "count": Text("Your answer: a whole number"),
    "average": Text("Your answer: a number"),
    "chance": Text("Your answer, like 5/7, 0.71 or 71 %"),
}
_CHOOSE_MOVE = Text("Make your move.")
_CHOOSE_CARD = Text("Choose the card to draw.")
_TOGETHER = Text("Drag the bars. Together: {share}.")
_SCALED = Text("Together: {share}. They will be scaled to make a whole.")
