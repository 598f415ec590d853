"""What a check says about an answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any, Literal, NamedTuple

from cardgames.cards import Card, cards
from cardgames.confinement.refusals import refusal_in
from cardgames.language import LANGUAGES, Text, joined
from cardgames.questions.muting import MAX_CHARACTERS, MAX_LINES, TooMuchOutput

Status = Literal["passed", "wrong", "blank", "error", "timeout", "unmarked"]  # Only a pupil's copy says "unmarked".
CARDS_AND_NUMBERS = re.compile(r"(?: ?(?:[JQKA]?[♠♥♦♣]|\b\d+(?:[.,/]\d+)*))+")


class LabelledCards(NamedTuple):
    """A row of cards to look at, and what they are."""

    label: Text
    cards: tuple[Card, ...]

    def words(self, lang: str) -> str:
        return f"{self.label.words(lang)}: {' '.join(card.words(lang) for card in self.cards)}"


@dataclass(frozen=True)
class Verdict:
    status: Status
    text: Text
    case: tuple[LabelledCards, ...] = ()  # The cards on which a function or a bot went wrong.
    working: Text | None = None  # Only a pass carries it.
    mistake: str = ""  # Equal for the same mistake, whatever the cards or numbers. Empty for a pass or a blank.
    warning: Text | None = None  # Why the marker might yet refuse this pass.

    def words(self, lang: str = "en") -> str:
        return (joined(self.text, self.warning) if self.warning else self.text).words(lang)


class Foul(Exception):
    """Ends a check at once, with its verdict."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


BLANK = Verdict("blank", Text("Not answered yet."))
NOT_RIGHT = Text("That is not the right answer.")
WORKING = Text("The working: {working}")
SIGNS = {"passed": "✓", "wrong": "✗", "error": "!", "timeout": "!", "blank": "○", "unmarked": "?"}
HEADLINES = {
    "passed": Text("Right."),
    "wrong": Text("Not yet."),
    "error": Text("Could not be checked."),
    "timeout": Text("Out of time."),
    "unmarked": Text("Not marked yet."),
}

STOPPED = Text("The code stopped with {error}: {message}")
WAITS_FOR_INPUT = Text("The code calls input(), but nobody is there to type during a check.")
OWN_WORDS = {
    "StdinNotImplementedError": WAITS_FOR_INPUT,
    "EOFError": WAITS_FOR_INPUT,
    "SystemExit": Text("The code calls exit()."),
    "MemoryError": Text("The code ran out of memory."),
    "RecursionError": Text("A function calls itself without end."),
    TooMuchOutput.__name__: Text(
        "The code printed more than {lines:,} lines or {characters:,} characters of output."
    ).filled(lines=MAX_LINES, characters=MAX_CHARACTERS),
}
_KEYBOARD_SLIPS = {
    "“”„‘’‚«»": Text(
        "Line {line} has a curly quote, {sign}, which Python does not know. Type a straight one, ' or \", in its place."
    ),
    "–—−": Text("Line {line} has a dash, {sign}, which Python does not know. Type a minus, -, in its place."),
    "…": Text("In line {line}, the keyboard has joined three dots into one sign. Put your code in its place."),
    "\xa0\u202f\u2007\u2009\u200b": Text(
        "Line {line} has a no-break space, which looks like a space but is not one. Type that line's spaces again."
    ),
}


def wrong(*texts: Text, case: tuple[LabelledCards, ...] = (), by: Text | None = None) -> Verdict:
    """The mistake is known `by` one text: the last, unless another is given."""
    return Verdict("wrong", joined(*texts), case, mistake=CARDS_AND_NUMBERS.sub("…", (by or texts[-1]).en))


def unreadable(why: Text) -> Verdict:
    """What cannot be read may yet be right, so it is not called wrong."""
    return Verdict("error", why, mistake="unreadable")


def scored(score: Text) -> Verdict:
    """A pass, with what the check measured."""
    return Verdict("passed", score)


def broke(error: BaseException, *texts: Text, case: tuple[LabelledCards, ...] = ()) -> Verdict:
    name = type(error).__name__
    return Verdict("error", joined(explain_error(name, str(error)), *texts), case, mistake=name)


def packed(verdict: Verdict) -> dict[str, Any]:
    """As JSON can carry it from the Python that ran a pupil's code. A pupil's work keeps it so too."""
    case = [(words_of(row.label), [str(card) for card in row.cards]) for row in verdict.case]
    words = {lang: verdict.words(lang) for lang in LANGUAGES}
    return {"status": verdict.status, "words": words, "case": case, "mistake": verdict.mistake}


def unpacked(data: Mapping[str, Any]) -> Verdict:
    case = tuple(LabelledCards(text_in(label), tuple(cards(row))) for label, row in data.get("case", ()))
    return Verdict(data["status"], text_in(data["words"]), case, mistake=data.get("mistake", ""))


def words_of(text: Text) -> dict[str, str]:
    return {lang: text.words(lang) for lang in LANGUAGES}


def text_in(words: Mapping[str, str]) -> Text:
    """They may have been kept before a language was added."""
    return Text.each(lambda lang: str(words.get(lang, words["en"])))


def as_html(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", escape(text))


def shortened(text: str, length: int) -> str:
    flat = " ".join(text[: 4 * length].split())
    return flat if len(flat) <= length else flat[: length - 1] + "…"


def keyboard_slip(error: BaseException) -> Text | None:
    """A plain hint, if Python stumbled over a sign that a tablet or a word processor puts in by itself."""
    if isinstance(error, SyntaxError) and (found := re.search(r"character.* \(?U\+([0-9A-F]{4})\)?$", error.msg)):
        sign = chr(int(found[1], 16))
        hints = (hint for signs, hint in _KEYBOARD_SLIPS.items() if sign in signs)
        return next((hint.filled(line=error.lineno, sign=sign) for hint in hints), None)
    return None


def explain_error(error: str, message: str) -> Text:
    """Why a pupil's code stopped, from the exception's name and message."""
    if refusal := refusal_in(message):
        return refusal
    message = shortened(message, 200).removesuffix(".") or "…"
    return OWN_WORDS.get(error) or STOPPED.filled(error=shortened(error, 60), message=message + ".")
