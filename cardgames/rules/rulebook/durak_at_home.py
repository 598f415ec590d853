"""Durak's house rules. Each is off unless it is chosen."""

from cardgames.engine.rule import Rule
from cardgames.language import Text

RULES = (
    Rule(
        "H1",
        "R",
        Text(
            "Any Durak may be played with the highest 24, 32, 36 or 52 cards. The pack must cover the deal, and if the "
            "deal takes all of it, the dealer's last card shows the trump."
        ),
        reason=Text(
            "Other sources know the 52-card pack for Simple Durak. We offer every kind the same four packs as Akulina."
        ),
    ),
    Rule(
        "H2",
        "S",
        Text("The first bout has five attacking cards at most."),
        ruling=Text("This holds until cards first leave the game, so also after a first bout that was taken."),
        reason=Text(
            "A bout that is taken leaves no beaten cards, so the next one is still the first to be beaten off."
        ),
    ),
    Rule(
        "H3",
        "R",
        Text(
            "Only the defender's neighbours may add cards: the attacker, and the nearest player on the defender's left "
            "who is not out. Everybody still fills up as before."
        ),
        reason=Text("A program has to know who counts as a neighbour once somebody is out, or has no card just now."),
    ),
    Rule(
        "H4",
        "S",
        Text(
            "A defender who has beaten nothing yet, and holds the trump of the attack's rank, may show it and keep it. "
            "The attack passes on as in B7, if the next player with cards holds as many cards as it has."
        ),
        ruling=Text("This may be done once in a bout. The card may still be played later, also as a transfer."),
        reason=Text("Otherwise one trump could send the same attack back every time that it came round."),
    ),
    Rule(
        "H5",
        "R",
        Text("D5 is lifted: a player may take even when able to beat, as in the other kinds of Durak."),
        reason=Text("Players who know Podkidnoy expect it, and it gives the defender a choice."),
    ),
)
