"""Who holds the ace? What can I know about cards that I cannot see?"""

from collections.abc import Sequence
from itertools import combinations, product
from random import Random

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.versions import BIG_PACK, SO_MANY, Luck, changed, hint_for
from cardgames.cards import SUITS, Card, Suit, card, cards, pack
from cardgames.catalogue import game
from cardgames.catalogue.positions import position
from cardgames.language import Text, joined
from cardgames.questions.code_keys import FunctionKey
from cardgames.questions.forms import Amount, Code, Options
from cardgames.questions.keys import Key
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards
from cardgames.rules.durak import beats

HIDDEN = LabelledCards(Text("The cards that you cannot see"), cards("6♠ A♠ 7♦ 10♦ 8♣"))
TINY = position("circular", ["9♦ K♠ 7♣ J♣", "A♠ 7♦ 8♣"], stock="10♦ 6♠ 6♥", trump="♥")


def chance_of_the_ace(*moves: str) -> float:
    state = TINY
    for move in moves:
        state = state.play(move)
    return analysis.card_chances(state.view(0))[card("A♠")][1]


def bayes(before: float, if_so: float, if_not: float) -> float:
    """By the odds, where the chapter goes by the paths of a tree."""
    against = (1 - before) / before * if_not / if_so
    return 1 / (1 + against)


def after_a_free_take() -> float:
    takes = {hand: 1 / 5 if card("10♦") in hand else 1 for hand in combinations(HIDDEN.cards, 3)}
    return sum(chance for hand, chance in takes.items() if card("A♠") in hand) / sum(takes.values())


PREDICTIONS = (
    Question(
        id="10a",
        text=Text(
            "Three of these five cards are in your opponent's hand, and two are in the stock. What is the chance that "
            "your opponent holds A♠?"
        ),
        shown=(HIDDEN,),
        form=Amount("chance"),
        key=Key(compute=chance_of_the_ace),
    ),
    Question(
        id="10b",
        text=Text(
            "Your opponent holds three of these five cards, and must beat a card if they can. Hearts are trumps. You "
            "lead 9♦, and they take it. What is the chance now that they hold A♠?"
        ),
        shown=(HIDDEN,),
        form=Amount("chance"),
        key=Key(compute=lambda: chance_of_the_ace("9♦", "take")),
    ),
    Question(
        id="10c",
        text=Text(
            "Your opponent holds three of these five cards. Tonight they may take freely, and do so one time in five "
            "when they could beat. Hearts are trumps. You lead 9♦, and they take it. What is the chance that they "
            "hold A♠?"
        ),
        shown=(HIDDEN,),
        form=Amount("chance"),
        key=Key(compute=after_a_free_take),
    ),
    Question(
        id="10d",
        text=Text(
            "Two bots play Circular Durak, and think in the same way. One remembers every card in the pile, and the "
            "other remembers none. Of ten games that have a loser, about how many does the one with the memory lose?"
        ),
        form=Options((Text("About one in ten"), Text("About three in ten"), Text("Between four and five in ten"))),
        # The two bots live in the chapter, and its tests hold this to their tournament.
        key=Key(compute=lambda: 2, is_sample=True),
    ),
)


Case = tuple[list[Card], Card, Suit]


def cleared(unseen: Sequence[Card], led: Card, trump: Suit) -> int:
    return sum(beats(each, led, trump) for each in unseen)


def leads_and_suspects(sizes: Sequence[int]) -> list[Case]:
    dice, found = Random(1), []
    for size, trump, _ in product(sizes, SUITS, range(8)):
        led, *unseen = dice.sample(pack(36), size + 1)
        found.append((unseen, led, trump))
    return found


def chance_of_an_answer(unseen: list[Card], led: Card, trump: Suit) -> float:
    safe, none = len(unseen) - cleared(unseen, led, trump), 1.0
    for dealt in range(3):
        none *= max(safe - dealt, 0) / (len(unseen) - dealt)
    return 1 - none


BEATS = Text("`cardgames.beats(each, led, trump)` tells whether the card `each` beats `led`.")

