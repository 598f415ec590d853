"""A question's words and cards."""

from collections.abc import Sequence

from cardgames.cards import Card
from cardgames.language import Text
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
