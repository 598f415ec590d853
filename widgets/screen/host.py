"""What a widget asks of the place where it runs. This is Jupyter's and Voila's; `widgets/edition/` has the other."""

import json
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import unquote

from IPython import get_ipython

from cardgames.answers.work import Work
from cardgames.files.saving import state_folder
from cardgames.language import Text, spoken_language

if TYPE_CHECKING:
    from cardgames.marking.reading import Cell
    from cardgames.marking.sheet_run import Findings
    from cardgames.questions.question import Question

Value = TypeVar("Value")
Stop = Callable[[], None]

STOPPED = Text("You stopped the code before it had finished.")
NOT_STARTED = Text("Python did not start or load, so the code was not checked. Your answer is kept: try again.")


class Host:
    has_the_token = False  # `serve` says so for the browser that it opened. Other visitors may be anybody.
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
        is_served = self.page() or os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
        return "" if is_served else os.environ.get("JPY_SESSION_NAME", "")

    @property
    def is_for_the_owner(self) -> bool:
        """Whether the reader is this computer's own user."""
        return self.has_the_token or bool(self.notebook())

    @property
    def runs_code(self) -> bool:
        """Whether `judge` may be asked."""
        return self.is_for_the_owner

    @cached_property
    def work(self) -> Work:
        return Work(state_folder() / "work.json" if self.is_for_the_owner else None)

    @cached_property
    def language(self) -> str | None:
        """The one that the notebook's metadata states. An app states none."""
        with suppress(OSError, ValueError, LookupError, TypeError):
            file = Path(self.notebook() or unquote(self.page()).rpartition("/")[2])
            return spoken_language(json.loads(file.read_bytes())["metadata"]["lang"])
        return None

    def way_to_app(self, name: str) -> str:
        """An app's address as seen from this page, or "". Voila runs a notebook in the notebook's own folder."""
        ways = (f"{'../' * up}apps/{name}.ipynb" for up in range(self.page().count("/") + 1))
        return next((way for way in ways if self.page() and Path(way).is_file()), "")

    def in_background(self, work: Callable[[], None]) -> None:
        Thread(target=work, daemon=True).start()

    def step_by_step(self, steps: Iterator[None]) -> None:
        """Work in the background that can pause. A thread has no need to."""
        self.in_background(partial(deque[None](maxlen=0).extend, steps))

    def prepared(self, name: str, make: Callable[[], Value]) -> Value:
        """A value that is the same for every reader, so that a published page can bring it ready made."""
        return make()

    def exercises(self) -> "dict[str, Question]":
        """Those that this page or notebook shows."""
        return self._exercises

    def note_exercise(self, exercise: "Question") -> None:
        if self.page() or get_ipython():
            self._exercises[exercise.id] = exercise

    def judge(
        self,
        exercises: "Sequence[Question]",
        cells: "list[Cell]",
        then: "Callable[[Findings | Text], None]",
        is_final: bool = False,
    ) -> Stop:
        """Mark these exercises in a worksheet's cells. A text in place of findings says why there is no verdict.

        In marks that are final, no code that was run earlier may have a say.
        """
        cancelled = Event()

        def mark() -> None:
            from cardgames.marking.kernel import Cancelled
            from cardgames.marking.marker import mark_for_a_page

            found: Findings | Text
            try:
                found = mark_for_a_page(exercises, cells, cancelled)
            except Cancelled:
                found = STOPPED
            except Exception:
                found = NOT_STARTED
            then(found)

        assert self.runs_code
        self.in_background(mark)
        return cancelled.set
