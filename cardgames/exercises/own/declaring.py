"""The four functions with which a teacher declares an exercise, in plain strings."""

import builtins
import inspect
import keyword
import math
import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real
from typing import Any, Literal, TypeVar

from cardgames.cards import Card, Hand
from cardgames.cards import cards as read_cards
from cardgames.engine.arguments import A_GAME, A_STATE, NOT_WHAT_IS_WANTED, expect, one_line, unwrapped
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.exercises.model import Task
from cardgames.exercises.own.copies import TeachersTask, not_a_game, try_bot, wording
from cardgames.exercises.own.source import NOT_A_DEF, cell_of, literal
from cardgames.exercises.programs import Build, Case, WriteFunction
from cardgames.exercises.questions import HOW_TO_WRITE, FindMove, NumberQuestion
from cardgames.exercises.stamp import ID
from cardgames.exercises.verdicts import NOT_RIGHT, Verdict, wrong
from cardgames.language import BadInput, Text, quoted
from cardgames.records import Record

Rows = Mapping[str, str | Iterable[Card | str]]
Function = Callable[..., Any]
_Kind = TypeVar("_Kind", bound="Own")

# Whoever reads the teacher's file hears of each exercise here, so the teacher keeps no list of them.
LISTENER: ContextVar[Callable[["Own"], None]] = ContextVar("listener", default=lambda task: None)
WORKSHEETS_OWN = ("card", "cards", "cardgames", "check", "check_worksheet", "worksheet", "Worksheet", "Exercise")

AN_ID = Text('a chapter and a number in quotes, such as "10.1"')
A_NAME = Text("a Python name that means nothing else in a worksheet, such as my_answer")
A_TEXT = Text("a text in quotes")
A_NUMBER = Text("a number that fits the unit")
A_UNIT = Text('"count", "chance" or "average"')
A_DICTIONARY = Text("a dictionary")
A_FUNCTION = Text("a function")
SOME_CASES = Text("a list with a tuple of arguments for each call")
SLIP_IS_RIGHT = Text("The slip {slip} would count as a right answer.")
SLIPS_TELL = Text("shown_slips names every wrong move, which gives the answer away; put some of them in slips.")
GIVES_NOTHING = Text("The solution gives nothing back; end it with `return`.")


@dataclass(frozen=True, kw_only=True)
class Own(TeachersTask):
    cell: str = ""  # The solution's source, where it is a function.

    @property
    def solved(self) -> str:
        return self.cell or super().solved  # type: ignore[safe-super]


@dataclass(frozen=True, kw_only=True)
class OwnNumber(Own, NumberQuestion):
    pass


@dataclass(frozen=True, kw_only=True)
class OwnMove(Own, FindMove):
    def legal(self, typed: object) -> str:
        """A move as the slips name it. Raises `BadInput` if the rules refuse it."""
        made = self._read(typed)
        self.state.play(made)
        return self._written(made)


@dataclass(frozen=True, kw_only=True)
class OwnFunction(Own, WriteFunction):
    pass


@dataclass(frozen=True, kw_only=True)
class OwnBuild(Own, Build):
    pass


def number(
    id: str,
    title: str,
    question: str,
    *,
    name: str,
    answer: float,
    unit: Literal["count", "chance", "average"] | None = None,
    cards: Rows | None = None,
    hint: str = "",
    slips: Mapping[float, str] | None = None,
    shown_slips: Mapping[float, str] | None = None,
    working: str = "",
) -> Task:
    """Predict a number. Without a `unit`, a whole answer is a count, and one between 0 and 1 a chance."""
    value = _finite("answer", answer)
    _demand(unit is None or (isinstance(unit, str) and unit in HOW_TO_WRITE), "unit", unit, A_UNIT)
    unit = unit or ("count" if value.is_integer() else "chance" if 0 < value < 1 else "average")
    _demand({"count": value.is_integer(), "chance": 0 <= value <= 1}.get(unit, True), "answer", answer, A_NUMBER)
    kept, shown = _slips(slips, shown_slips, lambda slip: _finite("slip", slip))
    copy = _copy(id, name, title, question, cards, hint) | {"unit": unit, "slips": list(shown.items())}
    task = _made(OwnNumber, copy, working, unit=unit, compute=lambda: value, slips=kept, hint=_hint(copy))
    return _declared(task, kept)


