"""A variant's rules in its own words, wherever the book's would be untrue of it."""

from collections.abc import Iterator

from cardgames.cards import JOKER, SUITS, Card, Cards, Hand, cards, in_order
from cardgames.engine.mates import Mates
from cardgames.engine.narration import SUIT_NAMES
from cardgames.engine.rule import READERS, Rule
from cardgames.language import Text, joined
from cardgames.rules.declarations.own_beating import BeatList, BeatTest
from cardgames.rules.rulebook import RULES, readers

# The cards taken out, the odd card, and whether there is a joker, in the games that P3 and P14 speak of.
_BOOK_PACKS = {
    (in_order(cards(without)), cards(odd)[0] if odd else None, odd == "Joker")
    for without, odd in (("Q♣", "Q♠"), ("Q♣ Q♦ Q♥", "Q♠"), ("", ""), ("", "Joker"))
}


def own(rule: str, *sentences: Text | str | None) -> Rule:
    """The reader's own sentence is a plain string, and stays as it was typed."""
    texts = (each if isinstance(each, Text) else Text.verbatim(each) for each in sentences if each)
    return Rule(rule, READERS, joined(*texts))


def of_hand(size: int) -> Iterator[Rule]:
    for rule, text in readers.WITH_HAND.items():
        yield own(rule, text.filled(n=size), readers.NO_STOCK if rule.endswith("1") else None)


def of_attacks(most: int) -> Iterator[Rule]:
    yield own("B3", readers.WITH_ATTACKS.filled(n=most))
    if most < len(SUITS):  # Four cards of a rank are the most that transfers can bring together.
        yield own("B7", RULES["B7"].text, readers.TRANSFER_WITHIN.filled(n=most))


def of_beating(beats: BeatList, usual: BeatTest, pack: Cards, says: str | None) -> Rule:
    cases = ((card, other, trump) for trump in SUITS for other in pack for card in pack if card is not other)
    for card, other, trump in cases:
        if beats(card, other, trump) != usual(card, other, trump):
            text = readers.BEATS_TOO if beats(card, other, trump) else readers.BEATS_NO_MORE
            return own("V1", says, readers.OWN_BEATING, text.filled(card=card, other=other, suit=SUIT_NAMES[trump]))
    return own("V1", says, readers.OWN_BEATING)


def of_pairs(mates: Mates, says: str | None) -> Rule:
    examples = (
        readers.PAIRS_WITH.filled(card=card, cards=Hand(in_order(some))) for card, some in mates.items() if some
    )
    return own("V1", says, readers.OWN_PAIRS, next(examples, None))


def of_pack(without: Cards, odd: Card | None, joker: bool, usual_pairs: bool) -> Iterator[Rule]:
    if (without, odd, joker or odd is JOKER) not in _BOOK_PACKS:
        yield own(
            "P3",
            readers.TAKEN_OUT.filled(cards=Hand(without)) if without else None,
            readers.JOKER_ADDED if joker or odd is JOKER else None,
            readers.ODD_CARD.filled(card=odd) if odd else readers.NO_ODD_CARD,
        )
    if not usual_pairs or joker or (without, odd) != (tuple(cards("Q♣")), cards("Q♠")[0]):
        yield own("P14", readers.CLUB_QUEEN_STAYS)
