"""Questions to the whole class, and its answers. While one is on the screens, the games stand still."""

import json
from typing import Any, NamedTuple, cast

from cardgames.book import contents
from cardgames.classroom import activities, attendance
from cardgames.classroom.store import Row, Store
from cardgames.classroom.stored_questions import key_as_stored, question_as_stored, stored_key, stored_question
from cardgames.language import BadInput, Text
from cardgames.questions.forms import Amount, AnswerForm
from cardgames.questions.keys import Key
from cardgames.questions.question import Question

STAGES = ("open", "spread", "answer")


class Asked(NamedTuple):
    """A question that was put to the class."""

    id: int
    question: Question  # without its key
    key: Key | None  # None until it has been worked out
    stage: str
    withdrawn: bool
    sent: float

    @property
    def form(self) -> AnswerForm:
        return cast(AnswerForm, self.question.form)  # A class is never asked for code.

    def in_words(self, given: Any, lang: str) -> str:
        """A pupil's answer. A number stays as it was typed."""
        value: Any = self.form.read(given)
        return str(given) if isinstance(self.form, Amount) else self.form.words(value, lang)

    def truth_in_words(self, lang: str) -> str | None:
        if self.key is None or self.key.truth is None:
            return None
        return self.key.solution or self.form.words(self.key.truth, lang)

    def is_right(self, given: Any) -> bool | None:
        return self.key.compare(given, self.form)[0] if self.key else None


class Answer(NamedTuple):
    pupil: int
    name: str
    given: Any
    time: float


def _asked(row: Row) -> Asked:
    question, key = stored_question(row["source"], row["wording"]), row["solution"] and stored_key(row["solution"])
    return Asked(row["id"], question, key, row["stage"], bool(row["withdrawn"]), row["sent"])


def find(store: Store, question: int | None) -> Asked | None:
    row = store.row("SELECT * FROM questions WHERE id = ?", question)
    return None if row is None else _asked(row)


def on_screens(store: Store) -> Asked | None:
    activity = activities.shown(store, activities.QUESTION)
    return activity and find(store, activity.subject)


def asked(store: Store) -> list[Asked]:
    """Every question, in the order of sending, with those that were withdrawn."""
    return list(map(_asked, store.rows("SELECT * FROM questions ORDER BY id")))


def newest(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM questions"))


def in_chapter(number: int) -> dict[str, Question]:
    """The book's questions that a phone can answer."""
    chapter = contents.chapter(number)
    return {each.id: each for each in (*chapter.predictions, *chapter.exercises) if not each.needs_code}


def unsolved(store: Store) -> list[Asked]:
    """The book's questions that were sent, and whose truth nobody has worked out yet."""
    return list(map(_asked, store.rows("SELECT * FROM questions WHERE solution IS NULL ORDER BY id DESC")))


def solve_those_sent(store: Store) -> None:
    for asked in unsolved(store):
        key = key_as_stored(contents.question(asked.question.id) or asked.question)
        with store.changing(everyone=True):
            store.run("UPDATE questions SET solution = ? WHERE id = ? AND solution IS NULL", key, asked.id)


def send_from_book(store: Store, id: str, after: int) -> None:
    """Its key is left to another process, since it may need NumPy and some seconds."""
    if (question := contents.question(id)) and not question.needs_code:
        _send(store, id, question_as_stored(question), None, after)


def send_typed(store: Store, question: Question, after: int) -> None:
    _send(store, None, question_as_stored(question), key_as_stored(question), after)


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
            store.set_lesson(paused=False)
            activities.show(store, activities.QUESTION, question)


def withdraw(store: Store, question: int) -> None:
    """It leaves the screens and the downloads. Its answers wait in the file, in case it is shown again."""
    with store.changing(everyone=True):
        store.run("UPDATE questions SET withdrawn = 1 WHERE id = ?", question)
        activities.put_away(store, activities.QUESTION, question)


def answer(store: Store, pupil: int, question: int, given: Any, lang: str = "en", device: int | None = None) -> None:
    """A pupil's answer takes the place of their last. One that comes too late, or cannot be read, raises."""
    with store.changing():
        attendance.notice(store, pupil, device)
        now = on_screens(store)
        if now is None or (now.id, now.stage) != (question, "open") or store.lesson["paused"]:
            raise BadInput(_TOO_LATE)
        if pupil not in attendance.present(store):
            raise BadInput(_ABSENT)
        if isinstance(form := now.form, Amount):
            given = form.accept(" ".join(given.split()), lang)
        form.read(given)
        statement = "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?)"
        store.run(statement, question, pupil, json.dumps(given), device, store.now())
        store.tell([pupil])


def delete_answer(store: Store, question: int, pupil: int) -> None:
    with store.changing():
        store.run("DELETE FROM answers WHERE question = ? AND pupil = ?", question, pupil)
        store.tell([pupil])


def answered_by(store: Store, pupil: int) -> list[tuple[Asked, Any]]:
    """The newest first."""
    query = "SELECT * FROM answers JOIN questions ON id = question WHERE pupil = ? AND NOT withdrawn ORDER BY id DESC"
    return [(_asked(row), json.loads(row["given"])) for row in store.rows(query, pupil)]


def answer_of(store: Store, pupil: int, question: int) -> Any:
    given = store.value("SELECT given FROM answers WHERE question = ? AND pupil = ?", question, pupil)
    return given and json.loads(given)


def answers(store: Store, question: int) -> list[Answer]:
    """With the pupils' names as they are now: an erased one is empty."""
    query = "SELECT id, name, given, time FROM answers JOIN pupils ON id = pupil WHERE question = ? ORDER BY name, id"
    return [Answer(pupil, name, json.loads(given), time) for pupil, name, given, time in store.rows(query, question)]


def awaited(store: Store, question: int) -> list[Row]:
    """The `id` and `name` of those who are in class and have not answered."""
    query = "SELECT id, name FROM present WHERE id NOT IN (SELECT pupil FROM answers WHERE question = ?) ORDER BY name"
    return store.rows(query, question)


_TOO_LATE = Text("Answers are closed, so that one was not kept.")
_ABSENT = Text("You are not counted in this lesson: tell the teacher.")
