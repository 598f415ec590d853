"""One exercise in a chapter: its question, a way to answer, and the verdict."""

from functools import partial
from html import escape
from typing import TYPE_CHECKING, Any

import traitlets

from cardgames.answers import answer as kept
from cardgames.answers.answer import ANSWER, Judged, answer_in, entries_of, key_of
from cardgames.book.contents import find_exercise
from cardgames.language import BadInput, Text, language_code
from cardgames.questions.forms import Amount
from cardgames.questions.keys import MoveKey
from cardgames.questions.limits import Watch
from cardgames.questions.moves import Moves
from cardgames.questions.question import Question, in_order
from cardgames.questions.verdicts import BLANK, SIGNS, Verdict, as_html
from cardgames.worksheets.copies import copy_of
from widgets.exercise import feedback
from widgets.exercise.editor import CHECK, LONGEST_CODE, TOO_LONG, editor
from widgets.exercise.judging import Judging
from widgets.exercise.own_code import code_of, digest, fingerprints
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.question.answer_form import AnswerForm
from widgets.question.parts import cloth, paragraphs, with_code
from widgets.screen.assets import assets
from widgets.screen.markup import Child, Node, action, button, fold, tag
from widgets.screen.stills import in_open_notebook

if TYPE_CHECKING:
    from cardgames.marking.sheet_run import Findings


