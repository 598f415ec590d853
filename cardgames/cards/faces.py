"""Our card art, as SVG text. The tables and the pictures in notebooks share it.

A card is 100 units wide and 140 high. `SHAPES` holds the parts, and a face is a few references to them.
"""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from math import ceil
from typing import Protocol

WIDTH, HEIGHT = 100, 140
_INK, _RED, _BLUE, _GOLD, _SKIN, _PAPER = "#1b1b24", "#c1121f", "#27508f", "#e9b44c", "#f9dcc0", "#fffdf7"


class Drawable(Protocol):
    @property
    def rank(self) -> int: ...
    @property
    def suit(self) -> str: ...
    def letter(self, lang: str = ...) -> str: ...


def _path(outline: str, fill: str = "none", stroke: str = _INK, width: float = 0.9) -> str:
    return f'<path d="{outline}" fill="{fill}" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round"/>'


def _dots(fill: str, radius: float, *centres: tuple[float, float]) -> str:
    return "".join(f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>' for x, y in centres)


_SUIT_IDS = {"♠": "spade", "♥": "heart", "♦": "diamond", "♣": "club"}
_HEAD = (
    _path("M56 72h10v14q-5 5-10 0z", _SKIN)
    + _path("M48 58q0-14 13-14t13 14q0 19-13 21q-13-2-13-21z", _SKIN)
    + _dots(_INK, 1.5, (55.5, 60), (66.5, 60))
    + _dots("#f2a99b", 2.4, (53, 66), (69, 66))
    + _path("M52 56q3-2 6-.5M64 55.5q3-1.5 6 .5M61 61l-1.5 5.5h2.5")
    + _path("M57 71q4 3.5 8 0", stroke=_RED, width=1.5)
)
_ROBE = _path("M29 133q-2-42 22-49q10 8 20 0q24 7 22 49z", "currentColor")
_COLLAR = _path("M47 86q14 22 28 0l-5-3q-9 9-18 0z", _GOLD)

SHAPES = {
    "spade": '<path d="M0-10C3-5 9-2 9 3c0 5-6 6-8 2 0 3 1 4 3 5h-8c2-1 3-2 3-5-2 4-8 3-8-2 0-5 6-8 9-13z"/>',
    "heart": '<path d="M0 10C-3 5-9.5 1-9.5-4.5-9.5-11-1.5-11 0-5 1.5-11 9.5-11 9.5-4.5 9.5 1 3 5 0 10z"/>',
    "diamond": '<path d="M0-10.5Q3-4 8 0 3 4 0 10.5-3 4-8 0-3-4 0-10.5z"/>',
    "club": '<circle cy="-5.3" r="4.7"/><circle cx="-5.2" cy="2.3" r="4.7"/>'
    '<circle cx="5.2" cy="2.3" r="4.7"/><path d="M-1.5-2h3Q1 8 4 10h-8Q-1 8-1.5-2z"/>',
    "paper": f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{_PAPER}" stroke="#77736a"/>',
    "jack": _ROBE
    + _path("M45 52q-4 14 0 21h32q4-7 0-21z", "#a8642a")
    + _HEAD
    + _path("M70 42q3-19 20-22q0 17-16 25z", _GOLD)
    + _path("M42 52q-3-15 18-16q21 0 20 15q-19-5-38 1z", "currentColor")
    + _path("M46 86l8 9 7-6 7 6 8-9-6-3q-9 8-18 0z", _PAPER)
    + _path("M36 94l50 31 1 8h-8l-46-31z", _GOLD),
    # The queen wears a kokoshnik, the Russian crown of cloth and pearls.
    "queen": _path("M43 56q-7 25-11 42h58q-4-17-11-42z", "#ece7f4")
    + _ROBE
    + _path("M40 62q-9-27 21-44q30 17 21 44z", "currentColor")
    + _path("M44 57q-5-19 17-32q22 13 17 32", stroke=_GOLD, width=2.4)
    + _dots(_PAPER, 1.6, (49, 46), (54, 39), (68, 39), (73, 46))
    + _path("M61 30l3.5 5.5-3.5 5.5-3.5-5.5z", _GOLD)
    + _HEAD
    + _path("M47 60q-1-17 14-17t14 17q-4-9-14-12q-10 3-14 12z", "#3b2417")
    + _dots(_GOLD, 2, (47.5, 69), (74.5, 69))
    + _COLLAR
    + _dots(_PAPER, 1.6, (46, 93), (50, 98), (55, 101), (61, 102), (67, 101), (72, 98), (76, 93)),
    "king": _ROBE
    + _path("M45 50q-5 15-1 26h34q4-11-1-26z", "#dcdcdc")
    + _path("M33 100q5-14 18-16h20q13 2 18 16q-28 9-56 0z", _PAPER)
    + _dots(_INK, 1.2, (41, 96), (48, 91), (49, 99), (74, 91), (73, 99), (81, 96))
    + _HEAD
    + _path("M48 64q3 6 7 5q6-3 12 0q4 1 7-5q3 22-13 32q-16-10-13-32z", "#dcdcdc")
    + _path("M57 73q4 2.5 8 0", stroke=_RED, width=1.5)
    + _path("M46 51l-5-23 11 10 9-15 9 15 11-10-5 23q-15-4-30 0z", _GOLD)
    + _dots("currentColor", 2.3, (41, 27), (61, 22), (81, 27), (61, 43)),
    "joker": _path("M29 133q-2-42 22-49h10v49z", _RED)
    + _path("M93 133q2-42-22-49h-10v49z", "#1d7a4d")
    + _path("M50 82l-14 20 16-6 9 16 9-16 16 6-14-20z", _GOLD)
    + _HEAD
    + _path("M54 69q7 11 14 0z", _PAPER, _RED, 1.4)
    + _dots(_RED, 2.6, (61, 65))
    + _path("M54 48q-5-22 12-34q-3 18 3 34z", _GOLD)
    + _path("M47 54q-3-13-16-7q5-23 30 2z", "#1d7a4d")
    + _path("M75 54q3-13 16-7q-5-23-30 2z", _RED)
    + _dots(_BLUE, 3.3, (31, 50), (66, 13), (91, 50), (36, 103), (61, 113), (86, 103)),
    "back": f'<rect x=".5" y=".5" width="99" height="139" rx="8" fill="{_PAPER}" stroke="#555"/>'
    '<rect x="6" y="6" width="88" height="128" rx="5" fill="#8f1d2c"/>'
    + _path(
        "M12 12h76v116h-76zM50 12l38 58-38 58-38-58zM12 41l19-29M88 41L69 12M12 99l19 29M88 99l-19 29", stroke=_GOLD
    )
    + _path("M50 46l7 14 15-1-9 11 9 11-15-1-7 14-7-14-15 1 9-11-9-11 15 1z", _GOLD, "none")
    + _dots("#8f1d2c", 5, (50, 70))
    + _dots(_GOLD, 2.5, (19, 20), (81, 20), (19, 120), (81, 120), (50, 32), (50, 108)),
}

# Pips keep clear of the left edge, where the corner of a card in a fan has to be read.
_SIDES = [(47, 26), (79, 26), (47, 116), (79, 116)]
_SIX = [*_SIDES, (47, 71), (79, 71)]
_EIGHT = [*_SIDES, (47, 56), (79, 56), (47, 86), (79, 86)]
_PIPS = {
    2: [(63, 26), (63, 116)],
    3: [(63, 26), (63, 71), (63, 116)],
    4: _SIDES,
    5: [*_SIDES, (63, 71)],
    6: _SIX,
    7: [*_SIX, (63, 48)],
    8: [*_SIX, (63, 48), (63, 94)],
    9: [*_EIGHT, (63, 71)],
    10: [*_EIGHT, (63, 41), (63, 101)],
}
_FIGURES = {11: "jack", 12: "queen", 13: "king"}
_ROBES = {"♠": "#2d2a4a", "♥": _RED, "♦": "#d1561b", "♣": _BLUE}


def _use(shape: str, x: float, y: float, scale: float = 1, extra: str = "") -> str:
    return f'<use href="#cg-{shape}" transform="translate({x} {y}) scale({scale})"{extra}/>'


def face(card: Drawable, lang: str = "en") -> str:
    """The drawing of one card. It needs `definitions()` somewhere in the same page or picture."""
    paper, letter = '<use href="#cg-paper"/>', card.letter(lang)
    if not card.suit:
        down_the_edge = "".join(text(each, 15, 23 + 20 * row, 20, _BLUE) for row, each in enumerate(letter.upper()))
        return f'{paper}<use href="#cg-joker"/>{down_the_edge}'
    sign, ink = _SUIT_IDS[card.suit], _RED if card.suit in "♥♦" else _INK
    if card.rank in _FIGURES:
        middle = f'<use href="#cg-{_FIGURES[card.rank]}" color="{_ROBES[card.suit]}"/>'
        middle += _dots(_PAPER, 12, (61, 118)) + _use(sign, 61, 118, 0.85)
    elif card.rank in _PIPS:
        middle = "".join(_use(sign, x, y) for x, y in _PIPS[card.rank])
    else:
        middle = _use(sign, 58, 80, 3.1)
    corner = text(letter, 19, 31, 30 if len(letter) == 1 else 25, ink) + _use(sign, 18, 50, 1.2)
    return f'{paper}<g fill="{ink}">{middle}{corner}</g>'


BACK = '<use href="#cg-back"/>'


def text(words: str, x: float, y: float, size: float, fill: str, anchor: str = "middle") -> str:
    style = f'font-family="Arial,sans-serif" font-weight="700" font-size="{size}" text-anchor="{anchor}"'
    return f'<text x="{x}" y="{y}" {style} fill="{fill}">{escape(words)}</text>'


def definitions(used_in: str | None = None) -> str:
    """The shared parts: all of them, or only those that a drawing uses."""
    needed = [name for name in SHAPES if used_in is None or f'"#cg-{name}"' in used_in]
    return "<defs>" + "".join(f'<g id="cg-{name}">{SHAPES[name]}</g>' for name in needed) + "</defs>"


def placed(drawing: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x:.0f} {y:.0f}) scale({scale})">{drawing}</g>'


def image(drawing: str, width: float, height: float, description: str, scale: float = 0.6) -> str:
    """A drawing as an `<img>`: the one kind of SVG that Jupyter shows in a notebook that it does not trust yet."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}">'
        f"{definitions(drawing)}{drawing}</svg>"
    )
    source = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    return f'<img alt="{escape(description)}" width="{width * scale:.0f}" style="max-width:100%" src="{source}">'


def row_of_cards(row: Sequence[Drawable], description: str, lang: str) -> str:
    if not row:
        return escape(description)
    across, down, per_row = WIDTH + 8, HEIGHT + 8, cards_to_a_row(len(row), 9)
    drawing = "".join(
        placed(face(card, lang), across * (place % per_row), down * (place // per_row))
        for place, card in enumerate(row)
    )
    return image(drawing, across * per_row - 8, down * ceil(len(row) / per_row) - 8, description)


def cards_to_a_row(count: int, most: int) -> int:
    """A long hand is laid out in rows of equal length, so that no card hides the suit of another."""
    return ceil(count / ceil(count / most)) if count else 1
