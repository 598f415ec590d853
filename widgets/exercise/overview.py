"""What `HandIn` and `Progress` share: the marks so far, and saving, loading and clearing all of a pupil's work."""

import re
from collections.abc import Mapping

from cardgames.answers.answer import ANSWER, EXAMPLE, VERDICT, answer_in, key_of
from cardgames.answers.files import MOST_BYTES, as_saved, read_saved
from cardgames.answers.work import CURRENT, PUPIL, new_pupil
from cardgames.language import Text
from cardgames.questions.question import Question
from cardgames.questions.verdicts import BLANK, HEADLINES, SIGNS
from widgets.exercise.exercise import NUMBERED
from widgets.exercise.judging import Judging
from widgets.question.pupils import tidy_name
from widgets.screen.assets import assets
from widgets.screen.markup import Child, Node, action, button, tag, upload


def in_a_file_name(name: str) -> str:
    return "-".join(re.findall(r"\w+", name))[:60]


class Overview(Judging):
    _css = assets("screen/screen.css", "exercise/exercise.css")
    _is_asking = False
    _news: Text | None = None
    _cleared: Mapping[str, str] | None = None  # the changes that would bring it back
    _loading: Mapping[str, str] | None = None  # It waits until the browser has said what its pupil has here.
    _differing: Mapping[str, str] | None = None  # what a file has, where the pupil has something else

    def _right(self, exercises: list[Question]) -> Node:
        work, keys = self.own_work, list(map(key_of, exercises))
        right = sum(answer_in(work, each).verdict.status == "passed" for each in exercises)
        said, form = (_RIGHT(self.lang, right=count, all=len(keys)) for count in (right, "{right}"))
        return tag("p", said, kept=self.until_known("count", keys, form))

    def _signs(self, exercises: list[Question]) -> Node:
        work, lang = self.own_work, self.lang

        def sign(exercise: Question) -> Node:
            answer = answer_in(work, exercise)
            status = "unchecked" if answer.is_unchecked else answer.verdict.status
            words = _UNCHECKED if answer.is_unchecked else HEADLINES.get(status, BLANK.text)
            return tag(
                "span",
                f"{SIGNS.get(status, '…')} {exercise.id}",
                role="img",
                aria_label=f"{NUMBERED(lang, id=exercise.id)}: {words(lang)}",
                data_done=status,
                kept=self.until_known("sign", key_of(exercise), exercise.id),
            )

        return tag("div.cg-signs", *map(sign, exercises))

    def _card(self, title: Text, *content: Child) -> Node:
        heading = tag("h3.cg-grow", title(self.lang))
        return tag(
            "div.cg-exercise.cg-overview.cg-stack",
            tag("div.cg-row", heading, self.pupil_button(is_always_there=True), self.language_switch()),
            self.pupil_list(),
            *content,
            self._footer(),
            data_keeps=self.work.name,
        )

    def _footer(self) -> Node:
        lang = self.lang

        def press(label: Text, name: str) -> Node:
            return button(label(lang), action(name), data_once=True)

        load = upload(_LOAD(lang), action("load"), MOST_BYTES, "")  # A phone greys out endings that it does not know.
        if self._is_asking:
            words, buttons = _SURE, [press(_YES, "clear"), press(_NO, "ask")]
        elif self._differing:
            ids = ", ".join(key.split()[1] for key in self._differing if key.startswith(ANSWER))
            words = _DIFFERS.filled(ids=ids) if ids else _EXAMPLES_DIFFER
            buttons = [press(_TAKE, "take"), press(_LEAVE, "leave")]
        elif self._cleared is not None:
            words, buttons = _CLEARED, [press(_UNDO, "undo"), load]
        else:
            words = self._news or self._where()
            buttons = [press(_SAVE, "save"), load, press(_CLEAR, "ask")] if self.own_work else [load]
        is_usual = words in (_IN_THE_BROWSER, _ON_THE_COMPUTER)
        said = tag("p.cg-faint" if is_usual else "p", words.words(lang), role="status")
        return tag("div.cg-row.cg-footer", said, *buttons, key="footer", data_reveal=not is_usual and words.en)

    def _where(self) -> Text:
        work, is_sure = self.work, self._has_a_browser
        if work.file:
            return _FILE_FAILS.filled(file=work.file) if is_sure and not work.is_on_the_computer else _ON_THE_COMPUTER
        return _NOT_KEPT if is_sure and not work.is_in_the_browser else _IN_THE_BROWSER

    def pupil_changed(self) -> None:
        super().pupil_changed()
        self._is_asking, self._news, self._differing, self._cleared = False, None, None, None

    def follow_work(self) -> None:
        if self.own_work:  # The next pupil has begun.
            self._cleared = None
        if self._loading is not None and self.work.is_known:
            loaded, self._loading = self._loading, None
            self._take_in(loaded)

    # Files

    def do_save(self) -> None:
        file = f"cardgames-work-{in_a_file_name(self.own_name)}".removesuffix("-") + ".json"
        self.offer_download(file, as_saved(self.own_name, self.own_work))
        self._news = _SAVED.filled(file=file)

    def do_load(self, content: bytes = b"") -> None:
        """The work goes to the pupil of its name. Nothing in it is run."""
        saved = read_saved(content)
        name = tidy_name(saved.name)
        is_alone = not self.own_name and (len(self.names) == 1 or not self.own_work)
        if name and is_alone and not self.pupil_named(name):
            self.give_name(name)
        elif name:
            self.change_to(name)
        self._loading = saved.work
        self.follow_work()

    def _take_in(self, loaded: Mapping[str, str]) -> None:
        """It overwrites nothing unasked. A verdict goes with its answer."""
        here, free, differing = self.own_work, {}, {}
        for key, value in loaded.items():
            subject = key.replace(VERDICT, ANSWER, 1)
            mine, theirs = here.get(subject, ""), loaded.get(subject, "")
            if not mine.strip() or (mine == theirs and key not in here):
                free[key] = value
            elif subject.startswith((ANSWER, EXAMPLE)) and theirs.strip() not in ("", mine.strip()):
                differing[key] = value
        self.keep(free)
        self._differing, self._news = differing, _LOADED.filled(n=sum(key.startswith(ANSWER) for key in loaded))

    def do_take(self) -> None:
        self.keep(self._differing or {})
        self._differing = None

    def do_leave(self) -> None:
        self._differing = None

    # Clearing

    def do_ask(self) -> None:
        self._is_asking = not self._is_asking

    def do_clear(self) -> None:
        """The next pupil gets a new id, so nothing that is still under way can reach them."""
        if self._is_asking:
            pupil = self.work.pupil
            before = {f"{pupil}/{key}": value for key, value in self.own_work.items()}
            before |= {PUPIL + pupil: self.own_name, CURRENT: pupil}
            self.keep_for_all({PUPIL + pupil: None, CURRENT: new_pupil()})
            self._cleared = before

    def do_undo(self) -> None:
        self.keep_for_all(self._cleared or {})


