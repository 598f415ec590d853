"""Was the game lost at the deal? Who wins if nobody makes a mistake?"""

from itertools import product
from math import prod
from random import Random

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.lookahead import wins
from cardgames.book.versions import Luck, changed, hint_for
from cardgames.cards import Card, cards
from cardgames.catalogue import game
from cardgames.catalogue.positions import position
from cardgames.language import Text
from cardgames.questions.code_keys import FunctionKey
from cardgames.questions.forms import Amount, Code, Options
from cardgames.questions.keys import Key, MoveKey
from cardgames.questions.moves import OTHER_HAND, YOUR_HAND, moves_in
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards

LEADS, THEIRS = cards("7♠ J♠ K♠"), cards("9♠")


def winning_lead() -> int:
    best = analysis.solve(position("road", [LEADS, THEIRS], trump="♥")).best
    return LEADS.index(best and best.card)


# The chapter works out the last four answers, which takes long, and its tests hold these keys to its results.
PREDICTIONS = (
    Question(
        id="11a",
        text=Text(
            "Two play Road Durak, and only these four cards are left. It is your lead. Only one card wins, however "
            "well your opponent plays. Which?"
        ),
        shown=(LabelledCards(YOUR_HAND, LEADS), LabelledCards(OTHER_HAND.filled(seat=1), THEIRS)),
        form=Options(tuple(Text("Lead {card}").filled(card=card) for card in LEADS)),
        key=Key(compute=winning_lead),
    ),
    Question(
        id="11b",
        text=Text(
            "A search tries every move in an ending of Road Durak. With three cards in each hand, it looks at about "
            "thirty positions. About how many does it look at with five cards in each hand?"
        ),
        form=Options((Text("A hundred"), Text("A thousand"), Text("Ten thousand"), Text("A hundred thousand"))),
        key=Key(compute=lambda: 3, is_sample=True),
    ),
    Question(
        id="11c",
        text=Text(
            "Two perfect players play many deals of Road Durak. One always has the first lead. The other always "
            "deals, and so keeps the card that shows the trump. How often does the first leader win?"
        ),
        form=Options(
            (
                Text("Nearly always"),
                Text("About half the time"),
                Text("Seldom"),
                Text("Never: every game ends in a draw"),
            )
        ),
        key=Key(compute=lambda: 1, is_sample=True),
    ),
    Question(
        id="11d",
        text=Text(
            "Two perfect players play Road Durak. Of the nine trumps, the first leader is dealt five and the other "
            "four. How often does the first leader win?"
        ),
        form=Options(
            (Text("About half the time"), Text("In most such deals, but not all"), Text("In every such deal"))
        ),
        key=Key(compute=lambda: 1, is_sample=True),
    ),
    Question(
        id="11e",
        text=Text(
            "Two bots always play their lowest card in Road Durak. In most deals one of them could force a win from "
            "the start. How often does that one make a move that lets the win go?"
        ),
        form=Options(
            (Text("In about a quarter of such deals"), Text("In about half of them"), Text("In nearly all of them"))
        ),
        key=Key(compute=lambda: 0, is_sample=True),
    ),
)


Rows = list[list[int]]
SCORES = [[9, 2, 8], [6, 5, 7], [4, 12, 3]]
THREE_MOVES = Text(
    "You choose one of three moves, and your opponent then chooses one of three answers. You want a high score, and "
    "they want a low one. After your first move, their answers give the scores {first}. After your second they give "
    "{second}, and after your third {third}. What is the highest score that you can make sure of?"
)
TOO_HOPEFUL = Text("That needs your opponent's help. They will choose the answer that is worst for you.")
TOO_GLOOMY = Text("The first choice is yours, so you need not make your worst move.")


def three_moves(scores: Rows) -> Text:
    first, second, third = (", ".join(map(str, row)) for row in scores)
    return THREE_MOVES.filled(first=first, second=second, third=third)


