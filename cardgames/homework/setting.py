"""From the teacher's form to a homework, and from a homework to its sheets."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Sequence
from datetime import date
from hashlib import sha256
from importlib.util import decode_source
from pathlib import Path
from typing import Any

from cardgames.book import contents
from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.classroom.typed_question import MAX_QUESTION, typed_question
from cardgames.language import BadInput, Text, joined
from cardgames.marking.stored import exercise_as_issued
from cardgames.pupils.names import tidy
from cardgames.questions.forms import Code, Options
from cardgames.questions.question import Question, chapter_of
from cardgames.worksheets.course import Course, sheets_of
from cardgames.worksheets.own_file import NOT_UTF_8
from cardgames.worksheets.sheet import Sheet

MAX_NAME, MAX_SOURCE = 60, 200_000
OWN_CHAPTER, FIRST_OWN = 20, 21  # The book leaves these numbers free.
OWN_FILE = "exercises.py"

_NO_NAME = Text("Give the homework a name of at most {most} characters.")
_NO_DATE = Text("Write the date as year-month-day, such as 2027-01-15.")
_NO_ANSWER = Text("Give the right answer: a number, or * before one of the choices.")
_TOO_LONG = Text("The Python file is larger than {most:,} bytes.")
_NO_QUESTION = Text("Type a question of at most {most} characters.")
_MOVED = Text("Pupils answer by a choice's place, so keep their order. For another order, write a new question.")
NOTHING_SET = Text("Tick an exercise, or write a question.")


def checked_name(typed: str) -> str:
    if not 0 < len(name := tidy(typed[: 10 * MAX_NAME])) <= MAX_NAME:
        raise BadInput(_NO_NAME, most=MAX_NAME)
    return name


def checked_date(typed: str) -> str:
    try:
        day = date.fromisoformat(typed.strip()) if typed.strip() else None
    except ValueError:
        raise BadInput(_NO_DATE) from None
    if day and not 2000 <= day.year <= 2200:
        raise BadInput(_NO_DATE)
    return day.isoformat() if day else ""


def checked_source(content: bytes) -> str:
    if len(content) > MAX_SOURCE:
        raise BadInput(_TOO_LONG, most=MAX_SOURCE)
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeDecodeError):
        raise BadInput(NOT_UTF_8) from None


def next_id(ticked: Sequence[str], earlier: Iterable[str]) -> str:
    """A new question joins the sheet of the first ticked chapter, under an id that none of the `earlier` has had."""
    chapter = chapter_of(ticked[0]) if ticked else OWN_CHAPTER
    taken = (int(id.partition(".")[2]) for id in earlier if chapter_of(id) == chapter)
    return f"{chapter}.{max(FIRST_OWN - 1, *taken, 0) + 1}"


def written_question(id: str, kind: str, text: str, answer: str, lang: str) -> dict[str, Any]:
    found: dict[str, Any] = {
        "id": id,
        "kind": kind,
        "text": " ".join(text.split()),
        "typed": "\n".join(answer.strip().splitlines()),
    }
    if kind == "explain":
        if not 0 < len(found["text"]) <= MAX_QUESTION or len(answer) > 2000:
            raise BadInput(_NO_QUESTION, most=MAX_QUESTION)
        return found
    question = typed_question(kind, text, answer, lang)
    if question.key is None or (truth := question.key.truth) is None:
        raise BadInput(_NO_ANSWER)
    if isinstance(question.form, Options):
        choices = [each.en for each in question.form.options]
        return found | {"choices": choices, "answer": choices[truth]}
    return {**found, "answer": truth}


def corrected(question: dict[str, Any], lang: str) -> dict[str, Any]:
    """A question whose `text` or `typed` has been changed. An answer names a choice by its place, so none may move."""
    try:
        found = written_question(question["id"], question["kind"], question["text"], question["typed"], lang)
        before, now = question.get("choices", []), found.get("choices", [])
        if any(each in now and now.index(each) != at for at, each in enumerate(before)):
            raise BadInput(_MOVED)
    except BadInput as refusal:
        raise BadInput(joined(Text.verbatim(f"{question['id']}:"), refusal.text)) from None
    return found


def source_of(homework: Homework) -> str:
    """The teacher's file and the form's questions as one file, which `check --exercises` takes too."""
    lines = ["from cardgames.exercises import own"] * bool(homework.questions)
    for each in homework.questions:
        title = each["text"] if len(each["text"]) <= 40 else each["text"][:39].rsplit(" ", 1)[0] + "…"
        if each["kind"] == "explain":
            call, more = "explain", {"working": each["typed"]}
        elif each["kind"] == "choice":
            call, more = "choice", {"choices": each["choices"], "answer": each["answer"]}
        else:
            call, more = "number", {"answer": each["answer"], "unit": each["kind"]}
        keywords = ", ".join(
            f"{name}={value!r}" for name, value in ({"name": "answer_" + each["id"].replace(".", "_")} | more).items()
        )
        lines.append(f"own.{call}({each['id']!r}, {title!r}, {each['text']!r}, {keywords})")
    own = re.sub(r"(?m)\A((?:.*\n)?\s*#.*?)coding[:=]", r"\1", homework.source)  # It is UTF-8 by now.
    return "\n".join(filter(None, [own, *lines]))


def course_of(homework: Homework, scratch: Path, with_all_own: bool = False) -> Course:
    """Using it runs the teacher's file, so the server leaves that to its worker."""
    own = scratch / OWN_FILE if source_of(homework) else None
    if own:
        own.write_text(source_of(homework) + "\n", encoding="utf-8")
    teachers = list(Course(own).teachers) if with_all_own else []
    return Course(own, [*homework.exercises, *teachers])


def fingerprint(homework: Homework) -> str:
    """Of what a pupil is asked."""
    return sha256(json.dumps([homework.exercises, bool(homework.personal)]).encode()).hexdigest()[:12]


def has_versions(ids: Iterable[str]) -> bool:
    book = contents.exercises()
    return any(id in book and exercise_as_issued(id, "1") is not book[id] for id in ids)


def exercises_of(homework: Homework, version: int | None = None) -> list[Question]:
    """As a pupil has them. A teacher's own have no keys here."""
    cards = str(version) if version and homework.personal else ""
    return [exercise_as_issued(each, cards) for each in homework.exercises.values()]


def asks_for_a_bot(exercise: Question) -> bool:
    return isinstance(exercise.form, Code) and exercise.form.game is not None and exercise.form.game.players == 2


def sheets_for(store: Store, homework: Homework, exercises: Sequence[Question], only: int | None = None) -> list[Sheet]:
    """A plain one for each chapter or, with personal versions, one for each pupil or for the `only` one."""
    if not homework.personal:
        return sheets_of(exercises)
    versions = stored.versions(store)
    return sheets_of(
        exercises, [(pupil, versions[id]) for id, pupil in stored.pupils(store).items() if only in (None, id)]
    )


def file_names(store: Store) -> dict[str, str]:
    return {each.key: each.file_name for each in stored.pupils(store).values()}


def zipped(files: Iterable[tuple[str, str | bytes]]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, each in files:
            archive.writestr(name, each.encode(errors="replace") if isinstance(each, str) else each)
    return content.getvalue()
