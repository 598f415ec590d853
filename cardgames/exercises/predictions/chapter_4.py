"""Is pure luck fair?"""

from collections import Counter
from itertools import combinations_with_replacement
from math import factorial, prod, sqrt

from cardgames import analysis, position
from cardgames.cards import cards
from cardgames.exercises.predictions.kinds import Choice, Estimate, Shares
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text

ONE_CARD, TWO_CARDS = Text("One card"), Text("Two cards")
SEATS = tuple(Text("Seat {n}").filled(n=seat) for seat in range(4))


def loss(name: str = "akulina", start: str = "offer") -> tuple[float, ...]:
    return analysis.odds(name, players=4, start=start).loss


def whose_hand_flips() -> int:
    """Seat 1 would next draw with three cards, and seat 3 with two."""
    state = position("akulina", hands=["9♦ K♦", "7♣ 9♠ J♠ Q♠", "7♥", "K♣ J♣"], turn=2)
    for card in cards("7♣ Q♠ K♣"):
        state = state.play(f"draw {state.fan.index(card)}")
    flipped = [len(state.hands[1]) % 2 == 0, len(state.hands[3]) % 2 == 1]
    return [*flipped, True].index(True)


def worse_seat_in_vedma() -> int:
    first, _, _, last = loss("vedma", start="draw")
    return [abs(first - last) < 0.03, last > first, True].index(True)


def ten_games_accuse_seat_2() -> float:
    chances, scores = loss(), map(Counter, combinations_with_replacement(range(4), 10))
    return sum(
        factorial(10) * prod(chances[seat] ** lost / factorial(lost) for seat, lost in score.items())
        for score in scores
        if score[2] > max(score[0], score[1], score[3])
    )


def runs_with_a_seat_outside() -> int:
    exact = loss()
    runs = (analysis.simulate("akulina", players=4, games=1000, seed=f"1-{run}", progress=False) for run in range(200))
    return sum(
        any(abs(share - p) > 2 * sqrt(p * (1 - p) / 1000) for share, p in zip(run.loss, exact, strict=True))
        for run in runs
    )


PREDICTIONS = (
    Shares(
        id="4a",
        question=Text(
            "Four play Akulina. Seat 3 deals, seat 0 offers the first fan, and seat 1 draws from it. "
            "What share of the games does each seat lose?"
        ),
        labels=SEATS,
        compute=loss,
    ),
    Choice(
        id="4b",
        question=Text(
            "It is late in a game of Akulina for four, and you are about to draw. "
            "With which hand are you likelier to be out before your next turn?"
        ),
        shown=(LabelledCards(ONE_CARD, cards("9♥")), LabelledCards(TWO_CARDS, cards("9♥ K♦"))),
        options=(ONE_CARD, TWO_CARDS, Text("It makes no difference")),
        compute=lambda: 1,
    ),
    Shares(
        id="4c",
        question=Text(
            "Four play Akulina, and seats 0 to 3 are dealt 9, 9, 9 and 8 cards. By a house rule, seat 3 offers the "
            "first fan, and seat 0 draws from it. What share of the games does each seat lose?"
        ),
        labels=SEATS,
        compute=lambda: loss(start="draw"),
    ),
    Choice(
        id="4d",
        question=Text(
            "Four play Akulina. Seat 2 draws from seat 1, lays down its last pair, and is out. Seat 3 draws next, "
            "and play goes on. Whose hand, counted just before its own draw, changes from odd to even or back?"
        ),
        options=(Text("Seat 1's"), Text("Seat 3's"), Text("Nobody's")),
        compute=whose_hand_flips,
    ),
    Choice(
        id="4e",
        question=Text(
            "Four play Vedma, and seat 0 draws first, from seat 3. Those two seats have odd hands when they draw, "
            "and the others have even ones. Which of the two loses more often?"
        ),
        options=(Text("They lose about equally often"), SEATS[3], SEATS[0]),
        compute=worse_seat_in_vedma,
    ),
    Estimate(
        id="4f",
        question=Text(
            "In Akulina for four, the worst seat loses about 40 games in 100. Four friends play ten games without "
            "changing seats. What is the chance that the worst seat ends with more losses than any other?"
        ),
        unit="chance",
        compute=ten_games_accuse_seat_2,
    ),
    Estimate(
        id="4g",
        question=Text(
            "Four play a fair game. In an evening of 25 games, luck pushes your share of the losses above or below "
            "a quarter. How many games must an evening have, for luck to push it only half as far?"
        ),
        unit="count",
        compute=lambda: 25 * 2**2,
    ),
    Estimate(
        id="4h",
        question=Text(
            "A faultless program simulates Akulina for four. A seat's share of the losses falls outside its margin "
            "of error in about one run in twenty. We make 200 runs. In how many is at least one of the four seats "
            "outside its margin?"
        ),
        unit="count",
        compute=runs_with_a_seat_outside,
        is_sample=True,
    ),
    Choice(
        id="4i",
        question=Text(
            "Akulina has many relatives and house rules. Which of these is close to fair for every number of "
            "players from two to eight?"
        ),
        options=(Text("Old Maid"), Text("Akulina in which the longest hand offers first"), Text("Neither of them")),
        compute=lambda: 2,
    ),
)
