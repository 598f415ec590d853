"""What a widget asks of the place where it runs. This is Jupyter's and Voila's; `widgets/edition/` has the other."""

import os
from collections.abc import Callable
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, TypeVar

from IPython import get_ipython

if TYPE_CHECKING:
    from cardgames.questions.question import Question
    from cardgames.questions.verdicts import Verdict

Value = TypeVar("Value")


class Host:
    runs_code = False  # whether code may be typed on the page
    sent: set[str] | None = None  # A served chapter makes it a set: one browser sees all its widgets, from the first.
    # For `Progress`: each page's title in every language, and its exercises. None stands for our whole book.
    contents: list[tuple[dict[str, str], list[str]]] | None = None

    def __init__(self) -> None:
        self._exercises: dict[str, Question] = {}

    def unless_sent(self, shared: str) -> str:
        """The cards' art and the styles hold for a whole page, which is slow to take them in again with each widget."""
        if self.sent is None:
            return shared
        is_new = shared not in self.sent
        self.sent.add(shared)
        return shared if is_new else ""

    def page(self) -> str:
        """The path of the page within the book, such as "apps/play.ipynb". In JupyterLab it is empty."""
        return os.environ.get("SCRIPT_NAME", "").partition("/voila/render/")[2]

    def notebook(self) -> str:
        """The notebook's file in JupyterLab. Elsewhere it is empty."""
        return "" if self.page() else os.environ.get("JPY_SESSION_NAME", "")

    def way_to_app(self, name: str) -> str:
        """An app's address as seen from this page, or "". Voila runs a notebook in the notebook's own folder."""
        ways = (f"{'../' * up}apps/{name}.ipynb" for up in range(self.page().count("/") + 1))
        return next((way for way in ways if self.page() and Path(way).is_file()), "")

    def in_background(self, work: Callable[[], None]) -> None:
        Thread(target=work, daemon=True).start()

    def prepared(self, name: str, make: Callable[[], Value]) -> Value:
        """A value that is the same for every reader, so that a published page can bring it ready made."""
        return make()

    def exercises(self) -> "dict[str, Question]":
        """Those that this page or notebook shows."""
        return self._exercises

    def note_exercise(self, exercise: "Question") -> None:
        if self.page() or get_ipython():
            self._exercises[exercise.id] = exercise

    def judge_code(self, exercise: "Question", code: str, then: "Callable[[Verdict, str], None]") -> None:
        """`then` gets the verdict, and what the code printed."""
        raise NotImplementedError("A served page never runs a reader's code.")

    def stop_code(self, exercise: "Question") -> None:
        """Makes `judge_code` answer at once."""
