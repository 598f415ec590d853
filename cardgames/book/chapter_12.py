"""Can a bot teach itself? Can a program get better at a game that nobody has explained to it?"""

from itertools import pairwise, product
from random import Random

from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.versions import Luck, changed, hint_for
from cardgames.bots import Bot
from cardgames.bots.plain import lowest
from cardgames.catalogue import game
from cardgames.language import Text
from cardgames.questions.bot_trials import BotTrial
from cardgames.questions.code_keys import BuildKey, FunctionKey
from cardgames.questions.forms import Amount, Code, Options
from cardgames.questions.keys import Key
from cardgames.questions.question import Question
from cardgames.questions.verdicts import Verdict, scored, wrong

# The bots live in the chapter, and its tests hold these keys to their games.
PREDICTIONS = (
    Question(
        id="12a",
        text=Text(
            "A bot gives each card a price, and plays the cheapest. At first all prices are zero. It changes them at "
            "random, and keeps a change only if it then loses less often. Nobody tells it about trumps. What will it "
            "do with them after sixty tries?"
        ),
        form=Options((Text("Spend them first"), Text("Treat them like any card"), Text("Save them for later"))),
        key=Key(compute=lambda: 2, is_sample=True),
    ),
    Question(
        id="12b",
        text=Text(
            "A bot has trained on the same ten deals over and over. Now it plays deals that it has never met, against "
            "the same opponent. How will it usually do?"
        ),
        form=Options(
            (Text("Better than in training"), Text("Just as well as in training"), Text("Worse than in training"))
        ),
        key=Key(compute=lambda: 2, is_sample=True),
    ),
    Question(
        id="12c",
        text=Text(
            "A bot has taught itself Road Durak on forty deals. It now gets a fair test on fresh deals against "
            "`lowest`, whose habits were given to it by people. What is the verdict?"
        ),
        form=Options(
            (Text("It is worse than lowest"), Text("Luck could explain the gap"), Text("It is better than lowest"))
        ),
        key=Key(compute=lambda: 2, is_sample=True),
    ),
)


DEALS, LEAD_NEEDED, MAX_MOVES = 100, 24, 400
PRICE = Text(
    "A bot has three weights: {high} for each step of rank above the six, {trump} for being a trump, and −{long} for "
    "each card of that suit in its hand. It holds {held:spade|spades}, and spades are trumps. What price does it give "
    "to Q♠?"
)
PRICE_WORKED = Text(
    "A queen is six steps above the six. The price is {high} × 6 + {trump} − {long} × {held} = {price}."
)
FROM_THE_SIX = Text("Count the queen's steps from the six, not from zero.")
BELOW_ZERO = Text("The last weight is below zero, so it makes the card cheaper.")
TRAINING = Text(
    "A bot trains on {deals:deal|deals}, and plays each from both seats to measure a set of weights. It measures its "
    "first weights once, and then makes {trials:trial|trials}, measuring the new weights in each. How many games is "
    "that in all?"
)
TRAINING_WORKED = Text(
    "It measures its weights once more than there are trials, and plays each deal twice for that: ({trials} + 1) × "
    "{deals} × 2 = {games}."
)
FIRST_WEIGHTS = Text("The first weights have to be measured too.")
BOTH_SEATS = Text("Each deal is played from both seats.")


def weights_and_features() -> list[tuple[list[int], list[int]]]:
    dice = Random(1)
    return [
        ([dice.randint(-99, 99) for _ in range(size)], [dice.randint(-20, 99) for _ in range(size)])
        for size in [*range(1, 10)] * 15
    ]


def trainings() -> list[tuple[list[int]]]:
    dice = Random(1)
    short = [list(losses) for size in range(1, 5) for losses in product((2, 1, 0), repeat=size)]
    return [(each,) for each in short + [[dice.randint(0, 99 - at) for at in range(size)] for size in range(5, 90)]]


def changes_kept(losses: list[int]) -> int:
    return sum(losses[trial] < min(losses[:trial]) for trial in range(1, len(losses)))


def no_better_than_lowest(bot: Bot) -> Verdict:
    match, road = BotTrial(bot, lowest), game("road", players=2)
    games = [
        (seat, match.play(road.deal(seed=f"test {deal}"), seat, MAX_MOVES).loser)
        for deal in range(DEALS)
        for seat in (0, 1)
    ]
    won, lost = sum(loser == 1 - seat for seat, loser in games), sum(loser == seat for seat, loser in games)
    score = SCORE.filled(won=won, lost=lost, needed=LEAD_NEEDED)
    if won - lost >= LEAD_NEEDED:
        return scored(score)
    return wrong(score, SAVE_TRUMPS if lost > 1.2 * won else LOOK_AT_THE_LEAD)


