"""An answer as a browser keeps it. It is a stored format."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from cardgames.book import contents
from cardgames.language import LANGUAGES, Text
from cardgames.questions.question import Question
from cardgames.questions.verdicts import HEADLINES, Verdict

VERSION = 1
NAME = "name"
DRAFT = "draft "  # before an answer's key: what stands in its editor, checked or not


class KeptAnswer(NamedTuple):
    answer: str  # What was typed or chosen; or the code, with all that it needs.
    verdict: Verdict

    def written(self) -> str:
        words = {lang: self.verdict.words(lang) for lang in LANGUAGES}
        return json.dumps({"version": VERSION, "answer": self.answer, "status": self.verdict.status, "words": words})


def key_of(exercise: Question) -> str:
    """A teacher's exercise, or a pupil's own version, must not share an answer with another that has its id."""
    if exercise is contents.question(exercise.id):
        return f"answer {exercise.id}"
    return f"own answer {exercise.id} {crc32(' '.join(exercise.paragraphs('en')).encode()):x}"


def kept_answer(work: Mapping[str, str], exercise: Question) -> KeptAnswer | None:
    """None also for one that is damaged, or from a newer version."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        saved = json.loads(work[key_of(exercise)])
        if saved["version"] == VERSION and saved["status"] in HEADLINES and isinstance(saved["answer"], str):
            words = Text.each(lambda lang: str(saved["words"].get(lang, saved["words"]["en"])))
            return KeptAnswer(saved["answer"], Verdict(saved["status"], words))
    return None


def draft_of(work: Mapping[str, str], exercise: Question) -> str:
    """What editor.js has kept. It is empty until the reader has written something of their own."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        saved = json.loads(work[DRAFT + key_of(exercise)])
        if saved["version"] == VERSION and saved["code"].strip() not in ("", exercise.starter):
            return str(saved["code"])
    return ""