def move(
    id: str,
    title: str,
    question: str,
    *,
    name: str,
    position: State,
    answer: str,
    hint: str = "",
    slips: Mapping[str, str] | None = None,
    shown_slips: Mapping[str, str] | None = None,
    working: str = "",
) -> Task:
    """Find the one right move in a position. From a fan, a move is written as the card drawn."""
    state = expect("position", position, State, A_STATE)
    copy = _copy(id, name, title, question, None, hint) | {"position": _recorded(state)}
    blank = _made(OwnMove, copy, working, set_up=lambda: state, is_good=lambda *_: False, hint=_hint(copy))
    best = blank.legal(answer)
    kept, shown = _slips(slips, shown_slips, blank.legal)
    if shown and len(shown) == len(state.legal_moves()) - 1 and best not in shown:
        raise BadInput(SLIPS_TELL)
    copy |= {"slips": list(shown.items())}
    return _declared(replace(blank, copy=copy, is_good=lambda _, made: blank.legal(made) == best, slips=kept), kept)


def function(
    id: str,
    title: str,
    question: str,
    *,
    solution: Function,
    cases: Iterable[Any],
    examples: Iterable[Any] = (),
    cards: Rows | None = None,
    hint: str = "",
    slips: Mapping[Function, str] | None = None,
    shown_slips: Mapping[Function, str] | None = None,
    working: str = "",
) -> Task:
    """Write a function that agrees with `solution` on the `cases`, and on the `examples`, which pupils see."""
    cell, parameters = cell_of(solution), _parameters(solution)
    examples = _cases("examples", examples, parameters)
    every = [*examples, *_cases("cases", cases, parameters)]
    _demand(bool(every), "cases", cases, SOME_CASES)
    reference = _tidied(solution)
    results = [reference(*case) for case in every]
    if all(result is None for result in results):
        raise BadInput(GIVES_NOTHING)
    kept, shown = _slips(slips, shown_slips, _tidied)
    copy = _copy(id, solution.__name__, title, question, cards, hint)
    copy |= {
        "parameters": ", ".join(parameters),
        "examples": examples,
        "results": results[: len(examples)],
        "slips": [([slip(*case) for case in examples], words) for slip, words in shown.items()],
    }
    for case, result in zip(examples, copy["results"], strict=True):
        copy["question"] += f"\n\n`{solution.__name__}({literal(list(case))[1:-1]})` → `{literal(result)}`"
    code = {"parameters": copy["parameters"], "solution": "", "cell": cell, "reference": reference}
    return _declared(_made(OwnFunction, copy, working, **code, cases=lambda: every, slips=kept, hint=_hint(copy)), kept)


def build(
    id: str,
    title: str,
    question: str,
    *,
    solution: Function | str,
    check: Callable[[Any], bool | str],
    name: str = "",
    game: Game | None = None,
    cards: Rows | None = None,
    hint: str = "",
    working: str = "",
) -> Task:
    """Write a bot for a `game`, or a variant, whose solution is its source. `check` gives True, False or a hint."""
    _demand(callable(check), "check", check, A_FUNCTION)
    _demand(game is None or isinstance(game, Game), "game", game, A_GAME)
    deal = _recorded(game.deal(seed=0)) if game else ""
    if isinstance(solution, str):
        code = {"parameters": "", "solution": solution}
    else:
        code = {"cell": cell_of(solution), "parameters": ", ".join(_parameters(solution)), "solution": ""}
        name = solution.__name__
    copy = _copy(id, name, title, question, cards, hint) | {"parameters": code["parameters"], "game": deal}

    def fault(answer: Any) -> Verdict | None:
        if code["parameters"]:
            try_bot(game, answer)
        elif misshapen := not_a_game(answer):
            return misshapen
        said = check(answer)
        if isinstance(said, str):
            return wrong(Text.verbatim(said) if said else _hint(copy))
        return None if unwrapped(said) is True else wrong(_hint(copy))

    return _declared(_made(OwnBuild, copy, working, **code, fault=fault), ())