SCORE = Text("Your bot won {won:game|games} and lost {lost}. It must win at least {needed} more than it loses.")
SAVE_TRUMPS = Text(
    "Begin with what `lowest` knows: make a trump dearer than any plain card, and beat with a low card rather than a "
    "high one. `view.table` is empty when your bot leads."
)
LOOK_AT_THE_LEAD = Text(
    "That is about as good as `lowest`. Which suit did the trained bot like to lead, and did it lead high cards or "
    "low ones?"
)

EXERCISES = (
    Question(
        id="12.1",
        name="price_of_the_queen",
        title=Text("Name the price"),
        text=PRICE.filled(high=2, trump=20, long=3, held=5),
        form=Amount("count"),
        key=Key(
            compute=lambda: 2 * 6 + 20 - 3 * 5,
            slips={29: FROM_THE_SIX, 47: BELOW_ZERO},
            hint=Text("Multiply each weight by what it is paid for, and add the three results."),
            working=PRICE_WORKED.filled(high=2, trump=20, long=3, held=5, price=17),
            lesson=Text("A price means nothing alone. It matters only beside the prices of the other cards."),
        ),
    ),
    Question(
        id="12.2",
        name="trials_kept",
        title=Text("Follow the training"),
        text=Text(
            "With its first weights a bot loses 17 games. In eight trials, the new weights lose 18, 14, 15, 14, 11, "
            "16, 12 and 9. It keeps new weights only if they lose fewer than the weights that it has. How many times "
            "does it change its weights?"
        ),
        form=Amount("count"),
        key=Key(
            compute=lambda: changes_kept([17, 18, 14, 15, 14, 11, 16, 12, 9]),
            slips={
                4: Text("A trial that only equals the best so far is not kept."),
                5: Text("Compare each trial with the best so far, and not with the trial before it."),
                7: Text("The score to beat changes whenever new weights are kept."),
            },
            hint=Text("Go along the row, and keep the best score so far in mind."),
            working=Text("The best score goes from 17 to 14, then to 11, and then to 9. The number of changes is 3."),
            lesson=Text(
                "A score that is only ever replaced by a better one must improve, even if the bot learns nothing."
            ),
        ),
    ),
    Question(
        id="12.3",
        name="games_in_training",
        title=Text("What it costs"),
        text=TRAINING.filled(deals=25, trials=80),
        form=Amount("count"),
        key=Key(
            compute=lambda: 81 * 25 * 2,
            slips={4000: FIRST_WEIGHTS, 2025: BOTH_SEATS},
            hint=Text("Find how many games one measurement takes, and how many measurements there are."),
            working=TRAINING_WORKED.filled(deals=25, trials=80, games=4050),
            lesson=Text("So many games, and yet it has seen only a few deals. They count as a small sample still."),
        ),
    ),
    Question(
        id="12.4",
        name="weighted_sum",
        title=Text("Weigh it up"),
        text=Text(
            "`weights` and `features` are two lists of numbers, of the same length. Multiply each feature by its own "
            "weight, and give the total."
        ),
        form=Code("weights, features"),
        key=FunctionKey(
            solution="""
                total = 0
                for weight, feature in zip(weights, features):
                    total += weight * feature
                return total
            """,
            cases=weights_and_features,
            reference=lambda weights, features: sum(weights[at] * features[at] for at in range(len(weights))),
            slips={
                lambda weights, features: sum(weights) * sum(features): Text(
                    "Each weight goes with just one feature: the one in the same place."
                ),
                lambda weights, features: weights[-1] * features[-1]: Text(
                    "That is the last pair alone. Add to the total each time round the loop."
                ),
            },
            hint=Text("`zip` goes through two lists side by side."),
            working=Text(
                "Go through the two lists side by side, and add up the products: 2 × 6 + 20 × 1 = 32. So "
                "`weighted_sum([2, 20], [6, 1])` gives `32`."
            ),
            lesson=Text("Much larger learning programs are built out of this one sum, repeated."),
        ),
    ),
    Question(
        id="12.5",
        name="changes_kept",
        title=Text("Any training"),
        text=Text(
            "`losses` is a list: the games lost with a bot's first weights, and then with the new weights of each "
            "trial. It keeps new weights only if they lose fewer than the weights that it has. Give the number of "
            "times that it changes its weights."
        ),
        form=Code("losses"),
        key=FunctionKey(
            solution="""
                best = losses[0]
                changes = 0
                for lost in losses:
                    if lost < best:
                        best = lost
                        changes += 1
                return changes
            """,
            cases=trainings,
            reference=changes_kept,
            slips={
                lambda losses: sum(later < earlier for earlier, later in pairwise(losses)): Text(
                    "Compare each trial with the best so far, and not with the trial before it."
                ),
                lambda losses: sum(each < losses[0] for each in losses): Text(
                    "The score to beat changes whenever new weights are kept."
                ),
            },
            hint=Text("Keep two names as you go: the best score so far, and the count."),
            working=Text(
                "Start with the first score as the best. Whenever a lower one comes, it becomes the best, and the "
                "count goes up. So `changes_kept([17, 18, 14, 15, 11])` gives `2`."
            ),
            lesson=Text("Put a match in place of the list, and this loop is the whole of the training."),
        ),
    ),
    Question(
        id="12.6",
        name="my_learner",
        title=Text("A bot for the league"),
        text=Text(
            "Write a bot for Road Durak for two. It plays `lowest` on {deals} deals that it has never met, each from "
            "both seats, and must win at least {needed} more games than it loses.\n\nStart from the chapter's last "
            "example. Write your weights into the bot as numbers, so that it does not train while it plays. It can "
            "use `lowest` and `cardgames`; anything else must be in your answer."
        ).filled(deals=DEALS, needed=LEAD_NEEDED),
        form=Code("view, rng", game=game("road", players=2)),
        key=BuildKey(
            solution="""
                if view.table:
                    return lowest(view, rng)

                def price(card):
                    length = len([each for each in view.hand if each.suit == card.suit])
                    return 100 * (card.suit == view.trump) - 10 * length - card.rank

                return min(view.hand, key=price)
            """,
            fault=no_better_than_lowest,
            working=Text(
                "One way is to defend like `lowest`, and use a price only for leading. Make a trump very dear, a card "
                "of a long suit cheap, and a high card a little cheaper than a low one."
            ),
            lesson=Text(
                "If you changed it many times to pass, these deals have become training deals. The league has fresh "
                "ones."
            ),
        ),
    ),
)

