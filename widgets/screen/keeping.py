"""A screen that shows and changes the work of the pupil at this device."""

from collections.abc import Mapping
from typing import Any

from cardgames.answers.work import Entries
from cardgames.language import Text
from cardgames.questions.verdicts import HEADLINES, SIGNS
from widgets.screen.base import Screen


class Keeping(Screen):
    """Its page has `data_keeps=self.work.name`. A field with `data_kept` is filled, and kept, by the browser itself.

    It shows nobody's work until a browser has asked or it has kept some itself, so a saved notebook holds none.
    """

    _shows_work = _has_a_browser = False

    def __init__(self, lang: str | None = None, **keywords: Any) -> None:
        self.work = self.host.work
        self._last_pupil = self.work.pupil
        super().__init__(lang, **keywords)
        self._lock = self.work.lock  # A change to one screen redraws the others, perhaps from another thread.
        self.work.listeners[self] = None

    @property
    def own_work(self) -> dict[str, str]:
        return self.work.of(self.work.pupil) if self._shows_work else {}

    def keep(self, changes: Mapping[str, str | None], pupil: str | None = None) -> None:
        """For the pupil at work, unless another is named. None removes a key."""
        self.keep_for_all({f"{pupil or self.work.pupil}/{key}": value for key, value in changes.items()})

    def keep_for_all(self, changes: Mapping[str, str | None]) -> None:
        self._shows_work = True
        self._tell_the_browser(self.work.keep(changes))

    def do_recall(self, entries: dict[str, Any], lasts: bool = True) -> None:
        self._shows_work = self._has_a_browser = True
        self._tell_the_browser(self.work.hear(entries, bool(lasts)))
        self.follow_work()

    def _tell_the_browser(self, entries: Entries) -> None:
        if entries:
            self.send({"work": entries})

    def work_changed(self) -> None:
        with self.changing():
            if self._last_pupil != self.work.pupil:
                self._last_pupil = self.work.pupil
                self.pupil_changed()
            self.follow_work()

    def pupil_changed(self) -> None:
        """Forget whatever the screen holds of the last pupil's."""

    def follow_work(self) -> None:
        """The work may have changed, or become known."""

    def until_known(self, *what: object) -> list[object] | None:
        """A node's `kept`, by which keeping.js fills it in before Python has the work."""
        return None if self._has_a_browser and self.work.is_known else list(what)

    def notices(self) -> dict[str, Text]:
        return super().notices() | ({} if self.until_known() is None else _HEADLINES)

    def close(self) -> None:
        if self._is_drawn:
            self.work.listeners.pop(self, None)
        super().close()


def _signed(status: str) -> Text:
    return Text.each(lambda lang: f"{SIGNS[status]} {HEADLINES[status](lang)}")


_HEADLINES = {status: _signed(status) for status in HEADLINES}
