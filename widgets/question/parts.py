"""A question's words, its cards, and the field for a number."""

from collections.abc import Sequence

from cardgames.cards import Card
from cardgames.language import Text
from cardgames.questions.typed_numbers import MAX_TYPED
from widgets.felt import card_rows
from widgets.screen.markup import Child, Node, tag


def paragraphs(text: str) -> list[Node]:
    return [tag("p", *with_code(paragraph)) for paragraph in text.split("\n\n")]


def with_code(text: str) -> list[Child]:
    return [tag("code", part) if place % 2 else part for place, part in enumerate(text.split("`"))]


def cloth(rows: Sequence[tuple[Text, Sequence[Card]]], lang: str) -> Child:
    def spread(label: Text, cards: Sequence[Card]) -> Node:
        hand = card_rows.row([card_rows.lying(card, lang) for card in cards])
        return tag("div", tag("p", label.words(lang)), hand, style=f"--cards:{len(cards)}")

    return bool(rows) and tag("div.cg-cloth", *(spread(*row) for row in rows), key="cards")


def number_field(unit: str, typed: str, lang: str) -> Node:
    field = tag("input", type="text", name="answer", value=typed, maxlength=MAX_TYPED, autocomplete="off")
    return tag("label.cg-field", tag("span", _FIELDS[unit](lang)), field)


_FIELDS = {
    "count": Text("Your answer: a whole number"),
    "average": Text("Your answer: a number"),
    "chance": Text("Your answer, like 5/7, 0.71 or 71 %"),
}
