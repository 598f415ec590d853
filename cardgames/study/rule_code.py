"""The code that carries out each rule.

A function claims a rule by naming it in its docstring, with a colon: "C5: who does not beat takes the card".
A declaration does so in a string on the line below it.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from textwrap import dedent, fill
from typing import NamedTuple

from cardgames.engine.game import Game
from cardgames.language import language_code
from cardgames.language.po_files import CATALOGUES

_CLAIM = re.compile(r"\b[A-Z]\d+(?=(?:, [A-Z]\d+)*:)")
NOTE = "a note in the rules' code"  # the context under which the catalogues hold docstrings and comments
_NOTES = re.compile(r'(?s)( *)"""(.*?)"""|# (?!noqa)([^\n]*)')
_FOR_THE_LINTER = re.compile(r"  # noqa.*")
# Besides a game's own classes and the files that hold them.
_SHARED = (
    "cardgames.rules.every_game",
    "cardgames.rules.games",
    "cardgames.engine.places",
    "cardgames.engine.layout",
    "cardgames.bots.playing_on",
)


class Excerpt(NamedTuple):
    module: str
    owner: str | None  # the class, for a method
    name: str
    rules: frozenset[str]
    code: str

    @property
    def file(self) -> str:
        return self.module.replace(".", "/") + ".py"

    def notes(self) -> list[str]:
        """Its docstrings and comments, each on one line."""
        return [_on_one_line(found) for found in _NOTES.finditer(self.code)]

    def words(self, lang: str = "en") -> str:
        """The code, with its notes in that language."""

        def translated(found: re.Match[str]) -> str:
            if not (note := CATALOGUES[language_code(lang)].get((NOTE, _on_one_line(found)))):
                return found[0]
            indent = found[1]
            return f"# {note}" if found[3] else fill(f'{indent}"""{note}"""', 72, subsequent_indent=indent)

        return _NOTES.sub(translated, _FOR_THE_LINTER.sub("", self.code))


def _on_one_line(note: re.Match[str]) -> str:
    return " ".join((note[2] or note[3]).split())


def code_of(game: Game, rule: str) -> list[Excerpt]:
    """What carries out a rule in this game, its own file first. A method that the game replaces is left out."""
    family = {(each.__module__, each.__name__): each for each in type(game).__mro__}
    modules = dict.fromkeys((*(module for module, _ in family if module.startswith("cardgames.")), *_SHARED))
    return [
        excerpt
        for module in modules
        for excerpt in _excerpts_in(module)
        if rule in excerpt.rules
        if (owner := family.get((module, excerpt.owner or ""))) is None or _is_used(game, owner, excerpt.name)
    ]


def _is_used(game: Game, owner: type, method: str) -> bool:
    heirs = type(game).__mro__[: type(game).__mro__.index(owner)]
    return all(_calls_super(heir, method) for heir in heirs if method in vars(heir))


def _calls_super(heir: type, method: str) -> bool:
    function = vars(heir)[method]
    code = getattr(getattr(function, "fget", function), "__code__", None)
    return code is not None and {"super", method} <= set(code.co_names)


@cache
def _excerpts_in(module: str) -> list[Excerpt]:
    source = inspect.getsource(sys.modules.get(module) or import_module(module))
    lines = source.splitlines()
    return [
        Excerpt(module, owner, name, frozenset(_CLAIM.findall(claim)), dedent("\n".join(lines[first - 1 : last])))
        for owner, name, claim, first, last in _documented(ast.parse(source).body, None)
    ]


def _documented(body: list[ast.stmt], owner: str | None) -> Iterator[tuple[str | None, str, str, int, int | None]]:
    for node, following in zip(body, [*body[1:], None], strict=True):
        match node, following:
            case ast.ClassDef(), _:
                yield from _documented(node.body, node.name)
            case ast.FunctionDef(), _:
                first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                yield owner, node.name, ast.get_docstring(node) or "", first, node.end_lineno
            case ast.Assign(targets=[ast.Name(name)]), ast.Expr(ast.Constant(str(claim)), end_lineno=last):
                yield owner, name, claim, node.lineno, last
