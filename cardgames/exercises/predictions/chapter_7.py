"""Road Durak: must a game end?"""

from statistics import mean

from cardgames.bots import play_out
from cardgames.cards import cards
from cardgames.engine.narration import PLAYER
from cardgames.exercises.predictions.kinds import Choice, Estimate
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game
from cardgames.rules.positions import position

CIRCLE = cards("9♠ A♣"), cards("J♣"), cards("J♠ J♥ K♣")


def moves_for_six() -> float:
    road = game("road", players=6)
    ends = [play_out(road.deal(seed=seed), "lowest") for seed in range(150)]
    return round(mean(end.move_count for end in ends if end.over))


def cards_that_move() -> float:
    end = play_out(position("road", trump="♦", hands=CIRCLE), "lowest", max_moves=100)
    return len({move.card for move in end.history.moves() if move.card})


PREDICTIONS = (
    Estimate(
        id="7a",
        question=Text(
            "Bots that play their lowest cards sit down to Road Durak. For two of them, a game lasts 36 moves. "
            "For six, with the same pack, how many moves does a finished game last on average?"
        ),
        unit="average",
        compute=moves_for_six,
        is_sample=True,
    ),
    Estimate(
        id="7b",
        question=Text(
            "Three bots play Road Durak. Diamonds are trumps, and Player 0 leads. Each bot plays its lowest card that "
            "will do (of equal ranks, the spade), and takes only when it must. How many of these six cards will ever "
            "be played?"
        ),
        shown=tuple(LabelledCards(PLAYER.filled(seat=seat), hand) for seat, hand in enumerate(CIRCLE)),
        unit="count",
        compute=cards_that_move,
    ),
    Choice(
        id="7c",
        question=Text(
            "Two friends agree to keep a game of Road Durak going for ever. They show each other their cards, and "
            "may take even when they could beat. Can they do it?"
        ),
        options=(Text("Yes, from any deal"), Text("Only from some deals"), Text("No, from no deal")),
        compute=lambda: 2,
    ),
)
