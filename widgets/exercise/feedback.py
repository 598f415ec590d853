"""What an exercise says of an answer."""

from typing import TYPE_CHECKING

from cardgames.answers.answer import Judged
from cardgames.language import Text
from cardgames.questions.question import Question
from cardgames.questions.verdicts import HEADLINES, SIGNS, Verdict
from widgets.question.parts import cloth, paragraphs, with_code
from widgets.screen.markup import Child, Node, action, button, tag

if TYPE_CHECKING:
    from cardgames.marking.sheet_run import Findings


def headline(verdict: Verdict, lang: str) -> Node:
    return tag("b", tag("span", f"{SIGNS[verdict.status]} ", aria_hidden="true"), HEADLINES[verdict.status](lang))


def in_full(verdict: Verdict, exercise: Question, lang: str, tries: int) -> Node:
    working = exercise.working if verdict.status == "passed" else None
    words = tag("p", headline(verdict, lang), " ", *with_code(verdict.words(lang)))
    steps = tag("div.cg-stack", tag("p.cg-faint", _WORKING(lang)), *paragraphs(working(lang))) if working else None
    # A new element for each try, so that the same hint twice running is still seen and spoken as new.
    return tag("div.cg-verdict.cg-stack", words, cloth(verdict.case, lang), steps, key=tries, data_reveal=tries or None)


def unchecked(last: Judged | None, lang: str) -> Node:
    """The last hint stays in sight while the pupil follows it, and a right answer is one press away."""
    note = tag("div.cg-row", tag("p.cg-faint", _UNCHECKED(lang)))
    hint: list[Child] = []
    if last and last.verdict.status == "passed":
        note.append(button(_BRING_BACK(lang), action("bring_back")))
    elif last and last.verdict.status in ("wrong", "error", "timeout"):
        hint = [tag("p", _BEFORE(lang), " ", *with_code(last.verdict.words(lang))), cloth(last.verdict.case, lang)]
    return tag("div.cg-stack.cg-note", note, *hint, key="unchecked")


def output(found: "Findings", verdict: Verdict, lang: str) -> list[Child]:
    """What else the code did: a try-out under a right function may have failed."""
    errors = (error.words(lang).removeprefix(verdict.words(lang)) for error in found.errors[:3])
    return [
        *(tag("p.cg-faint", *with_code(error)) for error in errors if error),
        found.printed and tag("div.cg-printed", tag("p.cg-faint", _PRINTED(lang)), tag("pre", found.printed)),
    ]


_WORKING = Text("The working")
_PRINTED = Text("The code printed:")
_UNCHECKED = Text("Not checked yet. It is kept, and will be handed in as it stands.")
_BEFORE = Text("The last check said:")
_BRING_BACK = Text("Bring back my right answer")
