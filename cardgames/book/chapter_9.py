"""Better, or just lucky? Can I write a bot that wins?"""

from collections.abc import Sequence
from itertools import product
from math import comb
from random import Random

from cardgames import analysis
from cardgames.analysis.report import in_a_report
from cardgames.book.chapter import Chapter, Plan, Stage
from cardgames.book.versions import SO_MANY, Luck, changed, hint_for
from cardgames.bots import Bot, play_out
from cardgames.bots.plain import lowest
from cardgames.bots.search import chances
from cardgames.cards import Card, Suit, cards
from cardgames.catalogue import game
from cardgames.engine.game import Game
from cardgames.engine.moves import Move
from cardgames.engine.narration import PLAYER
from cardgames.engine.view import View
from cardgames.language import BadInput, Text, joined
from cardgames.questions.bot_trials import TRUMPS, BotTrial, rows_of
from cardgames.questions.code_keys import BuildKey, FunctionKey
from cardgames.questions.forms import Amount, Bars, Code, Options
from cardgames.questions.keys import Key
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards, Verdict, scored, wrong
from cardgames.rules.durak import beats
from cardgames.rules.pairing import Pairing
from cardgames.study.variants import variant

LEADS = cards("9♥ Q♥ 8♠")


def six_of_seven_alike() -> float:
    tosses = list(product((0, 1), repeat=7))
    return sum(max(each.count(0), each.count(1)) >= 6 for each in tosses) / len(tosses)


def worst_lead() -> int:
    moment = play_out(game("circular", players=2, must_beat=False).deal(seed=5), "lowest", max_moves=24)
    found = chances(moment.view(moment.turn), Random(1), playouts=1200)
    return LEADS.index(max(found, key=found.__getitem__).card)


def opposite(card: Card, other: Card) -> bool:
    return card.rank == other.rank and card.colour != other.colour


def opposites_for_three() -> Sequence[float]:
    opposites = Pairing("Opposites", players=3, deck=32, without="K♥ K♦ K♣", odd="K♠", pairs=opposite)
    return analysis.odds(opposites).loss


def six_beats_ace(card: Card, other: Card, trump: Suit) -> bool:
    return (card.rank, other.rank) == (6, 14) or beats(card, other, trump)


def cards_played(rules: Game, seed: int) -> list[Move]:
    return [move for move in play_out(rules.deal(seed=seed), "lowest").history.moves() if move.card]


def deals_changed_by_the_revolt() -> int:
    plain = game("podkidnoy", players=2)
    revolt = variant(plain, "Revolt", beats=six_beats_ace)
    return sum(cards_played(plain, seed) != cards_played(revolt, seed) for seed in range(200))


PREDICTIONS = (
    Question(
        id="9a",
        text=Text(
            "Two bots are equally good, so each of seven deals goes to one or the other as a coin falls. "
            "What is the chance that one of them, no matter which, gets at least six of the seven?"
        ),
        form=Amount("chance"),
        key=Key(compute=six_of_seven_alike),
    ),
    Question(
        id="9b",
        text=Text(
            "Two bots play Circular Durak, and a house rule lets them take even when they could beat. The bully "
            "leads its strongest card when the pile is big. The miser takes the pile rather than spend a trump early. "
            "Which of them is better than always playing the lowest card?"
        ),
        form=Options((Text("The bully"), Text("The miser"), Text("Both of the bots"), Text("Neither of the bots"))),
        # The two bots live in the chapter, and its tests hold this to their tournaments.
        key=Key(compute=lambda: 1),
    ),
    Question(
        id="9c",
        text=Text(
            "Two play Circular Durak, with free taking. Spades are trumps, the pile has 14 cards, and the stock "
            "has 16. You are to lead. Which lead loses most often?"
        ),
        shown=(LabelledCards(Text("Your hand"), LEADS),),
        form=Options(tuple(Text("Lead {card}").filled(card=card) for card in LEADS)),
        key=Key(compute=worst_lead),
    ),
    Question(
        id="9d",
        text=Text(
            "Three play a game like Akulina, with 29 cards and pairs of different colours. Players 0 and 1 are dealt "
            "ten cards, and Player 2 nine. Player 0 offers the first fan. What share of the games does each lose?"
        ),
        form=Bars(tuple(PLAYER.filled(seat=seat) for seat in range(3))),
        key=Key(compute=opposites_for_three),
    ),
    Question(
        id="9e",
        text=Text(
            "Two bots play 200 deals of Podkidnoy, always with their lowest card. Then they play the same deals with a "
            "new rule: any six beats any ace. How many of the deals go differently?"
        ),
        form=Amount("count"),
        key=Key(compute=deals_changed_by_the_revolt, is_sample=True),
    ),
)


