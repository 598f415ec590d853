"""What every exercise has. The four kinds are in `questions` (no code) and `programs` (code)."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from cardgames.exercises.limits import MAKE_IT_FASTER, TooSlow, Watch
from cardgames.exercises.verdicts import BLANK, LabelledCards, Verdict, broke
from cardgames.language import Text, joined

NOTHING = Text.verbatim("")


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    """What an exercise asks, and how it judges an answer. The widget `Exercise` shows one on a page."""

    id: str
    name: str  # The answer's name in a notebook. No two exercises share one.
    title: Text
    question: Text  # Plain text, with `code` in backticks and an empty line between paragraphs.
    lesson: Text = NOTHING  # Shown only once the answer is right,
    working: Text | None = None  # and so is this: how to get there.
    shown: tuple[LabelledCards, ...] = ()

    needs_code: ClassVar[bool] = False

    @property
    def chapter(self) -> int:
        return int(self.id.split(".")[0])

    @property
    def starter(self) -> str:
        """The answer's cell in a blank worksheet."""
        return f"{self.name} = ..."

    @property
    @abstractmethod
    def solved(self) -> str:
        """The answer's cell in a solved worksheet."""

    def rows(self) -> tuple[LabelledCards, ...]:
        """The rows of cards that the question is about."""
        return self.shown

    def paragraphs(self, lang: str) -> list[str]:
        """The question, as a worksheet prints it."""
        rows = [f"- {row.label.words(lang)}: {' '.join(card.words(lang) for card in row.cards)}" for row in self.rows()]
        return [self.question.words(lang), *(["\n".join(rows)] if rows else [])]

    def as_meant(self, answer: object, lang: str) -> object:
        """An answer whose meaning depends on the language, as "1,905" does, rewritten. Any other is given back."""
        return answer

    def judge(self, answer: object, watch: Watch | None = None) -> Verdict:
        """Never raises for anything that the answer does, and keeps what it prints off the page."""
        if answer is ... or answer is None or (isinstance(answer, str) and answer.strip() in ("", "...", "…")):
            return replace(BLANK, case=self.rows())
        watch = watch or Watch()
        try:
            with watch.running():
                verdict = self.examine(answer)
        except KeyboardInterrupt:
            raise
        except TooSlow as stop:
            return Verdict("error", joined(stop.text, MAKE_IT_FASTER), mistake="timeout")
        except BaseException as error:
            return broke(error)
        may_pass = verdict.status in ("passed", "unmarked")
        return replace(verdict, warning=watch.warning()) if may_pass else verdict

    @abstractmethod
    def examine(self, answer: Any) -> Verdict:
        """Judge an answer that is not blank."""

    def right(self) -> Verdict:
        return Verdict("passed", self.lesson, working=self.working)
