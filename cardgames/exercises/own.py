"""A teacher's own exercises: a function for each kind, in plain strings."""

import builtins
import inspect
import keyword
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any, Literal

from cardgames.cards import Card, Hand
from cardgames.cards import cards as read_cards
from cardgames.engine.arguments import A_GAME, A_STATE, A_TEXT, demand, expect, one_line, unwrapped
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.language import BadInput, Text
from cardgames.notebooks.statements import source_of, statements_of
from cardgames.questions.code_keys import BuildKey, Case, FunctionKey, misfit
from cardgames.questions.forms import HOW_TO_WRITE, Amount, Code
from cardgames.questions.keys import Key, MoveKey
from cardgames.questions.moves import moves_in
from cardgames.questions.question import ID, Question
from cardgames.questions.verdicts import NOT_RIGHT, LabelledCards, Verdict, wrong
from cardgames.worksheets.copies import copy_of, literal
from cardgames.worksheets.own_file import LISTENER, SAME_ID
from cardgames.worksheets.sheet import FIRST_EXERCISES

__all__ = ["build", "choice", "explain", "function", "move", "number"]

Rows = Mapping[str, str | Iterable[Card | str]]
Function = Callable[..., Any]

WORKSHEETS_OWN = ("card", "cards", "cardgames", "check", "check_worksheet", "worksheet", "Worksheet", "Exercise")

AN_ID = Text('a chapter and a number in quotes, such as "10.1"')
A_NAME = Text("a Python name that means nothing else in a worksheet, such as my_answer")
A_NUMBER = Text("a number that fits the unit")
A_UNIT = Text('"count", "chance" or "average"')
A_DICTIONARY = Text("a dictionary")
A_FUNCTION = Text("a function")
SOME_CASES = Text("a list with a tuple of arguments for each call")
SOME_CHOICES = Text("a list of two or more different texts")
ONE_OF_THEM = Text("one of the choices")
SLIP_IS_RIGHT = Text("The slip {slip} would count as a right answer.")
SLIPS_TELL = Text("shown_slips names every wrong move, which gives the answer away; put some of them in slips.")
NOT_A_DEF = Text("solution must be a function with parameters, made with `def` at the left margin.")
GIVES_NOTHING = Text("The solution gives nothing back; end it with `return`.")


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
) -> Question:
    """Predict a number. Without a `unit`, a whole answer is a count, and one between 0 and 1 a chance."""
    value = _finite("answer", answer)
    demand(unit is None or (isinstance(unit, str) and unit in HOW_TO_WRITE), "unit", unit, A_UNIT)
    unit = unit or ("count" if value.is_integer() else "chance" if 0 < value < 1 else "average")
    demand({"count": value.is_integer(), "chance": 0 <= value <= 1}.get(unit, True), "answer", answer, A_NUMBER)
    kept, shown = _slips(slips, shown_slips, lambda slip: _finite("slip", slip))
    key = Key(compute=lambda: value, slips=kept)
    return _declared(id, name, title, question, cards, hint, working, Amount(unit), key, shown.items())


def choice(
    id: str,
    title: str,
    question: str,
    *,
    name: str,
    choices: Sequence[str],
    answer: str,
    hint: str = "",
    working: str = "",
) -> Question:
    """Pick the right one of some choices. The pupil writes its number."""
    demand(
        isinstance(choices, list | tuple) and len(set(choices)) == len(choices) > 1, "choices", choices, SOME_CHOICES
    )
    demand(answer in choices, "answer", answer, ONE_OF_THEM)
    listed = tuple(one_line("choices", each, 200) for each in choices)
    text = "\n\n".join([_text("question", question), *(f"({number}) {each}" for number, each in enumerate(listed, 1))])
    key = Key(compute=lambda: choices.index(answer) + 1)
    return _declared(id, name, title, text, None, hint, working, Amount("count"), key, (), listed)


