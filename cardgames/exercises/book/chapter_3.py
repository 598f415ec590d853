"""The last three cards: what is my chance now?"""

from collections.abc import Callable
from functools import cache
from random import Random

from cardgames import analysis
from cardgames.cards import Card, card, cards
from cardgames.exercises.programs import Build, WriteFunction
from cardgames.exercises.questions import YOUR_HAND, PredictNumber
from cardgames.exercises.verdicts import Row, Verdict, filled, wrong
from cardgames.language import Text
from cardgames.rules.positions import position
from cardgames.rules.state import State

THEIR_HAND = Text("The other hand", "Карты соперника")
SPLIT_RANKS = (6, 7, 8, 9, 10, 11, 13, 14)
TRIES = 20_000


def ending(pairs: int, turn: int = 1) -> State:
    """Seat 0 holds Q♠ and half of each pair."""
    halves = [[Card(rank, suit) for rank in SPLIT_RANKS[:pairs]] for suit in "♠♥"]
    return position("akulina", [[*halves[0], card("Q♠")], halves[1]], turn=turn)


@cache
def holder_escapes(pairs: int, turn: int = 1) -> float:
    return analysis.odds(ending(pairs, turn)).loss[1]


def simulation_fault(play: Callable[[Random], object]) -> Verdict | None:
    rng = Random(1)
    results = [play(rng) for _ in range(TRIES)]
    if any(result not in (True, False) for result in results):
        return wrong(NOT_TRUE_OR_FALSE)
    share, exact = sum(map(bool, results)) / TRIES, 1 - holder_escapes(1)
    if abs(share - exact) < 0.02:  # Six standard errors: a right answer is not going to miss this.
        return None
    hints = {0: NO_LUCK, 1: NO_LUCK, 1 / 2: ONE_DRAW, 1 - exact: OTHER_PLAYER, 3 / 4: TWO_DRAWS}
    hint = next((text for value, text in hints.items() if abs(share - value) < 0.02), FOLLOW_THE_QUEEN)
    return wrong(filled(LOST, tries=TRIES, share=round(100 * share)), hint)


NOT_TRUE_OR_FALSE = Text(
    "Every game must end with `return True` or `return False`.",
    "Каждая партия должна кончаться словами `return True` или `return False`.",
)
LOST = Text("In {tries} of your games, you lost {share} %.", "Из {tries} ваших партий вы проиграли {share} %.")
NO_LUCK = Text(
    "Every game ends alike. Let `rng` choose each card.", "Все партии одинаковы. Пусть карту выбирает `rng`."
)
ONE_DRAW = Text(
    "If Q♠ is drawn, the game is not over: now it is your turn to draw.",
    "Если вытянута Д♠, игра не окончена: теперь тянуть вам.",
)
TWO_DRAWS = Text(
    "Q♠ can go back and forth any number of times. You need a loop.",
    "Д♠ может переходить из рук в руки сколько угодно раз. Нужен цикл.",
)
OTHER_PLAYER = Text(
    "That is the other player's share. `True` means that you are left with Q♠.",
    "Это доля соперника. `True` значит, что с Д♠ остались вы.",
)
FOLLOW_THE_QUEEN = Text(
    "Keep track of who holds Q♠. Each draw either ends the game or moves her, with equal chances.",
    "Следите, у кого Д♠. Каждый ход с равными шансами либо кончает игру, либо передаёт её.",
)

