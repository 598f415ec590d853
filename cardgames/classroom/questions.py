"""Questions to the whole class, and its answers. While one is on the screens, the games stand still."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from cardgames.classroom import attendance
from cardgames.classroom.store import Row, Store
from cardgames.classroom.wording import Solution, Wording, stored_solution, stored_wording
from cardgames.language import BadInput, Text
from cardgames.questions.answer_forms import Amount

STAGES = ("open", "spread", "answer")


class Question(NamedTuple):
    id: int
    source: str | None
    wording: Wording
    solution: Solution | None  # None until it has been worked out
    stage: str
    withdrawn: bool
    sent: float


class Answer(NamedTuple):
    pupil: int
    name: str
    given: Any


def _question(row: Row) -> Question:
    wording, solution = stored_wording(row["wording"]), row["solution"] and stored_solution(row["solution"])
    return Question(row["id"], row["source"], wording, solution, row["stage"], bool(row["withdrawn"]), row["sent"])


def find(store: Store, question: int | None) -> Question | None:
    row = store.row("SELECT * FROM questions WHERE id = ?", question)
    return None if row is None else _question(row)


def on_screens(store: Store) -> Question | None:
    return find(store, store.settings["question"])


def asked(store: Store) -> list[Question]:
    """Every question, in the order of sending, with those that were withdrawn."""
    return list(map(_question, store.rows("SELECT * FROM questions ORDER BY id")))


def newest(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM questions"))


def offer(store: Store, book: Iterable[tuple[str, int, Wording]]) -> None:
    """Replace the book's questions: each has its id there, its chapter and its wording."""
    rows = [(source, chapter, wording.dumps()) for source, chapter, wording in book]
    with store.changing():
        store.run("DELETE FROM book_questions")
        for row in rows:
            store.run("INSERT INTO book_questions VALUES (?, ?, ?)", *row)


def offered(store: Store, chapter: int) -> dict[str, Wording]:
    rows = store.rows("SELECT source, wording FROM book_questions WHERE chapter = ? ORDER BY rowid", chapter)
    return {source: stored_wording(wording) for source, wording in rows}


def unsolved(store: Store) -> list[Question]:
    """The book's questions that were sent, and whose truth nobody has worked out yet."""
    return list(map(_question, store.rows("SELECT * FROM questions WHERE solution IS NULL ORDER BY id DESC")))


def solve(store: Store, question: int, solution: Solution) -> None:
    with store.changing(everyone=True):
        store.run("UPDATE questions SET solution = ? WHERE id = ? AND solution IS NULL", solution.dumps(), question)


def send_from_book(store: Store, source: str, after: int) -> None:
    wording = store.value("SELECT wording FROM book_questions WHERE source = ?", source)
    if wording is None:
        raise BadInput(NOT_READY)
    _send(store, source, wording, None, after)


def send_typed(store: Store, wording: Wording, solution: Solution, after: int) -> None:
    _send(store, None, wording.dumps(), solution.dumps(), after)


def _send(store: Store, source: str | None, wording: str, solution: str | None, after: int) -> None:
    """It follows question `after`, so it is sent only once."""
    with store.changing(everyone=True):
        if newest(store) == after:
            statement = "INSERT INTO questions (source, wording, solution, sent) VALUES (?, ?, ?, ?)"
            show(store, store.run(statement, source, wording, solution, store.now()))


def show(store: Store, question: int, stage: str | None = None) -> None:
    """Put a question on the screens, at a stage or as it was left. That also undoes its withdrawal."""
    with store.changing(everyone=True):
        if stage in (None, *STAGES) and find(store, question):
            attendance.take_stock(store)
            store.run("UPDATE questions SET stage = coalesce(?, stage), withdrawn = 0 WHERE id = ?", stage, question)
            store.run("UPDATE class SET question = ?, paused = 0, shown_game = NULL", question)


def put_away(store: Store, question: int | None = None) -> None:
    """Give the screens back to the games. With `question`, only if that is the one on them."""
    shown = store.settings["question"]
    with store.changing(everyone=shown is not None):
        if shown is not None and question in (None, store.settings["question"]):
            store.run("UPDATE class SET question = NULL")
            # The question was nobody's stalling.
            store.run("UPDATE games SET since = ? WHERE status = 'playing'", store.now())


def withdraw(store: Store, question: int) -> None:
    """It leaves the screens and the downloads. Its answers wait in the file, in case it is shown again."""
    with store.changing(everyone=True):
        store.run("UPDATE questions SET withdrawn = 1 WHERE id = ?", question)
        put_away(store, question)


def answer(store: Store, pupil: int, question: int, given: Any, lang: str = "en") -> None:
    """A pupil's answer takes the place of their last. One that comes too late, or cannot be read, raises."""
    with store.changing():
        attendance.notice(store, pupil)
        now = on_screens(store)
        if now is None or (now.id, now.stage) != (question, "open") or store.settings["paused"]:
            raise BadInput(_TOO_LATE)
        if pupil not in attendance.present(store):
            raise BadInput(_ABSENT)
        if isinstance(form := now.wording.form, Amount):
            given = form.accept(given, lang)
        form.read(given)
        store.run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", question, pupil, json.dumps(given))
        store.tell([pupil])


def answer_of(store: Store, pupil: int, question: int) -> Any:
    given = store.value("SELECT given FROM answers WHERE question = ? AND pupil = ?", question, pupil)
    return given and json.loads(given)


def answers(store: Store, question: int) -> list[Answer]:
    """With the pupils' names as they are now: an erased one is empty."""
    query = "SELECT id, name, given FROM answers JOIN pupils ON id = pupil WHERE question = ? ORDER BY name, id"
    return [Answer(pupil, name, json.loads(given)) for pupil, name, given in store.rows(query, question)]


def awaited(store: Store, question: int) -> list[Row]:
    """The `id` and `name` of those who are in class and have not answered."""
    query = "SELECT id, name FROM present WHERE id NOT IN (SELECT pupil FROM answers WHERE question = ?) ORDER BY name"
    return store.rows(query, question)


NOT_READY = Text("The book's questions are not ready yet: try again in a moment.")
_TOO_LATE = Text("Answers are closed, so that one was not kept.")
_ABSENT = Text("You are not counted in this lesson: tell the teacher.")