PLAN = Plan(
    needs="the rules of chapter 7, and chapter 9's fair test. Negative numbers are used.",
    stages=[
        Stage(7, Text("Play for two, and collect the class's advice on what to lead."), [Play((game("road", 2),))]),
        Stage(10, Text("Pairs set the weights by hand. Put the best scores on the board, each with its weights.")),
        Stage(9, Text("Let it learn (12a). Run it again, and compare the weights that different runs find."), ["12a"]),
        Stage(10, Text("Fresh deals (12b). Ask whether the scores on the board would hold up."), ["12b"]),
        Stage(9, Text("The fair test (12c). Set the last exercise, and run its league in the next lesson."), ["12c"]),
    ],
    wrong_ideas=(
        "*The bot understands trumps.* It has a number that happened to win. *Its training score shows how good it "
        "is.* That score was picked for being good. *More trials would cure it.* More deals do. *A weight that it "
        "learned must mean something.* The weight for red cards does not."
    ),
    real_cards=(
        "Everybody tosses a coin ten times, and the pupil with the most heads is declared the best tosser. Ask the "
        "class to predict that pupil's next ten. Then let pairs invent a rule for leading that wins one fixed deal, "
        "and try it on another."
    ),
)

CHAPTER = Chapter(
    number=12,
    notebook="12-teach-itself.ipynb",
    title=Text("Can a bot teach itself?"),
    question=Text("How does a program get better with nobody to advise it?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def price_of(option: tuple[int, ...]) -> int:
    high, trump, long, held = option
    return 6 * high + trump - long * held


def price_of_the_queen(plain: Question, luck: Luck) -> Question:
    options = product(range(2, 8), range(25, 60, 5), range(2, 5), range(3, 7))
    high, trump, long, held = option = luck.pick(options, price_of, plain=17)
    values, price = {"high": high, "trump": trump, "long": long, "held": held}, price_of(option)
    return changed(
        plain,
        text=PRICE.filled(**values),
        compute=lambda: price,
        slips={price + 6 * high: hint_for(plain, 29), price + 2 * long * held: hint_for(plain, 47)},
        working=PRICE_WORKED.filled(price=price, **values),
    )


def games_in_training(plain: Question, luck: Luck) -> Question:
    deals, trials = luck.pick(
        product(range(11, 40), range(20, 100, 10)), lambda each: each[0] * (each[1] + 1), plain=2025
    )
    games = 2 * deals * (trials + 1)
    return changed(
        plain,
        text=TRAINING.filled(deals=deals, trials=trials),
        compute=lambda: games,
        slips={2 * deals * trials: FIRST_WEIGHTS, games // 2: BOTH_SEATS},
        working=TRAINING_WORKED.filled(deals=deals, trials=trials, games=games),
    )


VERSIONS = {"12.1": price_of_the_queen, "12.3": games_in_training}
