"""A pupil's work in a file: all of it as it was saved, or a chapter's answers as they were handed in."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from cardgames.answers.answer import ANSWER, EXAMPLE, GUESS, VERDICT, judged_in
from cardgames.book import contents
from cardgames.language import BadInput, Text
from cardgames.marking.reading import Cell, read_cells
from cardgames.marking.recognising import name_apart
from cardgames.notebooks.statements import parsed
from cardgames.questions.question import ID
from cardgames.worksheets.sheet import stamps_in

VERSION = 1
MOST_BYTES = 2 * 2**20
_KINDS = (ANSWER, VERDICT, GUESS, EXAMPLE)
_CHECK = re.compile(rf"""\s*check\(["']({ID})["'], (\w+)""")
_UNANSWERED = re.compile(r"(\w+ =|def \w+\([\w, ]*\):\s+return) \.\.\.|")

_TOO_BIG = Text("The file is larger than 2 MB, so it is neither saved work nor a file that was handed in here.")
_NOT_WORK = Text("This is not a file of your work, or it is damaged. Choose one from “Save my work” or “Hand in”.")
_TOO_NEW = Text("The file comes from a newer version of this book, and cannot be loaded here.")
_PERSONAL = Text("This sheet has cards and numbers of its own, so its answers do not fit the book's questions.")


class Saved(NamedTuple):
    name: str
    work: dict[str, str]


def as_saved(name: str, work: Mapping[str, str]) -> str:
    kept = {key: value for key, value in sorted(work.items()) if key.startswith(_KINDS)}
    whole = {"format": "cardgames-work", "version": VERSION, "name": name, "work": kept}
    return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


def read_saved(content: bytes) -> Saved:
    if len(content) > MOST_BYTES:
        raise BadInput(_TOO_BIG)
    try:
        stored = json.loads(content)
        json.dumps(stored, ensure_ascii=False).encode()  # JSON can hold half a letter, which nothing else can.
    except (ValueError, RecursionError):
        raise BadInput(_NOT_WORK) from None
    match stored:
        case {"format": "cardgames-work", "version": int(version)} if version > VERSION:
            raise BadInput(_TOO_NEW)
        case {"format": "cardgames-work", "name": str(name), "work": dict(work)}:
            texts = {key: value for key, value in work.items() if key.startswith(_KINDS) and isinstance(value, str)}
            for key in [key for key in texts if key.startswith(VERDICT)]:
                if judged := judged_in(texts.pop(key)):
                    texts[key] = judged._replace(is_loaded=True).written()
            return Saved(name, texts)
        case {"cells": list()}:
            return _handed_in(read_cells(content))
    raise BadInput(_NOT_WORK)


def _handed_in(cells: list[Cell]) -> Saved:
    """An answer is the code between its question and its check."""
    name, cells = name_apart(cells)
    stamps = stamps_in("\n".join(cell.source for cell in cells))
    if any(stamp.cards for stamp in stamps):
        raise BadInput(_PERSONAL)
    answers, code = {}, list[str]()
    for cell in cells:
        if found := _CHECK.match(cell.source) if cell.is_code else None:
            (id, called), text = found.groups(), "\n\n".join(code)
            books = contents.question(id) if all(stamp.is_the_books(id) for stamp in stamps) else None
            typed = text if books and books.needs_code else _as_typed(text, called)
            answers[ANSWER + (id if books else f"{id} {called}")] = "" if _UNANSWERED.fullmatch(text.strip()) else typed
        code = [*code, cell.source] if cell.is_code and not found else []
    if not answers:
        raise BadInput(_NOT_WORK)
    return Saved(name, {key: text for key, text in answers.items() if text})


def _as_typed(code: str, name: str) -> str:
    """A number or a move without its name and quotes. Anything else is code."""
    match parsed(code):
        case [ast.Assign([ast.Name(id)], value)] if id == name:
            with suppress(ValueError, TypeError):
                return str(ast.literal_eval(value))
            if not any(isinstance(node, ast.Name) for node in ast.walk(value)):
                return ast.unparse(value)  # such as 1 / 8
    return code
