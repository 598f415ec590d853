"""Is pure luck fair? Does it matter where I sit?"""

from collections import Counter
from itertools import combinations_with_replacement, product
from math import factorial, prod, sqrt

from cardgames import analysis, position
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.versions import Luck, changed, hint_for
from cardgames.cards import ALL_CARDS, PACK_SIZES, cards
from cardgames.catalogue import game
from cardgames.engine.narration import PLAYER
from cardgames.language import BadInput, Text
from cardgames.questions.code_keys import BuildKey, FunctionKey
from cardgames.questions.forms import Amount, Bars, Code, Options
from cardgames.questions.keys import Key
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards, Verdict, scored, wrong
from cardgames.rules.every_game import one_at_a_time
from cardgames.rules.pairing import Pairing

ONE_CARD, TWO_CARDS = Text("One card"), Text("Two cards")
SEAT_NAMES = tuple(PLAYER.filled(seat=seat) for seat in range(4))


def loss(name: str = "akulina", start: str = "offer") -> tuple[float, ...]:
    return analysis.odds(name, players=4, start=start).loss


def whose_hand_flips() -> int:
    """Player 1 would next draw with three cards, and Player 3 with two."""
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
    Question(
        id="4a",
        text=Text(
            "Four play Akulina. Player 3 deals, Player 0 offers the first fan, and Player 1 draws from it. "
            "What share of the games does each seat lose?"
        ),
        form=Bars(SEAT_NAMES),
        key=Key(compute=loss),
    ),
    Question(
        id="4b",
        text=Text(
            "It is late in a game of Akulina for four, and you are about to draw. "
            "With which hand are you likelier to be out before your next turn?"
        ),
        shown=(LabelledCards(ONE_CARD, cards("9♥")), LabelledCards(TWO_CARDS, cards("9♥ K♦"))),
        form=Options((ONE_CARD, TWO_CARDS, Text("It makes no difference"))),
        key=Key(compute=lambda: 1),
    ),
    Question(
        id="4c",
        text=Text(
            "Four play Akulina, and Players 0 to 3 are dealt 9, 9, 9 and 8 cards. By a house rule, Player 3 offers the "
            "first fan, and Player 0 draws from it. What share of the games does each seat lose?"
        ),
        form=Bars(SEAT_NAMES),
        key=Key(compute=lambda: loss(start="draw")),
    ),
    Question(
        id="4d",
        text=Text(
            "Four play Akulina. Player 2 draws from Player 1, lays down a last pair, and is out. Player 3 draws next, "
            "and play goes on. Whose hand, counted just before its own draw, changes from odd to even or back?"
        ),
        form=Options((Text("Player 1's"), Text("Player 3's"), Text("Nobody's"))),
        key=Key(compute=whose_hand_flips),
    ),
    Question(
        id="4e",
        text=Text(
            "Four play Vedma, and Player 0 draws first, from Player 3. Those two have odd hands when they draw, "
            "and the others have even ones. Which of the two loses more often?"
        ),
        form=Options((Text("They lose about equally often"), SEAT_NAMES[3], SEAT_NAMES[0])),
        key=Key(compute=worse_seat_in_vedma),
    ),
    Question(
        id="4f",
        text=Text(
            "In Akulina for four, the worst seat loses about 40 games in 100. Four friends play ten games without "
            "changing seats. What is the chance that the worst seat ends with more losses than any other?"
        ),
        form=Amount("chance"),
        key=Key(compute=ten_games_accuse_seat_2),
    ),
    Question(
        id="4g",
        text=Text(
            "Four play a fair game. In an evening of 25 games, luck pushes your share of the losses above or below "
            "a quarter. How many games must an evening have, for luck to push it only half as far?"
        ),
        form=Amount("count"),
        key=Key(compute=lambda: 25 * 2**2),
    ),
    Question(
        id="4h",
        text=Text(
            "A faultless program simulates Akulina for four. A seat's share of the losses falls outside its margin "
            "of error in about one run in twenty. We make 200 runs. In how many is at least one of the four seats "
            "outside its margin?"
        ),
        form=Amount("count"),
        key=Key(compute=runs_with_a_seat_outside, is_sample=True),
    ),
    Question(
        id="4i",
        text=Text(
            "Akulina has many relatives and house rules. Which of these is close to fair for every number of "
            "players from two to eight?"
        ),
        form=Options(
            (Text("Old Maid"), Text("Akulina in which the longest hand offers first"), Text("Neither of them"))
        ),
        key=Key(compute=lambda: 2),
    ),
)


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
SEAT_ONE_LOSES = Text("Player 1 loses {share} % of these games.")
OTHER_SEAT = Text("It is lopsided, but against Player 0. Which house rule changes who draws first?")
TOO_FAIR = Text(
    "Make Player 1's hand odd at its draw, and Player 0's even. Which house rules change the size of the pack, and "
    "who draws first?"
)

