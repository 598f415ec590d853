"""The Durak with a pile: what changes when you may choose?"""

from math import comb

from cardgames import analysis
from cardgames.cards import cards
from cardgames.exercises.predictions.kinds import Choice, Estimate
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game

MINE, THEIRS = cards("7♦ K♣ A♥"), cards("7♠ 10♦")


def share_lost_by_lowest() -> float:
    first, second = (
        analysis.simulate("circular", players=2, bots=bots, games=250, seed=1, progress=False).losses
        for bots in (["lowest", "random"], ["random", "lowest"])
    )
    return (first[0] + second[1]) / (sum(first) + sum(second))


def chance_of_no_trump() -> float:
    pack = game("circular").pack
    plain, unseen = sum(each.suit != "♥" for each in pack), len(pack) - 1
    return comb(plain, 6) / comb(unseen, 6)


PREDICTIONS = (
    Choice(
        id="6a",
        question=Text("You play Durak with 36 cards, and hearts are trumps. Which of these can fewer cards beat?"),
        options=(Text("The ace of spades"), Text("The six of hearts"), Text("The same number beat each")),
        compute=lambda: 1,
    ),
    Choice(
        id="6b",
        question=Text(
            "Two play Circular Durak, and hearts are trumps. The stock is gone, and all the other cards are in the "
            "pile. You want to get out in three leads running, whatever your opponent does. "
            "Which card do you lead first?"
        ),
        shown=(LabelledCards(Text("You hold"), MINE), LabelledCards(Text("Your opponent holds"), THEIRS)),
        options=(Text("The ace of hearts"), Text("The seven of diamonds"), Text("The king of clubs")),
        compute=lambda: 2,
    ),
    Estimate(
        id="6c",
        question=Text(
            "Two bots play Circular Durak. Both must beat when they can. One picks its cards at random. The other "
            "plays its lowest card that will do, trumps last. Leaving out draws, what is the chance that the second "
            "bot loses?"
        ),
        unit="chance",
        compute=share_lost_by_lowest,
        is_sample=True,
    ),
    Choice(
        id="6d",
        question=Text(
            "Two bots play their lowest cards at Circular Durak. We change one rule: a taker gets three or five cards "
            "of the pile, instead of all of it. Which average falls to less than half?"
        ),
        options=(
            Text("The cards left to the loser"),
            Text("The number of moves in a game"),
            Text("Both averages"),
            Text("Neither average"),
        ),
        compute=lambda: 0,
    ),
    Estimate(
        id="6e",
        question=Text(
            "Two players are dealt three cards each from a pack of 36, and the next card is turned up for trumps. "
            "What is the chance that neither player holds a trump?"
        ),
        unit="chance",
        compute=chance_of_no_trump,
    ),
)
