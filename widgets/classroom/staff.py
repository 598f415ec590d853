"""What the teacher's page and the projector's have in common."""

from collections.abc import Iterator

from cardgames.classroom import activities
from cardgames.classroom.store import Store
from widgets.classroom.confirming import Confirming
from widgets.classroom.kinds import Views
from widgets.classroom.page import ClassPage, Drafts
from widgets.classroom.replay import ReplayView


class StaffPage(ClassPage):
    rest = 0.3

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.views = Views(store)

    def on_step(self, to: str, value: int = 0) -> None:
        for view, activity in self._replay_on_screens():
            view.step(activity, to, value)

    def on_close_replay(self) -> None:
        for view, activity in self._replay_on_screens():
            view.close(activity)

    def _replay_on_screens(self) -> Iterator[tuple[ReplayView, activities.Activity]]:
        activity = activities.on_screens(self.store)
        if activity and isinstance(view := self.views[activity.kind], ReplayView):
            yield view, activity


class TeachersPart(StaffPage):
    """A section of the teacher's page, with its actions."""

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.drafts, self.confirming = Drafts(), Confirming()
        self.unfolded: set[str] = set()  # A long fold is sent only while it is open.

    def before(self, action: str) -> None:
        if action not in ("accept", "draft", "fold"):
            self.confirming.dismiss()

    def on_accept(self, number: int) -> None:
        self.confirming.accept(int(number))

    def on_dismiss(self) -> None:
        self.confirming.dismiss()

    def on_draft(self, form: str, field: str, value: str) -> None:
        self.drafts.keep(str(form), str(field), str(value))

    def on_fold(self, fold: str, value: bool) -> None:
        (self.unfolded.add if value else self.unfolded.discard)(str(fold))
