"""Akulina: how do you play a game that nobody wins?"""

from itertools import combinations, permutations
from random import Random

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.versions import BIG_PACK, Luck, changed, hint_for
from cardgames.bots import play_out
from cardgames.cards import QUEEN, RANKS, Card, card, cards, in_order, pack
from cardgames.catalogue import game
from cardgames.catalogue.positions import position
from cardgames.engine.mates import split_pairs
from cardgames.engine.narration import PLAYER
from cardgames.language import Text, joined
from cardgames.questions.code_keys import FunctionKey
from cardgames.questions.forms import Amount, Bars, Code, Options
from cardgames.questions.keys import Key, MoveKey
from cardgames.questions.moves import YOUR_HAND, moves_in
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards
from cardgames.rules.pairing import Pairing
from cardgames.study.variants import variant

TO_SORT = cards("8♠ 8♦ 10♠ 10♥ 10♣ Q♠ Q♥ K♠ K♥ K♦ K♣")


def ending_without_an_odd_card() -> int:
    end = play_out(variant("akulina", "any queen", players=3, odd=None).deal(seed=1), "lowest")
    return 2 if not end.over else 0 if end.loser is None else 1


PREDICTIONS = (
    Question(
        id="1a",
        text=Text("You are dealt these cards in Akulina, and lay down every pair that you may. How many stay?"),
        shown=(LabelledCards(YOUR_HAND, TO_SORT),),
        form=Amount("count"),
        key=Key(compute=lambda: len(position("akulina", [TO_SORT, "10♦ Q♦"]).hands[0])),
    ),
    Question(
        id="1b",
        text=Text(
            "We change one rule of Akulina: Q♠ may now pair with another queen. Q♣ is still taken out of the pack. "
            "How does the game end?"
        ),
        form=Options(
            (
                Text("Everybody goes out, and nobody loses"),
                Text("Somebody still loses"),
                Text("It never ends"),
            )
        ),
        key=Key(compute=ending_without_an_odd_card),
    ),
    Question(
        id="1c",
        text=Text(
            "A game of Akulina for three takes about 13 draws on average. "
            "How many does it take if a pair must share its colour as well as its rank?"
        ),
        form=Amount("average"),
        key=Key(compute=lambda: analysis.odds("akulina", players=3, pairs="colour").mean_moves),
    ),
    Question(
        id="1d",
        text=Text(
            "Three play Akulina all evening. Player 2 always deals, and Player 0 offers the first fan. "
            "What share of the games does each of them lose?"
        ),
        form=Bars(tuple(PLAYER.filled(seat=seat) for seat in range(3))),
        key=Key(compute=lambda: analysis.odds("akulina", players=3).loss),
    ),
)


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
    Question(
        id="1.1",
        name="cards_left",
        title=Text("Sort your hand"),
        text=Text(
            "You are dealt these twelve cards in Akulina, and lay down every pair. How many cards do you still hold?"
        ),
        shown=(LabelledCards(YOUR_HAND, DEALT),),
        form=Amount("count"),
        key=Key(
            compute=lambda: cards_kept(list(DEALT)),
            slips={
                2: Text("Look at the queens again. One of them can never go down (P3)."),
                3: Text("Cards go down two at a time. What happens to the third seven (P2)?"),
                6: Text("Colour does not matter in plain Akulina, and four of a rank make two pairs (P2)."),
            },
            hint=Text("Go rank by rank: sixes, sevens, nines, queens, aces. What is left of each?"),
            working=Text(
                "Go rank by rank. The six is alone, so it stays. Two of the three sevens go down, and one stays. The "
                "nines go down, and so do all four aces. Q♠ pairs with nothing, so both queens stay. That is 1 + 1 + "
                "2 = 4 cards."
            ),
            lesson=Text("The red queen can still find a mate; Q♠ never will."),
        ),
    ),
    Question(
        id="1.2",
        name="pairs_in_a_game",
        title=Text("Count the pairs"),
        text=Text(
            "Four friends play Akulina with the usual pack: 36 cards, less Q♣. "
            "How many pairs lie on the table when the game is over?"
        ),
        form=Amount("count"),
        key=Key(
            compute=lambda: play_out(game(AKULINA, 4).deal(seed=1), rng=Random(1)).view(None).laid_size // 2,
            slips={
                18: Text("That would use all 36 cards. One was taken out, and one stays with the loser."),
                16: Text("Two of the queens do make a pair. Which two?"),
                34: Text("Those are cards. How many pairs is that?"),
            },
            hint=Text("Start from the cards that are dealt, and take away what the loser holds at the end."),
            working=Text(
                "Without Q♣ there are 36 − 1 = 35 cards. The loser keeps Q♠, so 35 − 1 = 34 cards go down. They go "
                "two at a time: 34 / 2 = 17 pairs."
            ),
            lesson=Text("It is the same in every game, with any number of players. Luck decides only who keeps Q♠."),
        ),
    ),
    Question(
        id="1.3",
        name="lucky_draw",
        title=Text("A careless neighbour"),
        text=Text(
            "Tonight's house rule is that a pair must share its colour as well as its rank (P11). "
            "Your neighbour holds the fan so low that you can see it. Which card lets you lay down a pair?"
        ),
        form=moves_in(position("akulina", ["9♥ J♣ Q♦", "9♣ J♠ Q♥ J♥", "9♠ 9♦ J♦ Q♠"], turn=0, pairs="colour")),
        key=MoveKey(
            is_good=lambda state, move: len(state.play(move).hands[0]) < len(state.hands[0]),
            slips={
                "9♠": Text("Your nine is red and this one is black. Tonight they are no pair."),
                "J♦": Text("Your jack is black and this one is red. Tonight they are no pair."),
                "Q♠": Text("That is Akulina herself! She pairs with nobody (P3)."),
            },
            working=Text(
                "Name the mate of each of your cards: 9♥ needs the other red nine, J♣ needs J♠, and Q♦ needs Q♥. The "
                "last two are in the hand that you may not draw from. The fan holds 9♦, so draw that."
            ),
            lesson=Text("Under this rule each card has one mate instead of three, so the game takes longer."),
        ),
    ),
    Question(
        id="1.4",
        name="is_akulina_pair",
        title=Text("Is this a pair?"),
        text=Text(
            "Give `True` if two different cards may go down together in plain Akulina, and `False` if not.\n\n"
            'A card has a `rank` and a `suit`, and you can compare it with `cardgames.card("7♥")`.'
        ),
        form=Code("a, b"),
        key=FunctionKey(
            solution='return a.rank == b.rank and a != card("Q♠") and b != card("Q♠")',
            cases=lambda: [(a, b) for a in AKULINA.pack for b in AKULINA.pack if a is not b],
            reference=lambda a, b: b in MATES[a],
            slips={
                lambda a, b: a.rank == b.rank: Text("One card pairs with nothing, whatever its rank (P3)."),
                lambda a, b: a.rank == b.rank != QUEEN: Text(
                    "Only the queen of spades is barred. The red queens pair like any other cards."
                ),
                lambda a, b: a.rank == b.rank and a is not ODD: Text("Q♠ can be the second card as well as the first."),
                lambda a, b: False: Text(
                    "No pair gets through. Write a whole question on each side of an `or` or an `and`."
                ),
            },
            hint=Text("Two rules decide: P2 is about ranks, and P3 about the losing card."),
            working=Text(
                "Two things must hold: the ranks are equal, and neither card is Q♠. So `is_akulina_pair(7♠, 7♥)` gives "
                "`True`. But `is_akulina_pair(Q♥, Q♠)` gives `False`, whichever queen comes first."
            ),
            lesson=Text("This one line is the heart of the game. Change it, and you have a new variant."),
        ),
    ),
    Question(
        id="1.6",
        name="count_of_rank",
        title=Text("Count one rank"),
        text=Text(
            "`hand` is a list of cards, and `rank` is a number from 6 to 14. Give the number of cards in the hand "
            "that have that rank."
        ),
        form=Code("hand, rank"),
        key=FunctionKey(
            solution="""
                found = 0
                for each in hand:
                    if each.rank == rank:
                        found += 1
                return found
            """,
            cases=lambda: [(hand, rank) for (hand,) in some_hands()[::3] for rank in range(6, 15)],
            reference=lambda hand, rank: [each.rank for each in hand].count(rank),
            slips={
                lambda hand, rank: int(hand[0].rank == rank): Text(
                    "It looks at the first card only. Is your `return` inside the loop?"
                ),
                lambda hand, rank: 0: Text("A card is never equal to a number. Compare its `rank`."),
            },
            hint=Text(
                "Start a count at zero, go through the hand with `for`, and return the count when the loop is over."
            ),
            working=Text(
                "Start at zero, and add one for each card whose rank is the one asked for. So `count_of_rank([7♠, 7♥, "
                "K♦], 7)` gives `2`."
            ),
            lesson=Text("Do this for every rank, and you can sort any hand."),
        ),
    ),
    Question(
        id="1.5",
        name="count_after_pairs",
        title=Text("Sort any hand"),
        text=Text(
            "`hand` is a list of cards. Give the number of cards that are left once every pair has gone down "
            "in plain Akulina."
        ),
        form=Code("hand"),
        key=FunctionKey(
            solution="""
                left = 0
                for rank in range(6, 15):
                    alike = 0
                    for each in hand:
                        if each.rank == rank and each != card("Q♠"):
                            alike += 1
                    left += alike % 2
                if card("Q♠") in hand:
                    left += 1
                return left
            """,
            cases=some_hands,
            reference=cards_kept,
            slips={
                lambda hand: sum(count % 2 for count in of_each_rank(hand)): Text(
                    "Put Q♠ to one side before you count the queens, and count her on her own."
                ),
                lambda hand: cards_kept(hand) - (ODD in hand): Text(
                    "Q♠ pairs with nothing, but she is still in the hand."
                ),
                lambda hand: of_each_rank([each for each in hand if each is not ODD]).count(1) + (ODD in hand): Text(
                    "Of three cards of a rank, only two go down (P2)."
                ),
            },
            hint=Text("Count the cards of each rank. What is left of an even count, and what of an odd one?"),
            working=Text(
                "Put Q♠ aside, and count the other cards rank by rank. An even count leaves nothing and an odd count "
                "leaves one card, which is what `% 2` tells you. Then add Q♠ back. So `count_after_pairs([7♠, 7♥, 7♦, "
                "Q♠, Q♥])` gives `3`: a seven and both queens."
            ),
            lesson=Text("Pairs go down two cards at a time, so an odd hand stays odd. Chapter 4 turns on this."),
        ),
    ),
)

