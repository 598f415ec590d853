"""Better, or just lucky?"""

from collections.abc import Sequence
from itertools import product
from random import Random

from cardgames import analysis
from cardgames.bots import play_out
from cardgames.bots.search import chances
from cardgames.cards import Card, Suit, cards
from cardgames.engine.game import Game
from cardgames.engine.moves import Move
from cardgames.engine.narration import PLAYER
from cardgames.exercises.predictions.kinds import Choice, Estimate, Shares
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game
from cardgames.rules.durak import beats
from cardgames.rules.pairing import Pairing
from cardgames.study.variants import variant

LEADS = cards("9♥ Q♥ 8♠")


def six_of_seven_alike() -> float:
    tosses = list(product((0, 1), repeat=7))
    return sum(max(each.count(0), each.count(1)) >= 6 for each in tosses) / len(tosses)


def worst_lead() -> int:
    moment = play_out(game("circular", players=2, must_beat=False).deal(seed=5), "lowest", max_moves=24)
    found = chances(moment.view(moment.turn), Random(1), playouts=1200)
    return LEADS.index(max(found, key=found.__getitem__).card)


def opposite(card: Card, other: Card) -> bool:
    return card.rank == other.rank and card.colour != other.colour


def opposites_for_three() -> Sequence[float]:
    opposites = Pairing("Opposites", players=3, deck=32, without="K♥ K♦ K♣", odd="K♠", pairs=opposite)
    return analysis.odds(opposites).loss


def six_beats_ace(card: Card, other: Card, trump: Suit) -> bool:
    return (card.rank, other.rank) == (6, 14) or beats(card, other, trump)


def cards_played(rules: Game, seed: int) -> list[Move]:
    return [move for move in play_out(rules.deal(seed=seed), "lowest").history.moves() if move.card]


def deals_changed_by_the_revolt() -> int:
    plain = game("podkidnoy", players=2)
    revolt = variant(plain, "Revolt", beats=six_beats_ace)
    return sum(cards_played(plain, seed) != cards_played(revolt, seed) for seed in range(200))


PREDICTIONS = (
    Estimate(
        id="9a",
        question=Text(
            "Two bots are equally good, so each of seven deals goes to one or the other as a coin falls. "
            "What is the chance that one of them, no matter which, gets at least six of the seven?"
        ),
        unit="chance",
        compute=six_of_seven_alike,
    ),
    Choice(
        id="9b",
        question=Text(
            "Two bots play the Durak with a pile, and a house rule lets them take even when they could beat. The bully "
            "leads its strongest card when the pile is big. The miser takes the pile rather than spend a trump early. "
            "Which of them is better than always playing the lowest card?"
        ),
        options=(Text("The bully"), Text("The miser"), Text("Both of the bots"), Text("Neither of the bots")),
        compute=lambda: 1,  # The two bots live in the chapter, and its tests hold this to their tournaments.
    ),
    Choice(
        id="9c",
        question=Text(
            "Two play the Durak with a pile, with free taking. Spades are trumps, the pile has 14 cards, and the stock "
            "has 16. You are to lead. Which lead loses most often?"
        ),
        shown=(LabelledCards(Text("Your hand"), LEADS),),
        options=tuple(Text("Lead {card}").filled(card=card) for card in LEADS),
        compute=worst_lead,
    ),
    Shares(
        id="9d",
        question=Text(
            "Three play a game like Akulina, with 29 cards and pairs of different colours. Players 0 and 1 are dealt "
            "ten cards, and Player 2 nine. Player 0 offers the first fan. What share of the games does each lose?"
        ),
        labels=tuple(PLAYER.filled(seat=seat) for seat in range(3)),
        compute=opposites_for_three,
    ),
    Estimate(
        id="9e",
        question=Text(
            "Two bots play 200 deals of Podkidnoy, always with their lowest card. Then they play the same deals with a "
            "new rule: any six beats any ace. How many of the deals go differently?"
        ),
        unit="count",
        compute=deals_changed_by_the_revolt,
        is_sample=True,
    ),
)
