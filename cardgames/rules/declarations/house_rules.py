"""The options that the games offer. A choice names the rule that it brings in."""

from cardgames.cards import PACK_SIZES
from cardgames.engine.options import Choice, Option, switch
from cardgames.language import Text


def pack_sizes(usual: int, rule: str) -> Option:
    choices = (Choice(size, Text.verbatim(size), None if size == usual else rule) for size in PACK_SIZES)
    return Option("deck", Text("Pack"), tuple(choices))


PAIRS = Option(
    "pairs", Text("A pair shares"), (Choice("rank", Text("its rank")), Choice("colour", Text("rank and colour"), "P11"))
)
START = Option(
    "start",
    Text("The start"),
    (
        Choice("offer", Text("seat 0 offers")),
        Choice("draw", Text("seat 0 draws"), "P12"),
        Choice("longest", Text("the longest hand offers"), "P13"),
    ),
)
AFTER_OUT = Option(
    "after_out",
    Text("When a drawer goes out"),
    (Choice("draw", Text("the next player draws")), Choice("offer", Text("the next player offers"), "P15")),
)
KEEP_CLUB_QUEEN = switch("keep_club_queen", Text("Keep Q♣"), "P14")

MUST_BEAT = Option(
    "must_beat", Text("Must beat when able"), (Choice(True, Text("yes"), "D5"), Choice(False, Text("no"), "H5"))
)
PICKUP = Option(
    "pickup",
    Text("A taker gets"),
    (Choice("all", Text("the whole pile")), Choice("three-five", Text("three or five cards"), "C7")),
)
DURAK_PACK = pack_sizes(36, "H1")._replace(unsaid=(36,))
FIRST_FIVE = switch("first_five", Text("First bout of five"), "H2")._replace(unsaid=(False,))
ADDERS = Option(
    "adders",
    Text("Who may add"),
    (Choice("all", Text("everybody")), Choice("neighbours", Text("the neighbours"), "H3")),
    unsaid=("all",),
)
SHOW_TRUMP = switch("show_trump", Text("Transfer by showing a trump"), "H4")._replace(unsaid=(False,))
