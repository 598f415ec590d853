"""Is pure luck fair? Does it matter where I sit?"""

from itertools import product
from math import sqrt

from cardgames import analysis
from cardgames.cards import ALL_CARDS
from cardgames.exercises.programs import Build, WriteFunction
from cardgames.exercises.questions import NumberQuestion
from cardgames.exercises.verdicts import Verdict, scored, wrong
from cardgames.language import BadInput, Text
from cardgames.rules.catalogue import game
from cardgames.rules.every_game import one_at_a_time
from cardgames.rules.pairing import Pairing

LOPSIDED = 0.7
SEATS = range(2, 7)


def dealt_sizes(total: int, players: int) -> list[int]:
    return [len(hand) for hand in one_at_a_time(ALL_CARDS[:total], players)]


def margin(games: int, chance: float = 1 / 2) -> float:
    """Two standard errors: how far luck alone usually moves a share."""
    return 2 * sqrt(chance * (1 - chance) / games)


def tallies() -> list[tuple[int, int, int]]:
    """Every count of losses in a few games, and in many games those next to the margin, on both its sides."""
    counts = [(losses, games, players) for games in range(1, 13) for players in SEATS for losses in range(games + 1)]
    for games, players, side in product((20, 50, 100, 400, 1000, 10_000), SEATS, (1, -1)):
        edge = round(games * (1 / players + side * margin(games, 1 / players)))
        counts += [(losses, games, players) for losses in range(max(0, edge - 1), edge + 2)]
    # Right on the margin a float's last digit would decide, except where every number is a power of two.
    clear = [
        (lost, games, seats) for lost, games, seats in counts if (lost * seats - games) ** 2 != 4 * games * (seats - 1)
    ]
    return [*clear, (12, 16, 2), (4, 16, 2)]


def not_lopsided(answer: object) -> Verdict:
    if not isinstance(answer, Pairing):
        return wrong(NOT_A_GAME)
    if answer.players != 2:
        return wrong(NOT_FOR_TWO)
    try:
        loss = analysis.odds(answer).loss
    except BadInput:
        return wrong(NO_EXACT_ODDS)
    score = SEAT_ONE_LOSES.filled(share=round(100 * loss[1]))
    if loss[1] >= LOPSIDED:
        return scored(score)
    return wrong(score, OTHER_SEAT if loss[0] >= LOPSIDED else TOO_FAIR)


NOT_A_GAME = Text("The answer should be a game of the Akulina family, made with `cardgames.game(...)`.")
NOT_FOR_TWO = Text("The game is for two: add `players=2`.")
NO_EXACT_ODDS = Text("This game's odds cannot be worked out exactly. Choose one without a stock.")
SEAT_ONE_LOSES = Text("Seat 1 loses {share} % of these games.")
OTHER_SEAT = Text("It is lopsided, but against seat 0. Which house rule changes who draws first?")
TOO_FAIR = Text(
    "Make seat 1 odd at its draw, and seat 0 even. Which house rules change the size of the pack, and who draws first?"
)