EXERCISES = (
    Question(
        id="10.1",
        name="hands_with_the_ace",
        title=Text("List the hands"),
        text=Text(
            "Your opponent holds three of these six cards. How many different hands could that be, if one of the "
            "three is A♣? The order of the cards makes no difference."
        ),
        shown=(HIDDEN._replace(cards=cards("6♦ 8♠ 9♣ J♦ Q♠ A♣")),),
        form=Amount("count"),
        key=Key(
            compute=lambda: len(list(combinations(range(5), 2))),
            slips={
                20: Text("That is every hand, or every hand with the ace counted twice over."),
                15: Text("The ace has its place already. Its companions come from the other cards."),
            },
            hint=Text("Put the ace aside, and list the ways to choose its two companions."),
            working=Text(
                "The ace needs two companions out of five. With 6♦ there are four choices for the other. Without it, "
                "and with 8♠, there are three, and so on: 4 + 3 + 2 + 1 = 10."
            ),
            lesson=Text("That is half of all the hands, just as three cards are half of six."),
        ),
    ),
    Question(
        id="10.2",
        name="ace_after_a_take",
        title=Text("What a take proves"),
        text=Text(
            "In Circular Durak there are 20 cards that you cannot see, and your opponent holds three of them. Among "
            "the 20 are 5 trumps, 3 diamonds above the nine, and A♣. Hearts are trumps. You lead 9♦, and your "
            "opponent has to take it. What is the chance that they hold A♣?"
        ),
        form=Amount("chance"),
        key=Key(
            compute=lambda: 3 / (20 - 5 - 3),
            slips={
                3 / 20: Text("That was the chance before they took. Which cards can they no longer hold?"),
                3 / 17: Text("A trump would have beaten your card too."),
                3 / 15: Text("A higher diamond would have beaten your card too."),
                1 / 12: Text("That is for a hand of one card, and they hold three."),
            },
            hint=Text("Cross out every card that beats 9♦. Their three cards are among the rest."),
            working=Text(
                "They hold no trump and no higher diamond, which leaves 20 − 5 − 3 = 12 cards. They hold three of "
                "those, and the ace is as likely as any. The chance is 3 / 12 = 1/4."
            ),
            lesson=Text("The take said nothing about clubs, and still it changed the chance of a club."),
        ),
    ),
    Question(
        id="10.3",
        name="ace_after_a_bluff",
        title=Text("Is it a bluff?"),
        text=Text(
            "Tonight taking is free (H5). The chance that your opponent holds the ace of trumps is 1/4. With it, they "
            "would take your lead 1 time in 5. Without it, they would take 3 times in 5. They take. What is the "
            "chance now that they hold the ace?"
        ),
        form=Amount("chance"),
        key=Key(
            compute=lambda: bayes(1 / 4, 1 / 5, 3 / 5),
            slips={
                1 / 5: Text("That is the chance of a take, given the ace. You are asked the other way round."),
                1 / 20: Text("That is a share of all the deals. Keep only the deals with a take."),
                1 / 4: Text(
                    "A take is likelier without the ace, so the chance must change. Did you weigh each case by its "
                    "chance before?"
                ),
            },
            hint=Text("Imagine a hundred deals. Count the takes with the ace, and the takes without it."),
            working=Text(
                "Of 100 deals, 25 have the ace, and give 25 / 5 = 5 takes. The other 75 give 75 × 3 / 5 = 45. So the "
                "ace is behind 5 takes out of 50, and 5 / 50 = 1/10."
            ),
            lesson=Text(
                "Under the entry's own rule that take would have ruled the ace out. A bluff leaves it a suspect."
            ),
        ),
    ),
    Question(
        id="10.4",
        name="suspects_left",
        title=Text("Cross them out"),
        text=joined(
            Text(
                "`unseen` is a list of the cards that you cannot see. You have led the card `led`, and your opponent "
                "had to take it. Give the number of cards in the list that they might still hold."
            ),
            BEATS,
        ),
        form=Code("unseen, led, trump"),
        key=FunctionKey(
            solution="""
                left = 0
                for each in unseen:
                    if not cardgames.beats(each, led, trump):
                        left += 1
                return left
            """,
            cases=lambda: leads_and_suspects((1, 2, 3, 5, 9, 20, 32)),
            reference=lambda unseen, led, trump: len(unseen) - cleared(unseen, led, trump),
            slips={
                cleared: Text("Those are the cards that they cannot hold. Count the others."),
                lambda unseen, led, trump: sum(beats(led, each, trump) for each in unseen): Text(
                    "A card of another plain suit neither beats yours nor is beaten by it. They may hold it."
                ),
            },
            hint=Text("A card is still a suspect if it does not beat the one that was led (D5)."),
            working=Text(
                "Count the cards that do not beat the lead. With hearts as trumps, 9♦ is beaten by 10♦ and by 6♥, but "
                "not by A♠. So `suspects_left([10♦, 6♥, A♠], 9♦, '♥')` gives `1`."
            ),
            lesson=Text("The lower the card that they had to take, the more you learn."),
        ),
    ),
    Question(
        id="10.5",
        name="after_the_clue",
        title=Text("Bayes' rule"),
        text=Text(
            "`before` is the chance of some guess. Then comes a clue, whose chance is `if_so` when the guess is true, "
            "and `if_not` when it is false. Give the chance of the guess after the clue."
        ),
        form=Code("before, if_so, if_not"),
        key=FunctionKey(
            solution="""
                with_it = before * if_so
                without_it = (1 - before) * if_not
                return with_it / (with_it + without_it)
            """,
            cases=lambda: product((0.6, 0.5, 0.1, 0.95), (0.5, 1.0, 0.2), (0.25, 0.9, 0.0, 1.0)),
            reference=bayes,
            slips={
                lambda before, if_so, if_not: before * if_so: Text(
                    "That is one path of the tree. Divide it by both paths that lead to the clue."
                ),
                lambda before, if_so, if_not: if_so / (if_so + if_not): Text(
                    "That forgets how likely the guess was before the clue."
                ),
            },
            hint=Text("Multiply along each of the two paths that lead to the clue, and find the first one's share."),
            working=Text(
                "One path to the clue has chance 0.6 × 0.5 = 0.3, and the other 0.4 × 0.25 = 0.1. The first one's "
                "share is 0.3 / 0.4 = 0.75. So `after_the_clue(0.6, 0.5, 0.25)` gives `0.75`."
            ),
            lesson=Text(
                "Nothing here is about cards. The same lines weigh a medical test, or a word in a junk letter."
            ),
        ),
    ),
    Question(
        id="10.6",
        name="chance_of_an_answer",
        title=Text("Will it be beaten?"),
        text=joined(
            Text(
                "Your opponent holds three of the cards in the list `unseen`, and any three are as likely as any "
                "others. Give the chance that they can beat the card `led`."
            ),
            BEATS,
        ),
        form=Code("unseen, led, trump"),
        key=FunctionKey(
            solution="""
                import math

                harmless = [each for each in unseen if not cardgames.beats(each, led, trump)]
                return 1 - math.comb(len(harmless), 3) / math.comb(len(unseen), 3)
            """,
            cases=lambda: leads_and_suspects((3, 4, 5, 8, 14)),
            reference=chance_of_an_answer,
            slips={
                lambda *case: 1 - chance_of_an_answer(*case): Text("That is the chance that they have to take."),
                lambda unseen, led, trump: cleared(unseen, led, trump) / len(unseen): Text(
                    "That is for a hand of one card, and they hold three."
                ),
            },
            hint=Text("Go through every hand with `combinations`, or first count the hands in which no card beats it."),
            working=Text(
                "Count the hands that cannot beat it. If four of five cards are harmless, those are 4 hands out of "
                "10, and 1 − 4 / 10 = 0.6. So `chance_of_an_answer([6♠, A♠, 7♦, 10♦, 8♣], 9♦, '♥')` gives `0.6`."
            ),
            lesson=Text("“At least one” is easiest to count by its opposite, “none”."),
        ),
    ),
)

