"""The rules of all Durak games, and of the two in the entry."""

from cardgames.engine.rule import Rule
from cardgames.language import Text

RULES = (
    Rule(
        "D1",
        "S",
        Text("A higher card of the same suit beats a card. So does any trump, unless the card is a trump too."),
    ),
    Rule(
        "D2",
        "R",
        Text("Except under D5, you may take even when you could beat. The player who has to lead cannot take."),
        reason=Text("With real cards nobody can check what a player holds, so we demand it only where the entry does."),
    ),
    Rule(
        "D3",
        "R",
        Text(
            "Every card played gets its answer, even somebody's last card. If the answer empties the last hand as"
            " well, the game is a draw."
        ),
        reason=Text("Otherwise the defender would lose without the chance to play a card that beats."),
    ),
    Rule(
        "D4",
        "R",
        Text("When the turn would go to a player who is out, it goes to the next player on the left who has cards."),
        reason=Text("The entry does not mention it, and play has to go on."),
    ),
    Rule(
        "C1",
        "E",
        Text("Each player gets three cards. One card is turned up to show the trump, and is the last to be drawn."),
        ruling=Text("It is the first card after the deal."),
        reason=Text("In a shuffled pack any card would do as well."),
    ),
    Rule(
        "C2",
        "E",
        Text("The first lead belongs to whoever holds the lowest trump."),
        ruling=Text("If nobody holds a trump, seat 0 leads."),
        reason=Text("With small hands this is common, and the entry does not foresee it."),
    ),
    Rule(
        "C3",
        "E",
        Text("The leader plays one card to the player on the left. A player who beats it leads next."),
    ),
    Rule(
        "C4",
        "E",
        Text("The beaten card and the one that beat it go face down on a pile in the middle."),
        ruling=Text("The beating card lies on top."),
        reason=Text("That is how they already lie, and the order matters when only part of the pile is taken."),
    ),
    Rule(
        "C5",
        "E",
        Text("A player who cannot beat picks up the whole pile, and the next player leads."),
        ruling=Text("The unbeaten card is picked up too."),
        reason=Text("It has nowhere else to go, and in other kinds of Durak the taker gets it."),
    ),
    Rule(
        "C6",
        "E",
        Text(
            "After every answer the leader fills up to three cards, and then the defender does, while the stock lasts."
        ),
    ),
    Rule(
        "R1",
        "E",
        Text(
            "In Road Durak the whole pack is dealt. Its last card is shown, sets the trump and belongs to the dealer."
        ),
        ruling=Text("That holds however many play, so with five players and 36 cards the dealer has eight."),
        reason=Text("With five players the last card would fall to seat 0, but the entry gives it to the dealer."),
    ),
    Rule(
        "R2",
        "E",
        Text(
            "Seat 0 leads one card. Then each player in turn beats the top card or, failing that, takes the bottom one."
        ),
    ),
    Rule(
        "R3",
        "E",
        Text("As soon as there are as many open cards as players, those cards leave the game."),
        ruling=Text(
            "The players are counted when the first card is led, and only those who hold cards at that moment."
        ),
        reason=Text("The number to reach should not change in the middle of a round."),
    ),
    Rule(
        "R4",
        "R",
        Text("Whoever laid the last of those cards leads next."),
        reason=Text("The entry does not say who leads. We borrow the rule from Nakladka, a related game."),
    ),
    Rule(
        "R5",
        "E",
        Text("After a take the turn moves left. If no card is left on the table, that player leads."),
    ),
    Rule(
        "R6",
        "R",
        Text("The turn goes round whoever laid the top card, so you may have to answer a card of your own."),
        reason=Text("The entry makes no exception for it, so neither do we."),
    ),
)