EXERCISES = (
    Question(
        id="4.1",
        name="odd_hands",
        title=Text("Odd and even hands"),
        text=Text(
            "Five friends play Vedma, which has 33 cards. The pack is dealt and all pairs go down. "
            "How many of the five now hold an odd number of cards?"
        ),
        form=Amount("count"),
        key=Key(
            compute=lambda: sum(len(hand) % 2 for hand in game("vedma", 5).deal(seed=1).hands),
            slips={
                1: Text(
                    "There is only one losing card, but the question is about the sizes of the hands. How many cards "
                    "is each player dealt?"
                ),
                2: Text("Those are the even hands."),
                5: Text("33 cards do not share out equally among five players."),
            },
            hint=Text("Deal the cards first. Can laying down a pair turn an odd hand into an even one?"),
            working=Text(
                "Six rounds of the deal use 5 × 6 = 30 cards, and the first seats get the 33 − 30 = 3 that are left. "
                "So the hands have 7, 7, 7, 6 and 6 cards. A pair takes two cards away, so an odd hand stays odd. The "
                "odd hands are still 3."
            ),
            lesson=Text(
                "You did not need to see a single card. The seat decides who is odd, and the shuffle cannot change it."
            ),
        ),
    ),
    Question(
        id="4.2",
        name="games_needed",
        title=Text("How many games?"),
        text=Text(
            "In 400 games of a fair game for two, luck alone usually keeps your share of the losses within 5 points "
            "of 50 %. How many games does it take to keep it within 1 point?"
        ),
        form=Amount("count"),
        key=Key(
            compute=lambda: round(400 * (margin(400) / 0.01) ** 2),
            slips={
                2000: Text(
                    "Five times the games is not enough: the margin shrinks with the square root of their number."
                ),
                80: Text("A narrower margin needs more games, not fewer."),
            },
            hint=Text("Four times the games halve the margin. What makes it five times narrower?"),
            working=Text(
                "From 5 points to 1, the margin must get five times narrower. It shrinks with the square root of the "
                "number of games, so you need 5 × 5 = 25 times as many. That is 400 × 25 = 10000 games."
            ),
            lesson=Text(
                "That is years of evenings, which is why a small bias can hide in a game that everybody plays."
            ),
        ),
    ),
    Question(
        id="4.3",
        name="hand_sizes",
        title=Text("Who gets the extra card?"),
        text=Text(
            "`total` cards are dealt one at a time to `players` players, starting with seat 0. "
            "Give the list of the hands' sizes, seat by seat."
        ),
        form=Code("total, players"),
        key=FunctionKey(
            solution="""
                sizes = [total // players for seat in range(players)]
                for seat in range(total % players):
                    sizes[seat] += 1
                return sizes
            """,
            cases=lambda: product(range(1, 54), range(2, 21)),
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
            hint=Text(
                "The list needs one number for each player. `//` tells how many full rounds there are, and `%` how "
                "many cards are left for the last one."
            ),
            working=Text(
                "Everybody gets `total // players` cards from the full rounds. The first `total % players` seats get "
                "one more. For 35 cards and four players, 4 × 8 + 3 = 35, so `hand_sizes(35, 4)` gives `[9, 9, 9, 8]`."
            ),
            lesson=Text("One extra card changes a hand from even to odd, and that is where the seats begin to differ."),
        ),
    ),
    Question(
        id="4.4",
        name="looks_unfair",
        title=Text("Bias, or bad luck?"),
        text=Text(
            "A seat lost `losses` of `games` games. In a fair game its chance would be `p = 1 / players`, and luck "
            "would usually move its share by at most `2 * (p * (1 - p) / games) ** 0.5`. "
            "Give `True` if its share is further from `p` than that."
        ),
        form=Code("losses, games, players"),
        key=FunctionKey(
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
                "With two players and 100 games, the margin is 2 × 0.05 = 0.1. A seat that lost 35 is 0.5 − 0.35 = "
                "0.15 from a fair share, so `looks_unfair(35, 100, 2)` gives `True`. But `looks_unfair(55, 100, 2)` "
                "gives `False`. `abs` measures the distance on either side."
            ),
            lesson=Text("`False` does not prove a game fair. It may only mean that you have not played enough."),
        ),
    ),
    Question(
        id="4.5",
        name="rigged_game",
        title=Text("Rig the game"),
        text=Text(
            "Choose a game of the Akulina family and its house rules, for two players, so that Player 1 loses at "
            'least 70 % of the time. This one is nearly fair: `cardgames.game("vedma", players=2, '
            'pairs="colour")`.\n\nThe other house rules of chapter 1 are written `start="draw"`, `start="longest"` '
            'and, in `"akulina"`, `keep_club_queen=True`.'
        ),
        form=Code(),
        key=BuildKey(
            solution='cardgames.game("akulina", players=2, keep_club_queen=True, start="draw")',
            fault=not_lopsided,
            working=Text(
                "Here is one way. Keep Q♣ in Akulina's pack, and each player is dealt 36 / 2 = 18 cards. With "
                '`start="draw"`, Player 0 draws first, with an even hand. Player 1 has given up a card before their '
                "own draw, so it is odd, and it loses 74 % of the games."
            ),
            lesson=Text("Nobody cheats and nobody chooses, and yet the game is mostly decided when you sit down."),
        ),
    ),
)

