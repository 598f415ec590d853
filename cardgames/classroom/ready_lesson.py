"""Going through a chapter's plan with one button.

The file keeps only which parts were begun or passed, and the question or round of each. The next step is read from how
those stand, so the button stays truthful whatever the teacher has done by other means.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from cardgames.book import contents
from cardgames.book.chapter import Play, Stage
from cardgames.classroom import activities, lessons, playing, questions
from cardgames.classroom.store import Row, Store

_FIRST_STEPS = ("send", "seat", "talk", "end", "over")


class Part(NamedTuple):
    name: str  # as the file has it
    stage: Stage | None  # None for the plan's end
    subject: str | Play | None  # None needs no phones


class Step(NamedTuple):
    """What "Next" will do. An action names the step that its page showed, so it is taken only once."""

    chapter: int
    at: int  # among the chapter's parts
    does: str  # "send", "spread", "answer"; "seat", "deal", "reveal"; "talk"; "end", and then "over"

    @property
    def part(self) -> Part:
        return parts_of(self.chapter)[min(self.at, len(parts_of(self.chapter)) - 1)]

    @property
    def stage_in_hand(self) -> Stage | None:
        """What the class is doing until "Next" is pressed."""
        at = self.at - (self.does in _FIRST_STEPS)
        return parts_of(self.chapter)[at].stage if at >= 0 else None


@cache
def parts_of(chapter: int) -> list[Part]:
    parts, counts = [], Counter[str]()
    for stage in contents.chapter(chapter).plan.stages:
        subjects: list[str | Play | None] = [*stage.on_phones]
        for subject in subjects or [None]:
            kind = "talk" if subject is None else "play"
            counts[kind] += not isinstance(subject, str)
            parts.append(Part(subject if isinstance(subject, str) else f"{kind} {counts[kind]}", stage, subject))
    return [*parts, Part("end", None, None)]


def choose(store: Store, chapter: int | None) -> None:
    """Open a plan where it was left, or with None put the plans away."""
    if chapter is None or chapter in contents.NUMBERS:
        with store.changing():
            lessons.go_on(store, begins=False)
            store.set_lesson(chapter=chapter)


def next_step(store: Store) -> Step | None:
    if (chapter := store.lesson["chapter"]) is None:
        return None
    steps = [Step(chapter, at, "") for at in range(len(parts_of(chapter)))]
    reached = [step.at for step in steps if (row := _row(store, step)) and row["state"] != "undone"]
    for step in steps[max(reached, default=0) :]:
        if does := _to_do(store, step):
            return step._replace(does=does)
    return Step(chapter, len(steps), "over")


def _row(store: Store, step: Step) -> Row | None:
    return store.row("SELECT * FROM plan_parts WHERE chapter = ? AND part = ?", step.chapter, step.part.name)


def _todays(store: Store, step: Step) -> int | None:
    """The question or round that a part began in this lesson. What an earlier one left half done is begun anew."""
    row = _row(store, step)
    return row["subject"] if row and row["lesson"] == store.lesson["id"] else None


def _to_do(store: Store, step: Step) -> str | None:
    """What a part needs next; None if it is done."""
    (_, stage, subject), row = step.part, _row(store, step)
    if row and row["state"] == "passed":
        return None
    if subject is None:
        return "talk" if stage else "end"
    if not (row and row["state"] == "begun" and row["subject"]):
        return "seat" if isinstance(subject, Play) else "send"
    if isinstance(subject, Play):
        (round,) = store.rows("SELECT * FROM rounds WHERE id = ?", row["subject"])
        if round["id"] != store.lesson["round"]:
            return "seat" if round["withdrawn"] or (round["stage"] == "predict" and not _todays(store, step)) else None
        is_revealed = round["stage"] == "rest" and all(round[f"{what}_shown"] for what in subject.reveals)
        return "deal" if round["stage"] == "predict" else None if is_revealed else "reveal"
    question = questions.find(store, row["subject"])
    shown = activities.shown(store, activities.QUESTION)
    is_shown = shown is not None and shown.subject == row["subject"]
    if question is None or question.withdrawn or (question.stage == "open" and not is_shown):
        return "send"
    return {"open": "spread", "spread": "answer"}.get(question.stage)


def go_on(store: Store, step: Step) -> None:
    with store.changing(everyone=True):
        if step != next_step(store) or step.does == "over":
            return
        lessons.go_on(store)
        subject, begun = step.part.subject, _todays(store, step)
        if not isinstance(subject, str):
            activities.put_away(store)
        if subject is None:
            _note(store, step, "passed")
        elif isinstance(subject, Play):
            _go_on_playing(store, step, subject, begun)
        elif step.does != "send":
            row = _row(store, step)
            questions.show(store, row["subject"] if row else 0, step.does)
        else:
            if begun:
                questions.show(store, begun, "open")
            else:
                questions.send_from_book(store, subject, after=questions.newest(store))
            _note(store, step, "begun", begun or questions.newest(store))


def _go_on_playing(store: Store, step: Step, play: Play, begun: int | None) -> None:
    if step.does == "seat":
        if begun:
            playing.go_back_to(store, begun)
        else:
            playing.start_round(store, play.games, playing.newest_round(store), position=play.position)
        _note(store, step, "begun", store.lesson["round"])
    else:
        lessons.pause(store, False)
        playing.keep_dealing(store, step.does == "deal")
        for what in play.reveals if step.does == "reveal" else ():
            playing.reveal(store, what, True)


def skip(store: Store, step: Step) -> None:
    """Pass over what is left of a part."""
    with store.changing(everyone=True):
        if step == next_step(store) and step.part.stage:
            if isinstance(step.part.subject, str) and (begun := _todays(store, step)):
                activities.put_away(store, activities.QUESTION, begun)
            _note(store, step, "passed")


def can_go_back(step: Step) -> bool:
    return step.at > 0 or step.does not in _FIRST_STEPS


def go_back(store: Store, step: Step) -> None:
    """Undo the last "Next" or skip. No answer and no game is lost by it."""
    with store.changing(everyone=True):
        if step != next_step(store) or not can_go_back(step):
            return
        if step.does in _FIRST_STEPS:
            if (row := _row(store, step)) and row["state"] == "begun":  # It was taken off the screens by hand.
                _note(store, step, "undone")
            step = Step(step.chapter, step.at - 1, "done")
        _undo(store, step)
        _bring_back_the_question(store)


def _undo(store: Store, step: Step) -> None:
    subject, row, begun = step.part.subject, _row(store, step), _todays(store, step)
    if row and row["state"] == "passed":
        _note(store, step, "begun" if begun and _was_under_way(store, step, begun) else "undone")
    elif isinstance(subject, str) and begun and step.does != "spread":
        questions.show(store, begun, "open" if step.does == "answer" else "spread")
    elif isinstance(subject, Play) and begun and begun == store.lesson["round"] and step.does != "deal":
        activities.put_away(store)
        for what in subject.reveals:
            playing.reveal(store, what, False)
        playing.set_stage(store, "play" if step.does == "done" else "predict")
    else:
        if isinstance(subject, str) and begun:
            questions.withdraw(store, begun)
        elif begun and begun == store.lesson["round"]:
            playing.go_back_to(store, playing.round_before(store, begun))
        _note(store, step, "undone")
        if step.at and not _row(store, before := step._replace(at=step.at - 1)):  # An earlier version had no such part.
            _note(store, before, "passed")


def _was_under_way(store: Store, step: Step, begun: int) -> bool:
    if isinstance(step.part.subject, Play):
        return not store.value("SELECT withdrawn FROM rounds WHERE id = ?", begun)
    return not store.value("SELECT withdrawn FROM questions WHERE id = ?", begun)


def _bring_back_the_question(store: Store) -> None:
    """If the last part that was reached has one, it was on the screens then."""
    chapter = store.lesson["chapter"]
    for step in (Step(chapter, at, "") for at in reversed(range(len(parts_of(chapter))))):
        if (row := _row(store, step)) and row["state"] != "undone":
            begun = _todays(store, step)
            is_asked = isinstance(step.part.subject, str) and row["state"] == "begun"
            if is_asked and begun and _was_under_way(store, step, begun):
                questions.show(store, begun)
            return


def start_again(store: Store, step: Step) -> None:
    """The questions will be sent afresh. What the class answered before stays in the downloads."""
    with store.changing():
        if step == next_step(store):
            store.run("DELETE FROM plan_parts WHERE chapter = ?", step.chapter)


def _note(store: Store, step: Step, state: str, subject: int | None = None) -> None:
    values = step.chapter, step.part.name, state, subject or _todays(store, step), store.lesson["id"]
    store.run("INSERT OR REPLACE INTO plan_parts VALUES (?, ?, ?, ?, ?)", *values)
