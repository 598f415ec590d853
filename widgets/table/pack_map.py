"""A map of the pack, as one seat can work it out: what has gone, what is known, and what is likely."""

from collections.abc import Mapping
from math import ceil

from cardgames.analysis.counting import card_chances
from cardgames.cards import SUITS, Card
from cardgames.engine.view import View
from cardgames.language import Person, Text, percent
from widgets.felt.captions import spoken
from widgets.screen.markup import Node, action, button, tag


def pack_map(view: View, viewer: Person | None, others: Mapping[int, Person], seat: int, lang: str) -> Node:
    """The chances are those of one of the `others`, the one in `seat`."""
    chances, pack = card_chances(view), view.game.pack
    ranks = sorted({card.rank for card in pack})

    def cell(card: Card) -> Node:
        chance = chances[card][seat] if card in chances else 0
        if card in chances:
            is_known = chance == 1 and not chances.error
            place = "known" if is_known else "hidden"
            # Rounding never makes a certainty of what is not one.
            hundredths = min(max(round(100 * chance), chance > 0), 100 if is_known else 99)
            mark, said = str(hundredths), percent(hundredths / 100, lang, 0)
        else:
            place = "own" if card in view.hand else "gone" if card in view.discard else "middle"
            mark, said = _MARKS[place], _PLACES[place](lang, who=viewer)
        return tag(
            "td", mark, aria_label=f"{spoken(card, lang)}: {said}", data_place=place, style=f"--chance:{chance:.2f}"
        )

    head = tag("tr", tag("th"), *(tag("th", Card(rank, SUITS[0]).letter(lang), scope="col") for rank in ranks))
    rows = (
        tag(
            "tr",
            tag("th" + ".cg-red" * (suit in "♥♦"), suit + "\ufe0e", scope="row"),
            *(cell(Card(rank, suit)) for rank in ranks),
        )
        for suit in SUITS
    )
    choices = (button(who.subject, action("map_of", seat=at), pressed=at == seat, key=at) for at, who in others.items())
    key = (f"{_MARKS[place]}\xa0{_PLACES[place](lang, who=viewer)}" for place in _MARKS if viewer or place != "own")
    return tag(
        "div.cg-panel.cg-stack.cg-map",
        len(others) > 1 and tag("div.cg-row", *choices),
        tag(
            "p", _TITLE(lang, who=others[seat]), bool(chances.error) and f" {_ROUGH(lang, n=ceil(100 * chances.error))}"
        ),
        tag("table", tag("thead", head), tag("tbody", *rows)),
        tag("p.cg-faint", " · ".join(key)),
        key="map",
        data_reveal="asked",
    )


_MARKS = {"own": "●", "middle": "○", "gone": "×"}
_PLACES = {
    "own": Text("held by {who.object}"),
    "middle": Text("on the table, in the pile or under the stock"),
    "gone": Text("out of play"),
}
_TITLE = Text("The chance, in per cent, that {who.inside} {who:holds|hold} each card.")
_ROUGH = Text("Each may be out by {n}.")