PLAN = Plan(
    needs="the names of the ranks and suits. The lists and loops are for home, or for a second lesson.",
    stages=[
        Stage(3, Text("The history and the headscarf.")),
        Stage(
            12,
            Text(
                "Predict what stays of the dealt hand. Step through the diagrams; before each step, a pupil says what "
                "will happen."
            ),
            ["1a"],
        ),
        Stage(7, Text("Play in pairs."), [Play((game("akulina", 2),))]),
        Stage(
            10,
            Text("Mend the three-line `is_pair`. Predict the game with no special card, play it, and choose another."),
            ["1b"],
        ),
        Stage(
            7, Text("The house rules. Compare the hands under the colour rule, and predict the game's length."), ["1c"]
        ),
        Stage(6, Text("Predict who loses, slide through the house rules, and leave the question open."), ["1d"]),
    ],
    wrong_ideas=(
        "*Q♠ pairs with another queen.* It pairs with nothing. *The first one out wins.* Nobody wins. *I can get good "
        "at drawing.* Not from a well-mixed fan, although a real face can give the queen away. *Without the rule "
        "about Q♠ nobody would lose.* Three queens cannot all pair."
    ),
    real_cards=(
        "Half the groups pair by rank, and half by rank and colour. All count their draws. Compare the two averages "
        "with the book's 13.3 and 23.2 for three players."
    ),
)

