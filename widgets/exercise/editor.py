"""The form in which code is typed, on a page whose host can run it."""

from cardgames.language import Text
from cardgames.questions.question import Question
from widgets.exercise.kept import DRAFT, key_of
from widgets.screen.markup import Node, action, button, tag

LONGEST_CODE = 20_000
TOO_LONG = Text("An answer may have {most:,} characters at most.").filled(most=LONGEST_CODE)
CHECK = Text("Check")
_SIGNS = ':()[]=_"♠♥♦♣'  # A phone's keyboard hides these, or lacks them.


def editor(exercise: Question, code: str, is_running: bool, lang: str) -> Node:
    """editor.js fills `cg-editor`, which shows `code` until the reader has typed."""

    def key(label: str, **what: object) -> Node:
        return tag("button.cg-button", label, type="button", **what)

    field = tag(
        "cg-editor",
        own_children=True,
        code=code,
        starter=exercise.starter,
        keeps=DRAFT + key_of(exercise),
        label=_LABEL(lang),
    )
    keys = tag(
        "div.cg-keys",
        key("→", data_indents="more", aria_label=_INDENT(lang)),
        key("←", data_indents="less", aria_label=_OUTDENT(lang)),
        *(key(sign, data_types=sign) for sign in _SIGNS),
    )
    buttons = tag(
        "div.cg-row",
        tag("button.cg-button.cg-main", CHECK(lang), type="submit", aria_disabled=is_running and "true"),
        is_running and button(_STOP(lang), action("stop"), data_stop=True),
        tag("p.cg-faint.cg-for-keyboards", _KEYBOARD(lang)),
    )
    return tag("form.cg-stack", field, keys, buttons, send=action("code"), key="editor")


_LABEL = Text("Your answer, in Python")
_INDENT = Text("Indent the line")
_OUTDENT = Text("Unindent the line")
_STOP = Text("Stop")
_KEYBOARD = Text("Shift+Enter checks. Esc, then Tab, leaves the editor.")
