"""Better, or just lucky? Can I write a bot that wins?"""

from math import comb
from random import Random

from cardgames import analysis
from cardgames.analysis.report import percent
from cardgames.bots import Bot
from cardgames.bots.plain import lowest
from cardgames.engine.game import Game
from cardgames.engine.moves import Move
from cardgames.engine.view import View
from cardgames.exercises.bot_trials import TRUMPS, BotTrial, rows_of
from cardgames.exercises.programs import Build, WriteFunction
from cardgames.exercises.questions import NumberQuestion
from cardgames.exercises.verdicts import Verdict, scored, wrong
from cardgames.language import BadInput, Text
from cardgames.rules.catalogue import game
from cardgames.rules.pairing import Pairing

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
    score = SHARES.filled(shares=Text.each(lambda lang: ", ".join(percent(chance, lang, 1) for chance in loss)))
    return scored(score) if all(abs(chance - 1 / 3) <= FAIR_WITHIN for chance in loss) else wrong(score, UNFAIR)


SCORE = Text("Your bot won {wins} of {games} games, and needs {needed}.")
FLOP = Text(
    "But it has a plan for a pile, which Simple Durak never shows. In the Durak with a pile it lost {lost:game|games} "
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
UNFAIR = Text(
    "Find the `deck` and `start` that come nearest, and watch which hands are odd. "
    "Then make the game longer with a stricter idea of `pairs`, which evens out the rest."
)

EXERCISES = (
    NumberQuestion(
        id="9.1",
        name="chance_of_a_fluke",
        title=Text("Four out of five"),
        question=Text(
            "Your new bot is really no better than the old one: each game is a toss of a coin. "
            "What is the chance that it still wins at least four of five games?"
        ),
        unit="chance",
        compute=lambda: at_least(4, 5),
        slips={
            5 / 32: Text("That is exactly four wins. Winning all five counts too."),
            2 / 32: Text("The one lost game can be any of the five."),
            4 / 5: Text("That is the score, not the chance of such a score."),
        },
        hint=Text("Five games can go 32 ways, all equally likely. Count those with four wins or five."),
        working=Text(
            "Five games can go 2 × 2 × 2 × 2 × 2 = 32 ways, all equally likely. In one of them your bot wins every "
            "game. In five it wins exactly four, since the lost game can be any of the five. The chance is (1 + 5) / "
            "32 = 3/16."
        ),
        lesson=Text("More often than a die shows a six. A score that feels crushing can mean nothing at all."),
    ),
    NumberQuestion(
        id="9.2",
        name="chance_of_a_false_star",
        title=Text("Twenty tries"),
        question=Text(
            "A test lets a bot with no skill pass by luck 5 % of the time. A class enters 20 such bots, "
            "each on deals of its own. What is the chance that at least one of them passes?"
        ),
        unit="chance",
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
    WriteFunction(
        id="9.3",
        name="chance_by_luck",
        parameters="wins, games",
        title=Text("Could it be luck?"),
        question=Text(
            "Give the chance that a bot which wins each game with chance one half wins at least `wins` of `games`.\n\n"
            "After `import math`, `math.comb(5, 2)` counts the ways to choose two games out of five."
        ),
        solution="""
            import math

            ways = sum(math.comb(games, won) for won in range(wins, games + 1))
            return ways / 2**games
        """,
        cases=lambda: [(wins, games) for games in (*range(1, 13), 25) for wins in range(games, -1, -1)] + [(60, 100)],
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
    Build(
        id="9.4",
        name="my_champion",
        parameters="view, rng",
        title=Text("A bot that wins"),
        question=Text(
            "Your opponent in Simple Durak plays a card whenever it can, but picks it at random. You play "
            "{deals} deals, each from both seats. Write a bot that wins at least {wins} of the {games} games.\n\n"
            "A bot gives one of `view.legal_moves()`. Each move has a `card`, which is `None` for `take`, and "
            "`view.trump` is the trump suit. If your bot looks at `view.pile`, it must also hold its own against "
            "`lowest` in the Durak with a pile, with free taking (house rule H5)."
        ).filled(deals=DEALS, wins=WINS_NEEDED, games=2 * DEALS),
        solution="""
            plays = [move for move in view.legal_moves() if move.card]
            if not plays:
                return "take"
            return min(plays, key=lambda move: (move.card.suit == view.trump, move.card.rank))
        """,
        fault=too_weak,
        working=Text(
            "Three habits are enough. Beat whenever you can, spend a plain card before a trump, and play the lowest "
            "that will do. With hearts as trumps, beat 7♠ with 9♠ rather than with K♠ or 6♥. Such a bot wins 180 of "
            "the 200 games. If it forgets to save its trumps, it wins only 147."
        ),
        lesson=Text(
            "Both sides held the same cards, and luck gives such a score less than once in a billion tries. "
            "That is skill."
        ),
    ),
    Build(
        id="9.5",
        name="my_fair_game",
        title=Text("Invent a fair game"),
        question=Text(
            "Invent a game of the Akulina family for three, in which every seat's chance of losing is within "
            "{points:.0f} points of one third. The check works out its exact odds.\n\n"
            'You might start from `cardgames.Pairing("mine", players=3, deck=24, without="Q♣", odd="Q♠")`, and '
            "change `deck`, `without`, `joker`, `aside`, `pairs`, `start` or `after_out`."
        ).filled(points=FAIR_WITHIN * 100),
        solution='cardgames.Pairing("mine", players=3, deck=32, without="Q♣", odd="Q♠", pairs="colour")',
        fault=not_fair,
        working=Text(
            "Here is one way. With `deck=32`, less Q♣, the hands have 11 + 10 + 10 = 31 cards. Seat 0 gives one away "
            'first, so each player is even before drawing. They lose 30.5 %, 34.6 % and 34.9 %. `pairs="colour"` '
            "makes the game longer, and evens that out to 32.5 %, 33.5 % and 33.9 %."
        ),
        lesson=Text("You guessed, measured, and changed one thing at a time. That is how a game is designed."),
    ),
)