class Exercise(Judging):
    """`Exercise("3.1")` is answered on the page. `Exercise("3.4", my_function)` checks an answer written in code.

    Answers are judged in Python, so the page never holds a solution. Whatever is typed is kept for the pupil.
    `status` can be observed: it is "blank" until that very answer is judged, and then "wrong", "error", "timeout" or
    "passed"; or "unmarked", in a pupil's copy of a teacher's exercise.
    """

    _esm = Judging._esm + assets("exercise/editor.js")
    _css = assets("screen/screen.css", "felt/felt.css", "exercise/exercise.css", "exercise/editor.css")
    status = traitlets.Unicode("blank", read_only=True)

    def __init__(
        self, exercise: str | Question, answer: object = ..., /, *, lang: str | None = None, **keywords: Any
    ) -> None:
        shown = self.host.exercises().get(exercise) if isinstance(exercise, str) else None
        self._exercise = shown if shown and shown.is_own else find_exercise(exercise)
        self._controls, self._key = AnswerForm(self._exercise.form), key_of(self._exercise)
        self.host.note_exercise(self._exercise)
        spoken = language_code((self.page_language() or "en") if lang is None else lang)
        self._given = None if answer is ... else _judged_in_a_cell(self._exercise, answer, spoken)
        self._is_cell_waiting = answer is not ...  # for the pupil's work to be known
        self._is_judged_anew = self._is_set_up_again = False
        self._tries = 0
        self._found: Findings | Text | None = None  # by the latest run of the code
        super().__init__(lang, **keywords)
        if self._is_cell_waiting and self.work.is_known:
            self.work_changed()

    @property
    def _answer(self) -> kept.Answer:
        return answer_in(self.own_work, self._exercise)

    @property
    def _verdict(self) -> Verdict:
        if self._given and (self._is_cell_waiting or not self._given.text):
            return self._given.verdict
        return BLANK if self._is_set_up_again else self._answer.verdict

    def trait_values_now(self) -> dict[str, object]:
        return {"status": self._verdict.status}

    # Answering

    def do_answer(self, **click: Any) -> None:
        if (text := self._controls.answer(**click)) is not None:
            self._is_set_up_again = self._is_cell_waiting = False
            self._tries += 1
            judged = kept.Answer(self._exercise, text).judge(self.lang)
            if self._has_a_browser and isinstance(self._exercise.form, Amount):  # That keeps what is typed.
                self.keep_verdicts({self._exercise: judged}, self.work.pupil)
            else:
                self.keep(entries_of(self._exercise, text, judged))

    def do_again(self) -> None:
        self._is_set_up_again = True

    def do_code(self, value: dict[str, str]) -> None:
        code = str(value["code"]).replace("\r\n", "\n")
        if len(code) > LONGEST_CODE:
            raise BadInput(TOO_LONG)
        if self._has_editor and self.host.runs_code and not self._stop:
            self._run([kept.Answer(self._exercise, code)], self.work.pupil)

    def do_bring_back(self) -> None:
        if last := self._answer.last_judged:
            self.keep(entries_of(self._exercise, last.text, last))

    def _run(self, answers: list[kept.Answer], pupil: str) -> None:
        self.judge([self._exercise], self.worksheet(answers), partial(self._ran, answers, pupil))

    def _ran(self, answers: list[kept.Answer], pupil: str, found: "Findings | Text") -> None:
        """An answer may use the names of the chapter's others, but waits for their code only if it lacks a name."""
        own = next(each for each in answers if each.exercise is self._exercise)
        if not isinstance(found, Text):
            verdict = found.verdicts[self._exercise.id]
            if verdict.mistake == "NameError" and len(answers) == 1 and (others := self._other_code(pupil)):
                return self._run(sorted([own, *others], key=lambda each: in_order(each.exercise.id)), pupil)
            self.keep_verdicts({self._exercise: Judged(own.text, verdict)}, pupil)
        if pupil == self.work.pupil:
            self._found = found
            self._tries += 1

    def _other_code(self, pupil: str) -> list[kept.Answer]:
        """Only what the pupil has chosen to run."""
        shown = (each for each in self.host.exercises().values() if each.chapter == self._exercise.chapter)
        answers = (answer_in(self.work.of(pupil), each) for each in shown if each.id != self._exercise.id)
        return [each for each in answers if each.exercise.needs_code and each.judged and not each.judged.is_loaded]

    # Following the pupil's work

    def pupil_changed(self) -> None:
        super().pupil_changed()
        self._found, self._tries, self._is_judged_anew, self._is_set_up_again = None, 0, False, False
        self.do_stop()

    def follow_work(self) -> None:
        if self._is_cell_waiting and self.work.is_known:
            self._is_cell_waiting, self._shows_work = False, True
            self._take_the_cell()
        if self._has_a_browser and self.work.is_known and not self._is_judged_anew:
            self._is_judged_anew, answer = True, self._answer
            if answer.text and ANSWER + self._key not in self.own_work:  # It has its key of version 1.
                self.keep(entries_of(self._exercise, answer.text, answer.last_judged))
            if answer.judged and answer.judged.meant and not self._exercise.needs_code:  # The key may be mended.
                self.keep_verdicts({self._exercise: answer.judge(self.lang)}, self.work.pupil)

    def _take_the_cell(self) -> None:
        """A cell outlasts its pupil's turn, and may be older than what they have typed elsewhere since."""
        if not self._given:
            return self.keep_for_all({self._cell: None} if self.work.value(self._cell) else {})
        last_pupil, *last = (self.work.value(self._cell) or "").split() or [""]
        definition, whole = fingerprints(self._given.text, self._exercise.name)
        is_old = last == [definition, whole] if last_pupil == self.work.pupil else last[:1] == [definition]
        if not is_old or self._answer.text == self._given.text:
            self.do_use_the_cell()

    def do_use_the_cell(self) -> None:
        if (given := self._given) and given.text:
            pupil, answer = self.work.pupil, entries_of(self._exercise, given.text, given)
            note = " ".join([pupil, *fingerprints(given.text, self._exercise.name)])
            self.keep_for_all({self._cell: note} | {f"{pupil}/{key}": value for key, value in answer.items()})

    @property
    def _cell(self) -> str:
        """The key of a note on whose answer this notebook last gave, and which."""
        return f"cell {self._key} {digest(self.host.notebook())}"

    # The page

    @property
    def _has_editor(self) -> bool:
        return self._exercise.needs_code and bool(self.host.page()) and not self._given

    def describe(self) -> Node:
        exercise, lang = self._exercise, self.lang
        label = NUMBERED(lang, id=exercise.id)
        kind = tag("span.cg-kind", (WITH_CODE if exercise.needs_code else NO_CODE)(lang))
        heading = tag("div.cg-grow", tag("p.cg-faint", label, kind), tag("h3", exercise.title.words(lang)))
        return tag(
            "div.cg-exercise.cg-stack",
            tag("div.cg-row", heading, self.pupil_button(), self.language_switch()),
            self.pupil_list(),
            *paragraphs(exercise.text.words(lang)),
            not isinstance(exercise.form, Moves) and cloth(exercise.shown, lang),
            self._solved() or self._controls.draw(lang, action("answer"), CHECK, kept=ANSWER + self._key),
            exercise.needs_code and not self._given and self._code(),
            tag("div", self._feedback(), *self._output(), role="status", key="verdict", kept=self._early("verdict")),
            self._cell_left_out(),
            role="group",
            aria_label=label,
            data_exercise=exercise.id,
            data_status=self._verdict.status,
            data_keeps=self.work.name,
            kept=self._early("status"),
        )

    def _early(self, what: str) -> list[object] | None:
        return None if self._given else self.until_known(what, self._key)

    def _code(self) -> Child:
        if self._has_editor:
            return editor(self._exercise, self.host.runs_code, bool(self._stop), self.lang)
        if (answer := self._answer).is_blank:
            return not in_open_notebook() and tag("pre", self._exercise.starter)
        verdict = answer.verdict.status != "blank" and self._in_full(answer.verdict)
        return fold(KEPT(self.lang), tag("pre", answer.text, tabindex="0"), verdict, key="kept")

    def _cell_left_out(self) -> Child:
        if self._is_cell_waiting or not self._given or self._given.text in ("", self._answer.text):
            return None
        use = button(USE_THE_CELL(self.lang), action("use_the_cell"))
        return tag("div.cg-row.cg-note", tag("p", LEFT_OUT(self.lang)), use, key="cell")

    def _solved(self) -> Child:
        """The position after the right move."""
        form, key = self._exercise.form, self._exercise.key
        if self._verdict.status != "passed" or not (isinstance(form, Moves) and isinstance(key, MoveKey)):
            return None
        state, seat = form.state.play(key.best(form)), form.state.turn
        scene = Scene(state.view(seat), self.lang, you=seat, open_state=state, prompt=SOLVED(self.lang))
        scene.buttons = [button(AGAIN(self.lang), action("again"), data_next=True)]
        return felt(scene)

    def _feedback(self) -> Child:
        answer, verdict, lang = self._answer, self._verdict, self.lang
        is_elsewhere = self._exercise.needs_code and not self._has_editor and not self._given  # in another cell
        if self._stop:
            return tag("p.cg-faint", RUNNING(lang))
        if verdict.status != "blank":
            return tag("p.cg-verdict", feedback.headline(verdict, lang)) if is_elsewhere else self._in_full(verdict)
        if answer.is_unchecked:
            return feedback.unchecked(answer.last_judged, lang)
        if is_elsewhere:
            return tag("p.cg-faint", (verdict.text if in_open_notebook() else WRITE_CODE)(lang))
        if verdict.text != BLANK.text:
            return tag("p", *with_code(verdict.words(lang)))
        has_tried = self._tries and not self._is_set_up_again and not isinstance(self._found, Text)
        return bool(has_tried) and tag("p", (REPLACE if self._has_editor else BLANK.text)(lang))

    def _output(self) -> list[Child]:
        if self._found is None or self._stop:
            return []
        if isinstance(self._found, Text):
            return [tag("p", self._found.words(self.lang), key=f"no verdict {self._tries}", data_reveal=self._tries)]
        return feedback.output(self._found, self._found.verdicts[self._exercise.id], self.lang)

    def _in_full(self, verdict: Verdict) -> Node:
        return feedback.in_full(verdict, self._exercise, self.lang, self._tries)

    def still(self) -> str:
        exercise, lang = self._exercise, self.lang
        heading = f"<p><b>{escape(NUMBERED(lang, id=exercise.id))}. {escape(exercise.title.words(lang))}</b></p>"
        parts = [*exercise.text.words(lang).split("\n\n"), *(row.words(lang) for row in exercise.rows())]
        return heading + "".join(f"<p>{as_html(part)}</p>" for part in parts)

    def about_itself(self) -> dict[str, Any]:
        form, written = self._exercise.form, copy_of(self._exercise) if self._exercise.is_own else self._exercise.id
        return {"kind": "move" if isinstance(form, Moves) else "exercise", "exercise": written}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._exercise.id}: {self.status}>"


