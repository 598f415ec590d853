"""One pupil's answer to one exercise: what they wrote, and the verdict if that very text has been judged."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from cardgames.book import contents
from cardgames.language import BadInput
from cardgames.questions.forms import Amount
from cardgames.questions.question import Question
from cardgames.questions.typed_numbers import MAX_TYPED, unambiguous
from cardgames.questions.verdicts import BLANK, SIGNS, Verdict, packed, unpacked, unreadable

ANSWER, VERDICT, GUESS, EXAMPLE = "answer ", "verdict ", "guess ", "example "  # how a pupil's keys begin
TYPED_NAME = "name"  # what stands in the field


class Judged(NamedTuple):
    text: str
    verdict: Verdict
    meant: str | None = None  # A number as it was understood, since "2,000" depends on the page's language.
    is_loaded: bool = False  # It came from a file, and has not been run here.

    def written(self) -> str:
        about = {"answer": self.text, "meant": self.meant, "loaded": self.is_loaded}
        return json.dumps(packed(self.verdict) | about, ensure_ascii=False)


class Answer(NamedTuple):
    exercise: Question
    text: str = ""  # as typed, chosen or found in a notebook's cells
    last_judged: Judged | None = None

    @property
    def is_blank(self) -> bool:
        return self.text.strip() in ("", self.exercise.starter)

    @property
    def judged(self) -> Judged | None:
        return self.last_judged if self.last_judged and self.last_judged.text == self.text else None

    @property
    def verdict(self) -> Verdict:
        return self.judged.verdict if self.judged else BLANK

    @property
    def is_unchecked(self) -> bool:
        return not (self.judged or self.is_blank)

    def judge(self, lang: str) -> Judged:
        """Only one without code."""
        try:
            meant = self._meant(lang)
        except BadInput as refusal:
            return Judged(self.text, unreadable(refusal.text))
        return Judged(self.text, self.exercise.judge(meant), meant)

    def value(self, lang: str) -> str:
        """What a worksheet gives the name of an answer without code."""
        with suppress(BadInput):
            return self._meant(lang)
        return self.text

    def cell(self, lang: str) -> str:
        if self.is_blank:
            return self.exercise.starter
        return self.text if self.exercise.needs_code else f"{self.exercise.name} = {self.value(lang)!r}"

    def _meant(self, lang: str) -> str:
        """Raises `BadInput` for what is no number, or could be either of two."""
        if self.judged and self.judged.meant is not None:
            return self.judged.meant
        form, text = self.exercise.form, self.text[: MAX_TYPED + 1]  # So what is too long is refused, not cut short.
        return text.strip() and unambiguous(text, form.unit, lang) if isinstance(form, Amount) else text


def key_of(exercise: Question) -> str:
    """A teacher's exercise, or a personal version, shares no answer with the book's. Its wording may be mended."""
    return exercise.id if exercise is contents.question(exercise.id) else f"{exercise.id} {exercise.name}"


def answer_in(work: Mapping[str, str], exercise: Question) -> Answer:
    """`work` is one pupil's."""
    key = key_of(exercise)
    if key != exercise.id and ANSWER + key not in work:
        key = _key_in_version_1(work, exercise)
    return Answer(exercise, work.get(ANSWER + key, ""), judged_in(work.get(VERDICT + key, "")))


def entries_of(exercise: Question, text: str, judged: Judged | None) -> dict[str, str | None]:
    """The changes to a pupil's work that make this their answer."""
    return {ANSWER + key_of(exercise): text, VERDICT + key_of(exercise): judged and judged.written()}


def judged_in(written: str) -> Judged | None:
    """None for one that is damaged."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        saved = json.loads(written)
        if saved["status"] in SIGNS and isinstance(saved["answer"], str) and isinstance(saved.get("meant"), str | None):
            return Judged(saved["answer"], unpacked(saved), saved.get("meant"), bool(saved.get("loaded")))
    return None


def _key_in_version_1(work: Mapping[str, str], exercise: Question) -> str:
    """That went by a checksum of the wording. If the wording has changed since, the id must do."""
    exact = f"{exercise.id} #{crc32(' '.join(exercise.paragraphs('en')).encode()):x}"
    others = (key.removeprefix(ANSWER) for key in work if key.startswith(f"{ANSWER}{exercise.id} #"))
    return exact if ANSWER + exact in work else next(others, exact)
