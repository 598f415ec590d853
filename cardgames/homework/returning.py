"""Feedback for each pupil, and the class's commonest mistakes."""

from collections.abc import Iterator, Sequence

from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Homework, Judgement
from cardgames.classroom.store import Store
from cardgames.gradebook.feedback import NOT_YET, Marked, Part, pupils_page, teachers_page
from cardgames.gradebook.platforms import name_for_moodle
from cardgames.homework.setting import exercises_of, zipped
from cardgames.homework.work import Work, Works, marked_file
from cardgames.language import BadInput, Text
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.questions.keys import NOTHING

STATES = {
    "marked": Text("marked", context="a homework"),
    "to judge": Text("partly marked"),
    "waiting": Text("handed in", context="a homework"),
    "in doubt": Text("in doubt", context="a mark"),
    "unreadable": Text("cannot be marked"),
    "missing": Text("missing", context="a mark"),
    "not yet": Text("not handed in yet"),
    "excused": Text("excused", context="a homework"),
}
LATE = Text("late")
SCORE = Text("{points:g} of {all}")
GRADE = Text("grade {grade}")
_NO_MOODLE = Text("No file of this homework came in a download from Moodle, so Moodle would know none of the pupils.")


def summary(work: Work, scale: Sequence[tuple[str, float]], lang: str) -> str:
    """Such as "4 of 5, grade 4, late"."""
    has_points = work.points is not None and work.state != "excused"
    parts = [
        has_points and SCORE(lang, points=work.points, all=len(work.homework.exercises)),
        work.state != "marked" and STATES[work.state](lang),
        work.grade(scale) and GRADE(lang, grade=work.grade(scale)),
        work.counts_late and work.state != "excused" and LATE(lang),
    ]
    return ", ".join(each for each in parts if isinstance(each, str) and each)


def answers_of(store: Store, work: Work, whose: str, version: int | None, only: str | None = None) -> list[Marked]:
    """One for each exercise, as it stood on the sheet that counts."""
    found, files = [], {}
    for exercise in (each for each in exercises_of(work.homework, version) if only in (None, each.id)):
        file = MarkedFile(HandIn(""), None, [Mark("", exercise.id, "blank", NOTHING)])
        if attempt := work.counted.get(exercise.id):
            if attempt.id not in files:
                files[attempt.id] = marked_file(store, attempt)
            file = files[attempt.id]
        as_issued = next(
            (each for each in (file.sheet.exercises if file.sheet else ()) if each.id == exercise.id), exercise
        )
        mark = next(each for each in file.marks if each.exercise == exercise.id)
        found.append(Marked(whose, as_issued, mark, file, *work.judgements.get(exercise.id, Judgement())[:2]))
    return found


def feedback(store: Store, work: Work, pupil: int, name: str, lang: str, back: str = "") -> str:
    version = stored.versions(store).get(pupil) if work.homework.personal else None
    has_any = work.points is not None or (work.judgements.keys() - {""} and not work.is_waiting)
    answers = answers_of(store, work, name, version) if has_any else []
    notes = [note for each in answers for note in each.file.notes]
    notes += [marked_file(store, each).marks[0].reason for each in work.attempts if work.state == "unreadable"]
    notes += [NOT_YET] * (work.state in ("waiting", "in doubt"))
    heading = Text.verbatim(f"{work.homework.name}: {summary(work, stored.scale(store), lang)}")
    part = Part(heading, list(dict.fromkeys(notes)), answers, work.judgements.get("", Judgement()).comment)
    return pupils_page(name, [part], lang, back)


def feedback_zip(store: Store, homework: Homework, lang: str, for_moodle: bool = False) -> bytes:
    def files() -> Iterator[tuple[str, str]]:
        works = Works(store, homework.id)
        for id, pupil in stored.pupils(store).items():
            work = works[homework, id]
            names = (name_for_moodle(each.label, "feedback.html") for each in reversed(work.attempts) if not each.doubt)
            if name := next(filter(None, names), None) if for_moodle else f"{pupil.file_name}.html":
                yield name, feedback(store, work, id, pupil.key, lang)

    if not (found := list(files())) and for_moodle:
        raise BadInput(_NO_MOODLE)
    return zipped(found)


def mistakes(store: Store, homework: Homework, lang: str) -> str:
    works, answers = Works(store, homework.id), []
    for id, pupil in stored.pupils(store).items():
        work = works[homework, id]
        answers += [each for each in answers_of(store, work, pupil.key, None) if each.exercise.id in work.counted]
    return teachers_page(
        [each._replace(mark=each.mark._replace(status="passed")) if each.points == 1 else each for each in answers],
        [],
        lang,
    )