class Answer(Exercise):
    """`Answer("3.4", my_function)` gives the verdict alone. The question has a cell of its own, and so it stays on
    the screen whatever happens to this one.
    """

    @property
    def _verdict(self) -> Verdict:
        return super()._verdict if self._given and not self._cell_left_out() else BLANK

    def describe(self) -> Node:
        verdict = self._verdict
        words = (REPLACE_DOTS if verdict.text == BLANK.text else verdict.text).words(self.lang)
        blank = tag("p.cg-faint", *with_code(words))
        return tag(
            "div.cg-exercise",
            self._cell_left_out() or (blank if verdict.status == "blank" else self._in_full(verdict)),
            role="status",
            data_answer=self._exercise.id,
            data_status=verdict.status,
            data_keeps=self.work.name,
        )

    def still(self) -> str:
        return f"<p>{SIGNS[self._verdict.status]} {as_html(self._verdict.words(self.lang))}</p>"


def _judged_in_a_cell(exercise: Question, answer: object, lang: str) -> Judged | None:
    """None for a blank."""
    answer = exercise.form.as_meant(answer, lang) if isinstance(exercise.form, Amount) else answer
    code = code_of(exercise)
    verdict = exercise.judge(answer, Watch(handed_in=code))
    if verdict.status == "blank":
        return None
    return Judged(code, verdict) if exercise.needs_code else Judged(str(answer), verdict, str(answer))


NUMBERED = Text("Exercise {id}")
NO_CODE = Text("no code")
WITH_CODE = Text("Python")
SOLVED = Text("That is the move.")
AGAIN = Text("Set it up again")
WRITE_CODE = Text("Not answered yet. In JupyterLab, or in this chapter's worksheet, replace the dots and run the cell.")
REPLACE_DOTS = Text("Replace the dots, and run the cell again.")
REPLACE = Text("Put your answer in place of the three dots.")
RUNNING = Text("Running…")
KEPT = Text("Your latest answer")
LEFT_OUT = Text("What this cell holds does not count: it was written for another pupil, or before your latest answer.")
USE_THE_CELL = Text("Make it my answer")
