"""A position as lines of text, and as a still picture for notebooks."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING

from cardgames.cards import NO_CARDS, Cards, Hand, faces
from cardgames.engine.narration import PLAYER
from cardgames.language import Text

if TYPE_CHECKING:
    from cardgames.engine.view import View

_FELT, _CHALK, _GOLD = "#17573a", "#ffffff", "#ffd97a"
_LABEL_WIDTH, _ROOM, _MARGIN = 190, 600, 24


@dataclass(frozen=True, repr=False)
class Picture:
    """Draws itself in a notebook, and prints as text."""

    html: str
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def _note(view: "View", seat: int, lang: str) -> str:
    notes = {view.source: _OFFERS, view.loser: _LOSES, view.turn: _TO_MOVE}
    return notes[seat](lang) if seat in notes else ""


def as_text(view: "View", shown: Mapping[int, Cards], lang: str) -> str:
    lines = [_HEADING(lang, game=view.game.name, n=len(view.history) - 1)]
    for seat, count in enumerate(view.counts):
        note = _note(view, seat, lang)
        held = Hand(shown[seat]).words(lang) or NO_CARDS if seat in shown else _FACE_DOWN(lang, n=count)
        lines.append(_SEAT(lang, seat=seat, cards=held) + (f" ({note})" if note else ""))
    beaten = [f"{card.words(lang)}/{cover.words(lang)}" for card, cover in zip(view.table, view.covers, strict=False)]
    table = " ".join([*beaten, *(card.words(lang) for card in view.table[len(beaten) :])])
    middle = ((_TRUMP, view.trump), (_STOCK, view.stock_size), (_PILE, len(view.pile)), (_TABLE, table))
    lines += [f"{place(lang)}: {content}" for place, content in middle if content]
    return "\n".join(lines)


def _middle(view: "View", lang: str) -> str:
    """The stock, the pile and the open cards, side by side."""
    drawing, x = "", 0.0
    if view.stock_size and view.trump_card:
        drawing, x = faces.face(view.trump_card, lang), 40
    for name, size in ((_STOCK, view.stock_size), (_PILE, len(view.pile)), (_ASIDE, view.aside_size)):
        if size:
            drawing += faces.placed(faces.BACK + faces.text(f"{name(lang)} {size}", 50, 168, 22, _CHALK), x, 0)
            x += 130
    step = min(135, (_ROOM - x - 30) / max(len(view.table), 1))
    for place, card in enumerate(view.table):
        drawing += faces.placed(faces.face(card, lang), x + place * step, 0)
        if place < len(view.covers):
            drawing += faces.placed(faces.face(view.covers[place], lang), x + place * step + 32, 22)
    return drawing


def drawn(view: "View", shown: Mapping[int, Cards], lang: str) -> Picture:
    """A row for each seat, face up for those in `shown`, and a row for the middle of the table."""
    drawing, y = "", float(_MARGIN)
    for seat, count in enumerate(view.counts):
        scale = 0.9 if seat in shown else 0.55
        row = [faces.face(card, lang) for card in shown[seat]] if seat in shown else [faces.BACK] * count
        per_row = faces.cards_to_a_row(count, 9 if seat in shown else 20)
        step, down = min(96 if seat in shown else 26, (_ROOM - 100) / max(per_row - 1, 1)), faces.HEIGHT * scale + 6
        note = _note(view, seat, lang) or ("" if count else NO_CARDS(lang))
        drawing += faces.text(PLAYER(lang, seat=seat), _MARGIN, y + 32, 28, _CHALK, "start")
        drawing += faces.text(note, _MARGIN, y + 64, 24, _GOLD, "start")
        for at, card in enumerate(row):
            drawing += faces.placed(card, _LABEL_WIDTH + at % per_row * step, y + at // per_row * down, scale)
        y += max(down * ceil(count / per_row), 83) + 10
    middle = _middle(view, lang)
    if middle or view.trump:
        trump = _TRUMP_IS(lang, sign=view.trump) if view.trump else ""
        drawing += faces.text(trump, _MARGIN, y + 32, 28, _CHALK, "start")
        drawing += faces.placed(middle, _LABEL_WIDTH, y, 0.9)
        y += 166 if middle else 50
    width, height, text = _LABEL_WIDTH + _ROOM + _MARGIN, y + 8, as_text(view, shown, lang)
    felt = f'<rect width="{width}" height="{height:.0f}" rx="24" fill="{_FELT}"/>'
    return Picture(faces.image(felt + drawing, width, height, text.replace("\n", "; ")), text)


_HEADING = Text("{game}, after {n} moves")
_SEAT = Text("seat {seat}: {cards}")
_FACE_DOWN = Text("{n} face down")
_TO_MOVE = Text("to move", context="a picture")
_LOSES = Text("loses", context="a picture")
_OFFERS = Text("offers", context="a picture")
_TRUMP = Text("trump", context="a picture")
_STOCK = Text("stock", context="a picture")
_PILE = Text("pile", context="a picture")
_TABLE = Text("table", context="a picture")
_ASIDE = Text("aside", context="a picture")
_TRUMP_IS = Text("Trump {sign}")