_RIGHT = Text("Right: {right} of {all}.")
_UNCHECKED = Text("Not checked yet.")
_IN_THE_BROWSER = Text("Your work is kept in this browser.")
_ON_THE_COMPUTER = Text("Your work is kept on this computer.")
_FILE_FAILS = Text("Your work is kept only in this browser, because {file} cannot be read or written.")
_NOT_KEPT = Text("This browser refuses to keep your answers. Save them, or hand them in, before you leave the page.")
_SAVE = Text("Save my work")
_SAVED = Text("{file} is in your downloads. Load it on any device to go on there.")
_LOAD = Text("Load my work")
_LOADED = Text("Loaded a file with {n:answer|answers}. Its code runs only when you check it or hand it in.")
_DIFFERS = Text("The file has other answers than you have here, to {ids}. The rest is loaded.")
_EXAMPLES_DIFFER = Text("The file has other changes to the examples than you have here. The rest is loaded.")
_TAKE = Text("Take those from the file")
_LEAVE = Text("Keep mine")
_CLEAR = Text("Clear for the next pupil")
_SURE = Text("Remove your name and your answers to all chapters from this device? To keep them, change pupil instead.")
_YES = Text("Yes, clear them")
_NO = Text("No, keep them")
_CLEARED = Text("The answers are cleared.")
_UNDO = Text("Bring them back")
