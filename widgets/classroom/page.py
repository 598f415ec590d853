"""What the three pages of a class have in common."""

from typing import NamedTuple

from cardgames.classroom.store import Store
from widgets.screen.markup import Action, Node, action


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


def act(name: str, /, **arguments: object) -> Action:
    return action("act", name=name, **arguments)
