"""The rules of every game."""

from cardgames.engine.rule import Rule
from cardgames.language import Text

RULES = (
    Rule(
        "G1",
        "R",
        Text(
            "Seats are numbered from 0. “Left” means the next seat, and after the last comes seat 0 again. The "
            "last seat deals."
        ),
        reason=Text("A program needs numbers for the seats, and the entries speak only of left and right."),
    ),
    Rule(
        "G2",
        "E",
        Text("The dealer gives out cards singly."),
        ruling=Text("They come from the top of the pack, and seat 0 gets the first."),
        reason=Text("That is how cards are usually dealt, starting on the dealer's left."),
    ),
    Rule(
        "G3",
        "E",
        Text(
            "A player who has got rid of all cards is out. The last one holding cards loses. "
            "Only the Akulina entry says that nobody wins."
        ),
        ruling=Text("Play skips a player who is out."),
        reason=Text("The entries do not say how the turn goes round an empty seat, and this changes the least."),
    ),
    Rule(
        "G4",
        "R",
        Text(
            "A game may last any number of moves. Bots playing each other are stopped, normally after 2,000 "
            "moves, and that game counts as unfinished: neither a draw nor a loss."
        ),
        reason=Text("Some games can go round for ever, and calling that a draw would be inventing a result."),
    ),
)
