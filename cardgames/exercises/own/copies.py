"""The pupil's copy of a teacher's exercise. It has no solution, so it can find faults but never pass an answer."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from cardgames.bots.plain import random_move
from cardgames.cards import card
from cardgames.engine.game import Game
from cardgames.engine.moves import Move
from cardgames.exercises.bot_trials import BotTrial
from cardgames.exercises.model import Task
from cardgames.exercises.programs import Build, WriteFunction
from cardgames.exercises.questions import FindMove, NumberQuestion
from cardgames.exercises.verdicts import NOT_RIGHT, LabelledCards, Verdict, wrong
from cardgames.language import Text, joined
from cardgames.records import Record

DEALS, MAX_MOVES = 3, 300

LEFT_TO_THE_TEACHER = Text("This sheet finds no fault, but it does not hold the solution. Your teacher will mark it.")
IF_UNSURE = Text("If you are not sure: {hint}")
NOT_A_GAME = Text("The answer should be a game, made with `cardgames.game(...)` or `cardgames.variant(...)`.")


@dataclass(frozen=True, kw_only=True)
class TeachersTask(Task):
    """A teacher's exercise, or the pupil's copy of it."""

    copy: Mapping[str, Any]  # All that goes into a pupil's worksheet.


@dataclass(frozen=True, kw_only=True)
class Copy(TeachersTask):
    advice: str  # The teacher's hint.

    def examine(self, answer: Any) -> Verdict:
        verdict: Verdict = super().examine(answer)  # type: ignore[safe-super]
        # A number or a move that is no known slip "is not right" only because nothing here is.
        return self.right() if verdict.text == NOT_RIGHT else verdict

    def right(self) -> Verdict:
        advice = [IF_UNSURE.filled(hint=self.advice)] if self.advice else []
        return Verdict("unmarked", joined(LEFT_TO_THE_TEACHER, *advice))


@dataclass(frozen=True, kw_only=True)
class NumberCopy(Copy, NumberQuestion):
    pass


@dataclass(frozen=True, kw_only=True)
class MoveCopy(Copy, FindMove):
    best = Move("no move")


@dataclass(frozen=True, kw_only=True)
class FunctionCopy(Copy, WriteFunction):
    pass


@dataclass(frozen=True, kw_only=True)
class BuildCopy(Copy, Build):
    pass


def wording(copy: Mapping[str, Any]) -> dict[str, Any]:
    """What a teacher's exercise and its copy have in common."""
    return {
        "copy": copy,
        "id": copy["id"],
        "name": copy["name"],
        "title": Text.verbatim(copy["title"]),
        "question": Text.verbatim(copy["question"]),
        "shown": tuple(LabelledCards(Text.verbatim(label), tuple(row)) for label, row in copy["cards"].items()),
    }


def task_from(copy: Mapping[str, Any]) -> Task:
    """Worksheets store these keys, so they never change."""
    common = wording(copy) | {"advice": copy["hint"]}
    slips = [(slip, Text.verbatim(hint)) for slip, hint in copy["slips"]]
    if "unit" in copy:
        return NumberCopy(**common, unit=copy["unit"], compute=lambda: math.inf, slips=dict(slips))
    if "position" in copy:
        state = Record.loads(copy["position"]).state
        return MoveCopy(**common, set_up=lambda: state, is_good=lambda *_: False, slips=dict(slips))
    common |= {"parameters": copy["parameters"], "solution": "..."}
    if "examples" not in copy:
        game = Record.loads(copy["game"]).game if copy["game"] else None
        return BuildCopy(**common, fault=partial(try_bot, game) if copy["parameters"] else not_a_game)

    def look_up(results: list[object], *case: object) -> object:
        return results[copy["examples"].index(case)]

    return FunctionCopy(
        **common,
        cases=lambda: copy["examples"],
        reference=partial(look_up, copy["results"]),
        slips={partial(look_up, results): hint for results, hint in slips},
        hint=Text.verbatim(copy["hint"]) if copy["hint"] else NOT_RIGHT,
    )


def task_written_as(source: str) -> Task:
    """From the Python of its copy, which a published page holds just as a worksheet does."""
    return task_from(eval(source, {"card": card}))


def not_a_game(answer: object) -> Verdict | None:
    return None if isinstance(answer, Game) else wrong(NOT_A_GAME)


def try_bot(game: Game | None, bot: Any) -> None:
    """Raises `Foul` if a bot breaks, or breaks a rule, in a few deals from every seat."""
    if game is not None:
        trial = BotTrial(bot, random_move)
        for seed in range(DEALS * game.players):
            trial.play(game.deal(seed=seed), seed % game.players, MAX_MOVES)
