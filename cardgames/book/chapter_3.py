"""The last three cards: what is my chance now?"""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import Any

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Position, Stage
from cardgames.book.versions import SO_MANY, Luck, changed, hint_for
from cardgames.cards import JOKER, Card, card, cards, pack
from cardgames.catalogue import game
from cardgames.catalogue.positions import position
from cardgames.engine.state import State
from cardgames.language import Text, joined
from cardgames.questions.code_keys import BuildKey, FunctionKey
from cardgames.questions.forms import Amount, Code, Options
from cardgames.questions.keys import Key
from cardgames.questions.moves import YOUR_HAND
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards, Verdict, scored, wrong
from cardgames.rules.pairing import Pairing

ONE_PAIR, TWO_PAIRS = ("7♥", "7♣ Q♠"), ("7♥ 9♦", "7♣ 9♠ Q♠")


def drawer_loses(hands: tuple[str, str]) -> float:
    return analysis.odds(position("akulina", hands=hands, turn=0)).loss[0]


def what_a_second_pair_does() -> int:
    gain = round(drawer_loses(TWO_PAIRS) - drawer_loses(ONE_PAIR), 9)
    return [gain > 0, gain == 0, gain < 0].index(True)


def dealer_wins_the_puzzle() -> float:
    """The eight pairs are the red cards of a short pack, and the maid is a joker."""
    black = " ".join(str(card) for card in pack(32) if card.colour == cards("7♠")[0].colour)
    return analysis.odds(Pairing("puzzle", deck=32, without=black, odd=JOKER, start="draw", players=2)).loss[0]


PREDICTIONS = (
    Question(
        id="3a",
        text=Text(
            "Only you and a friend are left in a game of Akulina. You are about to draw one of your friend's two "
            "cards, unseen. What is the chance that you lose the game?"
        ),
        shown=(
            LabelledCards(Text("Your card"), cards(ONE_PAIR[0])),
            LabelledCards(Text("Your friend's cards"), cards(ONE_PAIR[1])),
        ),
        form=Amount("chance"),
        key=Key(compute=lambda: drawer_loses(ONE_PAIR)),
    ),
    Question(
        id="3b",
        text=Text(
            "You play a game 10,000 times, and lose each with chance 1/3. So you expect about 3,333 losses. "
            "How far from that is the real count most likely to be?"
        ),
        form=Options((Text("Less than 10 away"), Text("From 10 to 100 away"), Text("More than 100 away"))),
        key=Key(compute=lambda: 1),
    ),
    Question(
        id="3c",
        text=Text(
            "Two are left in Akulina, and the one without Q♠ is about to draw. With one pair in play, the holder of "
            "Q♠ escapes one time in three. How often does the holder escape with two pairs in play?"
        ),
        shown=(
            LabelledCards(Text("About to draw"), cards(TWO_PAIRS[0])),
            LabelledCards(Text("The holder"), cards(TWO_PAIRS[1])),
        ),
        form=Options((Text("More often"), Text("Just as often"), Text("Less often"))),
        key=Key(compute=what_a_second_pair_does),
    ),
    Question(
        id="3d",
        text=Text(
            "Two play Old Maid with eight different pairs and one maid. The dealer gets eight cards. The opponent "
            "gets nine, and draws first. What is the chance that the dealer wins?"
        ),
        form=Amount("chance"),
        key=Key(compute=dealer_wins_the_puzzle),
    ),
)


THEIR_HAND = Text("The other hand")
SPLIT_RANKS = (6, 7, 8, 9, 10, 11, 13, 14)
TRIES = 20_000
LUCK = 0.015  # Four and a half standard errors: a right answer misses it less than once in 100,000 checks.


def ending(pairs: int, turn: int = 1) -> State:
    """Seat 0 holds Q♠ and half of each pair."""
    halves = [[Card(rank, suit) for rank in SPLIT_RANKS[:pairs]] for suit in "♠♥"]
    return position("akulina", [[*halves[0], card("Q♠")], halves[1]], turn=turn)


@cache
def holder_escapes(pairs: int, turn: int = 1) -> float:
    return analysis.odds(ending(pairs, turn)).loss[1]


class CountingDice(Random):
    draws = 0

    def choice(self, seq: Any) -> Any:
        self.draws += 1
        return super().choice(seq)


