"""What a pupil has done: `HandIn` ends a chapter's exercises, and `Progress` stands on the contents page."""

import re
from collections.abc import Mapping
from functools import cached_property
from html import escape
from typing import Any

from cardgames.book import contents
from cardgames.language import LANGUAGES, BadInput, Text
from cardgames.questions.question import Question
from cardgames.questions.verdicts import BLANK, HEADLINES, SIGNS, Verdict
from cardgames.worksheets.copies import exercise_from
from cardgames.worksheets.course import with_own
from cardgames.worksheets.notebooks import as_saved, notebook_of
from cardgames.worksheets.sheet import Sheet
from widgets.exercise.exercise import NUMBERED
from widgets.exercise.kept import NAME, draft_of, kept_answer, key_of
from widgets.screen.assets import assets
from widgets.screen.keeping import Keeping
from widgets.screen.markup import Child, Node, action, button, tag

LONGEST_NAME = 80


class _Overview(Keeping):
    """Sees all the work on this device, and can clear it."""

    _css = assets("screen/screen.css", "exercise/exercise.css")
    _is_asking = False
    _cleared: Mapping[str, str] | None = None

    def _verdict(self, exercise: Question) -> Verdict:
        kept = kept_answer(self._work, exercise)
        return kept.verdict if kept else BLANK

    def _right(self, exercises: list[Question]) -> str:
        right = sum(self._verdict(each).status == "passed" for each in exercises)
        return _RIGHT(self.lang, right=right, all=len(exercises))

    def _signs(self, exercises: list[Question]) -> Node:
        def sign(exercise: Question) -> Node:
            status = self._verdict(exercise).status
            label = f"{NUMBERED(self.lang, id=exercise.id)}: {HEADLINES.get(status, BLANK.text)(self.lang)}"
            return tag("span", f"{SIGNS[status]} {exercise.id}", role="img", aria_label=label, data_done=status)

        return tag("div.cg-signs", *map(sign, exercises))

    def _card(self, title: Text, *content: Child) -> Node:
        heading = tag("div.cg-row", tag("h3.cg-grow", title(self.lang)), self.language_switch())
        return tag("div.cg-exercise.cg-overview.cg-stack", heading, *content, self._clearing(), data_keeps="")

    def _clearing(self) -> Node:
        lang = self.lang
        if self._is_asking:
            words, buttons = _SURE, [(_YES, "clear"), (_NO, "ask")]
        elif self._cleared is not None:
            words, buttons = _CLEARED, [(_UNDO, "undo")]
        else:
            words, buttons = _KEPT if self._work_lasts else _NOT_KEPT, [(_CLEAR, "ask")] if self._work else []
        return tag(
            "div.cg-row",
            tag("p" if self._is_asking or not self._work_lasts else "p.cg-faint", words(lang), role="status"),
            *(button(label(lang), action(name), data_once=True) for label, name in buttons),
            key="clearing",
            data_reveal=self._is_asking and "asking",
        )

    def recalled(self) -> None:
        if self._work:  # The next pupil has begun.
            self._cleared = None

    def do_ask(self) -> None:
        self._is_asking = not self._is_asking

    def do_clear(self) -> None:
        if self._is_asking:
            self._is_asking, self._cleared = False, self._work
            self.keep(dict.fromkeys(self._work))

    def do_undo(self) -> None:
        self.keep(self._cleared or {})
        self._cleared = None


