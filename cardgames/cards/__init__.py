"""Cards, packs, and reading them as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from numbers import Integral
from operator import attrgetter
from typing import Any, NoReturn

from cardgames.cards import faces
from cardgames.language import BadInput, Text, quoted

Suit = str
SUITS = ("♠", "♥", "♦", "♣")
JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
PACK_SIZES = (24, 32, 36, 52)

_JOKER_RANK = 15
_LETTERS = {rank: Text.verbatim(rank) for rank in RANKS} | {
    JACK: Text("J"), QUEEN: Text("Q"), KING: Text("K"), ACE: Text("A"), _JOKER_RANK: Text("Joker"),
}  # fmt: skip
_COLOURS = {"♠": "black", "♣": "black", "♥": "red", "♦": "red"}


class Card:
    """One card. `rank` runs from 2 to 14 (the ace); the joker has rank 15 and neither suit nor colour.

    There is only one object for each card, so comparing two cards costs next to nothing.
    """

    __slots__ = ("colour", "order", "rank", "suit")
    rank: int
    suit: Suit
    colour: str
    order: int

    def __new__(cls, rank: int, suit: Suit) -> "Card":
        try:
            return _ALL[rank, suit]
        except (KeyError, TypeError):
            raise BadInput(_NOT_A_CARD, text=quoted(f"{rank}{suit}")) from None

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A card cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.rank, self.suit)

    def __lt__(self, other: "Card") -> bool:
        return self.order < other.order if isinstance(other, Card) else NotImplemented

    def __repr__(self) -> str:
        return self.words()

    def letter(self, lang: str = "en") -> str:
        """What stands in the card's corner: 7, 10, Q or Д."""
        return _LETTERS[self.rank].words(lang)

    def words(self, lang: str = "en") -> str:
        return self.letter(lang) + self.suit

    def _repr_html_(self) -> str:
        return Hand([self])._repr_html_()


Cards = tuple[Card, ...]


class Hand(tuple[Card, ...]):
    """Some cards in a row: a tuple that prints as `Q♠ 10♥` and draws itself in a notebook."""

    __slots__ = ()

    def __repr__(self) -> str:
        return self.words() or NO_CARDS.en

    def words(self, lang: str = "en") -> str:
        return " ".join(each.words(lang) for each in self)

    def _repr_html_(self, lang: str = "en") -> str:
        return faces.row_of_cards(self, self.words(lang) or NO_CARDS(lang), lang)


def _make(rank: int, suit: Suit, order: int) -> Card:
    made = object.__new__(Card)
    for name, value in {"rank": rank, "suit": suit, "colour": _COLOURS.get(suit, ""), "order": order}.items():
        object.__setattr__(made, name, value)
    return made


_FACES = [(rank, suit) for rank in RANKS for suit in SUITS] + [(_JOKER_RANK, "")]
_ALL = {face: _make(*face, order) for order, face in enumerate(_FACES)}
ALL_CARDS = Hand(_ALL.values())
JOKER = ALL_CARDS[-1]
_ORDER = attrgetter("order")


def in_order(some: Iterable[Card]) -> Cards:
    """Low ranks first, as hands are kept."""
    return tuple(sorted(some, key=_ORDER))


def pair_of(one: Card, other: Card) -> Cards:
    """Two cards, the lower first."""
    return (one, other) if one.order < other.order else (other, one)


def pack(size: int = 36) -> Hand:
    """P10: the highest ranks, up to `size` cards."""
    if not isinstance(size, Integral) or size not in PACK_SIZES:
        raise BadInput(_NOT_A_PACK, size=quoted(size))
    return Hand(ALL_CARDS[-1 - size : -1])


# Cyrillic Т (туз) is the ace and Latin T is the ten. Other look-alikes mean the same in both alphabets.
_RANK_SPELLINGS = {str(rank): rank for rank in range(2, 11)} | {
    letter: rank
    for rank, letters in {10: "t", JACK: "jвbј", QUEEN: "qд", KING: "kк", ACE: "aат"}.items()
    for letter in letters
}
_SUIT_SPELLINGS = {
    letter: sign
    for sign, letters in {"♠": "♠♤sѕп", "♥": "♥♡❤hнч", "♦": "♦♢dб", "♣": "♣♧cс"}.items()
    for letter in letters
}
_RANK = "|".join(sorted(_RANK_SPELLINGS, key=len, reverse=True))
_SUIT = f"[{''.join(_SUIT_SPELLINGS)}]"
_CARD = re.compile(rf"[\s,;]*(?:({_RANK})\s*({_SUIT})|({_SUIT})\s*({_RANK})|joker|джокер|🃏)[\s,;]*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200e\u200f\ufeff"))


def plain(text: str) -> str:
    """Typed text without what does not matter: letter case, emoji styling, spaces at the ends."""
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).casefold().strip()


def cards(some: str | Iterable[Card | str]) -> Hand:
    """Several cards: `cards("Q♠ 10h")` or `cards(["Q♠", "10h"])`."""
    if not isinstance(some, str):
        return Hand(map(card, some if isinstance(some, Iterable) else [some]))
    text, found, at = plain(some), [], 0
    while at < len(text):
        match = _CARD.match(text, at)
        if match is None:
            raise BadInput(_NOT_A_CARD, text=quoted(_word_at(some, text, at)))
        rank, sign = match[1] or match[4], match[2] or match[3]
        found.append(Card(_RANK_SPELLINGS[rank], _SUIT_SPELLINGS[sign]) if rank else JOKER)
        at = match.end()
    return Hand(found)


def _word_at(typed: str, text: str, at: int) -> str:
    """The word of `typed` in which reading stopped, at place `at` of its plain `text`."""
    words = typed.split()
    return words[min(len(text[: at + 1].split()), len(words)) - 1]


def card(one: Card | str) -> Card:
    """One card, however it is typed: `Q♠`, `qs`, `♠Q`, `Д♠`, `10h`, `Th`."""
    if isinstance(one, Card):
        return one
    found = cards(one) if isinstance(one, str) else ()
    if len(found) != 1:
        raise BadInput(_NOT_A_CARD, text=quoted(one))
    return found[0]


def suit(sign: str) -> Suit:
    """One suit, as a sign or a letter."""
    try:
        return _SUIT_SPELLINGS[plain(str(sign))]
    except KeyError:
        raise BadInput(_NOT_A_SUIT, text=quoted(sign)) from None


NO_CARDS = Text("no cards", context="a picture")
_NOT_A_CARD = Text("{text} is not a card: write a rank and a suit, such as Q♠, QS or 10h.")
_NOT_A_SUIT = Text("{text} is not a suit: write ♠, ♥, ♦ or ♣.")
_NOT_A_PACK = Text("A pack has 24, 32, 36 or 52 cards, not {size}.")
