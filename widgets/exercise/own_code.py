"""Find the code of an answer among the cells that have been run, so that it can run again in a worksheet."""

import ast
from collections.abc import Sequence

from IPython import get_ipython

from cardgames.notebooks.statements import parsed, source_of, statements_of
from cardgames.questions.question import Question


def code_of(exercise: Question) -> str:
    """The answer that the running cell is showing to `exercise`. Empty outside a notebook."""
    shell = get_ipython()
    return code_in(shell.history_manager.input_hist_parsed, exercise) if shell else ""


def code_in(cells: Sequence[str], exercise: Question) -> str:
    """The last of the cells is the one that shows the answer."""
    statements = [each for cell in cells for each in statements_of(cell)]
    if cells and (given := _given_to(exercise, cells[-1])) not in (None, exercise.name):
        statements += statements_of(f"{exercise.name} = {given}")
    return source_of(exercise.name, statements)


def _given_to(exercise: Question, cell: str) -> str | None:
    """`mine` in `Answer("3.4", mine)`."""
    for node in (node for statement in parsed(cell) for node in ast.walk(statement)):
        match node:
            case ast.Call(args=[ast.Constant(value=id), given]) if str(id) == exercise.id:
                return ast.unparse(given)
    return None