def sure_score(scores: Rows) -> int:
    return sorted(sorted(row)[0] for row in scores)[-1]


def score_tables() -> list[tuple[Rows]]:
    dice, sizes = Random(1), [*range(1, 10)] * 30
    return [([[dice.randint(-9, 9) for _ in range(dice.randint(1, 9))] for _ in range(moves)],) for moves in sizes]


def shared_suits(most: int) -> list[tuple[list[int], list[int]]]:
    """Every way to share out so many cards of a suit, with ranks that have gaps and come in any order."""
    dice, found = Random(1), []
    for size in range(2, most + 1):
        for owners in product((0, 1), repeat=size):
            ranks = list(zip(sorted(dice.sample(range(6, 15), size)), owners, strict=True))
            dice.shuffle(ranks)
            mine, theirs = ([rank for rank, owner in ranks if owner == seat] for seat in (0, 1))
            found += [(mine, theirs)] * bool(mine and theirs)
    return found


def owners_in_order(mine: list[int], theirs: list[int]) -> str:
    return "".join("T" if rank in theirs else "M" for rank in sorted(mine + theirs))


def result_in_one_suit(mine: list[int], theirs: list[int]) -> int:
    hands = [[Card(rank, "♠") for rank in ranks] for ranks in (mine, theirs)]
    return {1: 1, None: 0, 0: -1}[analysis.solve(position("road", hands, trump="♥")).loser]


