"""Giving the class its list. The teacher sees and corrects how it was read, before anything is saved."""

from functools import partial

from cardgames.classroom import enrolling, people
from cardgames.classroom.store import Store
from cardgames.files.spreadsheet import MAX_BYTES
from cardgames.language import BadInput, Text
from cardgames.pupils.class_list import ClassList
from cardgames.pupils.columns import columns_with_words
from cardgames.pupils.names import alike
from cardgames.pupils.roster import Line, Roster
from widgets.classroom.page import act
from widgets.classroom.staff import TeachersPart
from widgets.classroom.titles import dotted
from widgets.screen.markup import Child, Node, button, fold, select, tag, upload

ADD_A_LIST = Text("Add pupils from a list")
_PASTE = Text("Paste the names, one on each line")
_READ = Text("Read the names")
_DROP = Text("Or drop a CSV or .xlsx file here")
_PASTED = Text("the pasted list")
_NOTHING = Text("There is no name in that.")
_FOUND = Text("Found: {n:pupil|pupils}, {new} new to the class")
_NOT_SAVED = Text("Nothing is saved yet. Tick the rows that are pupils.")
_RIVALS = Text("More than one column has names. Check that these are the pupils'.")
_SHEET = Text("Sheet")
_COLUMN = Text("The column of names")
_GROUP = Text("Class or group")
_ALL = Text("All", context="groups")
_PASSED_OVER = Text("Passed over: {n}")
_ROW = Text("row {n}")
_KNOWN = Text("in the class already")
_KNOWN_AS = Text("in the class as {name}")
_REMOVED = Text("was removed, and stays so")
_LIKE = Text("new; if this is {name}, merge the two afterwards")
_STAYING = Text("Not on this list, and staying in the class: {names}.")
_SAVE = Text("Save the list")
_CANCEL = Text("Cancel", context="a list")
_ENROLLED = Text("New to the class: {n}.")


