"""The rules of the Akulina family."""

from cardgames.engine.rule import Rule
from cardgames.language import Text

RULES = (
    Rule(
        "P1",
        "E",
        Text("Every card is dealt, even if that gives some players one more than others."),
        ruling=Text("There can be no more players than cards to deal."),
        reason=Text("The entry allows any number of players, but each needs a card to take part."),
    ),
    Rule(
        "P2",
        "E",
        Text(
            "Two cards of the same rank make a pair and go down. From three such cards, two go down; from four, all do."
        ),
        ruling=Text("The program chooses which two of three go down."),
        reason=Text("The card that stays pairs with the same cards whichever it is."),
    ),
    Rule(
        "P3",
        "E",
        Text(
            "The losing card can never go down. In Akulina, Vedma and Koshka it is Q♠, which pairs with no queen. In"
            " Fofany and Koldun, Q♠ is a card like any other."
        ),
    ),
    Rule(
        "P4",
        "E",
        Text("Pairs are laid face down: only their owner knows what they were."),
    ),
    Rule(
        "P5",
        "E",
        Text(
            "The player on the dealer's left holds out a fan. The next player draws one card from it, lays down a"
            " pair if there is one, and holds out a fan in turn."
        ),
        ruling=Text("Seats that are already out are skipped."),
        reason=Text("A whole hand can pair off straight after the deal, and an empty hand has nothing to offer."),
    ),
    Rule(
        "P6",
        "R",
        Text(
            "The drawer cannot know or follow the order of a fan. Each place in it is as likely as any other to "
            "hold each card."
        ),
        reason=Text(
            "People mix their cards before they offer them. Otherwise a drawer could learn where the losing card sits."
        ),
    ),
    Rule(
        "P7",
        "R",
        Text(
            "You draw from the nearest player on your right who has cards, and then the turn goes to the nearest "
            "on your left who has cards. So after a drawer goes out by pairing, the next player still draws."
        ),
        reason=Text(
            "The entry does not say what happens when the player who should offer has just gone out. This way "
            "nobody misses a draw."
        ),
    ),
    Rule(
        "P8",
        "E",
        Text("In Fofany one card is set aside unseen before the deal. It is shown only when the game is over."),
    ),
    Rule(
        "P9",
        "E",
        Text(
            "In Akulina and Fofany the loser is called by the name of the losing card. In Akulina the loser wears a "
            "headscarf until somebody else loses."
        ),
        ruling=Text("The loser gets such a name in the other games of the family too."),
        reason=Text("The entry names their losing cards, but not their losers."),
    ),
    Rule(
        "P16",
        "S",
        Text(
            "Old Maid uses 52 cards without Q♣, and seat 0 draws first. Q♠ is an ordinary card: whichever queen "
            "is left over loses."
        ),
        amends="P1",
    ),
    Rule(
        "P17",
        "S",
        Text(
            "Black Peter uses 32 cards without J♣, and seat 0 draws first. A pair shares its colour, and J♠ never"
            " goes down."
        ),
        amends="P1",
    ),
    Rule(
        "P18",
        "S",
        Text(
            "Vieux Garçon uses 52 cards without J♣, and seat 0 draws first. A pair shares its colour, and J♠ "
            "never goes down."
        ),
        ruling=Text("The French draw from the left; here everyone draws from the right, as in P7."),
        reason=Text("One is the mirror image of the other, so the game is the same."),
        amends="P1",
    ),
    Rule(
        "K1",
        "E",
        Text("In Koshka each player gets five cards. The rest of the pack is the stock."),
        ruling=Text("Two to six play."),
        reason=Text("The entry gives no number, and its 33 cards do not make a seventh hand of five."),
    ),
    Rule(
        "K2",
        "E",
        Text(
            "Whoever lays down a pair fills up to five cards from the stock. New pairs go down too, until five "
            "unpaired cards remain or the stock is gone."
        ),
        ruling=Text("At the start the players do this one after another, from seat 0."),
        reason=Text("The stock may run out, so the order matters."),
    ),
    Rule(
        "K3",
        "E",
        Text(
            "Then the players draw from each other, as in P5. If the card drawn makes a pair, the drawer lays it "
            "down, fills up and draws once more."
        ),
        ruling=Text("If that leaves the hand empty, the turn passes."),
        reason=Text("A player with no cards is out (G3)."),
    ),
    Rule(
        "K4",
        "R",
        Text(
            "You do not fill up when a neighbour draws your card. If it was your last, you are out, even while "
            "there is a stock. So the loser may not be holding the cat."
        ),
        reason=Text("The entry gives a refill only for laying down a pair."),
    ),
    Rule(
        "K5",
        "R",
        Text(
            "If there is a stock, at least two players hold cards, and no two of all those cards make a pair, the"
            " player to move takes the top card of the stock. A pair goes down, followed by K2. This goes on "
            "until a pair is possible or the stock is gone. Then that player draws, or the next one if that hand "
            "is empty."
        ),
        reason=Text(
            "Read literally, the entry lets players pass cards round for ever while the cards they need lie in "
            "the stock."
        ),
    ),
)
