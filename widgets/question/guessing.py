"""The ways to give a guess, and a guess beside the truth."""

from collections.abc import Sequence
from typing import Any

from cardgames.language import Text
from cardgames.questions.answer_forms import Amount, AnswerForm, Bars, Options, percent
from widgets.question.parts import number_field
from widgets.screen.markup import Action, Node, button, tag

COMMIT = Text("That is my guess")
YOURS = Text("Your guess")
TRUTH, SAMPLE = Text("The truth"), Text("Our sample")
NO_GUESS = Text("none", context="a guess")


def option_buttons(form: Options, lang: str, send: Action, chosen: int | None = None) -> Node:
    """The action gets `option`."""
    buttons = (
        button(each.words(lang), send | {"option": n}, pressed=None if chosen is None else n == chosen)
        for n, each in enumerate(form.options)
    )
    return tag("div.cg-row.cg-options", *buttons, key="ways")


def number_form(form: Amount, lang: str, send: Action, typed: str = "", commit: Text = COMMIT) -> Node:
    submit = tag("button.cg-button.cg-main", commit(lang), type="submit")
    return tag("form.cg-row", number_field(form.unit, typed, lang), submit, send=send, key="ways")


def even_bars(form: Bars, step: int = 1) -> list[int]:
    return [step * round(100 / len(form.labels) / step) for _ in form.labels]


def bar_handles(form: Bars, lengths: Sequence[int], lang: str, drag: Action, send: Action, step: int = 1) -> Node:
    """The action `drag` gets `bar` and `value`."""

    def handle(bar: int, length: int) -> Node:
        send, style = drag | {"bar": bar}, f"--length:{length}%"
        slider = tag("input", type="range", min="0", max=100, step=step, value=length, send=send, style=style)
        figure = tag("span", percent(length / 100, lang, 0), aria_hidden="true")
        return tag("label.cg-bar", tag("span", form.labels[bar].words(lang)), slider, figure)

    total = sum(lengths)
    note = (_TOGETHER if abs(total - 100) <= 2 else _SCALED)(lang, share=percent(total / 100, lang, 0))
    last_row = tag("div.cg-row", button(COMMIT(lang), send, style=".cg-main"), tag("p.cg-faint", note))
    return tag("div.cg-stack", tag("div", *(handle(*each) for each in enumerate(lengths))), last_row)


def beside_the_truth(form: AnswerForm, guess: Any, truth: Any, lang: str, is_sample: bool) -> Node:
    if isinstance(form, Bars):
        return bar_groups(form, guess, truth, lang, is_sample=is_sample)
    guessed = None if guess is None else form.words(guess, lang)
    return side_by_side(guessed, form.words(truth, lang), lang, is_sample=is_sample)


def side_by_side(guess: str | None, truth: str | None, lang: str, whose: Text = YOURS, is_sample: bool = False) -> Node:
    return tag(
        "dl.cg-guesses",
        tag("div", tag("dt", whose(lang)), tag("dd", guess or NO_GUESS(lang))),
        truth and tag("div.cg-true", tag("dt", (SAMPLE if is_sample else TRUTH)(lang)), tag("dd", truth)),
    )


def bar_groups(
    form: Bars,
    guess: Sequence[float] | None,
    truth: Sequence[float] | None,
    lang: str,
    whose: Text = YOURS,
    is_sample: bool = False,
) -> Node:
    both = [(whose, "", guess), (SAMPLE if is_sample else TRUTH, ".cg-true", truth)]
    rows = [(name, style, shares) for name, style, shares in both if shares]
    longest = max((share for _, _, shares in rows for share in shares), default=1)

    def group(n: int, label: Text) -> Node:
        bars = (bar(name(lang), shares[n] / longest, percent(shares[n], lang), style) for name, style, shares in rows)
        return tag("div", tag("p", label.words(lang)), *bars)

    return tag("div.cg-stack.cg-bar-groups", *(group(*each) for each in enumerate(form.labels)))


def bar(name: str, length: float, figure: str, style: str = "") -> Node:
    drawn = tag("span.cg-length", style=f"--length:{length:.1%}")
    return tag(f"div.cg-bar{style}", tag("span.cg-faint", name), drawn, tag("b", figure))


_TOGETHER = Text("Drag the bars. Together: {share}.")
_SCALED = Text("Together: {share}. They will be scaled to make a whole.")
