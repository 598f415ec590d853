"""A page as nested lists, which `screen.js` turns into elements. Text always stays text.

Besides ordinary attributes (`aria_label` is written for `aria-label`), an element may have:

- `key`: keeps it the same element while its neighbours come and go;
- `send`: the action to report on a click, or with its `value` when a field or a fold changes or a form is submitted;
- `keys`: an action for each key that may be pressed inside it;
- `kept`: what keeping.js shows in it, until Python has the pupil's work;
- `own_children`: a custom element fills itself, and is left to it;
- `data_reveal`: any text. When a click has made it change or appear, the element is scrolled into view.
- `data_focus`: it takes the keyboard's focus when it appears;
- `data_summons`: the same, but whatever has made it change or appear.
"""

from collections.abc import Iterable
from typing import Any

from cardgames.language import Text

Node = list[Any]
Child = Node | str | None | bool
Action = dict[str, Any]


def tag(selector: str, *children: Child, **attributes: object) -> Node:
    """`tag("p.note", "Hello", role="status")`. A child or an attribute that is None or False is left out."""
    name, _, classes = selector.partition(".")
    kept = {
        key.replace("_", "-"): value for key, value in attributes.items() if value is not None and value is not False
    }
    if classes:
        kept["class"] = classes.replace(".", " ")
    return [name or "div", kept, *[child for child in children if child and child is not True]]


def action(name: str, /, **arguments: object) -> Action:
    """Calls the screen's `do_<name>` method with these arguments."""
    return {"action": name, **arguments}


def button(
    label: Child, send: Action, *, enabled: bool = True, pressed: bool | None = None, style: str = "", **more: object
) -> Node:
    """A button that is not enabled can still hold the keyboard's focus."""
    return tag(
        f"button.cg-button{style}",
        label,
        type="button",
        send=send if enabled else None,
        aria_disabled=not enabled and "true",
        aria_pressed=None if pressed is None else str(pressed).lower(),
        **more,
    )


def select(label: str, choices: Iterable[tuple[object, str]], chosen: object, send: Action) -> Node:
    """A labelled list of (value, words). The action gets the value as text."""
    options = [tag("option", words, value=str(value)) for value, words in choices]
    return tag("label.cg-field", tag("span", label), tag("select", *options, value=str(chosen), send=send))


def upload(label: str, send: Action, limit: int, accept: str) -> Node:
    """A file chooser. The action gets `content`: the file's bytes, cut off one past `limit`.

    An argument `file` that is empty gets the file's name.
    """
    return tag(
        "label.cg-button.cg-upload", label, tag("input", type="file", accept=accept, data_limit=limit, send=send)
    )


def timer(milliseconds: float, send: Action) -> Node:
    """Reports an action once, after a while, unless it has left the page by then."""
    return tag("span", hidden=True, key=f"timer {send}", after=[round(milliseconds), send])


def fold(summary: str, *children: Child, **attributes: object) -> Node:
    return tag("details.cg-fold", tag("summary", summary), tag("div", *children), **attributes)


def say(text: Text | str, lang: str) -> str:
    return text if isinstance(text, str) else text.words(lang)