def simulation_fault(play: Callable[[Random], object]) -> Verdict:
    rng, lost, lengths = CountingDice(1), 0, Counter[int]()
    for _ in range(TRIES):
        rng.draws = 0
        result = play(rng)
        if result not in (True, False):
            return wrong(NOT_TRUE_OR_FALSE)
        lost += bool(result)
        lengths[rng.draws] += 1
    share, exact = lost / TRIES, 1 - holder_escapes(1)
    score = LOST.filled(tries=TRIES, share=round(100 * share))
    if abs(share - exact) < LUCK:
        # The longest of so many endings is rare, unless it is where the function gives up.
        is_cut_short = len(lengths) > 1 and lengths[max(lengths)] > TRIES / 200
        return wrong(score, TWO_DRAWS) if is_cut_short else scored(score)
    hints = {0: NO_LUCK, 1: NO_LUCK, 1 / 2: ONE_DRAW, 1 - exact: OTHER_PLAYER, 3 / 4: TWO_DRAWS}
    return wrong(score, next((text for value, text in hints.items() if abs(share - value) < LUCK), FOLLOW_THE_QUEEN))


NOT_TRUE_OR_FALSE = Text("Every game must end with `return True` or `return False`.")
LOST = Text("In {tries} of your games, you lost {share} %.")
NO_LUCK = Text("Every game ends alike. Let `rng` choose each card.")
ONE_DRAW = Text("If Q♠ is drawn, the game is not over: now it is your turn to draw.")
TWO_DRAWS = Text("Q♠ can go back and forth any number of times. You need a loop.")
OTHER_PLAYER = Text("That is the other player's share. `True` means that you are left with Q♠.")
FOLLOW_THE_QUEEN = Text("Keep track of who holds Q♠. Each draw either ends the game or moves her, with equal chances.")