def explain(id: str, title: str, question: str, *, name: str, working: str = "") -> Question:
    """Answer in words. The marker calls it `unmarked`, and the teacher marks it by hand."""
    form = Code(is_prose=True)
    key = BuildKey(fault=partial(misfit, form), solution=repr(_text("working", working) or "—"))
    return _declared(id, name, title, question, None, "", working, form, key, ())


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
) -> Question:
    """Find the one right move in a position. From a fan, a move is written as the card drawn."""
    form = moves_in(expect("position", position, State, A_STATE))
    best = form.legal(answer)
    kept, shown = _slips(slips, shown_slips, lambda slip: form.written(form.legal(slip)))
    if shown and len(shown) == len(position.legal_moves()) - 1 and form.written(best) not in shown:
        raise BadInput(SLIPS_TELL)
    key = MoveKey(is_good=lambda _, made: made == best, slips=kept)
    return _declared(id, name, title, question, None, hint, working, form, key, shown.items())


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
) -> Question:
    """Write a function that agrees with `solution` on the `cases`, and on the `examples`, which pupils see."""
    cell, parameters = _cell_of(solution), _parameters(solution)
    examples = _cases("examples", examples, parameters)
    every = [*examples, *_cases("cases", cases, parameters)]
    demand(bool(every), "cases", cases, SOME_CASES)
    reference = _tidied(solution)
    results = [reference(*case) for case in every]
    if all(result is None for result in results):
        raise BadInput(GIVES_NOTHING)
    kept, shown = _slips(slips, shown_slips, _tidied)
    name, form = solution.__name__, Code(", ".join(parameters), examples, results[: len(examples)])
    question = _text("question", question) + "".join(
        f"\n\n`{name}({literal(list(case))[1:-1]})` → `{literal(result)}`"
        for case, result in zip(examples, form.results, strict=True)
    )
    key = FunctionKey(cell=cell, cases=lambda: every, reference=reference, slips=kept)
    told = [([slip(*case) for case in examples], words) for slip, words in shown.items()]
    return _declared(id, name, title, question, cards, hint, working, form, key, told)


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
) -> Question:
    """Write a bot for a `game`, or a variant, whose solution is its source. `check` gives True, False or a hint."""
    demand(callable(check), "check", check, A_FUNCTION)
    demand(game is None or isinstance(game, Game), "game", game, A_GAME)
    if isinstance(solution, str):
        form, cell = Code(game=game), ""
    else:
        cell, form, name = _cell_of(solution), Code(", ".join(_parameters(solution)), game=game), solution.__name__

    def fault(answer: Any) -> Verdict | None:
        if misshapen := misfit(form, answer):
            return misshapen
        said = check(answer)
        return None if unwrapped(said) is True else wrong(_hint(said if isinstance(said, str) and said else hint))

    key = BuildKey(cell=cell, solution=solution if isinstance(solution, str) else "", fault=fault)
    return _declared(id, name, title, question, cards, hint, working, form, key, ())


def _declared(
    id: str,
    name: str,
    title: str,
    text: str,
    rows: Rows | None,
    hint: str,
    working: str,
    form: Any,
    key: Key,
    shown: Any,
    choices: tuple[str, ...] = (),
) -> Question:
    demand(isinstance(id, str) and re.fullmatch(ID, id) is not None, "id", id, AN_ID)
    if id in FIRST_EXERCISES:  # A sheet would take it for the book's.
        raise BadInput(SAME_ID, id=id)
    is_name = isinstance(name, str) and name.isidentifier() and not keyword.iskeyword(name)
    demand(is_name and name not in WORKSHEETS_OWN and not hasattr(builtins, name), "name", name, A_NAME)
    question = Question(
        id=id,
        name=name,
        title=Text.verbatim(one_line("title", title, 200)),
        text=Text.verbatim(_text("question", text)),
        shown=tuple(
            LabelledCards(Text.verbatim(_text("cards", label)), read_cards(row)) for label, row in _pairs("cards", rows)
        ),
        form=form,
        key=replace(
            key, hint=_hint(hint), working=Text.verbatim(said) if (said := _text("working", working)) else None
        ),
        is_own=True,
        advice=_text("hint", hint),
        shown_slips=tuple(shown),
        choices=choices,
    )
    copy_of(question)  # Refuses now, on the teacher's line, what a worksheet could not hold.
    for slip in key.slips:
        if question.judge(slip).status == "passed":
            raise BadInput(SLIP_IS_RIGHT, slip=getattr(slip, "__name__", slip))
    LISTENER.get()(question)
    return question


def _cell_of(function: Callable[..., object]) -> str:
    """A function's source, after the imports, constants and helpers of its file that it uses."""
    try:
        lines, first = inspect.findsource(inspect.unwrap(function))
    except (OSError, TypeError):
        raise BadInput(NOT_A_DEF) from None
    if not lines[first].startswith(("def ", "@")):
        raise BadInput(NOT_A_DEF)
    return source_of(function.__name__, list(statements_of("".join(lines))))


def _slips(kept: object, shown: object, read: Function) -> tuple[dict[Any, Text], dict[Any, str]]:
    """All the slips, and those of them that the pupil's copy knows."""
    own, public = (
        {read(slip): _text(name, words) for slip, words in _pairs(name, given)}
        for name, given in {"slips": kept, "shown_slips": shown}.items()
    )
    return {slip: Text.verbatim(words) for slip, words in (public | own).items()}, public


def _cases(name: str, given: Any, parameters: list[str]) -> list[Case]:
    demand(isinstance(given, Iterable) and not isinstance(given, str), name, given, SOME_CASES)
    cases = list(given)
    misfits = [case for case in cases if type(case) is not tuple or len(case) != len(parameters)]
    if misfits:  # A lone argument needs no tuple round it.
        demand(len(parameters) == 1, name, misfits[0], SOME_CASES)
        cases = [(case,) for case in cases]
    return [tuple(map(_as_lists, case)) for case in cases]


def _tidied(function: Function) -> Function:
    """The function, safe from its own changes to the arguments, and giving what the checks can compare."""
    demand(callable(function), "slip", function, A_FUNCTION)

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


def _hint(given: object) -> Text:
    return Text.verbatim(hint) if (hint := _text("hint", given)) else NOT_RIGHT


def _text(name: str, given: object) -> str:
    return inspect.cleandoc(expect(name, given, str, A_TEXT))


def _finite(name: str, given: Any) -> float:
    demand(isinstance(given, Real) and not isinstance(given, bool) and math.isfinite(given), name, given, A_NUMBER)
    return float(given)


def _pairs(name: str, given: Any) -> Iterable[tuple[Any, Any]]:
    return () if given is None else expect(name, given, dict, A_DICTIONARY).items()
