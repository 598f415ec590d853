"""Akulina: how do you play a game that nobody wins?"""

from itertools import combinations
from random import Random

from cardgames.bots import play_out
from cardgames.cards import QUEEN, Card, card, cards, in_order
from cardgames.engine.mates import split_pairs
from cardgames.exercises.programs import WriteFunction
from cardgames.exercises.questions import YOUR_HAND, FindMove, NumberQuestion
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game
from cardgames.rules.pairing import Pairing
from cardgames.rules.positions import position

AKULINA = game("akulina")
assert isinstance(AKULINA, Pairing)
MATES = AKULINA.mates
ODD = card("Q♠")
DEALT = cards("6♦ 7♠ 7♥ 7♦ 9♠ 9♦ Q♠ Q♥ A♠ A♥ A♦ A♣")


def cards_kept(hand: list[Card]) -> int:
    return len(split_pairs(in_order(hand), MATES)[0])


def some_hands() -> list[tuple[list[Card]]]:
    """Every hand of a few cards, and hands of all sizes from the whole pack, in any order."""
    few, dice = cards("7♠ 7♥ 7♦ 7♣ 9♠ 9♦ Q♠ Q♥ Q♦"), Random(1)
    small = [list(hand) for size in range(1, len(few) + 1) for hand in combinations(few, size)]
    dealt = [dice.sample(AKULINA.pack, size) for size in range(1, 19) for _ in range(25)]
    return [(hand,) for hand in small + dealt]


def of_each_rank(hand: list[Card]) -> list[int]:
    return [sum(each.rank == rank for each in hand) for rank in {each.rank for each in hand}]