PLAN = Plan(
    needs="the rules of chapter 6, and to multiply along a path, from chapter 3.",
    stages=[
        Stage(8, Text("The five hidden cards (10a). Pairs list every hand, and count those with the ace."), ["10a"]),
        Stage(
            9, Text("The take (10b). Cross out hands on the board. Why did a diamond tell us about a spade?"), ["10b"]
        ),
        Stage(
            12, Text("An opponent who bluffs (10c). Sort a hundred deals, and only then write Bayes' rule."), ["10c"]
        ),
        Stage(
            10,
            Text("Play, and after each take name one card that the taker cannot hold."),
            [Play((game("circular", 2),))],
        ),
        Stage(6, Text("What is memory worth (10d)? Ask why the bot with none must still think."), ["10d"]),
    ],
    wrong_ideas=(
        "*A take tells me only about that suit.* It clears the trumps too, and makes every other card likelier. *The "
        "chance of the clue given the ace is the chance of the ace given the clue.* They are shares of different "
        "things. *What a take proved stays true.* Only until that player draws from the stock."
    ),
    real_cards=(
        "Give each pair the five cards. One pupil deals themselves three, unseen by the other, and says whether they "
        "could beat 9♦. Keep only the deals with a take, and pool how many of those had the ace. Then let a die "
        "decide on bluffs."
    ),
)

