"""A question: all that a pupil may see and, where the answer is known, the key that judges it."""

import math
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from cardgames.language import Text, joined
from cardgames.questions.code_keys import BuildKey, FunctionKey, misfit
from cardgames.questions.forms import HOW_TO_WRITE, IN_WORDS, Amount, AnswerForm, Code
from cardgames.questions.keys import NOTHING, Key, MoveKey
from cardgames.questions.limits import MAKE_IT_FASTER, TooSlow, Watch
from cardgames.questions.moves import Moves
from cardgames.questions.verdicts import BLANK, NOT_RIGHT, LabelledCards, Verdict, broke

ID = r"[1-9][0-9]{0,2}\.[1-9][0-9]{0,2}"  # an exercise's

LEFT_TO_THE_TEACHER = Text("This sheet finds no fault, but it does not hold the solution. Your teacher will mark it.")
ITS_NUMBER = Text("Write the number of your choice.")
IF_UNSURE = Text("If you are not sure: {hint}")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Question:
    """An exercise has an id like 3.1, a prediction one like 4a, and what a teacher types for a class has none."""

    id: str = ""
    name: str = ""  # The answer's name in a notebook.
    title: Text = NOTHING
    text: Text  # Plain, with `code` in backticks and an empty line between paragraphs.
    shown: tuple[LabelledCards, ...] = ()
    form: AnswerForm | Code
    key: Key | None = None

    is_own: bool = False  # A teacher's exercise. It gives the next two away, so that a copy with no key can help.
    advice: str = ""
    choices: tuple[str, ...] = ()  # The answer is the number of one, from 1. They are also listed in `text`.
    shown_slips: tuple[tuple[Any, str], ...] = ()  # A wrong function stands here as its results for the examples.

    def __repr__(self) -> str:
        """Never the key: a cell that ends in a teacher's exercise saves this."""
        return f"<Question {self.id}: {(self.title.en or self.text.en)[:60]}>"

    @property
    def chapter(self) -> int:
        return chapter_of(self.id)

    @property
    def is_prediction(self) -> bool:
        return self.id[-1:].isalpha()

    @property
    def needs_code(self) -> bool:
        return isinstance(self.form, Code)

    @property
    def is_prose(self) -> bool:
        return isinstance(self.form, Code) and self.form.is_prose

    @property
    def fits_on_paper(self) -> bool:
        return self.is_prose or not self.needs_code

    @property
    def starter(self) -> str:
        """The answer's cell in a blank worksheet."""
        return self.form.cell(self.name) if isinstance(self.form, Code) else f"{self.name} = ..."

    @property
    def solved(self) -> str:
        """The answer's cell in a solved worksheet."""
        return self.key.solved(self.form, self.name) if self.key else self.starter

    @property
    def working(self) -> Text | None:
        return self.key.working if self.key else None

    def rows(self) -> tuple[LabelledCards, ...]:
        """The rows of cards that the question is about."""
        return self.form.rows() if isinstance(self.form, Moves) else self.shown

    def paragraphs(self, lang: str) -> list[str]:
        """The question, as a worksheet prints it."""
        paragraphs = [self.text.words(lang), "\n".join(f"- {row.words(lang)}" for row in self.rows())]
        match self.form:
            case Amount(unit):
                paragraphs.append((ITS_NUMBER if self.choices else HOW_TO_WRITE[unit]).words(lang))
            case Moves() as moves:
                paragraphs.append(moves.how_to_write.words(lang))
            case Code(is_prose=True):
                paragraphs.append(IN_WORDS.words(lang))
        return paragraphs[:1] + list(filter(None, paragraphs[1:]))

    def judge(self, answer: object, watch: Watch | None = None) -> Verdict:
        """Never raises for anything that the answer does, and keeps what it prints off the page."""
        if answer is ... or answer is None or (isinstance(answer, str) and answer.strip() in ("", "...", "…")):
            return replace(BLANK, case=self.rows())
        watch = watch or Watch()
        try:
            with watch.running():
                verdict = self.key.examine(answer, self.form, self.name) if self.key else self._without_key(answer)
        except KeyboardInterrupt:
            raise
        except TooSlow as stop:
            return Verdict("error", joined(stop.text, MAKE_IT_FASTER), mistake="timeout")
        except BaseException as error:
            return broke(error)
        may_pass = verdict.status in ("passed", "unmarked")
        return replace(verdict, warning=watch.warning()) if may_pass else verdict

    def _without_key(self, answer: object) -> Verdict:
        """What the question itself tells can find a fault, but never pass an answer."""
        verdict = self._shown_key().examine(answer, self.form, self.name)
        if verdict.status != "passed" and verdict.text != NOT_RIGHT:
            return verdict
        return Verdict(
            "unmarked", joined(LEFT_TO_THE_TEACHER, *[IF_UNSURE.filled(hint=self.advice)] * bool(self.advice))
        )

    def _shown_key(self) -> Key:
        form, slips = self.form, [(slip, Text.verbatim(hint)) for slip, hint in self.shown_slips]
        if isinstance(form, Moves):
            return MoveKey(is_good=lambda *_: False, slips=dict(slips))
        if not isinstance(form, Code):
            return Key(compute=lambda: math.inf, slips=dict(slips))
        if (examples := form.examples) is None:
            return BuildKey(fault=partial(misfit, form))

        def look_up(results: list[object], *case: object) -> object:
            return results[examples.index(case)]

        return FunctionKey(
            cases=lambda: examples,
            reference=partial(look_up, list(form.results)),
            slips={partial(look_up, results): hint for results, hint in slips},
            hint=Text.verbatim(self.advice) if self.advice else NOT_RIGHT,
        )


def chapter_of(id: str) -> int:
    """
    >>> chapter_of("3.10"), chapter_of("12a")
    (3, 12)
    """
    return int(id[:-1] if id[-1].isalpha() else id.partition(".")[0])


def in_order(id: str) -> tuple[int, ...]:
    """The key that sorts 3.10 after 3.9, and 10.1 after 9.5."""
    return tuple(map(int, id.split(".")))
