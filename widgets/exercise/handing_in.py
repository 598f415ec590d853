"""What a pupil has done: `HandIn` ends a chapter's exercises, and `Progress` stands on the contents page."""

from collections.abc import Mapping
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from cardgames.answers.answer import TYPED_NAME, Answer, Judged, answer_in, key_of
from cardgames.answers.work import same_name
from cardgames.book import contents
from cardgames.language import LANGUAGES, BadInput, Text, joined
from cardgames.questions.question import Question
from cardgames.worksheets.copies import exercise_from
from cardgames.worksheets.course import with_own
from widgets.exercise.editor import STOP
from widgets.exercise.overview import Overview, in_a_file_name
from widgets.question.pupils import LONGEST_NAME, tidy_name
from widgets.screen.markup import Child, Node, action, button, tag

if TYPE_CHECKING:
    from cardgames.marking.sheet_run import Findings


class _Class(NamedTuple):
    """The class that offers this book and has set some of the chapter, as its server has told the page."""

    name: str  # the pupil's
    mark: str
    homework: list[dict[str, Any]]

    @property
    def takes_it(self) -> bool:
        return any(each["taken"] for each in self.homework)


class HandIn(Overview):
    """Asks for a name, marks the chapter's worksheet with the pupil's answers as they stand, and downloads it."""

    def __init__(self, chapter: int, /, *, lang: str | None = None, **keywords: Any) -> None:
        self._chapter = chapter
        self._times = 0  # A second press, made before the first was answered, names the same number.
        self._said: Text | None = None
        self._other_name = ""  # typed in place of the name of the pupil at work
        self._class: _Class | None = None
        self._on_its_way: tuple[str, str] | None = None  # the file's name and text
        self._exercises  # noqa: B018 (reading them checks the chapter)
        super().__init__(lang, **keywords)

    @property
    def _exercises(self) -> list[Question]:
        """Those on a served or published page. In a notebook, whose cells a pupil may skip, all of the chapter's."""
        number = self._chapter if isinstance(self._chapter, int) else -1
        shown = [each for each in self.host.exercises().values() if each.chapter == number]
        if shown and (self.host.page() or number not in contents.NUMBERS):
            return shown
        return with_own(contents.exercises_of(self._chapter), [each for each in shown if each.is_own])

    def describe(self) -> Node:
        lang = self.lang
        field = tag("input", type="text", name="name", data_kept=TYPED_NAME, maxlength=LONGEST_NAME, autocomplete="off")
        submit = {
            "type": "submit",
            "data_hand_in": str(self._exercises[0].chapter),
            "data_once": True,
            "aria_disabled": self._stop and "true",
        }
        form = tag(
            "form.cg-row",
            tag("p", tag("b", self._class.name))
            if self._class and self._class.takes_it
            else tag("label.cg-field", tag("span", _YOUR_NAME(lang)), field),
            tag("button.cg-button.cg-main", _HAND_IN(lang), **submit),
            send=action("hand_in", at=self._times),
            key="name",
        )
        return self._card(
            _YOUR_ANSWERS,
            tag("div.cg-row", self._signs(self._exercises), self._right(self._exercises)),
            *(
                tag(
                    "p",
                    str(each["said"]),
                    " ",
                    tag("a", _ITS_PAGE(lang), href=str(each["address"])),
                    key=at,
                    data_set=True,
                )
                for at, each in enumerate(self._class.homework if self._class else ())
            ),
            form,
            tag("div", self._progress(), role="status", key="saved"),
        )

    def _progress(self) -> Child:
        lang = self.lang
        if self._stop:
            return tag("div.cg-row", tag("p", _MARKING(lang)), button(STOP(lang), action("stop"), data_stop=True))
        if name := self._other_name:
            return tag(
                "div.cg-row.cg-verdict",
                tag("p", _WHOSE(lang, owner=self.own_name)),
                button(_NOT_MINE(lang, name=name), action("not_mine"), data_once=True),
                not self.pupil_named(name) and button(_MINE(lang), action("mine"), data_once=True),
                data_reveal=name,
            )
        said = self._said
        return said is not None and tag("p.cg-verdict", said.words(lang), key=self._times, data_reveal=self._times)

    def do_hand_in(self, value: dict[str, str], at: int | None = None) -> None:
        if self._stop or at not in (None, self._times):
            return
        name = tidy_name(self._class.name if self._class and self._class.takes_it else value["name"])
        if not any(map(str.isalnum, name)):
            raise BadInput(_NO_NAME)
        if self.own_name and not same_name(self.own_name, name):
            self._other_name = name
        else:
            self._hand_in(name)

    def do_set(self, name: str, mark: str, homework: list[dict[str, Any]]) -> None:
        self._class = _Class(str(name), str(mark), [each for each in homework if str(each["address"]).startswith("/")])

    def do_receipt(self, receipt: str = "", problem: str = "") -> None:
        """Work that did not reach the class is saved as a file."""
        if self._on_its_way:
            self._said = (
                Text.verbatim(receipt)
                if receipt
                else joined(
                    _NOT_SENT, *[Text.verbatim(problem)] * bool(problem), _SAVED.filled(file=self._on_its_way[0])
                )
            )
            if not receipt:
                self.offer_download(*self._on_its_way)
            self._on_its_way = None

    def do_mine(self) -> None:
        if self._other_name:
            self._hand_in(self._other_name)

    def do_not_mine(self) -> None:
        if name := self._other_name:
            self.keep({TYPED_NAME: self.own_name})
            self.change_to(name)

    def _hand_in(self, name: str) -> None:
        self._other_name, self._said, pupil = "", None, self.work.pupil
        self._times += 1
        self.give_name(name)
        answers = [answer_in(self.own_work, each) for each in self._exercises]
        worksheet = self.worksheet(answers, name)
        file = f"{self._exercises[0].chapter:02}-worksheet-{in_a_file_name(name)}.ipynb"

        def finish(found: "Findings | Text | None") -> None:
            self.keep_verdicts(self._marks(answers, None if isinstance(found, Text) else found), pupil)
            if self._class and self._class.takes_it:
                self._said, self._on_its_way = _SENDING, (file, worksheet)
                self.send({"handIn": self._class.mark, "view": self._asking_view}, [worksheet.encode()])
                return
            if pupil == self.work.pupil:
                self._said = joined(_SAVED.filled(file=file), *[_NOT_RUN] * isinstance(found, Text))
            self.redraw()  # The marks are on the page before the file is.
            self.offer_download(file, worksheet)

        if not any(each.exercise.needs_code and not each.is_blank for each in answers):
            finish(None)
        elif self.host.runs_code:
            self.judge(self._exercises, worksheet, finish, is_final=True)
        else:
            finish(_NOT_RUN)

    def _marks(self, answers: list[Answer], found: "Findings | None") -> dict[Question, Judged]:
        """Without findings, the answers that need no code are judged here, as the file has them."""
        marks = {}
        for answer in answers:
            exercise = answer.exercise
            value = None if exercise.needs_code else answer.value(self.lang)
            if found or value is not None:
                verdict = found.verdicts[exercise.id] if found else exercise.judge(value)
                if verdict.status != "blank" or not answer.is_blank or answer.judged:
                    marks[exercise] = Judged(answer.text, verdict, value)
        return marks

    def pupil_changed(self) -> None:
        super().pupil_changed()
        self._said, self._other_name = None, ""

    def still(self) -> str:
        return f"<p>{escape(_HAND_IN_STILL(self.lang))}</p>"

    def __repr__(self) -> str:
        return f"<HandIn: chapter {self._exercises[0].chapter}>"