EXERCISES = (
    Question(
        id="3.1",
        name="chance_still_going",
        title=Text("Back and forth"),
        text=Text(
            "Three cards are left, and you are about to draw. What is the chance that the game is still going on "
            "after three draws: yours, the other player's, and yours again?"
        ),
        shown=(LabelledCards(YOUR_HAND, cards("6♥")), LabelledCards(THEIR_HAND, cards("6♠ Q♠"))),
        form=Amount("chance"),
        key=Key(
            compute=lambda: 1 - sum(analysis.odds(ending(1)).lengths[draws] for draws in (1, 2, 3)),
            slips={
                1 / 2: Text("That is the chance after one draw. The same thing must happen three times running."),
                1 / 4: Text("That is after two draws. Add one more branch."),
                1 / 6: Text(
                    "Along a branch of the tree, chances are multiplied by each other, not divided by the number of "
                    "draws."
                ),
                7 / 8: Text("That is the chance that the game is over."),
            },
            hint=Text("Draw the tree. The game goes on only if Q♠ is drawn every time."),
            working=Text(
                "Each draw is from two cards, a six and Q♠. The six ends the game, so it goes on only if Q♠ is drawn, "
                "with chance 1/2. That must happen three times running: 1/2 × 1/2 × 1/2 = 1/8."
            ),
            lesson=Text(
                "Each draw halves the chance. The game has no longest possible length, and yet it is sure to end."
            ),
        ),
    ),
    Question(
        id="3.2",
        name="mean_draws",
        title=Text("How long is the end?"),
        text=Text(
            "The same three cards. Over very many such endings, how many draws does one take on average? "
            "Count both players' draws."
        ),
        form=Amount("average"),
        key=Key(
            compute=lambda: analysis.odds(ending(1)).mean_moves,
            slips={
                1: Text("That is the commonest length, but the longer endings pull the average up."),
                1.5: Text("That counts only endings of one and two draws. Some go on much longer."),
                3: Text("Three cards need not take three draws: half of all endings take only one."),
                127 / 64: Text("Even the last of 64 endings may go on. What number does the average creep towards?"),
            },
            hint=Text(
                "Picture 64 endings. All need a first draw, 32 need a second, 16 a third… Add up the draws and divide "
                "by 64. The halving never stops: what number does the average creep towards?"
            ),
            working=Text(
                "Picture 64 endings. All need a first draw, half of them a second, and so on: 64 + 32 + 16 + 8 + 4 + "
                "2 + 1 = 127 draws. The halves that come after those add up to one more. So the average is 128 / 64 = "
                "2 draws."
            ),
            lesson=Text("1 + 1/2 + 1/4 + 1/8 + … never passes 2. An endless sum can have a small answer."),
        ),
    ),
    Question(
        id="3.3",
        name="chance_i_lose",
        title=Text("Your draw, and your queen"),
        text=Text(
            "You hold Q♠, three pairs are split between the two of you, and it is your turn to draw. "
            "What is the chance that you lose?"
        ),
        shown=(LabelledCards(YOUR_HAND, ending(3).hands[0]), LabelledCards(THEIR_HAND, ending(3).hands[1])),
        form=Amount("chance"),
        key=Key(
            compute=lambda: analysis.odds(ending(3, turn=0)).loss[0],
            slips={
                1 / 2: Text("Two players, but not two equal chances: it matters who holds Q♠ now."),
                3 / 5: Text("The formula is for a holder who is about to be drawn from. Make your own draw first."),
                2 / 5: Text(
                    "The formula is for a holder who is about to be drawn from, and it gives the chance of escaping."
                ),
                1 / 4: Text("That is your chance of escaping."),
            },
            hint=Text("Whatever you draw makes a pair. What position is left then, and does the chapter solve it?"),
            working=Text(
                "Whatever you draw makes a pair, and two pairs are left. Now the other player draws first, so the "
                "chapter's formula applies. For two pairs it says that you escape with chance 2 / (2 × 4) = 1/4. So "
                "you lose with chance 1 − 1/4 = 3/4."
            ),
            lesson=Text(
                "Your draw has no luck in it: it only turns this position into a smaller one, which is already solved."
            ),
        ),
    ),
    Question(
        id="3.4",
        name="holder_escapes",
        title=Text("Any number of pairs"),
        text=Text(
            "Two players have `n` pairs split between them, and one also holds Q♠. The chapter's formula is for when "
            "the other player draws first. Give the chance that the holder of Q♠ escapes if the holder draws "
            "first.\n\nPython needs every `*` and bracket: n over 2(n + 2) is `n / (2 * (n + 2))`. To use `escape`, "
            "copy it into your answer with its `import`."
        ),
        form=Code("n"),
        key=FunctionKey(
            solution="""
                left = n - 1
                if left % 2 == 0:
                    return left / (2 * (left + 2))
                return (left + 1) / (2 * (left + 2))
            """,
            cases=lambda: [(pairs,) for pairs in range(1, len(SPLIT_RANKS) + 1)],
            reference=lambda n: holder_escapes(n, turn=0),
            slips={
                holder_escapes: Text(
                    "That is the chapter's formula as it stands. What does the holder's own draw do to `n`?"
                ),
                lambda n: (n - 1) / (2 * (n + 1)): Text("That is right for odd `n` only."),
                lambda n: n / (2 * (n + 1)): Text("That is right for even `n` only."),
                lambda n: 1 - holder_escapes(n, turn=0): Text("That is the chance that the holder loses."),
                lambda n: (n - n % 2) / 2 * (n + 1): Text(
                    "A chance cannot be above 1. Put brackets round all that you divide by."
                ),
            },
            hint=Text("Try one pair and two pairs on paper. After the first draw, the chapter's formula applies."),
            working=Text(
                "The holder's draw always makes a pair, so put `n - 1` into the chapter's formula. Three pairs become "
                "two, an even number, and the chance is 2 / (2 × 4) = 1/4. Four become three, an odd number, and it "
                "is (3 + 1) / (2 × 5) = 2/5. So `holder_escapes(4)` gives `0.4`."
            ),
            lesson=Text(
                "The chance creeps towards one half and never gets there: holding Q♠ is always a little worse."
            ),
        ),
    ),
    Question(
        id="3.5",
        name="play_the_ending",
        title=Text("Simulate it yourself"),
        text=Text(
            "You hold 6♠ and Q♠. The other player holds 6♥, and draws first. Play this ending once, and give `True` "
            "if you lose it and `False` if you escape. The check will call your function thousands of times.\n\n"
            '`rng.choice(["six", "queen"])` draws one of two cards at random.'
        ),
        form=Code("rng"),
        key=BuildKey(
            solution="""
                i_hold_the_queen = True
                while rng.choice(["six", "queen"]) == "queen":
                    i_hold_the_queen = not i_hold_the_queen
                return i_hold_the_queen
            """,
            fault=simulation_fault,
            working=Text(
                "Remember who holds Q♠, and draw in a loop. If the queen is drawn, she changes hands. If the six is "
                "drawn, her holder has lost. You lose at the first draw, or the third, or the fifth: 1/2 + 1/8 + 1/32 "
                "≈ 0.66, and the whole sum creeps up to 2/3."
            ),
            lesson=Text(
                "Your games agree with the exact answer. When a simulation and a formula agree, each checks the other."
            ),
        ),
    ),
)

