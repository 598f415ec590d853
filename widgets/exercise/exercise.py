"""One exercise in a chapter: its question, a way to answer, and the verdict."""

from functools import partial
from html import escape
from typing import Any

import traitlets

from cardgames.book.contents import find_exercise
from cardgames.language import BadInput, Text, language_code
from cardgames.questions.forms import Amount
from cardgames.questions.keys import MoveKey
from cardgames.questions.moves import Moves
from cardgames.questions.question import Question
from cardgames.questions.typed_numbers import MAX_TYPED, unambiguous
from cardgames.questions.verdicts import HEADLINES, SIGNS, Verdict, as_html, unreadable
from cardgames.worksheets.copies import copy_of
from widgets.exercise.editor import CHECK, LONGEST_CODE, TOO_LONG, editor
from widgets.exercise.kept import KeptAnswer, kept_answer, key_of
from widgets.exercise.own_code import code_of
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.question.answer_form import AnswerForm
from widgets.question.parts import cloth, paragraphs, with_code
from widgets.screen.assets import assets
from widgets.screen.keeping import Keeping
from widgets.screen.markup import Child, Node, action, button, fold, tag
from widgets.screen.stills import in_open_notebook


class Exercise(Keeping):
    """`Exercise("3.1")` is answered on the page. `Exercise("3.4", my_function)` checks an answer written in code.

    Answers are judged in Python, so the page never holds a solution. The browser keeps the latest answer and its
    verdict. `status` can be observed: it is "blank", "wrong", "error" or "passed"; or "unmarked", in a
    pupil's copy of a teacher's exercise.
    """

    _css = assets("screen/screen.css", "felt/felt.css", "exercise/exercise.css")
    status = traitlets.Unicode("blank", read_only=True)

    def __init__(
        self, exercise: str | Question, answer: object = ..., /, *, lang: str | None = None, **keywords: Any
    ) -> None:
        shown = self.host.exercises().get(exercise) if isinstance(exercise, str) else None
        self._exercise = shown if shown and shown.is_own else find_exercise(exercise)
        self._controls = AnswerForm(form := self._exercise.form)
        self.host.note_exercise(self._exercise)
        spoken = language_code((self.usual_lang or "en") if lang is None else lang)
        answer = form.as_meant(answer, spoken) if isinstance(form, Amount) else answer
        self._verdict = self._exercise.judge(answer)
        self._typed = ""
        self._tries = 0
        self._is_running, self._printed = False, ""
        self._kept: KeptAnswer | None = None
        self._given: KeptAnswer | None = None  # by the cell, which counts for more than what the browser keeps
        if self._verdict.status != "blank":
            self._given = KeptAnswer(
                code_of(self._exercise) if self._exercise.needs_code else str(answer), self._verdict
            )
        self._is_news = self._given is not None
        super().__init__(lang, **keywords)

    def trait_values_now(self) -> dict[str, object]:
        return {"status": self._verdict.status}

    def do_answer(self, **click: Any) -> None:
        if (answer := self._controls.answer(**click)) is None:
            return
        if isinstance(form := self._exercise.form, Amount):
            self._typed = answer
            try:
                answer = answer.strip() and unambiguous(answer, form.unit, self.lang)
            except BadInput as refusal:
                return self._answered(self._typed, unreadable(refusal.text))
        self._answered(answer, self._exercise.judge(answer))

    def do_again(self) -> None:
        self._verdict = self._exercise.judge(...)

    def do_code(self, value: dict[str, str]) -> None:
        code = str(value["code"]).replace("\r\n", "\n")
        if len(code) > LONGEST_CODE:
            raise BadInput(TOO_LONG)
        if self._has_editor and not self._is_running:
            self._is_running = True
            self.host.judge_code(self._exercise, code, partial(self._judged, code))

    def do_stop(self) -> None:
        self.host.stop_code(self._exercise)

    def _judged(self, code: str, verdict: Verdict, printed: str) -> None:
        with self.changing():
            self._is_running, self._verdict, self._printed = False, verdict, printed
            self._tries += 1
            self._keep(None if verdict.status == "blank" else KeptAnswer(code, verdict))

    @property
    def _has_editor(self) -> bool:
        return self.host.runs_code and self._exercise.needs_code

    def _answered(self, answer: str, verdict: Verdict) -> None:
        self._verdict, self._given = verdict, None
        self._tries += 1
        self._keep(None if verdict.status == "blank" else KeptAnswer(answer, verdict))

    def _keep(self, answer: KeptAnswer | None) -> None:
        self.keep({key_of(self._exercise): answer and answer.written()})
        self._kept = kept_answer(self._work, self._exercise)

    def recalled(self) -> None:
        exercise, kept = self._exercise, kept_answer(self._work, self._exercise)
        if self._is_news:  # Only once, or a reload would bring back what was cleared for the next pupil.
            self._is_news = False
            self._keep(self._given)
        elif not self._given and kept != self._kept:
            self._kept, self._tries, self._printed = kept, 0, ""
            self._typed = kept.answer[: MAX_TYPED + 1] if kept and not exercise.needs_code else ""
            stands = kept and (exercise.needs_code or kept.verdict.status == "error")
            self._verdict = kept.verdict if kept and stands else exercise.judge(self._typed)
            if kept and self._verdict.status not in (kept.verdict.status, "blank"):  # An older rule judged it.
                self._keep(KeptAnswer(kept.answer, self._verdict))

    def describe(self) -> Node:
        exercise, lang = self._exercise, self.lang
        label, is_number = NUMBERED(lang, id=exercise.id), isinstance(exercise.form, Amount)
        kind = tag("span.cg-kind", (WITH_CODE if exercise.needs_code else NO_CODE)(lang))
        heading = tag("div.cg-grow", tag("p.cg-faint", label, kind), tag("h3", exercise.title.words(lang)))
        return tag(
            "div.cg-exercise.cg-stack",
            tag("div.cg-row", heading, self.language_switch()),
            *paragraphs(exercise.text.words(lang)),
            not isinstance(exercise.form, Moves) and cloth(exercise.shown, lang),
            self._solved() or self._controls.draw(lang, action("answer"), CHECK, self._typed if is_number else None),
            exercise.needs_code and not self._given and self._code(),
            tag("div", self._feedback(), self._output(), role="status", key="verdict"),
            role="group",
            aria_label=label,
            data_exercise=exercise.id,
            data_status=self._verdict.status,
            data_keeps=key_of(exercise),
        )

    def _code(self) -> Child:
        """Where there is no editor, kept code is only ever shown: it comes from the browser."""
        if self._has_editor:
            checked = self._kept and self._kept.answer
            return editor(self._exercise, checked or self._exercise.starter, self._is_running, self.lang)
        if not (kept := self._kept):
            return not in_open_notebook() and tag("pre", self._exercise.starter)
        code = kept.answer and tag("pre", kept.answer, tabindex="0")
        return fold(KEPT(self.lang), code, self._said(kept.verdict), key="kept")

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
        verdict, lang = self._verdict, self.lang
        if self._is_running:
            return tag("p.cg-faint", RUNNING(lang))
        if self._has_editor:
            return self._said(verdict) if verdict.status != "blank" else bool(self._tries) and tag("p", REPLACE(lang))
        if verdict.status == "blank" and self._exercise.needs_code:
            return tag("p.cg-faint", (verdict.text if in_open_notebook() else WRITE_CODE)(lang))
        if verdict.status == "blank":
            return bool(self._tries) and isinstance(self._exercise.form, Amount) and tag("p", verdict.words(lang))
        if self._exercise.needs_code and not self._given:
            return tag("p.cg-verdict", self._headline(verdict))
        return self._said(verdict)

    def _output(self) -> Child:
        printed = not self._is_running and self._printed
        return printed and tag("div.cg-printed", tag("p.cg-faint", PRINTED(self.lang)), tag("pre", printed))

    def _headline(self, verdict: Verdict) -> Node:
        sign = tag("span", f"{SIGNS[verdict.status]} ", aria_hidden="true")
        return tag("b", sign, HEADLINES[verdict.status](self.lang))

    def _said(self, verdict: Verdict) -> Node:
        lang, working = self.lang, self._exercise.working if verdict.status == "passed" else None
        words = tag("p", self._headline(verdict), " ", *with_code(verdict.words(lang)))
        steps = working is not None and tag(
            "div.cg-stack", tag("p.cg-faint", WORKING(lang)), *paragraphs(working.words(lang))
        )
        # A new element for each try, so that the same hint twice running is still seen and spoken as new.
        return tag(
            "div.cg-verdict.cg-stack",
            words,
            cloth(verdict.case, lang),
            steps,
            key=self._tries,
            data_reveal=self._tries or None,
        )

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

    def recalled(self) -> None:
        if self._given:
            super().recalled()

    def describe(self) -> Node:
        verdict = self._verdict
        return tag(
            "div.cg-exercise",
            tag("p.cg-faint", REPLACE_DOTS(self.lang)) if verdict.status == "blank" else self._said(verdict),
            role="status",
            data_answer=self._exercise.id,
            data_status=verdict.status,
            data_keeps=key_of(self._exercise),
        )

    def still(self) -> str:
        return f"<p>{SIGNS[self._verdict.status]} {as_html(self._verdict.words(self.lang))}</p>"


NUMBERED = Text("Exercise {id}")
NO_CODE = Text("no code")
WITH_CODE = Text("Python")
SOLVED = Text("That is the move.")
AGAIN = Text("Set it up again")
WRITE_CODE = Text("Not answered yet. In JupyterLab, or in this chapter's worksheet, replace the dots and run the cell.")
REPLACE_DOTS = Text("Replace the dots, and run the cell again.")
REPLACE = Text("Put your answer in place of the three dots.")
RUNNING = Text("Running…")
PRINTED = Text("The code printed:")
KEPT = Text("Your latest answer, as this browser keeps it")
WORKING = Text("The working")
