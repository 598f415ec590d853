"""The form in which code is typed on a served or published page."""

from cardgames.answers.answer import ANSWER, key_of
from cardgames.language import Text
from cardgames.questions.question import Question
from widgets.screen.markup import Node, action, button, tag

LONGEST_CODE = 20_000
TOO_LONG = Text("An answer may have {most:,} characters at most.").filled(most=LONGEST_CODE)
CHECK = Text("Check")
STOP = Text("Stop")


def editor(exercise: Question, runs_code: bool, is_running: bool, lang: str) -> Node:
    """editor.js fills `cg-editor`."""
    labels = {"label": _LABEL(lang), "indent": _INDENT(lang), "unindent": _UNINDENT(lang)}
    field = tag("cg-editor", own_children=True, starter=exercise.starter, data_kept=ANSWER + key_of(exercise), **labels)
    buttons = tag(
        "div.cg-row",
        tag("button.cg-button.cg-main", CHECK(lang), type="submit", aria_disabled=is_running and "true"),
        is_running and button(STOP(lang), action("stop"), data_stop=True),
        tag("p.cg-faint.cg-for-keyboards", _KEYBOARD(lang)),
    )
    refusal = tag("p.cg-faint.cg-note", _RUNS_NO_CODE(lang))
    return tag("form.cg-stack", field, buttons if runs_code else refusal, send=action("code"), key="editor")


_LABEL = Text("Your answer, in Python")
_INDENT = Text("Indent the line")
_UNINDENT = Text("Unindent the line")
_KEYBOARD = Text("Shift+Enter checks. Esc, then Tab, leaves the editor.")
_RUNS_NO_CODE = Text(
    "This server does not run visitors' code. What you type is kept, and handed in. To check it, use the published "
    "book, or on your own computer the whole address that cardgames serve prints."
)