EXERCISES = (
    PredictNumber(
        id="3.1",
        name="chance_still_going",
        title=Text("Back and forth", "Туда и обратно"),
        question=Text(
            "Three cards are left, and you are about to draw. What is the chance that the game is still going on "
            "after three draws: yours, the other player's, and yours again?",
            "Осталось три карты, и тянуть вам. Какова вероятность, что игра не кончится за три хода: "
            "ваш, соперника и снова ваш?",
        ),
        shown=(Row(YOUR_HAND, cards("6♥")), Row(THEIR_HAND, cards("6♠ Q♠"))),
        unit="chance",
        compute=lambda: 1 - sum(analysis.odds(ending(1)).lengths[draws] for draws in (1, 2, 3)),
        slips={
            1 / 2: Text(
                "That is the chance after one draw. The same thing must happen three times running.",
                "Это вероятность после одного хода. То же самое должно случиться три раза подряд.",
            ),
            1 / 4: Text("That is after two draws. Add one more branch.", "Это после двух ходов. Добавьте ещё ветку."),
            1 / 6: Text(
                "Along a branch of the tree, chances are multiplied by each other, not divided by the number of draws.",
                "Вдоль ветки дерева вероятности перемножают, а не делят на число ходов.",
            ),
            7 / 8: Text("That is the chance that the game is over.", "Это вероятность того, что игра кончилась."),
        },
        hint=Text(
            "Draw the tree. The game goes on only if Q♠ is drawn every time.",
            "Нарисуйте дерево. Игра продолжается, только если каждый раз вытягивают Д♠.",
        ),
        lesson=Text(
            "Each draw halves the chance. The game has no longest possible length, and yet it is sure to end.",
            "Каждый ход уменьшает вероятность вдвое. Самой длинной партии не существует, и всё же игра кончится.",
        ),
    ),
    PredictNumber(
        id="3.2",
        name="mean_draws",
        title=Text("How long is the end?", "Долго ли до конца?"),
        question=Text(
            "The same three cards. Over very many such endings, how many draws does one take on average? "
            "Count both players' draws.",
            "Те же три карты. Сколько ходов в среднем длится такое окончание, если сыграть его очень много раз? "
            "Считайте ходы обоих игроков.",
        ),
        unit="average",
        compute=lambda: analysis.odds(ending(1)).mean_moves,
        slips={
            1: Text(
                "That is the commonest length, but the longer endings pull the average up.",
                "Это самая частая длина, но долгие окончания тянут среднее вверх.",
            ),
            1.5: Text(
                "That counts only endings of one and two draws. Some go on much longer.",
                "Так учтены только окончания в один и два хода. Бывают и гораздо длиннее.",
            ),
            3: Text(
                "Three cards need not take three draws: half of all endings take only one.",
                "Три карты — не значит три хода: половина окончаний длится всего один.",
            ),
        },
        hint=Text(
            "Picture 64 endings. All need a first draw, 32 need a second, 16 a third… Add up the draws.",
            "Представьте 64 окончания. Первый ход нужен всем, второй — 32, третий — 16… Сложите все ходы.",
        ),
        lesson=Text(
            "1 + 1/2 + 1/4 + 1/8 + … never passes 2. An endless sum can have a small answer.",
            "1 + 1/2 + 1/4 + 1/8 + … никогда не превысит 2. У бесконечной суммы бывает небольшой ответ.",
        ),
    ),
    PredictNumber(
        id="3.3",
        name="chance_i_lose",
        title=Text("Your draw, and your queen", "Ваш ход и ваша дама"),
        question=Text(
            "You hold Q♠, three pairs are split between the two of you, and it is your turn to draw. "
            "What is the chance that you lose?",
            "Д♠ у вас, три пары разделены между вами и соперником, и тянуть вам. Какова вероятность, "
            "что вы проиграете?",
        ),
        shown=(Row(YOUR_HAND, ending(3).hands[0]), Row(THEIR_HAND, ending(3).hands[1])),
        unit="chance",
        compute=lambda: analysis.odds(ending(3, turn=0)).loss[0],
        slips={
            1 / 2: Text(
                "Two players, but not two equal chances: it matters who holds Q♠ now.",
                "Игроков двое, но шансы не равны: важно, у кого сейчас Д♠.",
            ),
            3 / 5: Text(
                "The formula is for a holder who is about to be drawn from. Make your own draw first.",
                "Формула годится, когда тянут у того, кто держит даму. Сначала сделайте свой ход.",
            ),
            2 / 5: Text(
                "The formula is for a holder who is about to be drawn from, and it gives the chance of escaping.",
                "Формула годится, когда тянут у того, кто держит даму, и даёт вероятность спастись.",
            ),
            1 / 4: Text("That is your chance of escaping.", "Это вероятность того, что вы спасётесь."),
        },
        hint=Text(
            "Whatever you draw makes a pair. What position is left then, and does the chapter solve it?",
            "Что бы вы ни вытянули, выйдет пара. Какая позиция получится и не решена ли она в главе?",
        ),
        lesson=Text(
            "Your draw has no luck in it: it only turns this position into a smaller one, which is already solved.",
            "В вашем ходе нет случайности: он лишь превращает позицию в меньшую, уже решённую.",
        ),
    ),
    WriteFunction(
        id="3.4",
        name="holder_escapes",
        parameters="n",
        title=Text("Any number of pairs", "Сколько угодно пар"),
        question=Text(
            "Two players have `n` pairs split between them, and one also holds Q♠. The chapter's formula is for when "
            "the other player draws first. Give the chance that the holder of Q♠ escapes if the holder draws first.",
            "Между двумя игроками разделены `n` пар, и у одного ещё Д♠. Формула из главы годится, когда первым тянет "
            "другой. Верните вероятность, что игрок с Д♠ спасётся, если первым тянет он сам.",
        ),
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
                "That is the chapter's formula as it stands. What does the holder's own draw do to `n`?",
                "Это формула из главы как есть. Что сделает с `n` первый ход игрока с дамой?",
            ),
            lambda n: (n - 1) / (2 * (n + 1)): Text(
                "That is right for odd `n` only.", "Это верно только при нечётном `n`."
            ),
            lambda n: n / (2 * (n + 1)): Text("That is right for even `n` only.", "Это верно только при чётном `n`."),
            lambda n: 1 - holder_escapes(n, turn=0): Text(
                "That is the chance that the holder loses.", "Это вероятность, что игрок с дамой проиграет."
            ),
            lambda n: (n - n % 2) / 2 * (n + 1): Text(
                "A chance cannot be above 1. Put brackets round all that you divide by.",
                "Вероятность не бывает больше 1. Возьмите в скобки весь делитель.",
            ),
        },
        hint=Text(
            "Try one pair and two pairs on paper. After the first draw, the chapter's formula applies.",
            "Разберите на бумаге одну пару и две. После первого хода действует формула из главы.",
        ),
        lesson=Text(
            "The chance creeps towards one half and never gets there: holding Q♠ is always a little worse.",
            "Вероятность подбирается к половине, но не достигает её: держать Д♠ всегда немного хуже.",
        ),
    ),
    Build(
        id="3.5",
        name="play_the_ending",
        parameters="rng",
        title=Text("Simulate it yourself", "Смоделируйте сами"),
        question=Text(
            "You hold 6♠ and Q♠. The other player holds 6♥, and draws first. Play this ending once, and give `True` "
            "if you lose it and `False` if you escape. The check will call your function thousands of times.\n\n"
            '`rng.choice(["six", "queen"])` draws one of two cards at random.',
            "У вас 6♠ и Д♠. У соперника 6♥, и он тянет первым. Сыграйте это окончание один раз и верните `True`, если "
            "вы проиграли, и `False`, если спаслись. Проверка вызовет вашу функцию тысячи раз.\n\n"
            '`rng.choice(["six", "queen"])` тянет наугад одну из двух карт.',
        ),
        solution="""
            i_hold_the_queen = True
            while rng.choice(["six", "queen"]) == "queen":
                i_hold_the_queen = not i_hold_the_queen
            return i_hold_the_queen
        """,
        fault=simulation_fault,
        lesson=Text(
            "Your games agree with the exact answer. When a simulation and a formula agree, each checks the other.",
            "Ваши партии сошлись с точным ответом. Когда модель и формула согласны, они проверяют друг друга.",
        ),
    ),
)
