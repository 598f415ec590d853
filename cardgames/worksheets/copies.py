"""A teacher's question without its key, as a pupil's worksheet and a published page store it."""

import ast
import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from cardgames.book.contents import find_exercise
from cardgames.cards import Card, card
from cardgames.engine.arguments import unwrapped
from cardgames.engine.state import State
from cardgames.language import BadInput, Text, quoted
from cardgames.questions.forms import Amount, Code
from cardgames.questions.moves import Moves, moves_in
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards
from cardgames.records import Record

_IN_A_COPY = (
    ast.Expression,
    ast.Dict,
    ast.List,
    ast.Tuple,
    ast.Set,
    ast.Constant,
    ast.UnaryOp,
    ast.USub,
    ast.Call,
    ast.Name,
    ast.Load,
)
CANNOT_WRITE = Text("{value} cannot be written into a worksheet; use cards, numbers, texts and lists of them.")


def copy_of(question: Question) -> str:
    """The Python of a dictionary. Worksheets hold its keys, so they never change."""
    copy: dict[str, Any] = {
        "id": question.id,
        "name": question.name,
        "title": question.title.en,
        "question": question.text.en,
        "hint": question.advice,
        "cards": {row.label.en: list(row.cards) for row in question.shown},
        "slips": list(question.shown_slips),
    }
    match question.form:
        case Amount(unit):
            copy["unit"] = unit
        case Moves(state=state):
            copy["position"] = _recorded(state)
        case Code(is_prose=True):
            copy["prose"] = True
        case Code(parameters, examples=None, game=game):
            copy |= {"parameters": parameters, "game": _recorded(game.deal(seed=0)) if game else ""}
        case Code(parameters, examples, results):
            copy |= {"parameters": parameters, "examples": examples, "results": results}
    return literal(copy | ({"choices": question.choices} if question.choices else {}))


def question_from(stored: Mapping[str, Any]) -> Question:
    form: Amount | Moves | Code
    if "unit" in stored:
        form = Amount(stored["unit"])
    elif "position" in stored:
        form = moves_in(Record.loads(stored["position"]).state)
    elif "prose" in stored:
        form = Code(is_prose=True)
    elif "examples" in stored:
        form = Code(stored["parameters"], stored["examples"], stored["results"])
    else:
        form = Code(stored["parameters"], game=Record.loads(stored["game"]).game if stored["game"] else None)
    return Question(
        id=stored["id"],
        name=stored["name"],
        title=Text.verbatim(stored["title"]),
        text=Text.verbatim(stored["question"]),
        shown=tuple(LabelledCards(Text.verbatim(label), tuple(row)) for label, row in stored["cards"].items()),
        form=form,
        is_own=True,
        advice=stored["hint"],
        choices=tuple(stored.get("choices", ())),
        shown_slips=tuple(stored["slips"]),
    )


def exercise_from(written: str) -> Question:
    """A page knows one of the book's exercises by its id, and a teacher's by its copy."""
    if not written.startswith("{"):
        return find_exercise(written)
    # A copy may come from a colleague's file, so it can call nothing but these two.
    tree = ast.parse(written, mode="eval")
    for node in ast.walk(tree):
        if not isinstance(node, _IN_A_COPY) or (isinstance(node, ast.Name) and node.id not in ("card", "set")):
            raise ValueError(written[:100])
    return question_from(eval(compile(tree, "copy", "eval"), {"card": card}))


def literal(value: object) -> str:
    match unwrapped(value):
        case Card() as one:
            return f'card("{one}")'
        case list() | tuple() as several:
            inside = ", ".join(map(literal, several))
            return f"[{inside}]" if isinstance(several, list) else f"({inside}{',' * (len(several) == 1)})"
        case set() | frozenset() as several:
            return f"{{{', '.join(sorted(map(literal, several)))}}}" if several else "set()"
        case dict() as pairs:
            return f"{{{', '.join(f'{literal(key)}: {literal(each)}' for key, each in pairs.items())}}}"
        case None | str() | int() as plain:
            return repr(plain)
        case Real() as fraction if math.isfinite(fraction):
            return repr(float(fraction))
    raise BadInput(CANNOT_WRITE, value=quoted(value))


def _recorded(state: State) -> str:
    return " ".join(line.strip() for line in Record(state).dumps().split("\n"))
