"""Going through a chapter's plan with one button.

The file keeps only the part in hand, and the question or round that each part began. The next step is read from how
those stand, so the button stays truthful whatever the teacher has done by other means.
"""

from typing import NamedTuple

from cardgames.book import contents
from cardgames.book.chapter import Play
from cardgames.classroom import lesson, questions
from cardgames.classroom.store import Row, Store


class Step(NamedTuple):
    """What "Next" will do. An action names the step that its page showed, so it is taken only once."""

    chapter: int
    part: int  # One past the plan's parts stands for the lesson's end.
    does: str  # "send", "spread", "answer"; "seat", "deal", "reveal"; "end", and then "over"

    @property
    def subject(self) -> str | Play | None:
        parts = parts_of(self.chapter)
        return parts[self.part] if self.part < len(parts) else None


def parts_of(chapter: int) -> list[str | Play]:
    return contents.chapter(chapter).plan.on_phones


def choose(store: Store, chapter: int | None) -> None:
    """Open a lesson where it was left, or with None put the lessons away."""
    if chapter is None or chapter in contents.NUMBERS:
        with store.changing():
            if chapter is not None:
                store.run("INSERT OR IGNORE INTO lessons (chapter) VALUES (?)", chapter)
            store.run("UPDATE class SET lesson = ?", chapter)


def next_step(store: Store) -> Step | None:
    row = store.row("SELECT chapter, part FROM lessons JOIN class ON chapter = lesson")
    if row is None:
        return None
    chapter, last = row["chapter"], len(parts_of(row["chapter"]))
    for part in range(row["part"], last + 1):
        if does := _to_do(store, Step(chapter, part, "")):
            return Step(chapter, part, does)
    return Step(chapter, last + 1, "over")


def _begun(store: Store, step: Step) -> Row | None:
    return store.row("SELECT question, round FROM lesson_parts WHERE chapter = ? AND part = ?", step.chapter, step.part)


def _to_do(store: Store, step: Step) -> str | None:
    """What a part needs next; None if it is done."""
    subject, begun = step.subject, _begun(store, step)
    if subject is None:
        return None if begun else "end"
    if isinstance(subject, Play):
        if not (begun and begun["round"]):
            return "seat"
        now = lesson.current_round(store)
        if now is None or now["id"] != begun["round"]:
            return None
        if now["stage"] == "predict":
            return "deal"
        return None if now["stage"] == "rest" and all(now[f"{what}_shown"] for what in subject.reveals) else "reveal"
    question = questions.find(store, begun["question"] if begun else None)
    if question is None or question.withdrawn:
        return "send"
    if question.stage == "open" and question.id != store.settings["question"]:
        return "send"
    return {"open": "spread", "spread": "answer"}.get(question.stage)


def go_on(store: Store, step: Step) -> None:
    with store.changing(everyone=True):
        if step != next_step(store) or step.does == "over":
            return
        subject, begun = step.subject, _begun(store, step)
        if not isinstance(subject, str):
            questions.put_away(store)
        if subject is None:
            _begin(store, step)
        elif isinstance(subject, Play):
            _go_on_playing(store, step, subject)
        elif begun and begun["question"]:
            questions.show(store, begun["question"], "open" if step.does == "send" else step.does)
        else:
            questions.send_from_book(store, subject, after=questions.newest(store))
            _begin(store, step, question=questions.newest(store))
        _stand_at(store, step)


def _go_on_playing(store: Store, step: Step, play: Play) -> None:
    if step.does == "seat":
        lesson.start_round(store, play.games, after=_newest_round(store))
        _begin(store, step, round=_newest_round(store))
    else:
        lesson.pause(store, False)
        lesson.keep_dealing(store, step.does == "deal")
        for what in play.reveals if step.does == "reveal" else ():
            lesson.reveal(store, what, True)


def skip(store: Store, step: Step) -> None:
    """Pass over what is left of a part."""
    with store.changing(everyone=True):
        if step == next_step(store) and step.subject is not None:
            if (begun := _begun(store, step)) and begun["question"]:
                questions.put_away(store, begun["question"])
            _stand_at(store, step._replace(part=step.part + 1))


def can_go_back(step: Step) -> bool:
    return step.part > 0 or step.does not in ("send", "seat")


def go_back(store: Store, step: Step) -> None:
    """Undo the last "Next" or skip. No answer and no game is lost by it."""
    with store.changing(everyone=True):
        if step != next_step(store) or not can_go_back(step):
            return
        if step.does in ("send", "seat", "end", "over"):
            step = Step(step.chapter, step.part - 1, "done")
            if _to_do(store, step):  # It was skipped.
                _stand_at(store, step)
                return
        _undo(store, step)
        _stand_at(store, step)


def _undo(store: Store, step: Step) -> None:
    subject, begun = step.subject, _begun(store, step)
    if begun is None:
        return
    if isinstance(subject, str) and step.does != "spread":
        questions.show(store, begun["question"], "open" if step.does == "answer" else "spread")
    elif isinstance(subject, Play) and step.does != "deal" and begun["round"] == _newest_round(store):
        questions.put_away(store)
        for what in subject.reveals:
            lesson.reveal(store, what, False)
        stage = "play" if step.does == "done" else "predict"
        store.run("UPDATE rounds SET stage = ? WHERE id = ?", stage, begun["round"])
    else:
        if isinstance(subject, str):
            questions.withdraw(store, begun["question"])
        else:
            store.run("DELETE FROM lesson_parts WHERE chapter = ? AND part = ?", step.chapter, step.part)
        before = _begun(store, step._replace(part=step.part - 1))
        if before and (question := questions.find(store, before["question"])) and question.stage == "answer":
            questions.show(store, question.id)


def start_again(store: Store, step: Step) -> None:
    """The questions will be sent afresh. What the class answered before stays in the downloads."""
    with store.changing():
        if step == next_step(store):
            store.run("DELETE FROM lesson_parts WHERE chapter = ?", step.chapter)
            _stand_at(store, step._replace(part=0))


def _newest_round(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(id), 0) FROM rounds"))


def _begin(store: Store, step: Step, question: int | None = None, round: int | None = None) -> None:
    store.run("INSERT OR REPLACE INTO lesson_parts VALUES (?, ?, ?, ?)", step.chapter, step.part, question, round)


def _stand_at(store: Store, step: Step) -> None:
    store.run("UPDATE lessons SET part = ? WHERE chapter = ?", step.part, step.chapter)