# The odds stay hidden, since the class is about to work them out.
THE_ENDING = Play(
    (game("akulina", players=2),), ("predictions",), Position(Text("the last three cards"), ("7♥", "7♣ Q♠"))
)
PLAN = Plan(
    needs=(
        'to multiply and add fractions, and to solve a linear equation. The algebra of "More cards" and "A whole '
        "game\" is for strong pupils, and the meter's code for those who know some Python."
    ),
    stages=[
        Stage(4, Text("Show the three cards, and collect guesses (prediction 3a)."), ["3a"]),
        Stage(8, Text("Pairs play the ending, and the class pools its results."), [THE_ENDING]),
        Stage(10, Text("Draw the tree together, and add up its first endings.")),
        Stage(7, Text("Predict the simulation (3b), and run it several times. Which end of the line moves?"), ["3b"]),
        Stage(9, Text("Find the equation, and compare the answers.")),
        Stage(
            7, Text("Predict the ending with two pairs (3c), and look for the zigzag with the chance meter."), ["3c"]
        ),
    ],
    wrong_ideas=(
        "*Two cards, so the chance is a half.* That is the chance of drawing the queen; the chance of losing is 1/3. "
        "*Endless terms make an endless sum.* Shade a square to show otherwise. *After three losses I am due a win.* "
        "The cards have no memory."
    ),
    real_cards=(
        "Each pair needs two sevens and a queen. They play twenty endings, always with the same pupil drawing first. "
        "Plot the class's running share of losses as the pairs report."
    ),
)

CHAPTER = Chapter(
    number=3,
    notebook="03-last-three-cards.ipynb",
    title=Text("The last three cards"),
    question=Text("What is my chance now?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def chance_still_going(plain: Question, luck: Luck) -> Question:
    draws, answer = luck.pick(product(range(2, 7), range(3, 50)), lambda option: option[1])
    total = answer * 2**draws
    question = Text(
        "Three cards are left, and you are about to draw. What is the chance that the game is still going on after "
        "{draws:draw|draws}? Count both players' draws."
    )
    return changed(
        plain,
        text=joined(question.filled(draws=draws), SO_MANY.filled(total=total)),
        form=Amount("count"),
        compute=lambda: round(total * (1 - sum(analysis.odds(ending(1)).lengths[n + 1] for n in range(draws)))),
        slips={
            2 * answer: Text("That is one draw too few. Add one more branch."),
            total - answer: hint_for(plain, 7 / 8),
        },
        working=Text(
            "Q♠ must be drawn every time, and each draw halves the chance. That leaves 1/{ways}, and "
            "{total} / {ways} = {answer}."
        ).filled(ways=2**draws, total=total, answer=answer),
    )


def escape(left: int) -> Fraction:
    """The chapter's formula, for a holder who is about to be drawn from."""
    return Fraction(left + left % 2, 2 * (left + 2))


def chance_i_lose(plain: Question, luck: Luck) -> Question:
    options = [(left, 2 * (left + 2) * times) for left in range(1, 7) for times in range(2, 21)]
    left, total = luck.pick(options, lambda option: (1 - escape(option[0])) * option[1])
    state, escapes = ending(left + 1, turn=0), int(escape(left) * total)
    question = Text(
        "You hold Q♠, the pairs that you see are split between the two of you, and it is your turn to draw. "
        "What is the chance that you lose?"
    )
    return changed(
        plain,
        text=joined(question, SO_MANY.filled(total=total)),
        shown=(LabelledCards(YOUR_HAND, state.hands[0]), LabelledCards(THEIR_HAND, state.hands[1])),
        form=Amount("count"),
        compute=lambda: round(total * analysis.odds(state).loss[0]),
        slips={
            total / 2: hint_for(plain, 1 / 2),
            float(total * (1 - escape(left + 1))): hint_for(plain, 3 / 5),
            escapes: hint_for(plain, 1 / 4),
        },
        working=Text(
            "Your draw makes a pair, and then the chapter's formula holds with n = {left}: you escape with chance "
            "{escape}. So you lose with chance {lose}, and {lose} × {total} = {answer}."
        ).filled(left=left, escape=str(escape(left)), lose=str(1 - escape(left)), total=total, answer=total - escapes),
    )


VERSIONS = {"3.1": chance_still_going, "3.3": chance_i_lose}
