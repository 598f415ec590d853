"""What each kind of activity gives the three pages. A new kind is a class like these, and a line in `kinds.py`."""

from typing import NamedTuple

from cardgames.classroom.activities import Activity
from cardgames.classroom.store import Store
from widgets.classroom.turns import Turns
from widgets.screen.markup import Child, Node


class Projected(NamedTuple):
    heading: str
    about: str
    main: Node
    invitation: str = ""  # where latecomers find the code: "beside", "below" or nowhere


class ActivityView:
    """Each page has its own, so it may keep what only that page needs."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def title(self, activity: Activity, lang: str) -> str:
        raise NotImplementedError

    def projected(self, activity: Activity, lang: str) -> Projected:
        raise NotImplementedError

    def for_the_teacher(self, activity: Activity, lang: str) -> Child:
        raise NotImplementedError

    def for_a_pupil(self, activity: Activity, turns: Turns, lang: str) -> Child:
        """Only a kind that holds the games has this."""
        return None

    def show_again(self, activity: Activity) -> None:
        raise NotImplementedError