CHAPTER = Chapter(
    number=10,
    notebook="10-who-holds-the-ace.ipynb",
    title=Text("Who holds the ace?"),
    question=Text("What can I know about cards that I cannot see?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def ace_after_a_take(plain: Question, luck: Luck) -> Question:
    times = luck.pick(range(2, 43), lambda each: each)
    trumps, diamonds, left = luck.one(range(6, 12)), luck.one(range(2, 5)), luck.one(range(8, 25))
    values = {"unseen": left + trumps + diamonds, "trumps": trumps, "diamonds": diamonds, "total": left * times}
    question = Text(
        "In Circular Durak, the cards that you cannot see number {unseen}, and your opponent holds three of them. "
        "Among them are {trumps} trumps, {diamonds} diamonds above the nine, and A♣. Hearts are trumps. You lead 9♦, "
        "and your opponent has to take it. What is the chance that they hold A♣?"
    )
    return changed(
        plain,
        text=joined(BIG_PACK, question.filled(**values), SO_MANY.filled(**values)),
        form=Amount("count"),
        compute=lambda: 3 * times,
        slips={times: hint_for(plain, 1 / 12)},
        working=Text(
            "They hold three of the other cards, which number {left}, and 3/{left} × {total} = {answer}."
        ).filled(left=left, answer=3 * times, **values),
    )


def ace_after_a_bluff(plain: Question, luck: Luck) -> Question:
    options = product(range(11, 60), range(1, 4), range(5, 10))
    before, if_so, if_not = luck.pick(options, lambda each: each[0] * each[1])
    with_it, without_it = before * if_so, (100 - before) * if_not
    values = {"before": before, "if_so": if_so, "if_not": if_not, "total": with_it + without_it}
    question = Text(
        "Tonight taking is free (H5). The chance that your opponent holds the ace of trumps is {before} %. With it, "
        "the chance that they would take your lead is {if_so}/10. Without it, that chance is {if_not}/10. They take. "
        "What is the chance now that they hold the ace?"
    )
    return changed(
        plain,
        text=joined(question.filled(**values), SO_MANY.filled(**values)),
        form=Amount("count"),
        compute=lambda: with_it,
        slips={without_it: Text("That is the chance that they do not hold it.")},
        hint=Text("Imagine a thousand deals. Count the takes with the ace, and the takes without it."),
        working=Text(
            "In a thousand deals, the takes number {total}. Those without the ace number {without_it}, and those with "
            "it {with_it}."
        ).filled(with_it=with_it, without_it=without_it, **values),
    )


VERSIONS = {"10.2": ace_after_a_take, "10.3": ace_after_a_bluff}