class WithListForm(TeachersPart):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._list: ClassList | None = None
        self._preview: dict[str, Node] = {}  # by language: a long list takes too long to read at every redraw

    def list_form(self, lang: str) -> Node:
        if self._list:
            if lang not in self._preview:
                self._preview[lang] = self._previewed(self._list, lang)
            return self._preview[lang]
        form = tag(
            "form.cg-stack.cg-own-question",
            self.drafts.field("list", "names", _PASTE(lang), rows=4),
            tag("div", tag("button.cg-button.cg-main", _READ(lang))),
            send=act("paste_list"),
        )
        file = tag("div.cg-drop", upload(_DROP(lang), act("upload_list", file=""), MAX_BYTES, ".csv,.tsv,.txt,.xlsx"))
        both = tag("div.cg-columns", form, file)
        if people.class_size(self.store):
            return fold(ADD_A_LIST(lang), both, key="list")
        return tag("section.cg-panel.cg-stack", tag("h3", ADD_A_LIST(lang)), both, key="first list")

    def _previewed(self, found: ClassList, lang: str) -> Node:
        roster = found.roster()
        listed = list(roster.rows)
        known = enrolling.matches(self.store, listed) if len(listed) <= people.MAX_PUPILS else {}
        others = [each["name"] for each in people.pupils(self.store) if each["id"] not in known.values()]
        removed, notes = {each["id"] for each in people.removed_pupils(self.store)}, {}
        for pupil, at in list(roster.rows.items())[: people.MAX_PUPILS]:
            if pupil not in known:
                notes[at] = next((_LIKE(lang, name=name) for name in alike(pupil.name, others)), "")
            else:
                name = people.name_of(self.store, known[pupil])
                notes[at] = (_REMOVED if known[pupil] in removed else _KNOWN if name == pupil.key else _KNOWN_AS)(
                    lang, name=name
                )
        passed = [line for line in roster.lines if line.passed_over]
        return tag(
            "section.cg-panel.cg-stack",
            tag("h3", _FOUND(lang, n=len(listed), new=len(listed) - len(known)), role="status"),
            tag("p.cg-faint", _NOT_SAVED(lang)),
            bool(roster.columns.rivals) and tag("p", tag("b", _RIVALS(lang))),
            tag("div.cg-row", *_choices(found, roster, lang), key="choices"),
            tag(
                "ul.cg-ticks", *(_tick(line, notes.get(line.at), lang) for line in roster.lines if not line.passed_over)
            ),
            bool(passed) and tag("h3", _PASSED_OVER(lang, n=len(passed))),
            tag("ul.cg-ticks", *(_tick(line, None, lang) for line in passed), key="passed"),
            bool(others) and tag("p.cg-faint", _STAYING(lang, names=", ".join(others))),
            tag(
                "div.cg-row.cg-sticky",
                button(_SAVE(lang), act("save_list"), enabled=bool(listed), style=".cg-main", data_once=True),
                button(_CANCEL(lang), act("drop_list")),
                key="buttons",
            ),
            key="preview",
            data_reveal="preview",
        )

    def on_paste_list(self, value: dict[str, str]) -> None:
        self.drafts.keep("list", "names", str(value["names"]))
        self._read(str(value["names"]).encode(errors="replace"), _PASTED)

    def on_upload_list(self, content: bytes, file: str) -> None:
        self._read(content, Text.verbatim(str(file)[:100]))

    def _read(self, data: bytes, called: Text) -> None:
        found = ClassList.of(data, called, self.store.settings["name"])
        if not (found.roster().lines or len(found.sheets) > 1):
            raise BadInput(_NOTHING)
        self._list, self._preview = found, {}

    def on_correct_list(self, what: str, value: str | bool, at: int = 0) -> None:
        if not self._list:
            return
        found = self._list.copy()
        if what == "sheet" and value in found.sheets:
            found.choose_sheet(str(value), self.store.settings["name"])
        elif what == "column":
            found.column, found.group, found.corrected = int(value), None, {}
        elif what == "group":
            found.group, found.corrected = found.groups()[int(value)] if value else None, {}
        elif what == "row":
            found.corrected[int(at)] = bool(value)
        found.roster()  # A choice that cannot be read is refused, and changes nothing.
        self._list, self._preview = found, {}

    def on_save_list(self) -> None:
        if self._list:
            newcomers = enrolling.enrol(self.store, list(self._list.roster().rows))
            self.confirming.done(_ENROLLED.filled(n=len(newcomers)), partial(self._take_back, newcomers, self._list))
            self.drafts.pop("list", None)
            self.on_drop_list()

    def _take_back(self, newcomers: list[int], found: ClassList) -> None:
        enrolling.take_back(self.store, newcomers)
        self._list = found

    def on_drop_list(self) -> None:
        self._list, self._preview = None, {}


def _choices(found: ClassList, roster: Roster, lang: str) -> list[Child]:
    groups, chosen = found.groups(), roster.columns.names[:1]
    columns = [
        (at, found.column_name(at)) for at in sorted({*columns_with_words(found.sheets[found.sheet].rows), *chosen})
    ]
    choices: list[tuple[Text, str, list[tuple[object, str]], object]] = [
        (_SHEET, "sheet", [(name, name) for name in found.sheets], found.sheet),
        (_COLUMN, "column", [*columns], chosen[0] if chosen else ""),
    ]
    if groups[1:]:
        named = [("", _ALL(lang)), *((str(at), group or "—") for at, group in enumerate(groups))]
        choices.append((_GROUP, "group", [*named], "" if found.group is None else groups.index(found.group)))
    return [
        select(label(lang), each, now, act("correct_list", what=what)) for label, what, each, now in choices if each[1:]
    ]


def _tick(line: Line, note: str | None, lang: str) -> Node:
    if line.passed_over:
        note = f"{_ROW(lang, n=line.at + 1)}: {line.passed_over(lang)}"
    box = tag("input", type="checkbox", checked=not line.passed_over, send=act("correct_list", what="row", at=line.at))
    said = tag("span", line.text if line.passed_over else line.name, note and tag("span.cg-faint", dotted(" ", note)))
    return tag("li", tag("label", box, said), key=line.at)