DEALS, WINS_NEEDED, MAX_MOVES = 100, 172, 300
CLEAR_LEAD = 10  # Games. It spares a strong, slow bot such as `search` most of a second match.
FAIR_WITHIN = 0.02


def at_least(wins: int, games: int) -> float:
    return sum(comb(games, more) for more in range(wins, games + 1)) / 2.0**games


def eager(view: View, rng: Random) -> Move:
    """Plays a card whenever it can, but any card."""
    return rng.choice([move for move in view.legal_moves() if move.card] or view.legal_moves())


def losers(match: BotTrial, rules: Game, until_ahead_by: int = 2 * DEALS) -> tuple[int, int]:
    """How many games the pupil's bot loses, and how many its opponent, with each deal played from both seats."""
    lost, won = 0, 0
    for seed in range(DEALS):
        for seat in (0, 1):
            loser = match.play(rules.deal(seed=seed), seat, MAX_MOVES).loser
            lost, won = lost + (loser == seat), won + (loser == 1 - seat)
        if won - lost >= until_ahead_by:
            break
    return lost, won


def too_weak(bot: Bot) -> Verdict:
    match = BotTrial(bot, eager)
    _, wins = losers(match, game("simple"))
    score = SCORE.filled(wins=wins, games=2 * DEALS, needed=WINS_NEEDED)
    if wins < WINS_NEEDED:
        for habit, hint in HABITS.items():
            if choice := match.smallest(habit):
                view, move = choice
                return wrong(
                    score, hint.filled(move=move), TRUMPS.filled(trump=view.trump), case=rows_of(view), by=hint
                )
        return wrong(score)
    if any(minds_the_pile(bot, view) for view, _ in match.choices[::10]):
        lost, won = losers(BotTrial(bot, lowest), game("circular", must_beat=False), CLEAR_LEAD)
        if lost > won:
            return wrong(score, FLOP.filled(lost=lost, won=won))
    return scored(score)


def minds_the_pile(bot: Bot, view: View) -> bool:
    """Whether a pile would change the bot's move. It is asked many times, since it may have dice of its own."""
    with_pile = view._replace(pile=view.discard)
    try:
        return all(str(bot(view, Random(seed))) != str(bot(with_pile, Random(seed))) for seed in range(20))
    except Exception:  # No game of Simple Durak has such a view, so the bot need not cope with it.
        return False


def gives_up(view: View, move: Move) -> bool:
    return move.card is None and len(view.legal_moves()) > 1


def wastes_a_trump(view: View, move: Move) -> bool:
    plain = [each for each in view.legal_moves() if each.card and each.card.suit != view.trump]
    return bool(plain and move.card and move not in plain)


def plays_high(view: View, move: Move) -> bool:
    cheapest = lowest(view, Random(0)).card
    return bool(move.card and cheapest and move.card.rank > cheapest.rank)


def not_fair(answer: object) -> Verdict:
    if not isinstance(answer, Pairing):
        return wrong(NOT_A_VARIANT)
    if answer.players != 3:
        return wrong(NOT_FOR_THREE)
    try:
        loss = analysis.odds(answer).loss
    except BadInput as refusal:
        return wrong(refusal.text)
    score = SHARES.filled(shares=Text.each(lambda lang: ", ".join(in_a_report(chance, lang, 1) for chance in loss)))
    if all(abs(chance - 1 / 3) <= FAIR_WITHIN for chance in loss):
        return scored(score)
    return wrong(score, NO_LOSER if sum(loss) < 0.999 else UNFAIR)


