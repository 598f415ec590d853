"""Feedback for each pupil, and the class's commonest mistakes."""

from collections.abc import Mapping, Sequence

from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Homework, Judgement
from cardgames.classroom.store import Store
from cardgames.gradebook.feedback import NOT_YET, Marked, Part, pupils_page, teachers_page
from cardgames.gradebook.platforms import account_in, name_for_moodle
from cardgames.gradebook.register import Register
from cardgames.homework.setting import exercises_of, zipped
from cardgames.homework.work import Work, Works, marked_file
from cardgames.language import BadInput, Text
from cardgames.marking.handins import HandIn
from cardgames.marking.marker import Mark, MarkedFile
from cardgames.pupils.pupil import Pupil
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
    works, pupils = Works(store, homework.id), stored.pupils(store)
    names = _in_moodle(works, pupils) if for_moodle else {f"{each.file_name}.html": id for id, each in pupils.items()}
    if for_moodle and not names:
        raise BadInput(_NO_MOODLE)
    return zipped((name, feedback(store, works[homework, id], id, pupils[id].key, lang)) for name, id in names.items())


def _in_moodle(works: Works, pupils: Mapping[int, Pupil]) -> dict[str, int]:
    """An account gets the page of the pupil whom it names, though its file may have been credited to a classmate."""
    register, ids, found = Register(list(pupils.values())), {pupil: id for id, pupil in pupils.items()}, {}
    for each in works.attempts:
        if (account := account_in(each.label)) and (name := name_for_moodle(each.label, "feedback.html")):
            named = {ids[pupil] for pupil in register.with_account(account)}
            if len(named) == 1:
                found[name] = named.pop()
            elif each.pupil and each.pupil in (named or pupils) and not each.doubt:
                found[name] = each.pupil
    return found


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
