"""Better, or just lucky? Can I write a bot that wins?"""

from math import comb
from random import Random

from cardgames import analysis
from cardgames.bots import Bot
from cardgames.bots.plain import lowest
from cardgames.exercises.matches import TRUMPS, Foul, Match, rows_of
from cardgames.exercises.programs import Build, WriteFunction
from cardgames.exercises.questions import PredictNumber
from cardgames.exercises.verdicts import Verdict, filled, wrong
from cardgames.language import BadInput, Text
from cardgames.rules.catalogue import game
from cardgames.rules.moves import Move
from cardgames.rules.pairing import Pairing
from cardgames.rules.view import View

DEALS, WINS_NEEDED, MAX_MOVES = 100, 172, 300
FAIR_WITHIN = 0.02


def at_least(wins: int, games: int) -> float:
    return sum(comb(games, more) for more in range(wins, games + 1)) / 2.0**games


def eager(view: View, rng: Random) -> Move:
    """Plays a card whenever it can, but any card."""
    return rng.choice([move for move in view.legal_moves() if move.card] or view.legal_moves())


def too_weak(bot: Bot) -> Verdict | None:
    match, simple = Match(bot, eager), game("simple", players=2)
    try:
        wins = sum(
            match.play(simple.deal(seed=seed), seat, MAX_MOVES).loser == 1 - seat
            for seed in range(DEALS)
            for seat in (0, 1)
        )
    except Foul as foul:
        return foul.verdict
    if wins >= WINS_NEEDED:
        return None
    score = filled(SCORE, wins=wins, games=2 * DEALS, needed=WINS_NEEDED)
    for habit, hint in HABITS.items():
        if choice := match.smallest(habit):
            view, move = choice
            return wrong(score, filled(hint, move=move), filled(TRUMPS, trump=view.trump), case=rows_of(view))
    return wrong(score)


def gives_up(view: View, move: Move) -> bool:
    return move.card is None and len(view.legal_moves()) > 1


def wastes_a_trump(view: View, move: Move) -> bool:
    plain = [each for each in view.legal_moves() if each.card and each.card.suit != view.trump]
    return bool(plain and move.card and move not in plain)


def plays_high(view: View, move: Move) -> bool:
    cheapest = lowest(view, Random(0)).card
    return bool(move.card and cheapest and move.card.rank > cheapest.rank)


def not_fair(answer: object) -> Verdict | None:
    if not isinstance(answer, Pairing):
        return wrong(NOT_A_VARIANT)
    if answer.players != 3:
        return wrong(NOT_FOR_THREE)
    try:
        loss = analysis.odds(answer).loss
    except BadInput as refusal:
        return wrong(refusal.text)
    if all(abs(chance - 1 / 3) <= FAIR_WITHIN for chance in loss):
        return None
    return wrong(filled(UNFAIR, shares=", ".join(f"{100 * chance:.1f} %" for chance in loss)))


SCORE = Text(
    "Your bot won {wins} of {games} games, and needs {needed}.", "Ваш бот выиграл {wins} из {games}, а нужно {needed}."
)
HABITS = {
    gives_up: Text("Here it took, though it could have beaten the card.", "Здесь он взял, хотя мог побить."),
    wastes_a_trump: Text(
        "Here it chose `{move}`, spending a trump where a plain card would do.",
        "Здесь он выбрал `{move}` и потратил козырь, хотя хватило бы простой карты.",
    ),
    plays_high: Text(
        "Here it chose `{move}`. Which cards will it wish it had kept at the end?",
        "Здесь он выбрал `{move}`. Какие карты пригодились бы ему в конце?",
    ),
}
NOT_A_VARIANT = Text(
    "The answer should be a game of the Akulina family, made with `cardgames.Pairing(...)` or `cardgames.game(...)`.",
    "Ответ — игра семейства Акулины, созданная через `cardgames.Pairing(...)` или `cardgames.game(...)`.",
)
NOT_FOR_THREE = Text("The game is for three: add `players=3`.", "Игра должна быть на троих: добавьте `players=3`.")
UNFAIR = Text(
    "The seats lose {shares}. Change the number of cards or the start, and watch which hands are odd.",
    "Места проигрывают {shares}. Измените число карт или начало игры и следите, какие руки нечётные.",
)