EXERCISES = (
    NumberQuestion(
        id="1.1",
        name="cards_left",
        title=Text("Sort your hand"),
        question=Text(
            "You are dealt these twelve cards in Akulina, and lay down every pair. How many cards do you still hold?"
        ),
        shown=(LabelledCards(YOUR_HAND, DEALT),),
        unit="count",
        compute=lambda: cards_kept(list(DEALT)),
        slips={
            2: Text("Look at the queens again. One of them can never go down (P3)."),
            3: Text("Cards go down two at a time. What happens to the third seven (P2)?"),
            6: Text("Colour does not matter in plain Akulina, and four of a rank make two pairs (P2)."),
        },
        hint=Text("Go rank by rank: sixes, sevens, nines, queens, aces. What is left of each?"),
        working=Text(
            "Go rank by rank. The six is alone, so it stays. Two of the three sevens go down, and one stays. The "
            "nines go down, and so do all four aces. Q♠ pairs with nothing, so both queens stay. That is 1 + 1 + 2 = "
            "4 cards."
        ),
        lesson=Text("The red queen can still find a mate; Q♠ never will."),
    ),
    NumberQuestion(
        id="1.2",
        name="pairs_in_a_game",
        title=Text("Count the pairs"),
        question=Text(
            "Four friends play Akulina with the usual pack: 36 cards, less Q♣. "
            "How many pairs lie on the table when the game is over?"
        ),
        unit="count",
        compute=lambda: play_out(game(AKULINA, 4).deal(seed=1), rng=Random(1)).view(None).laid_size // 2,
        slips={
            18: Text("That would use all 36 cards. One was taken out, and one stays with the loser."),
            16: Text("Two of the queens do make a pair. Which two?"),
            34: Text("Those are cards. How many pairs is that?"),
        },
        hint=Text("Start from the cards that are dealt, and take away what the loser holds at the end."),
        working=Text(
            "Without Q♣ there are 36 − 1 = 35 cards. The loser keeps Q♠, so 35 − 1 = 34 cards go down. They go two at "
            "a time: 34 / 2 = 17 pairs."
        ),
        lesson=Text("It is the same in every game, with any number of players. Luck decides only who keeps Q♠."),
    ),
    FindMove(
        id="1.3",
        name="lucky_draw",
        title=Text("A careless neighbour"),
        question=Text(
            "Tonight's house rule is that a pair must share its colour as well as its rank (P11). "
            "Your neighbour holds the fan so low that you can see it. Which card lets you lay down a pair?"
        ),
        set_up=lambda: position("akulina", ["9♥ J♣ Q♦", "9♣ J♠ Q♥ J♥", "9♠ 9♦ J♦ Q♠"], turn=0, pairs="colour"),
        is_good=lambda state, move: len(state.play(move).hands[0]) < len(state.hands[0]),
        slips={
            "9♠": Text("Your nine is red and this one is black. Tonight they are no pair."),
            "J♦": Text("Your jack is black and this one is red. Tonight they are no pair."),
            "Q♠": Text("That is Akulina herself! She pairs with nobody (P3)."),
        },
        working=Text(
            "Name the mate of each of your cards: 9♥ needs the other red nine, J♣ needs J♠, and Q♦ needs Q♥. The last "
            "two are in the hand that you may not draw from. The fan holds 9♦, so draw that."
        ),
        lesson=Text("Under this rule each card has one mate instead of three, so the game takes longer."),
    ),
    WriteFunction(
        id="1.4",
        name="is_akulina_pair",
        parameters="a, b",
        title=Text("Is this a pair?"),
        question=Text(
            "Give `True` if two different cards may go down together in plain Akulina, and `False` if not.\n\n"
            'A card has a `rank` and a `suit`, and you can compare it with `cardgames.card("7♥")`.'
        ),
        solution='return a.rank == b.rank and cardgames.card("Q♠") not in (a, b)',
        cases=lambda: [(a, b) for a in AKULINA.pack for b in AKULINA.pack if a is not b],
        reference=lambda a, b: b in MATES[a],
        slips={
            lambda a, b: a.rank == b.rank: Text("One card pairs with nothing, whatever its rank (P3)."),
            lambda a, b: a.rank == b.rank != QUEEN: Text(
                "Only the queen of spades is barred. The red queens pair like any other cards."
            ),
            lambda a, b: a.rank == b.rank and a is not ODD: Text("Q♠ can be the second card as well as the first."),
        },
        hint=Text("Two rules decide: P2 is about ranks, and P3 about the odd card."),
        working=Text(
            "Two things must hold: the ranks are equal, and neither card is Q♠. So `is_akulina_pair(7♠, 7♥)` gives "
            "`True`. But `is_akulina_pair(Q♥, Q♠)` gives `False`, whichever queen comes first."
        ),
        lesson=Text("This one line is the heart of the game. Change it, and you have a new variant."),
    ),
    WriteFunction(
        id="1.5",
        name="count_after_pairs",
        parameters="hand",
        title=Text("Sort any hand"),
        question=Text(
            "`hand` is a list of cards. Give the number of cards that are left once every pair has gone down "
            "in plain Akulina."
        ),
        solution="""
            odd = cardgames.card("Q♠")
            ranks = [each.rank for each in hand if each != odd]
            return sum(ranks.count(rank) % 2 for rank in set(ranks)) + hand.count(odd)
        """,
        cases=some_hands,
        reference=cards_kept,
        slips={
            lambda hand: sum(count % 2 for count in of_each_rank(hand)): Text(
                "Put Q♠ to one side before you count the queens, and count her on her own."
            ),
            lambda hand: cards_kept(hand) - (ODD in hand): Text("Q♠ pairs with nothing, but she is still in the hand."),
            lambda hand: of_each_rank([each for each in hand if each is not ODD]).count(1) + (ODD in hand): Text(
                "Of three cards of a rank, only two go down (P2)."
            ),
        },
        hint=Text("Count the cards of each rank. What is left of an even count, and what of an odd one?"),
        working=Text(
            "Put Q♠ aside, and count the other cards rank by rank. An even count leaves nothing and an odd count "
            "leaves one card, which is what `% 2` tells you. Then add Q♠ back. So `count_after_pairs([7♠, 7♥, 7♦, Q♠, "
            "Q♥])` gives `3`: a seven and both queens."
        ),
        lesson=Text("Pairs go down two cards at a time, so an odd hand stays odd. Chapter 4 turns on this."),
    ),
)