EXERCISES = (
    Question(
        id="11.1",
        name="lines_of_play",
        title=Text("How the tree grows"),
        text=Text(
            "You have 4 leads. Your opponent has 3 ways to beat any of them, and then 3 leads. You have 2 ways to "
            "beat any of those. In how many ways can these four moves go?"
        ),
        form=Amount("count"),
        key=Key(
            compute=lambda: 4 * 3 * 3 * 2,
            slips={
                12: Text("Every branch forks again, so all four numbers are multiplied, and none is added."),
                36: Text("Your own answer is a fork too."),
            },
            hint=Text("Draw the first two moves as a tree. What happens at the end of each branch?"),
            working=Text("Each move multiplies the number of branches: 4 × 3 × 3 × 2 = 72."),
            lesson=Text("That is four moves with a few cards. A whole deal has dozens of moves."),
        ),
    ),
    Question(
        id="11.2",
        name="sure_score",
        title=Text("The best of the worst"),
        text=three_moves(SCORES),
        form=Amount("count"),
        key=Key(
            compute=lambda: sure_score(SCORES),
            slips={12: TOO_HOPEFUL, 2: TOO_GLOOMY},
            hint=Text("For each of your moves, find the answer that your opponent would choose. Then choose."),
            working=Text("Your opponent would answer your three moves with 2, 5 and 3. The best of those is 5."),
            lesson=Text("The move with the biggest prize behind it was not the best move."),
        ),
    ),
    Question(
        id="11.3",
        name="road_to_a_win",
        title=Text("Six cards left"),
        text=Text(
            "Two play Road Durak, and hearts are trumps. Find the only lead that wins, however well player 1 plays. A "
            "draw is not enough."
        ),
        form=moves_in(position("road", ["8♣ 10♠ A♥", "7♣ A♠ A♣"], trump="♥")),
        key=MoveKey(
            is_good=wins,
            slips={
                "play 8♣": Text(
                    "They beat it with A♣ and lead 7♣, which costs you your trump. What meets your last card?"
                ),
                "play A♥": Text("They take it, and then the only trump is theirs."),
            },
            working=Text(
                "Lead 10♠, and they must spend A♠. If they then lead 7♣, beat it with 8♣ and go out with A♥. If they "
                "lead A♣, trump it and go out with 8♣, which 7♣ cannot beat."
            ),
            lesson=Text("A winning plan needs one move of yours, and a reply to every move of theirs."),
        ),
    ),
    Question(
        id="11.4",
        name="best_of_the_worst",
        title=Text("Two moves deep"),
        text=Text(
            "`scores` has a list for each of your moves, with the score after each of your opponent's answers. You "
            "want a high score, and they want a low one. Give the highest score that you can make sure of."
        ),
        form=Code("scores"),
        key=FunctionKey(
            solution="""
                worst = []
                for move in range(len(scores)):
                    worst.append(min(scores[move]))
                return max(worst)
            """,
            cases=score_tables,
            reference=sure_score,
            slips={
                lambda scores: max(map(max, scores)): TOO_HOPEFUL,
                lambda scores: min(map(min, scores)): TOO_GLOOMY,
                lambda scores: min(map(max, scores)): Text(
                    "You choose among the lists, and your opponent chooses within one."
                ),
            },
            hint=Text("Find what each move gives at worst, and then take the best of those."),
            working=Text(
                "Take the smallest of each list, and then the largest of those. So `best_of_the_worst([[9, 2], [6, "
                "5]])` gives `5`."
            ),
            lesson=Text("Put a call of the function itself in place of each score, and this is the whole search."),
        ),
    ),
    Question(
        id="11.5",
        name="owners_in_order",
        title=Text("Only the order"),
        text=Text(
            "`mine` and `theirs` are lists of the ranks that two players hold in one suit. Give a text with a letter "
            'for each card, from the lowest up: `"M"` if it is mine, and `"T"` if it is theirs.'
        ),
        form=Code("mine, theirs"),
        key=FunctionKey(
            solution="""
                letters = ""
                for rank in sorted(mine + theirs):
                    if rank in mine:
                        letters += "M"
                    else:
                        letters += "T"
                return letters
            """,
            cases=lambda: shared_suits(9),
            reference=owners_in_order,
            slips={
                lambda mine, theirs: "M" * len(mine) + "T" * len(theirs): Text(
                    "Put the cards of both players in one order first."
                ),
                lambda mine, theirs: owners_in_order(mine, theirs)[::-1]: Text("Begin with the lowest card."),
            },
            hint=Text("Go through all the ranks in order, and add one letter to a text for each."),
            working=Text(
                "Join the two lists, sort them, and write down who owns each rank. So `owners_in_order([11, 7], [9])` "
                "gives `'MTM'`."
            ),
            lesson=Text("Many positions share one text, and a memo needs to solve only one of them."),
        ),
    ),
    Question(
        id="11.6",
        name="one_suit",
        title=Text("Solve it yourself"),
        text=Text(
            "Two play Road Durak, and all the cards left are of one suit. `mine` and `theirs` are lists of ranks, and "
            "I lead. Give `1` if I win with best play, `0` for a draw, and `-1` if I lose.\n\nA player who can beat "
            "the lead must, and then leads. Otherwise they take it, and the same player leads again. When the lead "
            "changes hands, a `1` for the new leader is a `-1` for the old one."
        ),
        form=Code("mine, theirs"),
        key=FunctionKey(
            solution="""
                if not mine and not theirs:
                    return 0
                if not mine:
                    return 1
                if not theirs:
                    return -1
                results = []
                for led in mine:
                    kept = [each for each in mine if each != led]
                    if max(theirs) < led:
                        results.append(one_suit(kept, theirs + [led]))
                    else:
                        answers = []
                        for cover in theirs:
                            if cover > led:
                                left = [each for each in theirs if each != cover]
                                answers.append(-one_suit(left, kept))
                        results.append(min(answers))
                return max(results)
            """,
            cases=lambda: shared_suits(7),
            reference=result_in_one_suit,
            slips={
                lambda mine, theirs: result_in_one_suit(mine, theirs) or 1: Text(
                    "If my last card is beaten by their last card, it is a draw (D3)."
                ),
                lambda mine, theirs: -result_in_one_suit(mine, theirs): Text(
                    "That is the result for the other player."
                ),
            },
            hint=Text(
                "Answer outright if a hand is empty. Otherwise try each lead, and for each try every answer, calling "
                "your own function for what is left."
            ),
            working=Text(
                "An empty hand settles the game. Otherwise find each lead's worst result over their answers, and take "
                "the best. If they beat, call the function with the hands swapped, and change the sign. The chapter's "
                "ending is a win: `one_suit([7, 11, 13], [9])` gives `1`."
            ),
            lesson=Text("You have written a perfect player, for a very small game."),
        ),
    ),
)

