"""The house rules. Each stands here once: its option, its sentence, and the rules that it amends or replaces."""

from cardgames.cards import PACK_SIZES
from cardgames.engine.options import Choice, Option, switch
from cardgames.engine.rule import Rule
from cardgames.language import Text


def pack_sizes(usual: int, rule: Rule) -> Option:
    choices = (Choice(size, Text.verbatim(size), None if size == usual else rule) for size in PACK_SIZES)
    return Option("deck", Text("Pack"), tuple(choices))


# The Akulina family

ANY_PACK = Rule(
    "P10",
    "E",
    Text("Akulina may be played with any pack."),
    ruling=Text(
        "We offer the highest 24, 32, 36 or 52 cards, counted before any is taken out. The other games of the "
        "family get the same choice, but Koshka needs five cards for each player."
    ),
    reason=Text("These are the usual packs, and nothing in the other games' rules depends on the size."),
    amends="P1 K1",
)

BY_COLOUR = Rule(
    "P11",
    "E",
    Text("A house rule for a longer game: the two cards of a pair must also be of one colour."),
    amends="P2",
)
PAIRS = Option(
    "pairs",
    Text("A pair shares"),
    (Choice("rank", Text("its rank")), Choice("colour", Text("rank and colour"), BY_COLOUR)),
)

DRAWS_FIRST = Rule(
    "P12",
    "E",
    Text("Another start: the first seat with cards, counting from seat 0, begins by drawing."),
    replaces="P5",
)
LONGEST_OFFERS = Rule(
    "P13",
    "E",
    Text("Another start: whoever has the most cards holds out the first fan."),
    ruling=Text("Cards are counted after the opening pairs have gone down. On a tie the lowest seat offers."),
    reason=Text("Before the pairs go down, the hands differ by one card at most."),
    replaces="P5",
)
START = Option(
    "start",
    Text("The start"),
    (
        Choice("offer", Text("seat 0 offers")),
        Choice("draw", Text("seat 0 draws"), DRAWS_FIRST),
        Choice("longest", Text("the longest hand offers"), LONGEST_OFFERS),
    ),
)

CLUB_QUEEN_STAYS = Rule(
    "P14",
    "E",
    Text(
        "In Akulina, Q♣ may stay in the pack and pair with any queen except Q♠. The loser is then left with "
        "Q♠ and one more queen."
    ),
    ruling=Text("When pairs must share a colour, Q♣ pairs with nothing."),
    reason=Text("The only other black queen is Q♠, and the entry does not combine the two house rules."),
    amends="P1 K1 P3",
)
KEEP_CLUB_QUEEN = switch("keep_club_queen", Text("Keep Q♣"), CLUB_QUEEN_STAYS)

ONLY_OFFERS = Rule(
    "P15",
    "R",
    Text(
        "The other reading of P5: after a drawer goes out by pairing, the next player with cards holds out a "
        "fan without drawing first."
    ),
    reason=Text("The entry can be read either way, and the two readings give different odds, so both can be played."),
    replaces="P7",
)
AFTER_OUT = Option(
    "after_out",
    Text("When a drawer goes out"),
    (Choice("draw", Text("the next player draws")), Choice("offer", Text("the next player offers"), ONLY_OFFERS)),
)

# Durak

HAS_TO_BEAT = Rule(
    "D5",
    "E",
    Text("In the entry's two games a player who can beat must do so. Only one who cannot may take."),
    ruling=Text("For Road Durak the entry also says “if a player does not beat”. We read that as “cannot”."),
    reason=Text("Just before, it says twice that the player has to beat."),
    replaces="D2",
)
MAY_TAKE = Rule(
    "H5",
    "R",
    Text("D5 is lifted: a player may take even when able to beat, as in the other kinds of Durak."),
    reason=Text("Players who know Podkidnoy expect it, and it gives the defender a choice."),
    amends="D2",
)
MUST_BEAT = Option(
    "must_beat",
    Text("Must beat when able"),
    (Choice(True, Text("yes"), HAS_TO_BEAT), Choice(False, Text("no"), MAY_TAKE)),
)

THREE_OR_FIVE = Rule(
    "C7",
    "E",
    Text(
        "A milder variant: the taker gets just the top three cards of the pile, or the top five if the "
        "unbeaten card is a trump."
    ),
    ruling=Text("The unbeaten card comes on top of those, and a smaller pile is taken whole."),
    reason=Text("The entry counts only cards of the pile, and the unbeaten card never reached it."),
    replaces="C5",
)
PICKUP = Option(
    "pickup",
    Text("A taker gets"),
    (Choice("all", Text("the whole pile")), Choice("three-five", Text("three or five cards"), THREE_OR_FIVE)),
)

ANY_DURAK_PACK = Rule(
    "H1",
    "R",
    Text(
        "Any Durak may be played with the highest 24, 32, 36 or 52 cards. The pack must cover the deal, and if the "
        "deal takes all of it, the dealer's last card shows the trump."
    ),
    reason=Text(
        "Other sources know the 52-card pack for Simple Durak. We offer every kind the same four packs as Akulina."
    ),
    amends="C1 R1 B1 F1",
)
DURAK_PACK = pack_sizes(36, ANY_DURAK_PACK)._replace(unsaid=(36,))

FIVE_AT_FIRST = Rule(
    "H2",
    "S",
    Text("The first bout has five attacking cards at most."),
    ruling=Text("This holds until cards first leave the game, so also after a first bout that was taken."),
    reason=Text("A bout that is taken leaves no beaten cards, so the next one is still the first to be beaten off."),
    amends="B3",
)
FIRST_FIVE = switch("first_five", Text("First bout of five"), FIVE_AT_FIRST)._replace(unsaid=(False,))

ONLY_NEIGHBOURS = Rule(
    "H3",
    "R",
    Text(
        "Only the defender's neighbours may add cards: the attacker, and the nearest player on the defender's left "
        "who is not out. Everybody still fills up as before."
    ),
    reason=Text("A program has to know who counts as a neighbour once somebody is out, or has no card just now."),
    amends="B4",
)
ADDERS = Option(
    "adders",
    Text("Who may add"),
    (Choice("all", Text("everybody")), Choice("neighbours", Text("the neighbours"), ONLY_NEIGHBOURS)),
    unsaid=("all",),
)

SHOWING = Rule(
    "H4",
    "S",
    Text(
        "A defender who has beaten nothing yet, and holds the trump of the attack's rank, may show it and keep it. "
        "The attack passes on as in B7, if the next player with cards holds as many cards as it has."
    ),
    ruling=Text("This may be done once in a bout. The card may still be played later, also as a transfer."),
    reason=Text("Otherwise one trump could send the same attack back every time that it came round."),
    amends="B7",
)
SHOW_TRUMP = switch("show_trump", Text("Transfer by showing a trump"), SHOWING)._replace(unsaid=(False,))

RULES = (
    ANY_PACK, BY_COLOUR, DRAWS_FIRST, LONGEST_OFFERS, CLUB_QUEEN_STAYS, ONLY_OFFERS,
    HAS_TO_BEAT, MAY_TAKE, THREE_OR_FIVE, ANY_DURAK_PACK, FIVE_AT_FIRST, ONLY_NEIGHBOURS, SHOWING,
)  # fmt: skip