EXERCISES = (
    PredictNumber(
        id="9.1",
        name="chance_of_a_fluke",
        title=Text("Four out of five", "Четыре из пяти"),
        question=Text(
            "Your new bot is really no better than the old one: each game is a toss of a coin. "
            "What is the chance that it still wins at least four of five games?",
            "Ваш новый бот на самом деле не лучше старого: каждая партия — как бросок монеты. "
            "Какова вероятность, что он всё же выиграет не меньше четырёх партий из пяти?",
        ),
        unit="chance",
        compute=lambda: at_least(4, 5),
        slips={
            5 / 32: Text(
                "That is exactly four wins. Winning all five counts too.",
                "Это ровно четыре победы. Пять из пяти тоже считаются.",
            ),
            2 / 32: Text(
                "The one lost game can be any of the five.",
                "Единственный проигрыш может прийтись на любую из пяти партий.",
            ),
            4 / 5: Text(
                "That is the score, not the chance of such a score.", "Это сам счёт, а не вероятность такого счёта."
            ),
        },
        hint=Text(
            "Five games can go 32 ways, all equally likely. Count those with four wins or five.",
            "У пяти партий 32 равновероятных исхода. Сосчитайте те, где побед четыре или пять.",
        ),
        lesson=Text(
            "More often than a die shows a six. A score that feels crushing can mean nothing at all.",
            "Чаще, чем на кубике выпадает шестёрка. Разгромный на вид счёт может ничего не значить.",
        ),
    ),
    PredictNumber(
        id="9.2",
        name="chance_of_a_false_star",
        title=Text("Twenty tries", "Двадцать попыток"),
        question=Text(
            "A test lets a bot with no skill pass by luck 5 % of the time. A class enters 20 such bots, "
            "each on deals of its own. What is the chance that at least one of them passes?",
            "Бот, который ничего не умеет, проходит испытание по везению в 5 % случаев. Класс выставил 20 таких ботов, "
            "каждого на своих раздачах. Какова вероятность, что пройдёт хотя бы один?",
        ),
        unit="chance",
        compute=lambda: 1 - (1 - 0.05) ** 20,
        slips={
            1: Text(
                "The chances cannot simply be added: 21 bots would give more than certainty.",
                "Просто складывать вероятности нельзя: для 21 бота вышло бы больше единицы.",
            ),
            0.05: Text("That is for one bot, and there are twenty.", "Это для одного бота, а их двадцать."),
            0.95**20: Text("That is the chance that all of them fail.", "Это вероятность, что не пройдёт ни один."),
        },
        hint=Text(
            "First find the chance that all twenty fail.", "Сначала найдите вероятность, что не пройдёт ни один."
        ),
        lesson=Text(
            "Try enough ideas, and one will look good. So test the winner again, on new deals.",
            "Если перепробовать много идей, какая-нибудь покажется удачной. Проверяйте победителя заново, "
            "на новых раздачах.",
        ),
    ),
    WriteFunction(
        id="9.3",
        name="chance_by_luck",
        parameters="wins, games",
        title=Text("Could it be luck?", "Может, повезло?"),
        question=Text(
            "Give the chance that a bot which wins each game with chance one half wins at least `wins` of `games`.\n\n"
            "After `import math`, `math.comb(5, 2)` counts the ways to choose two games out of five.",
            "Верните вероятность, что бот, выигрывающий каждую партию с шансом 1/2, выиграет не меньше `wins` партий "
            "из `games`.\n\nПосле `import math` вызов `math.comb(5, "
            "2)` даёт число способов выбрать две партии из пяти.",
        ),
        solution="""
            import math

            ways = sum(math.comb(games, won) for won in range(wins, games + 1))
            return ways / 2**games
        """,
        cases=lambda: [(wins, games) for games in (1, 2, 3, 4, 10) for wins in range(games, -1, -1)] + [(60, 100)],
        reference=at_least,
        slips={
            lambda wins, games: comb(games, wins) / 2**games: Text(
                "That is exactly so many wins. Every better score counts too.",
                "Это ровно столько побед. Любой счёт получше тоже считается.",
            ),
            lambda wins, games: at_least(wins + 1, games): Text(
                "“At least” includes `wins` itself.", "«Не меньше» включает и само `wins`."
            ),
            lambda wins, games: at_least(wins, games) - 1 / 2**games: Text(
                "`range` stops before its end, so winning every game is left out.",
                "`range` не доходит до своего конца, поэтому случай «выиграны все» потерян.",
            ),
        },
        hint=Text(
            "Count the ways to win so many games or more, and divide by all the ways that the games can go.",
            "Сосчитайте способы выиграть столько партий или больше и разделите на число всех исходов.",
        ),
        lesson=Text(
            "Statisticians call this a p-value. The smaller it is, the harder it is to blame luck.",
            "В статистике это называют p-значением. Чем оно меньше, тем труднее списать всё на везение.",
        ),
    ),
    Build(
        id="9.4",
        name="my_champion",
        parameters="view, rng",
        title=Text("A bot that wins", "Бот, который выигрывает"),
        question=Text(
            "Your opponent in Simple Durak plays a card whenever it can, but picks it at random. You play "
            f"{DEALS} deals, each from both seats. "
            f"Write a bot that wins at least {WINS_NEEDED} of the {2 * DEALS} games."
            "\n\nA bot gives one of `view.legal_moves()`. Each move has a `card`, which is `None` for `take`, "
            "and `view.trump` is the trump suit.",
            "Ваш соперник в простом дураке кладёт карту всегда, когда может, но выбирает её наугад. Вы играете "
            f"{DEALS} раздач, каждую с обоих мест. Напишите бота, который выиграет не меньше {WINS_NEEDED} партий из "
            f"{2 * DEALS}.\n\nБот возвращает один из ходов `view.legal_moves()`. У хода есть карта `card` "
            "(у хода `take` это `None`), а `view.trump` — козырная масть.",
        ),
        solution="""
            plays = [move for move in view.legal_moves() if move.card]
            if not plays:
                return "take"
            return min(plays, key=lambda move: (move.card.suit == view.trump, move.card.rank))
        """,
        fault=too_weak,
        lesson=Text(
            "Both sides held the same cards, and luck gives such a score less than once in a billion tries. "
            "That is skill.",
            "Карты у сторон были одни и те же, а по везению такой счёт бывает реже раза на миллиард. Это умение.",
        ),
    ),
    Build(
        id="9.5",
        name="my_fair_game",
        title=Text("Invent a fair game", "Придумайте честную игру"),
        question=Text(
            "Invent a game of the Akulina family for three, in which every seat's chance of losing is within "
            f"{FAIR_WITHIN * 100:.0f} points of one third. The check works out its exact odds.\n\n"
            'You might start from `cardgames.Pairing("mine", players=3, deck=24, without="Q♣", odd="Q♠")`, and change '
            "`deck`, `without`, `joker`, `aside`, `pairs`, `start` or `after_out`.",
            "Придумайте игру семейства Акулины на троих, где шанс проиграть у каждого места отличается от трети не "
            f"больше чем на {FAIR_WITHIN * 100:.0f} пункта. Проверка вычислит точные шансы.\n\n"
            'Можно начать с `cardgames.Pairing("mine", players=3, deck=24, without="Q♣", odd="Q♠")` и менять '
            "`deck`, `without`, `joker`, `aside`, `pairs`, `start` или `after_out`.",
        ),
        solution='cardgames.Pairing("mine", players=3, deck=32, without="Q♣", odd="Q♠", pairs="colour")',
        fault=not_fair,
        lesson=Text(
            "You guessed, measured, and changed one thing at a time. That is how a game is designed.",
            "Вы предполагали, измеряли и меняли по одному правилу. Так и придумывают игры.",
        ),
    ),
)