class HandIn(_Overview):
    """Asks for a name, and downloads the chapter's worksheet with the answers that this browser keeps."""

    def __init__(self, chapter: int, /, *, lang: str | None = None, **keywords: Any) -> None:
        self._chapter = chapter
        self._saved_as: str | None = None
        self._exercises  # noqa: B018 (reading them checks the chapter)
        super().__init__(lang, **keywords)

    @property
    def _exercises(self) -> list[Question]:
        """Those on a served or published page. In a notebook, whose cells a pupil may skip, all of the chapter's."""
        number = self._chapter if isinstance(self._chapter, int) else -1
        shown = [each for each in self.host.exercises().values() if each.chapter == number]
        if shown and (self.host.page() or number not in contents.NUMBERS):
            return with_own((), shown)
        return with_own(contents.exercises_of(self._chapter), [each for each in shown if each.is_own])

    def describe(self) -> Node:
        lang = self.lang
        name = self._work.get(NAME, "")[:LONGEST_NAME]
        field = tag("input", type="text", name="name", value=name, maxlength=LONGEST_NAME, autocomplete="off")
        form = tag(
            "form.cg-row",
            tag("label.cg-field", tag("span", _YOUR_NAME(lang)), field),
            tag("button.cg-button.cg-main", _HAND_IN(lang), type="submit", data_hand_in=True),
            send=action("hand_in"),
            key=self._cleared is None,  # A name that was typed but never sent is cleared too.
        )
        saved = self._saved_as and tag("p.cg-verdict", _SAVED(lang, file=self._saved_as), data_reveal=self._saved_as)
        unchecked = ", ".join(each.id for each in self._exercises if self._is_unchecked(each))
        return self._card(
            _YOUR_ANSWERS,
            tag("div.cg-row", self._signs(self._exercises), tag("span", self._right(self._exercises))),
            unchecked and tag("p", _UNCHECKED(lang, ids=unchecked), key="unchecked"),
            form,
            tag("div", saved, role="status", key="saved"),
        )

    def _is_unchecked(self, exercise: Question) -> bool:
        kept = kept_answer(self._work, exercise)
        return draft_of(self._work, exercise) not in ("", kept and kept.answer)

    def _answer(self, exercise: Question) -> str:
        """The source of its cell: the answer that was last checked, or else what has been typed."""
        if not (kept := kept_answer(self._work, exercise)) or not kept.answer:
            return draft_of(self._work, exercise)
        return kept.answer if exercise.needs_code else f"{exercise.name} = {kept.answer!r}"

    def do_hand_in(self, value: dict[str, str]) -> None:
        name = " ".join(str(value["name"]).split())[:LONGEST_NAME]
        if not any(map(str.isalnum, name)):
            raise BadInput(_NO_NAME)
        answers = {each.id: answer for each in self._exercises if (answer := self._answer(each))}
        chapter = self._exercises[0].chapter
        safe_name = "-".join(re.findall(r"\w+", name))[:60]
        self._saved_as = f"{chapter:02}-worksheet-{safe_name}.ipynb"
        worksheet = notebook_of(Sheet(tuple(self._exercises), name), lang=self.lang, answers=answers)
        self.offer_download(self._saved_as, as_saved(worksheet))
        self.keep({NAME: name})
        self._cleared = None

    def recalled(self) -> None:
        super().recalled()
        self._saved_as = None

    def do_clear(self) -> None:
        super().do_clear()
        self._saved_as = None

    def still(self) -> str:
        return f"<p>{escape(_HAND_IN_STILL(self.lang))}</p>"

    def __repr__(self) -> str:
        return f"<HandIn: chapter {self._exercises[0].chapter}>"


class Progress(_Overview):
    """Which exercises of the whole book have been answered in this browser."""

    @cached_property
    def _chapters(self) -> list[tuple[Mapping[str, str], list[Question]]]:
        if self.host.contents is not None:
            return [(titles, list(map(exercise_from, its))) for titles, its in self.host.contents]
        having = (each for each in contents.chapters() if each.exercises)
        return [({lang: each.heading(lang) for lang in LANGUAGES}, list(each.exercises)) for each in having]

    def describe(self) -> Node:
        rows = (
            tag("div.cg-chapter", tag("span", titles[self.lang]), self._signs(exercises))
            for titles, exercises in self._chapters
        )
        total = self._right(list({key_of(each): each for _, its in self._chapters for each in its}.values()))
        return self._card(_DONE, tag("p", total), tag("div", *rows))

    def still(self) -> str:
        return f"<p>{escape(_PROGRESS_STILL(self.lang))}</p>"


_YOUR_ANSWERS = Text("Your answers")
_DONE = Text("What you have done")
_RIGHT = Text("Right: {right} of {all}.")
_YOUR_NAME = Text("Your first and last name")
_HAND_IN = Text("Hand in")
_NO_NAME = Text("Type your name first, so that your teacher knows whose answers these are.")
_UNCHECKED = Text("You have not checked your latest code in {ids}. An answer is handed in as it was last checked.")
_SAVED = Text("{file} is in your downloads. Send it to your teacher.")
_KEPT = Text("Your answers are kept in this browser.")
_NOT_KEPT = Text("This browser refuses to keep your answers. Hand them in before you leave the page.")
_CLEAR = Text("Clear for the next pupil")
_SURE = Text("Remove your name and your answers to all chapters from this browser?")
_YES = Text("Yes, clear them")
_NO = Text("No, keep them")
_CLEARED = Text("The answers are cleared. Code that you wrote in a notebook is still in its cells.")
_UNDO = Text("Bring them back")
_HAND_IN_STILL = Text("Here you can hand in your answers to this chapter.")
_PROGRESS_STILL = Text("Here you can see which exercises you have done.")
