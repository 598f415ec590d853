"""The pupils on the teacher's page: who is here, and what can be done about each."""

from functools import partial

from cardgames.classroom import attendance, devices, erasing, games, merging, people, questions, seating
from cardgames.classroom.lessons import time_of
from cardgames.classroom.store import Row, Store
from cardgames.language import Text
from cardgames.pupils.names import MAX_NAME, alike
from widgets.classroom import pupil_words as words
from widgets.classroom.list_form import WithListForm
from widgets.classroom.page import act
from widgets.classroom.question_stage import name_of
from widgets.classroom.titles import dotted
from widgets.classroom.words import OFFLINE
from widgets.screen.markup import Child, Node, button, fold, select, tag


class WithPupils(WithListForm):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._pupil: int | None = None

    def pupil_list(self, lang: str) -> Node:
        store = self.store
        listed, removed, present = people.pupils(store), people.removed_pupils(store), attendance.present(store)
        online, has_list, sharing = seating.online(store), people.has_list(store), attendance.sharing(store)

        def note(pupil: Row) -> str:
            is_here = pupil["id"] in present
            return dotted(
                OFFLINE(lang) * (is_here and pupil["id"] not in online),
                words.SHARES(lang) * (pupil["id"] in sharing),
                words.NOT_LISTED(lang) * (has_list and not pupil["listed"]),
            )

        def names(pupils: list[Row], key: str) -> Child:
            chips = [
                button(
                    dotted(each["name"], "" if each["removed"] else note(each)),
                    act("choose_pupil", pupil=each["id"]),
                    pressed=each["id"] == self._pupil,
                    key=each["id"],
                )
                for each in pupils
            ]
            return bool(chips) and tag("div.cg-row", *chips, key=key, data_pupils=key)

        absent = [pupil for pupil in listed if pupil["id"] not in present]
        chosen = next((each for each in (*listed, *removed) if each["id"] == self._pupil), None)
        return tag(
            "section.cg-stack",
            tag("h2", words.PRESENT(lang, n=len(present), of=len(listed))),
            tag("p.cg-faint", (words.TAP_A_NAME if listed else words.NOBODY_YET)(lang)),
            names([pupil for pupil in listed if pupil["id"] in present], "present"),
            bool(absent) and tag("h3", words.ABSENT(lang, n=len(absent))),
            names(absent, "absent"),
            bool(removed) and fold(words.REMOVED_PUPILS(lang, n=len(removed)), names(removed, "names"), key="removed"),
            chosen is not None
            and self._panel(chosen, chosen["id"] in present, [each for each in listed if each is not chosen], lang),
            self.list_form(lang),
            key="pupils",
        )

    def _panel(self, pupil: Row, is_present: bool, others: list[Row], lang: str) -> Node:
        id, code, form = pupil["id"], pupil["return_code"], f"name {pupil['id']}"
        if pupil["removed"]:
            buttons = [
                button(words.PUT_BACK(lang), act("restore", pupil=id), style=".cg-main", data_once=True),
                button(words.ERASE(lang), act("erase", pupil=id), data_once=True, key="erase"),
            ]
            note = tag("p", words.WAS_REMOVED(lang, name=pupil["name"]), role="status")
        else:
            mark = words.MARK_ABSENT if is_present else words.MARK_PRESENT
            buttons = [
                button(mark(lang), act("mark", pupil=id, present=not is_present), data_once=True),
                button(words.REMOVE(lang), act("remove", pupil=id), data_once=True, key="remove"),
            ]
            note = tag("p", words.RETURN_CODE(lang), " ", tag("b.cg-code", f"{code[:3]} {code[3:6]} {code[6:]}"))
        likely = alike(pupil["name"], (each["name"] for each in others))
        whom = [(each["id"], each["name"]) for each in sorted(others, key=lambda each: each["name"] not in likely)]
        also = people.spellings(self.store)[id][1:]
        return tag(
            "div.cg-panel.cg-stack",
            tag(
                "form.cg-row",
                self.drafts.field(form, "name", words.NAME(lang), pupil["name"], maxlength=MAX_NAME),
                tag("button.cg-button", words.RENAME(lang)),
                *buttons,
                send=act("rename", pupil=id),
            ),
            bool(also) and tag("p.cg-faint", words.ALSO(lang, names=", ".join(also))),
            note,
            tag(
                "div.cg-row",
                bool(whom) and select(words.MERGE(lang), [("", "—"), *whom], "", act("merge", pupil=id)),
                *(_device(each, whom, lang) for each in devices.of_pupil(self.store, id)),
            ),
            not pupil["removed"]
            and tag("div", tag("a.cg-button", words.WHOLE_PAGE(lang), href=f"teacher/pupils/{id}?lang={lang}")),
            self._answers(id, lang),
            key=form,
            data_reveal=form,
        )

    def _answers(self, pupil: int, lang: str) -> Node:
        name = f"answers {pupil}"
        listed = [
            tag(
                "li.cg-row",
                tag("p.cg-grow", f"{name_of(asked.question, lang)}: ", tag("b", asked.in_words(given, lang))),
                button(words.DELETE_ANSWER(lang), act("delete_answer", question=asked.id, value=pupil)),
                key=asked.id,
            )
            for asked, given in (questions.answered_by(self.store, pupil) if name in self.unfolded else ())
        ]
        inside = tag("ul.cg-stack.cg-long-list", *listed) if listed else tag("p.cg-faint", words.NO_ANSWERS(lang))
        return fold(words.ANSWERS(lang), inside, send=act("fold", fold=name), key=name)

    def _about(self, text: Text, pupil: int, other: int = 0) -> Text:
        return text.filled(name=people.name_of(self.store, pupil), other=people.name_of(self.store, other))

    def on_choose_pupil(self, pupil: int | None) -> None:
        self._pupil = None if pupil == self._pupil else pupil

    def on_rename(self, pupil: int, value: dict[str, str]) -> None:
        earlier = people.name_of(self.store, pupil)
        people.rename(self.store, int(pupil), str(value["name"]))
        self.drafts.pop(f"name {pupil}", None)
        self._pupil = None
        if (name := people.name_of(self.store, pupil)) != earlier:
            undo = partial(people.rename, self.store, pupil, earlier)
            self.confirming.done(words.RENAMED.filled(earlier=earlier, name=name), undo)

    def on_mark(self, pupil: int, present: bool, lesson: int | None = None) -> None:
        mark = partial(attendance.mark, self.store, int(pupil), bool(present), lesson)
        if not present and lesson in (None, self.store.lesson["id"]) and games.holds_a_hand(self.store, pupil):
            self.confirming.ask(self._about(words.SURE_OF_ABSENCE, pupil), words.MARK_ABSENT_NOW, mark)
        else:
            mark()

    def on_remove(self, pupil: int) -> None:
        self.confirming.ask(
            self._about(words.SURE_TO_REMOVE, pupil), words.REMOVE_NOW, partial(people.remove, self.store, pupil)
        )

    def on_restore(self, pupil: int) -> None:
        people.restore(self.store, int(pupil))

    def on_erase(self, pupil: int) -> None:
        self.drafts.pop(f"name {pupil}", None)
        erase = partial(erasing.erase, self.store, int(pupil))
        self.confirming.ask(self._about(words.SURE_TO_ERASE, pupil), words.ERASE_FOR_GOOD, erase)

    def on_merge(self, pupil: int, value: str) -> None:
        if value:
            source, target = merging.which_stays(self.store, int(pupil), int(value))
            merge = partial(merging.merge, self.store, source, target)
            self.confirming.ask(self._about(words.SURE_TO_MERGE, source, target), words.MERGE_NOW, merge)

    def on_undo_pick(self, device: int, value: str) -> None:
        if value and self._pupil:
            target = None if value == "nobody" else int(value)
            question = self._about(words.SURE_TO_MOVE if target else words.SURE_TO_PUT_OUT, self._pupil, target or 0)
            self.confirming.ask(question, words.UNDO_PICK, partial(merging.undo_pick, self.store, int(device), target))

    def on_delete_answer(self, question: int, value: str) -> None:
        if value:
            delete = partial(questions.delete_answer, self.store, int(question), int(value))
            self.confirming.ask(self._about(words.SURE_TO_DELETE, int(value)), words.DELETE_NOW, delete)


def _device(device: Row, whom: list[tuple[int, str]], lang: str) -> Node:
    since = time_of(device["since"]) if device["since"] else "—"
    choices = [("", "—"), ("nobody", words.DO_NOT_KNOW(lang)), *whom]
    return select(words.DEVICE(lang, since=since), choices, "", act("undo_pick", device=device["id"]))