class Progress(Overview):
    """Which exercises of the whole book the pupil at this device has answered."""

    @cached_property
    def _chapters(self) -> list[tuple[Mapping[str, str], list[Question]]]:
        if self.host.contents is not None:
            return [(titles, list(map(exercise_from, its))) for titles, its in self.host.contents]
        having = (each for each in contents.chapters() if each.exercises)
        return [({lang: each.heading(lang) for lang in LANGUAGES}, list(each.exercises)) for each in having]

    def describe(self) -> Node:
        rows = (
            tag("div.cg-chapter", tag("span", titles[self.lang]), self._signs(exercises))
            for titles, exercises in self._chapters
        )
        total = self._right(list({key_of(each): each for _, its in self._chapters for each in its}.values()))
        return self._card(_DONE, total, tag("div", *rows))

    def still(self) -> str:
        return f"<p>{escape(_PROGRESS_STILL(self.lang))}</p>"


_YOUR_ANSWERS = Text("Your answers")
_DONE = Text("What you have done")
_YOUR_NAME = Text("Your first and last name")
_HAND_IN = Text("Hand in")
_NO_NAME = Text("Type your name first, so that your teacher knows whose answers these are.")
_WHOSE = Text("These answers were written under the name {owner}.")
_NOT_MINE = Text("I am {name}: show my own answers")
_MINE = Text("They are mine: change the name, and hand in")
_MARKING = Text("Checking your answers. The file comes next.")
_SAVED = Text("{file} is in your downloads. Send it to your teacher.")
_SENDING = Text("Sending…")
_NOT_SENT = Text("It did not reach the class.")
_ITS_PAGE = Text("Open the homework")
_NOT_RUN = Text("It has all your code, but that was not run just now, so your teacher's marks may differ from these.")
_HAND_IN_STILL = Text("Here you can hand in your answers to this chapter.")
_PROGRESS_STILL = Text("Here you can see which exercises you have done.")
