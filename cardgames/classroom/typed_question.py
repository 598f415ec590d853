"""A question that the teacher types on the spot."""

from cardgames.language import BadInput, Text
from cardgames.questions.forms import Amount, Options
from cardgames.questions.keys import Key
from cardgames.questions.question import Question

KINDS = ("choice", "count", "average", "chance")
MAX_QUESTION, MAX_CHOICE, MAX_CHOICES = 400, 80, 8


def typed_question(kind: str, question: str, answer: str, lang: str = "en") -> Question:
    """For a choice, `answer` has an option on each line, and * before the right one. Otherwise it is the number."""
    question = " ".join(question.split())
    if not 0 < len(question) <= MAX_QUESTION or kind not in KINDS:
        raise BadInput(_NO_QUESTION, most=MAX_QUESTION)
    if kind == "choice":
        options, key = _choices(answer)
        return Question(text=Text.verbatim(question), form=options, key=key)
    form = Amount(kind)
    answer = answer.strip() and form.accept(answer.strip(), lang)
    key = Key(compute=lambda: form.read(answer), solution=answer) if answer else Key()
    return Question(text=Text.verbatim(question), form=form, key=key)


def _choices(typed: str) -> tuple[Options, Key]:
    lines = [" ".join(line.split()) for line in typed.splitlines() if line.strip()]
    options = [line.removeprefix("*").strip() for line in lines]
    right = [place for place, line in enumerate(lines) if line.startswith("*")]
    if not 2 <= len(set(options)) == len(options) <= MAX_CHOICES or not all(options):
        raise BadInput(_CHOICES, most=MAX_CHOICES)
    if max(map(len, options)) > MAX_CHOICE:
        raise BadInput(_LONG_CHOICE, most=MAX_CHOICE)
    if len(right) > 1:
        raise BadInput(_ONE_STAR)
    return Options(tuple(map(Text.verbatim, options))), Key(compute=lambda: right[0] if right else None)


_NO_QUESTION = Text("Type a question of at most {most} characters.")
_CHOICES = Text("Type from 2 to {most} different choices, one on each line.")
_LONG_CHOICE = Text("A choice has at most {most} characters.")
_ONE_STAR = Text("Put * before one choice at most.")
