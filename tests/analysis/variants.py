"""Games small enough to be followed card by card, and readers' games that strain the shortcuts."""

from cardgames import Pairing, cards
from cardgames.cards import pack


def only(some, deck=24, **declaration):
    kept = set(cards(some))
    return Pairing("small", deck=deck, without=[card for card in pack(deck) if card not in kept], **declaration)


def red_with_black(a, b):
    return a.rank == b.rank and a.colour != b.colour


def neighbours(a, b):
    return abs(a.rank - b.rank) == 1


SMALL = {
    "four of a kind": only("9♠ 9♥ 9♦ 9♣ J♠ J♥ Q♠", odd="Q♠"),
    "the first seat draws": only("9♠ 9♥ 9♦ 9♣ J♠ J♥ Q♠", odd="Q♠", start="draw", players=4),
    "the longest hand offers": only("9♠ 9♥ 10♠ 10♥ J♠ J♥ Q♠", odd="Q♠", start="longest"),
    "the next player offers": only("9♠ 9♥ 10♠ 10♥ J♠ J♥ Q♠", odd="Q♠", after_out="offer", players=4),
    "three queens": only("9♠ 9♥ J♠ J♥ Q♠ Q♥ Q♦"),
    "the club queen stays": only("9♠ 9♥ Q♠ Q♥ Q♦", odd="Q♠", keep_club_queen=True),
    "the club queen and colours": only("9♠ 9♣ Q♠ Q♥ Q♦", odd="Q♠", keep_club_queen=True, pairs="colour"),
    "a card set aside": only("9♠ 9♥ 9♦ 9♣ J♠ J♥", aside=True),
    "a card set aside, which may be the odd one": only("9♠ 9♥ 9♦ J♠ J♥ Q♠", odd="Q♠", aside=True, players=2),
    "a card each": only("9♠ 9♥ J♠ J♥ Q♠", odd="Q♠", players=5),
    "no losing card": only("9♠ 9♥ 9♦ 9♣ J♠ J♥"),
    "too many losing cards": only("9♠ 9♥ 10♠ 10♥ J♠ Q♠ K♠", start="longest"),
    "red with black": only("9♠ 9♥ 9♦ 9♣ J♠ J♥ Q♠", odd="Q♠", pairs=red_with_black),
    "neighbouring ranks": only("9♠ 10♠ 10♥ J♠ Q♠ K♠ A♠", odd="A♠", pairs=neighbours, players=2),
}
