"""The term's marks: the hardest exercises, a table to export, and the school's own sheet filled in."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.files.spreadsheet import for_a_cell
from cardgames.gradebook.term import PUPIL, Gradebook
from cardgames.homework.returning import STATES
from cardgames.homework.work import Work, Works
from cardgames.language import BadInput, Text, quoted
from cardgames.pupils.names import tidy

USUAL_SCALE = (("5", 85.0), ("4", 65.0), ("3", 45.0), ("2", 0.0))
MOST_GRADES = 12

_OUT_OF = Text("{name} (out of {n})")
_GRADE = Text("{name}: grade")
_LATE = Text("handed in late")
_BAD_GRADE = Text("The grade {grade} needs a per cent from 0 to 100 that no other has.")
_NO_LOWEST = Text("The lowest grade must start from 0.")
_LOSES = Text("Your file has {what}, which this copy lacks. Keep your own, and copy the column across.")
_NO_MARK = Text("{name} is left out: {why}.")


class Hard(NamedTuple):
    homework: Homework  # the last that had it
    exercise: str
    points: float
    answers: int


def checked_scale(typed: Sequence[tuple[str, str]]) -> list[tuple[str, float]]:
    """Rows with no grade are passed over."""
    scale: list[tuple[str, float]] = []
    for grade, least in (
        (tidy(grade)[:12], least.strip(" %")) for grade, least in typed[:MOST_GRADES] if grade.strip()
    ):
        share = float(least.replace(",", ".")) if re.fullmatch(r"\d{1,3}([.,]\d+)?", least) else math.inf
        if share > 100 or share in (other for _, other in scale):
            raise BadInput(_BAD_GRADE, grade=quoted(grade))
        scale.append((grade, share))
    if scale and all(least for _, least in scale):
        raise BadInput(_NO_LOWEST)
    return scale


def hardest(term: Sequence[Homework], pupils: Sequence[int], works: Works) -> list[Hard]:
    """Over all the work that counts. A blank in it is no pass."""
    points, answers, last = Counter[str](), Counter[str](), {}
    for homework in term:
        for work in (works[homework, pupil] for pupil in pupils):
            for id in (work.counted or homework.exercises).keys() - set(work.to_judge):
                key = homework.exercises[id]  # Two homeworks may each have an own 3.21.
                points[key] += round(100 * work.points_for(id))
                answers[key] += 1
                last[key] = homework, id
    found = [Hard(*last[key], points[key] / 100, answers[key]) for key in answers]
    return sorted(found, key=lambda each: (each.points / each.answers, -each.answers, each.exercise))


def table_of_marks(store: Store, lang: str, separator: str = ",") -> list[list[object]]:
    term, scale, works = stored.term(store), stored.scale(store), Works(store)

    def cells(work: Work) -> list[object]:
        points = (
            for_a_cell(Decimal(f"{work.points:g}"), separator) if work.state == "marked" else STATES[work.state](lang)
        )
        return [points, *[work.grade(scale)] * bool(scale)]

    heading: list[object] = [PUPIL(lang)]
    for each in term:
        heading += [_OUT_OF(lang, name=each.name, n=len(each.exercises)), *[_GRADE(lang, name=each.name)] * bool(scale)]
    rows = [[*heading, _LATE(lang)]]
    for id, pupil in stored.pupils(store).items():
        own = [works[each, id] for each in term]
        rows.append(
            [
                pupil.key,
                *(cell for work in own for cell in cells(work)),
                "; ".join(work.homework.name for work in own if work.counts_late),
            ]
        )
    return rows


def filled(
    store: Store, homework: Homework, path: Path, column: str, as_grades: bool, lang: str, sheet: str = ""
) -> tuple[bytes, list[Text]]:
    """The file with this homework's marks, and what the teacher should know of it. Its own marks stay."""
    book = Gradebook(path, column or None, lang, sheet or None, store.settings["name"])
    works, scale = Works(store, homework.id), stored.scale(store)
    theirs = {pupil: works[homework, id] for id, pupil in stored.pupils(store).items()}
    as_grades = as_grades and bool(scale)
    marks = {
        pupil: work.grade(scale) if as_grades else work.points or 0
        for pupil, work in theirs.items()
        if work.state == "marked"
    }
    out_of = len(homework.exercises)
    book.fill(homework.name if as_grades else _OUT_OF(lang, name=homework.name, n=out_of), marks, out_of)
    notes = [
        _NO_MARK.filled(name=pupil.key, why=STATES[work.state]) for pupil, work in theirs.items() if pupil not in marks
    ]
    notes += [_LOSES.filled(what=what) for what in [book.not_kept] if what]
    return book.table.as_bytes(), [*notes, *book.failures, *book.notes]
