"""Find the code of an answer among the cells that have been run, so that it can run again in a worksheet."""

import ast
from collections.abc import Container, Iterator, Sequence
from hashlib import sha256

from IPython import get_ipython

from cardgames.notebooks.statements import Statement, altered, owner_of, parsed, source_of, statements_of
from cardgames.questions.question import Question

Functions = dict[str, ast.FunctionDef]


def code_of(exercise: Question) -> str:
    """The answer that the running cell is showing to `exercise`. Empty outside a notebook."""
    if not (shell := get_ipython()):
        return ""
    history = shell.history_manager
    return code_in(history.input_hist_parsed, exercise, getattr(history, "exceptions", ()))


def code_in(cells: Sequence[str], exercise: Question, failed: Container[int] = ()) -> str:
    """The last of the cells is the one that shows the answer. A call in a cell that `failed` would fail again."""
    statements, functions = list[Statement](), Functions()
    for number, cell in enumerate(cells):
        for each in statements_of(cell):
            for node in parsed(each.source):
                functions |= {part.name: part for part in ast.walk(node) if isinstance(part, ast.FunctionDef)}
                if number not in failed and not isinstance(node, ast.FunctionDef | ast.ClassDef):
                    each.changes.update(_changed_by_calls(node, functions))
            if "*" not in each.sets or each not in statements:  # No later statement ever replaces an `import *`.
                statements.append(each)
    if cells and (given := _given_to(exercise, cells[-1])) not in (None, exercise.name):
        statements += statements_of(f"{exercise.name} = {given}")
    return source_of(exercise.name, statements)


def fingerprints(code: str, name: str) -> tuple[str, str]:
    """Of the statement that defines an answer, and of them all, in whatever order the cells were run."""
    statements = list(statements_of(code))
    definition = next((each.source for each in reversed(statements) if name in each.sets), code)
    return digest(definition), digest("\n".join(sorted({each.source for each in statements}) or [code]))


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


def _changed_by_calls(code: ast.AST, functions: Functions) -> Iterator[str]:
    """The names that the notebook's own functions and methods may change, where this code calls them."""
    for call in (node for node in ast.walk(code) if isinstance(node, ast.Call)):
        if function := functions.get(getattr(call.func, "id", getattr(call.func, "attr", ""))):
            others = {name: each for name, each in functions.items() if each is not function}
            changed = {*altered(function), *_changed_by_calls(function, others)}
            changed |= {name for node in ast.walk(function) if isinstance(node, ast.Global) for name in node.names}
            parameters = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
            yield from changed - parameters
            if changed & parameters:
                receiver = [call.func.value] if isinstance(call.func, ast.Attribute) else []
                for given in (*receiver, *call.args, *(each.value for each in call.keywords)):
                    yield from owner_of(given)


def _given_to(exercise: Question, cell: str) -> str | None:
    """`mine` in `Answer("3.4", mine)`."""
    for node in (node for statement in parsed(cell) for node in ast.walk(statement)):
        match node:
            case ast.Call(args=[ast.Constant(value=id), given]) if str(id) == exercise.id:
                return ast.unparse(given)
    return None