PLAN = Plan(
    needs="the rules of chapter 7. Chapter 4's margin of error helps, and chapter 3's recursion for the code.",
    stages=[
        Stage(12, Text("The four cards (11a). Pairs draw the tree, and mark it from the leaves up."), ["11a"]),
        Stage(9, Text("Read the search aloud. Predict how it grows (11b), and ask what it does twice."), ["11b"]),
        Stage(5, Text("Only the order matters: find two endings that look different and are the same.")),
        Stage(9, Text("Whole deals, and what a trump is worth (11c, 11d). Leave 11e for home."), ["11c", "11d"]),
        Stage(
            10,
            Text("Play for two. Before the first lead, each player counts trumps and says who will win."),
            [Play((game("road", 2),))],
        ),
    ],
    wrong_ideas=(
        "*A move is good if it can lead to a win.* It must win against every answer. *A faster computer would do.* "
        "Each pair of cards multiplies the work. *The first leader won more of the deals, so leading is better.* The "
        "gap is inside the margin. *Durak is solved.* Only these deals are, of one game for two."
    ),
    real_cards=(
        "Deal three cards each, face up, and name a trump. Each pair must agree who wins before playing, and then one "
        "pupil tries to prove it against the other. Add a card each until they can no longer be sure."
    ),
)

CHAPTER = Chapter(
    number=11,
    notebook="11-lost-at-the-deal.ipynb",
    title=Text("Was the game lost at the deal?"),
    question=Text("Who wins if nobody makes a mistake?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def lines_of_play(plain: Question, luck: Luck) -> Question:
    leads, answers, their_leads, covers = forks = luck.pick(
        product(range(4, 10), range(2, 5), repeat=2), prod, plain=72
    )
    values = {"leads": leads, "answers": answers, "their_leads": their_leads, "covers": covers}
    return changed(
        plain,
        text=Text(
            "You have {leads:lead|leads}. Your opponent has {answers} ways to beat any of them, and then "
            "{their_leads:lead|leads}. You have {covers} ways to beat any of those. In how many ways can these four "
            "moves go?"
        ).filled(**values),
        compute=lambda: prod(forks),
        slips={sum(forks): hint_for(plain, 12), prod(forks[:3]): hint_for(plain, 36)},
        working=Text("Each move multiplies the number of branches: {forks} = {lines}.").filled(
            forks=" × ".join(map(str, forks)), lines=prod(forks)
        ),
    )


def own_sure_score(plain: Question, luck: Luck) -> Question:
    sure = luck.pick(range(20, 70), lambda each: each)
    worst = [sure, *luck.some(2, range(1, sure))]
    *others, best = sorted(luck.some(6, range(sure + 1, 100)))
    rows = [[worst[0], *others[:2]], [worst[1], *others[2:4]], [worst[2], others[4], best]]
    scores = luck.some(3, [luck.some(3, row, "answers") for row in rows], "moves")
    return changed(
        plain,
        text=three_moves(scores),
        compute=lambda: sure_score(scores),
        slips={best: TOO_HOPEFUL, min(worst): TOO_GLOOMY},
        working=Text("Your opponent would answer your three moves with {worst}. The best of those is {sure}.").filled(
            worst=", ".join(str(min(row)) for row in scores), sure=sure
        ),
    )


VERSIONS = {"11.1": lines_of_play, "11.2": own_sure_score}