def _copy(id: str, name: str, title: str, question: str, rows: Rows | None, hint: str) -> dict[str, Any]:
    _demand(isinstance(id, str) and re.fullmatch(ID, id) is not None, "id", id, AN_ID)
    is_name = isinstance(name, str) and name.isidentifier() and not keyword.iskeyword(name)
    _demand(is_name and name not in WORKSHEETS_OWN and not hasattr(builtins, name), "name", name, A_NAME)
    return {
        "id": id,
        "name": name,
        "title": one_line("title", title, 200),
        "question": _text("question", question),
        "hint": _text("hint", hint),
        "cards": {_text("cards", label): list(read_cards(row)) for label, row in _pairs("cards", rows)},
        "slips": [],
    }


def _made(kind: type[_Kind], copy: dict[str, Any], working: str, **own: Any) -> _Kind:
    working = _text("working", working)
    return kind(**wording(copy), **own, working=Text.verbatim(working) if working else None)


def _declared(task: Own, slips: Iterable[object]) -> Task:
    literal(task.copy)  # Refuses now, on the teacher's line, what a worksheet could not hold.
    for slip in slips:
        if task.judge(slip).status == "passed":
            raise BadInput(SLIP_IS_RIGHT, slip=getattr(slip, "__name__", slip))
    LISTENER.get()(task)
    return task


def _slips(kept: object, shown: object, read: Function) -> tuple[dict[Any, Text], dict[Any, str]]:
    """All the slips, and those of them that the pupil's copy knows."""
    own, public = (
        {read(slip): _text(name, words) for slip, words in _pairs(name, given)}
        for name, given in {"slips": kept, "shown_slips": shown}.items()
    )
    return {slip: Text.verbatim(words) for slip, words in (public | own).items()}, public


def _cases(name: str, given: Any, parameters: list[str]) -> list[Case]:
    _demand(isinstance(given, Iterable) and not isinstance(given, str), name, given, SOME_CASES)
    cases = list(given)
    misfits = [case for case in cases if type(case) is not tuple or len(case) != len(parameters)]
    if misfits:  # A lone argument needs no tuple round it.
        _demand(len(parameters) == 1, name, misfits[0], SOME_CASES)
        cases = [(case,) for case in cases]
    return [tuple(map(_as_lists, case)) for case in cases]


def _tidied(function: Function) -> Function:
    """The function, safe from its own changes to the arguments, and giving what the checks can compare."""
    _demand(callable(function), "slip", function, A_FUNCTION)

    def call(*case: object) -> object:
        return _comparable(function(*deepcopy(case)))

    call.__name__ = getattr(function, "__name__", "")
    return call


def _as_lists(value: object) -> object:
    """Pupils get their cards in lists, as in the book."""
    return list(map(_as_lists, value)) if isinstance(value, list | Hand) else value


def _comparable(result: Any) -> object:
    result = result.tolist() if hasattr(result, "tolist") else result
    if isinstance(result, list | tuple):
        return list(map(_comparable, result))
    literal(result)  # Refuses what has no plain value.
    return float(result) if isinstance(result, Fraction) else result


def _parameters(solution: Function) -> list[str]:
    parameters = inspect.signature(solution).parameters
    if not parameters or any(each.kind > each.POSITIONAL_OR_KEYWORD for each in parameters.values()):
        raise BadInput(NOT_A_DEF)
    return list(parameters)


def _recorded(state: State) -> str:
    return " ".join(line.strip() for line in Record(state).dumps().split("\n"))


def _hint(copy: Mapping[str, Any]) -> Text:
    return Text.verbatim(copy["hint"]) if copy["hint"] else NOT_RIGHT


def _text(name: str, given: object) -> str:
    return inspect.cleandoc(expect(name, given, str, A_TEXT))


def _finite(name: str, given: Any) -> float:
    _demand(isinstance(given, Real) and not isinstance(given, bool) and math.isfinite(given), name, given, A_NUMBER)
    return float(given)


def _pairs(name: str, given: Any) -> Iterable[tuple[Any, Any]]:
    return () if given is None else expect(name, given, dict, A_DICTIONARY).items()


def _demand(holds: bool, name: str, value: object, wanted: Text) -> None:
    if not holds:
        raise BadInput(NOT_WHAT_IS_WANTED, name=name, wanted=wanted, value=quoted(value))
