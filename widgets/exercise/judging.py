"""A screen that has answers in code judged, by marking the worksheet that holds them."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from cardgames.answers.answer import ANSWER, VERDICT, Answer, Judged, answer_in, key_of
from cardgames.language import Text
from cardgames.marking.reading import read_cells
from cardgames.questions.question import Question
from cardgames.worksheets.notebooks import as_saved, notebook_of
from cardgames.worksheets.sheet import Sheet
from widgets.question.pupils import WithPupils
from widgets.screen.host import Stop

if TYPE_CHECKING:
    from cardgames.marking.sheet_run import Findings


class Judging(WithPupils):
    _stop: Stop | None = None  # while code runs

    def worksheet(self, answers: Sequence[Answer], name: str = "") -> str:
        sheet = Sheet(tuple(each.exercise for each in answers), name)
        cells = {each.exercise.id: each.cell(self.lang) for each in answers}
        return as_saved(notebook_of(sheet, lang=self.lang, answers=cells))

    def judge(
        self,
        exercises: Sequence[Question],
        worksheet: str,
        then: "Callable[[Findings | Text], None]",
        is_final: bool = False,
    ) -> None:
        def finish(found: "Findings | Text") -> None:
            with self.changing():
                self._stop = None
                then(found)

        self._stop = self.host.judge(exercises, read_cells(worksheet.encode()), finish, is_final)

    def do_stop(self) -> None:
        if self._stop:
            self._stop()

    def keep_verdicts(self, verdicts: Mapping[Question, Judged], pupil: str) -> None:
        """Only on answers that still stand: the pupil may have typed on, or have been cleared away."""
        work, changes = self.work.of(pupil), {}
        for exercise, judged in verdicts.items():
            key = key_of(exercise)
            if work and answer_in(work, exercise).text == judged.text and work.get(VERDICT + key) != judged.written():
                changes[VERDICT + key] = judged.written()
                if ANSWER + key not in work:  # It is blank, or has its key of version 1.
                    changes[ANSWER + key] = judged.text
        if changes:
            self.keep(changes, pupil)
