"""A question's words and cards, and a guess beside the truth."""

from collections.abc import Sequence
from typing import Any

from cardgames.cards import Card
from cardgames.language import Text, percent
from cardgames.questions.forms import AnswerForm, Bars
from widgets.felt import card_rows
from widgets.screen.markup import Child, Node, tag

YOURS = Text("Your guess")
TRUTH, SAMPLE = Text("The truth"), Text("Our sample")
NO_GUESS = Text("none", context="a guess")


def paragraphs(text: str) -> list[Node]:
    return [tag("p", *with_code(paragraph)) for paragraph in text.split("\n\n")]


def with_code(text: str) -> list[Child]:
    return [tag("code", part) if place % 2 else part for place, part in enumerate(text.split("`"))]


def cloth(rows: Sequence[tuple[Text, Sequence[Card]]], lang: str) -> Child:
    def spread(label: Text, cards: Sequence[Card]) -> Node:
        hand = card_rows.row([card_rows.lying(card, lang) for card in cards])
        return tag("div", tag("p", label.words(lang)), hand, style=f"--cards:{len(cards)}")

    return bool(rows) and tag("div.cg-cloth", *(spread(*row) for row in rows), key="cards")


def beside_the_truth(form: AnswerForm, guess: Any, truth: Any, lang: str, is_sample: bool) -> Node:
    if isinstance(form, Bars):
        return bar_groups(form, guess, truth, lang, is_sample=is_sample)
    guessed = None if guess is None else form.words(guess, lang)
    return side_by_side(guessed, form.words(truth, lang), lang, is_sample=is_sample)


def side_by_side(guess: str | None, truth: str | None, lang: str, whose: Text = YOURS, is_sample: bool = False) -> Node:
    def box(style: str, label: Text, words: str) -> Node:
        """JupyterLab's styles would break a definition list."""
        return tag(f"div{style}", tag("p.cg-whose", label(lang)), tag("p.cg-guess", words))

    true = truth and box(".cg-true", SAMPLE if is_sample else TRUTH, truth)
    return tag("div.cg-guesses", box("", whose, guess or NO_GUESS(lang)), true)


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
