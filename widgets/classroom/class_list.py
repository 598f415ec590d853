"""The pupils on the teacher's page: who is here, and what can be done about each."""

from cardgames.classroom import attendance, lesson, people
from cardgames.classroom.people import MAX_NAME
from cardgames.classroom.store import Row, Store
from widgets.classroom import words
from widgets.classroom.finished_game import StaffPage
from widgets.classroom.page import Drafts, act
from widgets.classroom.titles import dotted
from widgets.screen.markup import Child, Node, button, fold, select, tag


class WithClassList(StaffPage):
    drafts: Drafts

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._pupil: int | None = None
        self._erasing: tuple[int, str] | None = None  # kept until the file is clean, so that it can be tried again

    def class_list(self, lang: str) -> Node:
        store = self.store
        listed, removed = people.pupils(store), people.removed_pupils(store)
        present, online = attendance.present(store), attendance.online(store)
        notes = {pupil: None if pupil in online else words.OFFLINE(lang) for pupil in present}
        absent = [pupil for pupil in listed if pupil["id"] not in present]
        waits = [(seconds, words.SECONDS(lang, n=seconds)) for seconds in lesson.PATIENCE]
        return tag(
            "section.cg-stack",
            tag("h2", words.PRESENT(lang, n=len(present), of=len(listed))),
            tag("p.cg-faint", (words.TAP_A_NAME if listed else words.NOBODY_YET)(lang)),
            self._names([pupil for pupil in listed if pupil["id"] in present], notes, key="present"),
            bool(absent) and tag("h3", words.ABSENT(lang, n=len(absent))),
            self._names(absent, {}, key="absent"),
            *(self._one_pupil(pupil, pupil["id"] in present, lang) for pupil in listed if pupil["id"] == self._pupil),
            bool(removed)
            and fold(words.REMOVED_PUPILS(lang, n=len(removed)), self._names(removed, {}, key="names"), key="removed"),
            *(self._removed(pupil, lang) for pupil in removed if pupil["id"] == self._pupil and not self._erasing),
            self._erasing and _sure(*self._erasing, lang),
            tag(
                "div.cg-row",
                select(words.PATIENCE(lang), waits, store.settings["patience"], act("patience")),
                key="wait",
            ),
            key="pupils",
        )

    def _names(self, pupils: list[Row], notes: dict[int, str | None], key: str) -> Child:
        chips = [
            button(
                dotted(pupil["name"], notes.get(pupil["id"])),
                act("choose_pupil", pupil=pupil["id"]),
                pressed=pupil["id"] == self._pupil,
                key=pupil["id"],
            )
            for pupil in sorted(pupils, key=lambda pupil: pupil["name"].casefold())
        ]
        return bool(chips) and tag("div.cg-row", *chips, key=key, data_pupils=key)

    def _one_pupil(self, pupil: Row, is_present: bool, lang: str) -> Node:
        code, mark = pupil["return_code"], words.MARK_ABSENT if is_present else words.MARK_PRESENT
        return self._panel(
            pupil,
            lang,
            button(mark(lang), act("mark", pupil=pupil["id"], present=not is_present), data_once=True),
            button(words.REMOVE(lang), act("remove", pupil=pupil["id"]), data_once=True, key="remove"),
            note=tag("p", words.RETURN_CODE(lang), " ", tag("b.cg-code", f"{code[:3]} {code[3:6]} {code[6:]}")),
        )

    def _removed(self, pupil: Row, lang: str) -> Node:
        return self._panel(
            pupil,
            lang,
            button(words.PUT_BACK(lang), act("restore", pupil=pupil["id"]), style=".cg-main", data_once=True),
            button(words.ERASE(lang), act("ask_to_erase", pupil=pupil["id"]), data_once=True, key="erase"),
            note=tag("p", words.WAS_REMOVED(lang, name=pupil["name"]), role="status"),
        )

    def _panel(self, pupil: Row, lang: str, *buttons: Node, note: Node) -> Node:
        form = f"name {pupil['id']}"
        return tag(
            "div.cg-panel.cg-stack",
            tag(
                "form.cg-row",
                self.drafts.field(form, "name", words.NAME(lang), pupil["name"], maxlength=MAX_NAME),
                tag("button.cg-button", words.RENAME(lang)),
                *buttons,
                send=act("rename", pupil=pupil["id"]),
            ),
            note,
            key=form,
            data_reveal=form,
        )

    def on_choose_pupil(self, pupil: int | None) -> None:
        self._pupil, self._erasing = None if pupil == self._pupil else pupil, None

    def on_rename(self, pupil: int, value: dict[str, str]) -> None:
        people.rename(self.store, int(pupil), str(value["name"]))
        self.drafts.pop(f"name {pupil}", None)
        self._pupil = None

    def on_mark(self, pupil: int, present: bool) -> None:
        attendance.mark(self.store, int(pupil), bool(present))

    def on_remove(self, pupil: int) -> None:
        people.remove(self.store, int(pupil))

    def on_restore(self, pupil: int) -> None:
        people.restore(self.store, int(pupil))

    def on_ask_to_erase(self, pupil: int | None) -> None:
        removed = people.removed_pupils(self.store)
        self._erasing = next(((each["id"], each["name"]) for each in removed if each["id"] == pupil), None)

    def on_erase(self, pupil: int) -> None:
        if self._erasing and self._erasing[0] == pupil:
            people.erase(self.store, pupil)
            self.drafts.pop(f"name {pupil}", None)
            self._pupil = self._erasing = None

    def on_patience(self, value: str) -> None:
        lesson.set_patience(self.store, int(value))


def _sure(pupil: int, name: str, lang: str) -> Node:
    return tag(
        "div.cg-panel.cg-stack.cg-warning",
        tag("p", tag("b", words.SURE_TO_ERASE(lang, name=name)), " ", words.WHAT_ERASING_DOES(lang), role="alert"),
        tag(
            "div.cg-row",
            button(words.KEEP_NAME(lang), act("ask_to_erase", pupil=None), style=".cg-main", data_once=True),
            button(words.ERASE_FOR_GOOD(lang), act("erase", pupil=pupil), data_once=True),
        ),
        key="sure",
        data_reveal=str(pupil),
    )