PLAN = Plan(
    needs=(
        'percentages, odd and even, and square roots. Chapter 3 helps. The plan leaves "Two odd hands", its two tests '
        "and the table of fair games for reading at home. With two lessons, give one to each part."
    ),
    stages=[
        Stage(
            7, Text("Everybody drags the four bars (prediction 4a). Show the odds, and collect explanations."), ["4a"]
        ),
        Stage(10, Text("One card or two (4b)? Count the hands, and test the idea on a house rule (4c)."), ["4b", "4c"]),
        Stage(5, Text("Ten games (4f). Run it again, and tally which seat is accused."), ["4f"]),
        Stage(
            13,
            Text("Pile up the evenings. Predict how to halve the spread (4g), slide, and only then show the formula."),
            [Play((game("akulina", 4),)), "4g"],
        ),
        Stage(
            10,
            Text(
                "Player 1 is outside the margin. Vote on whether the program is wrong, predict the false alarms (4h), "
                "and hold the retrial."
            ),
            ["4h"],
        ),
    ],
    wrong_ideas=(
        "*Random means fair.* Player 2 loses 39.6% of the games, and Player 0 loses 14.6%. *Fewer cards are always "
        "better.* Two cards have more ways out than one. *Twice the games, half the margin.* It takes four times. "
        "*Outside the margin means a mistake.* One honest result in twenty is, and one of four seats far more often."
    ),
    real_cards=(
        "Each pair cuts a shuffled pack 25 times, counts the spades, and adds a sticky note to a dot plot on the "
        "board. Or let tables of four play with the same dealer throughout, and pool the losers by seat. About 35 "
        "games begin to show the bias, so keep the tally for the next class. To see a hand turn even, stop a game when "
        "somebody pairs off a last card, and count the right-hand neighbour's cards at their next turn."
    ),
)

CHAPTER = Chapter(
    number=4,
    notebook="04-is-luck-fair.ipynb",
    title=Text("Is pure luck fair?"),
    question=Text("Does it matter where I sit?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def odd_among(deck: int, players: int) -> int:
    each, extra = divmod(deck - 3, players)
    return players - extra if each % 2 else extra


def odd_hands(plain: Question, luck: Luck) -> Question:
    every = product(PACK_SIZES, range(3, 7))
    tables = [table for table in every if odd_among(*table) not in (1, table[1] / 2, table[1])]  # No slip is right.
    options = product(tables, range(2, 31))
    (deck, players), deals = luck.pick(options, lambda option: odd_among(*option[0]) * option[1], plain=3)
    vedma, odd, (each, extra) = game("vedma", players, deck=deck), odd_among(deck, players), divmod(deck - 3, players)
    values = {"players": players, "size": deck - 3, "deals": deals}
    return changed(
        plain,
        text=Text(
            "{players:friend plays|friends play} Vedma with {size:card|cards}, {deals:game|games} in all. In each "
            "game the pack is dealt and all pairs go down, and then they count the hands with an odd number of "
            "cards. How many do they count over all the games?"
        ).filled(**values),
        compute=lambda: sum(len(hand) % 2 for seed in range(deals) for hand in vedma.deal(seed=seed).hands),
        slips={
            odd: Text("That is for one game."),
            deals: hint_for(plain, 1),
            deals * (players - odd): hint_for(plain, 2),
        },
        working=Text(
            "{size} = {players} × {each} + {extra}, so some hands have {more} cards and the others {each}. Pairs "
            "leave an odd hand odd. Odd hands in every game: {odd}, and {odd} × {deals} = {answer}."
        ).filled(each=each, extra=extra, more=each + 1, odd=odd, answer=odd * deals, **values),
    )


def games_needed(plain: Question, luck: Luck) -> Question:
    options = product(range(200, 1000, 50), range(3, 8))
    games, times = luck.pick(options, lambda option: option[0] * option[1] ** 2, plain=10_000)
    values = {"games": games, "times": times}
    return changed(
        plain,
        text=Text(
            "In {games} games of a fair game for two, luck alone usually keeps your share of the losses within about "
            "{points:.1f} points of 50 %. How many games does it take to make that margin {times:time|times} narrower?"
        ).filled(points=100 * margin(games), **values),
        compute=lambda: round(1 / (margin(games) / times) ** 2),
        slips={
            games * times: Text("That is not enough: the margin shrinks with the square root of the number of games."),
            games / times: hint_for(plain, 80),
        },
        hint=Text("Four times the games halve the margin. What do nine times the games do?"),
        working=Text(
            "The margin shrinks with the square root of the number of games, so it takes "
            "{games} × {times} × {times} = {answer}."
        ).filled(answer=games * times**2, **values),
    )


VERSIONS = {"4.1": odd_hands, "4.2": games_needed}