EXERCISES = (
    NumberQuestion(
        id="4.1",
        name="odd_hands",
        title=Text("Odd and even hands"),
        question=Text(
            "Five friends play Vedma, which has 33 cards. The pack is dealt and all pairs go down. "
            "How many of the five now hold an odd number of cards?"
        ),
        unit="count",
        compute=lambda: sum(len(hand) % 2 for hand in game("vedma", 5).deal(seed=1).hands),
        slips={
            1: Text(
                "There is only one odd card, but that is another meaning of odd. How many cards is each player dealt?"
            ),
            2: Text("Those are the even hands."),
            5: Text("33 cards do not share out equally among five players."),
        },
        hint=Text("Deal the cards first. Can laying down a pair turn an odd hand into an even one?"),
        working=Text(
            "Six rounds of the deal use 5 × 6 = 30 cards, and the first seats get the 33 − 30 = 3 that are left. So "
            "the hands have 7, 7, 7, 6 and 6 cards. A pair takes two cards away, so an odd hand stays odd. The odd "
            "hands are still 3."
        ),
        lesson=Text(
            "You did not need to see a single card. The seat decides who is odd, and the shuffle cannot change it."
        ),
    ),
    NumberQuestion(
        id="4.2",
        name="games_needed",
        title=Text("How many games?"),
        question=Text(
            "In 400 games of a fair game for two, luck alone usually keeps your share of the losses within 5 points "
            "of 50 %. How many games does it take to keep it within 1 point?"
        ),
        unit="count",
        compute=lambda: round(400 * (margin(400) / 0.01) ** 2),
        slips={
            2000: Text("Five times the games is not enough: the margin shrinks with the square root of their number."),
            80: Text("A narrower margin needs more games, not fewer."),
        },
        hint=Text("Four times the games halve the margin. What makes it five times narrower?"),
        working=Text(
            "From 5 points to 1, the margin must get five times narrower. It shrinks with the square root of the "
            "number of games, so you need 5 × 5 = 25 times as many. That is 400 × 25 = 10000 games."
        ),
        lesson=Text("That is years of evenings, which is why a small bias can hide in a game that everybody plays."),
    ),
    WriteFunction(
        id="4.3",
        name="hand_sizes",
        parameters="total, players",
        title=Text("Who gets the extra card?"),
        question=Text(
            "`total` cards are dealt one at a time to `players` players, starting with seat 0. "
            "Give the list of the hands' sizes, seat by seat."
        ),
        solution="return [total // players + (seat < total % players) for seat in range(players)]",
        cases=lambda: product(range(1, 54), range(2, 13)),
        reference=dealt_sizes,
        slips={
            lambda total, players: [total // players] * players: Text(
                "Some cards are left over. The whole pack is dealt (P1)."
            ),
            lambda total, players: dealt_sizes(total, players)[::-1]: Text(
                "The extra cards go to the first seats, not the last (G2)."
            ),
            lambda total, players: [total // players + total % players] + [total // players] * (players - 1): Text(
                "The extra cards go round one at a time too."
            ),
        },
        hint=Text("`//` tells how many full rounds there are, and `%` how many cards are left for the last one."),
        working=Text(
            "Everybody gets `total // players` cards from the full rounds. The first `total % players` seats get one "
            "more. For 35 cards and four players, 4 × 8 + 3 = 35, so `hand_sizes(35, 4)` gives `[9, 9, 9, 8]`."
        ),
        lesson=Text("One extra card changes a hand from even to odd, and that is where the seats begin to differ."),
    ),
    WriteFunction(
        id="4.4",
        name="looks_unfair",
        parameters="losses, games, players",
        title=Text("Bias, or bad luck?"),
        question=Text(
            "A seat lost `losses` of `games` games. In a fair game its chance would be `p = 1 / players`, and luck "
            "would usually move its share by at most `2 * (p * (1 - p) / games) ** 0.5`. "
            "Give `True` if its share is further from `p` than that."
        ),
        solution="""
            p = 1 / players
            return abs(losses / games - p) > 2 * (p * (1 - p) / games) ** 0.5
        """,
        cases=tallies,
        reference=lambda losses, games, players: abs(losses / games - 1 / players) > margin(games, 1 / players),
        slips={
            lambda losses, games, players: losses / games - 1 / players > margin(games, 1 / players): Text(
                "A seat that loses too seldom shows a bias just as well."
            ),
            lambda losses, games, players: abs(losses - 1 / players) > margin(games, 1 / players): Text(
                "`losses` is a count. Turn it into a share first."
            ),
            lambda losses, games, players: abs(losses / games - 1 / 2) > margin(games): Text(
                "One half is a fair share only for two players."
            ),
        },
        hint=Text("Work out the share, then its distance from `p`, then compare that with the margin."),
        working=Text(
            "With two players and 100 games, the margin is 2 × 0.05 = 0.1. A seat that lost 35 is 0.5 − 0.35 = 0.15 "
            "from a fair share, so `looks_unfair(35, 100, 2)` gives `True`. But `looks_unfair(55, 100, 2)` gives "
            "`False`. `abs` measures the distance on either side."
        ),
        lesson=Text("`False` does not prove a game fair. It may only mean that you have not played enough."),
    ),
    Build(
        id="4.5",
        name="rigged_game",
        title=Text("Rig the game"),
        question=Text(
            "Choose a game of the Akulina family and its house rules, for two players, so that seat 1 loses at least "
            '70 % of the time. This one is nearly fair: `cardgames.game("vedma", players=2, pairs="colour")`.'
        ),
        solution='cardgames.game("akulina", players=2, keep_club_queen=True, start="draw")',
        fault=not_lopsided,
        working=Text(
            "Here is one way. Keep Q♣ in Akulina's pack, and each player is dealt 36 / 2 = 18 cards. With "
            '`start="draw"`, seat 0 draws first, with an even hand. Seat 1 has given up a card before its own draw, '
            "so it is odd, and it loses 74 % of the games."
        ),
        lesson=Text("Nobody cheats and nobody chooses, and yet the game is mostly decided when you sit down."),
    ),
)