SCORE = Text("Your bot won {wins} of {games} games, and needs {needed}.")
FLOP = Text(
    "But it has a plan for a pile, which Simple Durak never shows. In Circular Durak it lost {lost:game|games} "
    "to `lowest`, and won only {won}. Drop that plan, or find a better one."
)
HABITS = {
    gives_up: Text("Here it took, though it could have beaten the card."),
    wastes_a_trump: Text("Here it chose `{move}`, spending a trump where a plain card would do."),
    plays_high: Text("Here it chose `{move}`. Which cards will it wish it had kept at the end?"),
}
NOT_A_VARIANT = Text(
    "The answer should be a game of the Akulina family, made with `cardgames.Pairing(...)` or `cardgames.game(...)`."
)
NOT_FOR_THREE = Text("The game is for three: add `players=3`.")
SHARES = Text("The seats lose {shares}.")
NO_LOSER = Text("The other games have no loser: they are drawn, or never end. Leave just one card with no partner.")
UNFAIR = Text(
    "Find the `deck` and `start` that come nearest, and watch which hands are odd. "
    "Then make the game longer with a stricter idea of `pairs`, which evens out the rest."
)

EXERCISES = (
    Question(
        id="9.1",
        name="chance_of_a_fluke",
        title=Text("Four out of five"),
        text=Text(
            "Your new bot is really no better than the old one: each game is a toss of a coin. "
            "What is the chance that it still wins at least four of five games?"
        ),
        form=Amount("chance"),
        key=Key(
            compute=lambda: at_least(4, 5),
            slips={
                5 / 32: Text("That is exactly four wins. Winning all five counts too."),
                2 / 32: Text("The one lost game can be any of the five."),
                4 / 5: Text("That is the score, not the chance of such a score."),
            },
            hint=Text("Five games can go 32 ways, all equally likely. Count those with four wins or five."),
            working=Text(
                "Five games can go 2 × 2 × 2 × 2 × 2 = 32 ways, all equally likely. In one of them your bot wins "
                "every game. In five it wins exactly four, since the lost game can be any of the five. The chance is "
                "(1 + 5) / 32 = 3/16."
            ),
            lesson=Text("More often than a die shows a six. A score that feels crushing can mean nothing at all."),
        ),
    ),
    Question(
        id="9.2",
        name="chance_of_a_false_star",
        title=Text("Twenty tries"),
        text=Text(
            "A test lets a bot with no skill pass by luck 5 % of the time. A class enters 20 such bots, "
            "each on deals of its own. What is the chance that at least one of them passes?"
        ),
        form=Amount("chance"),
        key=Key(
            compute=lambda: 1 - (1 - 0.05) ** 20,
            slips={
                1: Text("The chances cannot simply be added: 21 bots would give more than certainty."),
                0.05: Text("That is for one bot, and there are twenty."),
                0.95**20: Text("That is the chance that all of them fail."),
            },
            hint=Text("First find the chance that all twenty fail."),
            working=Text(
                "One bot fails with chance 1 − 0.05 = 0.95. For all twenty to fail, multiply twenty of those: 0.95²⁰ ≈ "
                "0.358. In every other case at least one passes, and that is 1 − 0.358 = 0.642."
            ),
            lesson=Text("Try enough ideas, and one will look good. So test the winner again, on new deals."),
        ),
    ),
    Question(
        id="9.3",
        name="chance_by_luck",
        title=Text("Could it be luck?"),
        text=Text(
            "Give the chance that a bot which wins each game with chance one half wins at least `wins` of `games`.\n\n"
            "After `import math`, `math.comb(5, 2)` counts the ways to choose two games out of five."
        ),
        form=Code("wins, games"),
        key=FunctionKey(
            solution="""
                import math

                ways = sum([math.comb(games, won) for won in range(wins, games + 1)])
                return ways / 2**games
            """,
            cases=lambda: (
                [(wins, games) for games in (*range(1, 13), 25) for wins in range(games, -1, -1)] + [(60, 100)]
            ),
            reference=at_least,
            slips={
                lambda wins, games: comb(games, wins) / 2**games: Text(
                    "That is exactly so many wins. Every better score counts too."
                ),
                lambda wins, games: at_least(wins + 1, games): Text("“At least” includes `wins` itself."),
                lambda wins, games: at_least(wins, games) - 1 / 2**games: Text(
                    "`range` stops before its end, so winning every game is left out."
                ),
            },
            hint=Text("Count the ways to win so many games or more, and divide by all the ways that the games can go."),
            working=Text(
                "Add up `math.comb(games, won)` for each score from `wins` to `games`, both included, and divide by "
                "`2**games`. Of four games, three can be won in 4 ways and all four in one. That is (4 + 1) / 16 = "
                "0.3125, so `chance_by_luck(3, 4)` gives `0.3125`."
            ),
            lesson=Text("This is one tail of a p-value. The smaller it is, the harder it is to blame luck."),
        ),
    ),
    Question(
        id="9.4",
        name="my_champion",
        title=Text("A bot that wins"),
        text=Text(
            "Your opponent in Simple Durak plays a card whenever it can, but picks it at random. You play {deals} "
            "deals, each from both seats. Write a bot that wins at least {wins} of the {games} games.\n\n"
            "A bot gives one of `view.legal_moves()`. Each move has a `card`, which is `None` for `take`, and "
            "`view.trump` is the trump suit. Simple Durak has no pile. So a bot that uses `view.pile` gets a second "
            "test: it plays `lowest` at Circular Durak, with free taking (house rule H5), and must not lose more "
            "games than it wins."
        ).filled(deals=DEALS, wins=WINS_NEEDED, games=2 * DEALS),
        form=Code("view, rng", game=game("simple", players=2)),
        key=BuildKey(
            solution="""
                plays = [move for move in view.legal_moves() if move.card]
                if not plays:
                    return view.legal_moves()[0]
                return min(plays, key=lambda move: (move.card.suit == view.trump, move.card.rank))
            """,
            fault=too_weak,
            working=Text(
                "Three habits are enough. Beat whenever you can, spend a plain card before a trump, and play the "
                "lowest that will do. With hearts as trumps, beat 7♠ with 9♠ rather than with K♠ or 6♥. Such a bot "
                "wins 180 of the 200 games. If it forgets to save its trumps, it wins only 147."
            ),
            lesson=Text(
                "Both sides held the same cards, and luck gives such a score less than once in a billion tries. "
                "That is skill."
            ),
        ),
    ),
    Question(
        id="9.5",
        name="my_fair_game",
        title=Text("Invent a fair game"),
        text=Text(
            "Invent a game of the Akulina family for three, in which every seat's chance of losing is within "
            "{points:.0f} points of one third. The check works out its exact odds.\n\n"
            'You might start from `cardgames.Pairing("mine", players=3, deck=24, without="Q♣", odd="Q♠")`. Its `deck` '
            'may be 24, 32, 36 or 52. You can add `pairs="colour"`, and `start="draw"` or `start="longest"`, which '
            "are the house rules of chapter 1."
        ).filled(points=FAIR_WITHIN * 100),
        form=Code(),
        key=BuildKey(
            solution='cardgames.Pairing("mine", players=3, deck=32, without="Q♣", odd="Q♠", pairs="colour")',
            fault=not_fair,
            working=Text(
                "Here is one way. With `deck=32`, less Q♣, the hands have 11 + 10 + 10 = 31 cards. Player 0 gives one "
                "away first, so each player is even before drawing. They lose 30.5 %, 34.6 % and 34.9 %. "
                '`pairs="colour"` makes the game longer, and evens that out to 32.5 %, 33.5 % and 33.9 %.'
            ),
            lesson=Text("You guessed, measured, and changed one thing at a time. That is how a game is designed."),
        ),
    ),
)