CHAPTER = Chapter(
    number=1,
    notebook="01-akulina.ipynb",
    title=Text("Akulina"),
    question=Text("How do you play a game that nobody wins?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.

NOT_QUEENS = set(RANKS) - {QUEEN}
TWIN = {"♠": "♣", "♣": "♠", "♥": "♦", "♦": "♥"}


def twin(one: Card) -> Card:
    """The other card of its rank and colour."""
    return Card(one.rank, TWIN[one.suit])


def lucky_draw(plain: Question, luck: Luck) -> Question:
    lucky = luck.card(NOT_QUEENS, plain=card("9♦"))
    decoy = next(each for each in pack(52) if each.rank == lucky.rank and each.colour != lucky.colour)
    rank = luck.one(NOT_QUEENS - {lucky.rank})
    mine, offered = Card(rank, decoy.suit), Card(rank, lucky.suit)
    hands = [
        [twin(lucky), mine, card("Q♦")],
        [twin(decoy), twin(mine), twin(offered), card("Q♥")],
        [decoy, lucky, offered, card("Q♠")],
    ]
    no_pair = Text("Your {mine} and this card differ in colour. Tonight they are no pair.")
    return changed(
        plain,
        text=joined(BIG_PACK, plain.text),
        form=moves_in(position("akulina", hands, turn=0, pairs="colour", deck=52, seed=luck.version), by_card=True),
        slips={
            str(decoy): no_pair.filled(mine=twin(lucky)),
            str(offered): no_pair.filled(mine=mine),
            "Q♠": hint_for(plain, "Q♠"),
        },
        working=Text("Only {lucky} has both the rank and the colour of a card of yours, {mine}.").filled(
            lucky=lucky, mine=twin(lucky)
        ),
    )


def is_akulina_pair(plain: Question, luck: Luck) -> Question:
    odd = luck.card(NOT_QUEENS, plain=card("Q♠"))
    ours = Pairing("ours", deck=52, without=(twin(odd),), odd=odd)
    return changed(
        plain,
        text=Text(
            "Tonight you play Akulina with 52 cards and a new losing card: {without} is taken out in place of a queen, "
            "and it is {odd} that pairs with nothing. Give `True` if two different cards may go down together, and "
            "`False` if not.\n\n"
            'A card has a `rank` and a `suit`, and you can compare it with `cardgames.card("7♥")`.'
        ).filled(odd=odd, without=twin(odd)),
        solution=f'return a.rank == b.rank and a != card("{odd}") and b != card("{odd}")',
        cases=lambda: permutations(ours.pack, 2),
        reference=lambda a, b: b in ours.mates[a],
        slips={
            lambda a, b: a.rank == b.rank: Text("One card pairs with nothing, whatever its rank (P3)."),
            lambda a, b: a.rank == b.rank and card("Q♠") not in (a, b): Text("Tonight Q♠ is a card like any other."),
            lambda a, b: a.rank == b.rank != odd.rank: Text(
                "Only {odd} is barred. The other two cards of that rank still pair."
            ).filled(odd=odd),
            lambda a, b: a.rank == b.rank and a is not odd: Text(
                "{odd} can be the second card as well as the first."
            ).filled(odd=odd),
        },
        working=Text("The ranks must be equal (P2), and neither card may be {odd} (P3).").filled(odd=odd),
    )


VERSIONS = {"1.3": lucky_draw, "1.4": is_akulina_pair}
