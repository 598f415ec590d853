"""What the three pages of a class have in common."""

from typing import NamedTuple

from cardgames.classroom.store import Store
from cardgames.language import Text
from cardgames.language.text import SWITCHED
from widgets.screen.markup import Action, Node, action, button, tag


class Download(NamedTuple):
    """A file for the browser, as an `on_` method may give."""

    name: str
    content: str | bytes


class ClassPage:
    """One visitor's page. Everything that matters is read from the store each time, so a new kernel shows the same.

    `act("name")` in the page calls its `on_<name>` method. A page has only the methods that its visitor may use.
    """

    rest = 0.0  # the least time between two redraws that others cause
    longest_sleep = 20.0  # in case a notification was lost

    def __init__(self, store: Store) -> None:
        self.store = store

    def describe(self, lang: str, language_switch: Node) -> Node:
        raise NotImplementedError

    def before(self, action: str) -> None:
        """Hears of each action, before its method does."""


def act(name: str, /, **arguments: object) -> Action:
    return action("act", name=name, **arguments)


def switch(label: Text, is_on: bool, send: Action, lang: str, key: str | None = None) -> Node:
    """A button that says in words which way it stands."""
    state = tag("span.cg-state", SWITCHED[is_on](lang), aria_hidden="true")
    return [*button(label(lang), send, pressed=is_on, aria_label=label(lang), data_once=True, key=key), state]


class Drafts(dict[str, dict[str, str]]):
    """What was typed, by form and field. The page hands its `draft` action to `keep`."""

    def field(self, form: str, name: str, label: str, saved: str = "", **attributes: object) -> Node:
        """With `rows`, it takes several lines."""
        value, send = self.get(form, {}).get(name, saved), act("draft", form=form, field=name)
        box = tag(
            "textarea" if "rows" in attributes else "input",
            name=name,
            value=value,
            autocomplete="off",
            send=send,
            **attributes,
        )
        return tag("label.cg-field", tag("span", label), box)

    def keep(self, form: str, field: str, value: str) -> None:
        self.setdefault(form, {})[field] = value