PLAN = Plan(
    needs=("chapter 6, with its Python if they are to write a bot."),
    stages=[
        Stage(5, Text("Read the bully and the miser. Which of them needs the house rule of free taking?")),
        Stage(6, Text("A bot against itself. List the ways to fool yourself.")),
        Stage(
            13,
            Text(
                "Prediction 9a. Everybody tosses seven coins: who got six or seven alike? Then count the 128 ways on "
                "the board."
            ),
            ["9a"],
        ),
        Stage(6, Text("Prediction 9b, and the real test. Run it again on new deals."), ["9b"]),
        Stage(
            15,
            Text(
                "Prediction 9e. Pairs make a Durak at the last table, measure it, and swap. Leave `search` and "
                "Opposites for home."
            ),
            ["9e"],
        ),
    ],
    wrong_ideas=(
        "*It won most of ten games, so it is better.* A bot can do that against itself. *A p-value is the chance that "
        "my bot is no good.* It is the chance of such a gap between equal bots. *No verdict means equal.* It means "
        "too few games. *Only my bot's lucky scores count.* The chapter counts a gap either way, as `tournament` "
        "does; the exercises ask about one bot's wins, which is one tail of the same picture."
    ),
    real_cards=(
        "Pupils write a strategy on a card, so exactly that somebody else can follow it with no thought. Two such "
        '"bots" play a deal, and then the same deal with the hands swapped. Meanwhile another pair tosses a coin as '
        "many times. Can the class tell the two score sheets apart?"
    ),
)

