"""Better, or just lucky: a match and a class of one's own."""

from dataclasses import replace
from itertools import product
from math import comb

from cardgames.exercises.book.chapter_9 import at_least
from cardgames.exercises.personal.luck import SO_MANY, Luck
from cardgames.exercises.questions import NumberQuestion
from cardgames.language import Text, joined


def ways(wins: int, games: int) -> list[int]:
    return [comb(games, won) for won in range(wins, games + 1)]


def chance_of_a_fluke(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    scores = [(wins, games) for games in range(4, 8) for wins in (games - 1, games - 2) if 2 * wins > games]
    (wins, games), times = luck.pick(product(scores, range(1, 11)), lambda option: sum(ways(*option[0])) * option[1])
    total, counts = times * 2**games, ways(wins, games)
    values = {"wins": wins, "games": games, "all": 2**games, "total": total}
    question = Text(
        "Your new bot is really no better than the old one: each game is a toss of a coin. "
        "What is the chance that it still wins at least {wins} of {games} games?"
    )
    return replace(
        task,
        question=joined(question.filled(**values), SO_MANY.filled(**values)),
        unit="count",
        compute=lambda: round(total * at_least(wins, games)),
        slips={
            times * counts[0]: Text("That is exactly so many wins. Every better score counts too."),
            total * wins / games: task.slips[4 / 5],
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


def chance_of_a_false_star(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    options = filter(stands_apart, product(range(1, 11), range(4, 41)))
    per_cent, bots = option = luck.pick(options, lambda each: round(points(each)), plain=64)
    chance, one = points(option) / 100, per_cent / 100
    return replace(
        task,
        title=Text("Many tries"),
        question=Text(
            "A test lets a bot with no skill pass by luck {per_cent} % of the time. A class enters "
            "{bots:such bot|such bots}, each on deals of its own. What is the chance that at least one of them passes?"
        ).filled(per_cent=per_cent, bots=bots),
        compute=lambda: chance,
        slips={
            one * bots: Text("The chances cannot simply be added: enough bots would give more than certainty."),
            one: Text("That is for one bot alone."),
            1 - chance: task.slips[0.95**20],
        },
        hint=Text("First find the chance that all of them fail."),
        working=Text(
            "One bot fails with chance {fails:.2f}, and all of them with {fails:.2f} to the power {bots}, or "
            "{none:.3f}. So at least one passes with chance 1 − {none:.3f} = {chance:.3f}."
        ).filled(fails=1 - one, bots=bots, none=1 - chance, chance=chance),
    )


MAKERS = {"9.1": chance_of_a_fluke, "9.2": chance_of_a_false_star}
