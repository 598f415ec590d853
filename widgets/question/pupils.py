"""Pupils who take turns at one device. The name on any question leads to the list of them."""

from collections import Counter

from cardgames.answers.answer import TYPED_NAME
from cardgames.answers.work import CURRENT, PUPIL, new_pupil, same_name
from cardgames.language import Text
from widgets.screen.keeping import Keeping
from widgets.screen.markup import Child, action, button, tag

LONGEST_NAME = 80


def tidy_name(typed: object) -> str:
    return " ".join(str(typed).split())[:LONGEST_NAME]


class WithPupils(Keeping):
    _is_choosing = False

    @property
    def names(self) -> dict[str, str]:
        return self.work.names() if self._shows_work else {self.work.pupil: ""}

    @property
    def own_name(self) -> str:
        return self.names[self.work.pupil]

    def pupil_named(self, name: str) -> str | None:
        return next((id for id, its in self.names.items() if name and its and same_name(its, name)), None)

    def give_name(self, name: str) -> None:
        self.keep_for_all({PUPIL + self.work.pupil: name, f"{self.work.pupil}/{TYPED_NAME}": name})

    def change_to(self, name: str = "", pupil: str | None = None) -> None:
        """To that pupil, or the one of that name, or a new one. Whoever has no name and no work is forgotten."""
        leaving, known = self.work.pupil, pupil or self.pupil_named(name)
        changes = {CURRENT: (pupil := known or new_pupil())}
        if self.own_work and self.work.value(PUPIL + leaving) is None:
            changes[PUPIL + leaving] = tidy_name(self.own_work.get(TYPED_NAME, ""))
        if name and not known:
            changes |= {PUPIL + pupil: name, f"{pupil}/{TYPED_NAME}": name}
        self.keep_for_all(changes)

    def pupil_changed(self) -> None:
        self._is_choosing = False

    def do_pupils(self) -> None:
        self._is_choosing = not self._is_choosing

    def do_pupil(self, id: str) -> None:
        if id in self.names:
            self.change_to(pupil=id)

    def do_new_pupil(self, value: dict[str, str]) -> None:
        self._is_choosing = False
        self.change_to(tidy_name(value["newcomer"]))

    def pupil_button(self, is_always_there: bool = False) -> Child:
        """A pupil who is alone, and has given no name, sees none on the questions."""
        change, name = _CHANGE(self.lang), self._labels()[self.work.pupil]
        is_named = len(self.names) > 1 or bool(self.own_name)
        return (is_always_there or is_named) and button(
            f"▾ {name}" if is_named else change,
            action("pupils"),
            style=".cg-pupil",
            aria_label=is_named and f"{change}: {name}",
            aria_expanded=str(self._is_choosing).lower(),
            key="pupil",
        )

    def pupil_list(self) -> Child:
        if not self._is_choosing:
            return None
        others = sorted((name, id) for id, name in self._labels().items() if id != self.work.pupil)
        field = tag("input", type="text", name="newcomer", maxlength=LONGEST_NAME, autocomplete="off")
        return tag(
            "div.cg-panel.cg-stack.cg-pupils",
            tag("p", _WHO(self.lang)),
            bool(others) and tag("div.cg-row", *(button(name, action("pupil", id=id)) for name, id in others)),
            tag(
                "form.cg-row",
                tag("label.cg-field", tag("span", _NEWCOMER(self.lang)), field),
                tag("button.cg-button", _NEW(self.lang), type="submit", data_once=True),
                send=action("new_pupil"),
            ),
            key="pupils",
            data_reveal="open",
        )

    def _labels(self) -> dict[str, str]:
        """Namesakes are numbered."""
        labels, seen = {}, Counter[str]()
        for id, name in sorted(self.names.items()):
            seen[name] += 1
            labels[id] = (name or _UNNAMED(self.lang)) + f" ({seen[name]})" * (seen[name] > 1)
        return labels


_CHANGE = Text("Change pupil")
_WHO = Text("Who is working now? Each pupil keeps their own answers, guesses and games.")
_NEWCOMER = Text("A new pupil's name")
_NEW = Text("Start as a new pupil")
_UNNAMED = Text("No name", context="of a pupil")
