"""A variant's rules in its own words, wherever the book's would be untrue of it."""

from collections.abc import Iterator

from cardgames.cards import JOKER, SUITS, Card, Cards, Hand, cards, in_order
from cardgames.declarations.own_beating import BeatList, BeatTest
from cardgames.engine.mates import Mates
from cardgames.engine.narration import SUIT_NAMES
from cardgames.engine.rule import READERS, Rule
from cardgames.language import Text, joined

# The cards taken out, the losing card, and whether there is a joker, in the games that P3 and P14 speak of.
_BOOK_PACKS = {
    (in_order(cards(without)), cards(odd)[0] if odd else None, odd == "Joker")
    for without, odd in (("Q♣", "Q♠"), ("Q♣ Q♦ Q♥", "Q♠"), ("", ""), ("", "Joker"))
}


def own(rule: str, *sentences: Text | str | None) -> Rule:
    """The reader's own sentence is a plain string, and stays as it was typed."""
    texts = (each if isinstance(each, Text) else Text.verbatim(each) for each in sentences if each)
    return Rule(rule, READERS, joined(*texts))


def of_hand(size: int) -> Iterator[Rule]:
    for rule, text in WITH_HAND.items():
        yield own(rule, text.filled(n=size), NO_STOCK if rule.endswith("1") else None)


def of_attacks(most: int, transferring: Rule) -> Iterator[Rule]:
    yield own("B3", WITH_ATTACKS.filled(n=most))
    if most < len(SUITS):  # Four cards of a rank are the most that transfers can bring together.
        yield own("B7", transferring.text, TRANSFER_WITHIN.filled(n=most))


def of_beating(beats: BeatList, usual: BeatTest, pack: Cards, says: str | None) -> Rule:
    cases = ((card, other, trump) for trump in SUITS for other in pack for card in pack if card is not other)
    for card, other, trump in cases:
        if beats(card, other, trump) != usual(card, other, trump):
            text = BEATS_TOO if beats(card, other, trump) else BEATS_NO_MORE
            return own("V1", says, OWN_BEATING, text.filled(card=card, other=other, suit=SUIT_NAMES[trump]))
    return own("V1", says, OWN_BEATING)


def of_pairs(mates: Mates, says: str | None) -> Rule:
    examples = (PAIRS_WITH.filled(card=card, cards=Hand(in_order(some))) for card, some in mates.items() if some)
    return own("V1", says, OWN_PAIRS, next(examples, None))


def of_pack(without: Cards, odd: Card | None, joker: bool, usual_pairs: bool) -> Iterator[Rule]:
    if (without, odd, joker or odd is JOKER) not in _BOOK_PACKS:
        yield own(
            "P3",
            TAKEN_OUT.filled(cards=Hand(without)) if without else None,
            JOKER_ADDED if joker or odd is JOKER else None,
            ODD_CARD.filled(card=odd) if odd else NO_ODD_CARD,
        )
    if not usual_pairs or joker or (without, odd) != (tuple(cards("Q♣")), cards("Q♠")[0]):
        yield own("P14", CLUB_QUEEN_STAYS)


# Each variant words these for itself. This is what is true of them all.
RULES = (
    Rule(
        "V1", READERS, Text("This variant has its own idea of which cards make a pair, or of which card beats which.")
    ),
    Rule("V2", READERS, Text("What the maker of this variant says about it.")),
)

# The rules that name the size of a hand, for any size.
WITH_HAND = {
    "C1": Text(
        "Each player gets {n:card|cards}. One card is turned up to show the trump, and is the last to be drawn."
    ),
    "C6": Text(
        "After every answer the leader fills up to {n:card|cards}, and then the defender does, while the stock lasts."
    ),
    "B1": Text(
        "Each player gets {n:card|cards}. The next card is turned up as the trump and drawn last, and the lowest trump "
        "leads."
    ),
    "B6": Text(
        "Hands are filled up to {n:card|cards}: first the attacker's, then the others leftwards, the defender's last. "
        "Only after that is anybody out, or the game over."
    ),
    "F1": Text(
        "Each player gets {n:card|cards}. The next card is turned up as the trump and drawn last, and the player on "
        "the dealer's left leads first."
    ),
    "F6": Text(
        "Hands are filled up to {n:card|cards}: first the leader's, the defender's last. "
        "Only after that is anybody out."
    ),
}
NO_STOCK = Text("If the deal takes the whole pack, the dealer's last card shows the trump.")
WITH_ATTACKS = Text(
    "A bout has {n:attacking card|attacking cards} at most, and never more than the defender held on becoming the "
    "defender."
)
TRANSFER_WITHIN = Text("A transfer may not make the attack longer than {n:card|cards}.")

OWN_BEATING = Text("This variant has its own idea of which card beats which, in place of the usual rule.")
BEATS_TOO = Text("For example, when {suit} are trumps, {card} beats {other}.")
BEATS_NO_MORE = Text("For example, when {suit} are trumps, {card} does not beat {other}.")

OWN_PAIRS = Text("This variant has its own idea of a pair, in place of the usual rule. Pairs go down by themselves.")
PAIRS_WITH = Text("For example, {card} pairs with any of these: {cards}.")

TAKEN_OUT = Text("Taken out of the pack: {cards}.")
JOKER_ADDED = Text("The pack has a joker.")
ODD_CARD = Text("The losing card is {card}: it can never go down.")
NO_ODD_CARD = Text("No card is singled out: whatever finds no pair is left over.")
CLUB_QUEEN_STAYS = Text("Q♣ may stay in the pack.")