CHAPTER = Chapter(
    number=9,
    notebook="09-better-or-lucky.ipynb",
    title=Text("Better, or just lucky?"),
    question=Text("Can I write a bot that wins?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def ways(wins: int, games: int) -> list[int]:
    return [comb(games, won) for won in range(wins, games + 1)]


def chance_of_a_fluke(plain: Question, luck: Luck) -> Question:
    scores = [(wins, games) for games in range(4, 8) for wins in (games - 1, games - 2) if 2 * wins > games]
    (wins, games), times = luck.pick(product(scores, range(1, 11)), lambda option: sum(ways(*option[0])) * option[1])
    total, counts = times * 2**games, ways(wins, games)
    values = {"wins": wins, "games": games, "all": 2**games, "total": total}
    question = Text(
        "Your new bot is really no better than the old one: each game is a toss of a coin. "
        "What is the chance that it still wins at least {wins} of {games} games?"
    )
    return changed(
        plain,
        text=joined(question.filled(**values), SO_MANY.filled(**values)),
        form=Amount("count"),
        compute=lambda: round(total * at_least(wins, games)),
        slips={
            times * counts[0]: Text("That is exactly so many wins. Every better score counts too."),
            total * wins / games: hint_for(plain, 4 / 5),
        },
        hint=Text("The games can go {all:way|ways}, all equally likely. Count those with enough wins.").filled(
            **values
        ),
        lesson=Text("A score that feels crushing can mean nothing at all."),
        working=Text(
            "Of the {all} ways that the games can go, {sum} = {good} have enough wins, and "
            "{good}/{all} × {total} = {answer}."
        ).filled(sum=" + ".join(map(str, counts)), good=sum(counts), answer=times * sum(counts), **values),
    )


def points(option: tuple[int, int]) -> float:
    """The chance that some bot passes, in per cent."""
    per_cent, bots = option
    return 100 * (1 - (1 - per_cent / 100) ** bots)


def stands_apart(option: tuple[int, int]) -> bool:
    """Whether no rounding of another version's answer, and no usual slip, would pass for this one's."""
    chance = points(option)
    return 0.05 < chance % 1 < 0.45 and option[0] * option[1] > chance + 1 and round(chance) != 50


def chance_of_a_false_star(plain: Question, luck: Luck) -> Question:
    options = filter(stands_apart, product(range(1, 11), range(4, 41)))
    per_cent, bots = option = luck.pick(options, lambda each: round(points(each)), plain=64)
    chance, one = points(option) / 100, per_cent / 100
    return changed(
        plain,
        title=Text("Many tries"),
        text=Text(
            "A test lets a bot with no skill pass by luck {per_cent} % of the time. A class enters "
            "{bots:such bot|such bots}, each on deals of its own. What is the chance that at least one of them passes?"
        ).filled(per_cent=per_cent, bots=bots),
        compute=lambda: chance,
        slips={
            one * bots: Text("The chances cannot simply be added: enough bots would give more than certainty."),
            one: Text("That is for one bot alone."),
            1 - chance: hint_for(plain, 0.95**20),
        },
        hint=Text("First find the chance that all of them fail."),
        working=Text(
            "One bot fails with chance {fails:.2f}, and all of them with {fails:.2f} to the power {bots}, or "
            "{none:.3f}. So at least one passes with chance 1 − {none:.3f} = {chance:.3f}."
        ).filled(fails=1 - one, bots=bots, none=1 - chance, chance=chance),
    )


VERSIONS = {"9.1": chance_of_a_fluke, "9.2": chance_of_a_false_star}
