"""A pupil's own homework. Whose it is comes from the cookie alone, and no key is anywhere near."""

from typing import Any

from tornado.web import HTTPError

from cardgames.class_server.cookies import EARLIER, Cookie
from cardgames.class_server.homework import words
from cardgames.class_server.homework.base import HomeworkHandler
from cardgames.class_server.rate_limit import status_of
from cardgames.classroom import attempts, devices, lessons, people
from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.homework import collecting, returning, setting
from cardgames.homework.work import Work, Works
from cardgames.language import BadInput
from cardgames.questions.moves import Moves
from cardgames.questions.question import Question, chapter_of
from cardgames.worksheets.notebooks import files_of


class PupilsHandler(HomeworkHandler):
    most_bytes = collecting.MOST_FROM_A_PUPIL + 2**16  # with the form around the file

    def admit(self) -> bool:
        if (visitor := self.visitor("pupil")) and visitor.pupil is not None:
            self.me, self.pupil, self.name = visitor, visitor.pupil, people.name_of(self.server.store, visitor.pupil)
            # Whoever else has used this browser can take this name with one tap.
            self.is_shared = any(each.pupil != self.pupil for each in Cookie(self, self.server, EARLIER).known())
            return True
        if self.request.method != "GET":
            raise HTTPError(403)
        self.redirect(self.server.prefix, status=303)
        return False

    def shown(self, id: str) -> Homework:
        if not (found := self.homework(id)).is_shown:
            raise HTTPError(404)
        return found

    @property
    def class_mark(self) -> str:
        """On a shared tablet, a page that was left open must not hand in for the next pupil."""
        return f"{super().class_mark}-{getattr(self, 'pupil', '')}"

    def receipt(self, store: Store, homework: Homework, number: int) -> str:
        work = Works(store, homework.id, self.pupil)[homework, self.pupil]
        found = next((each for each in work.attempts if each.id == number), None)
        if found is None:
            return ""
        said = words.RECEIPT(
            self.lang, number=number, name=self.name, homework=homework.name, time=lessons.time_of(found.saved)
        )
        return f"{said} {words.IS_LATE(self.lang)}" if work.is_late(found) else said


class MyHomework(PupilsHandler):
    async def get(self) -> None:
        def page(store: Store) -> str:
            works = Works(store, pupil=self.pupil)
            mine = [
                works[each, self.pupil] for each in reversed(stored.term(store)) if each.is_shown or each.is_returned
            ]
            return self.drawn(
                "mine",
                title=words.HOMEWORK(self.lang),
                name=self.name,
                works=mine,
                scale=stored.scale(store),
                is_shared=self.is_shared,
            )

        self.send_page(await self.in_store(page))


class Answering(PupilsHandler):
    async def get(self, id: str) -> None:
        homework = self.shown(id)
        self.send_page(await self.in_store(lambda store: self._page(store, homework, {})))

    def _page(self, store: Store, homework: Homework, typed: dict[str, str], problem: str = "") -> str:
        if not (any(typed.values()) or self.is_shared):
            typed = attempts.last_typed(store, homework.id, self.pupil)
        exercises = setting.exercises_of(homework, collecting.version_of(store, homework, self.pupil))
        return self.drawn(
            "answering",
            **{"title": homework.name, "name": self.name, "homework": homework, "exercises": exercises, "typed": typed},
            work=Works(store, homework.id, self.pupil)[homework, self.pupil],
            receipt=self.receipt(store, homework, self.number("receipt")) if self.get_argument("receipt", "") else "",
            chapters=self.server.chapter_pages(
                sorted({each.chapter for each in exercises if not each.is_own}), self.lang
            ),
            limits={
                "file": collecting.MOST_FROM_A_PUPIL,
                "prose": collecting.LONGEST_PROSE,
                "code": collecting.LONGEST_ANSWER,
            },
            asked=setting.fingerprint(homework),
            options=_options,
            problem=problem,
            is_shared=self.is_shared,
        )

    async def post(self, id: str) -> None:
        self.read_form()
        homework, file = stored.find(self.server.store, int(id)), self.uploaded("file")
        if homework is None or not homework.is_shown:
            return self._give_back_what_was_typed()
        typed = {each: self.get_argument(each, "", strip=False) for each in homework.exercises}

        def hand_in(store: Store) -> int:
            if file:
                return collecting.hand_in(store, homework, self.me, file[1])
            if self.get_argument("asked", "") != setting.fingerprint(homework):
                raise BadInput(words.WAS_CHANGED)
            return collecting.hand_in_answers(store, homework, self.me, typed, self.lang)

        try:
            self.go_to(f"homework/{id}?receipt={await self.in_store(hand_in)}")
        except BadInput as refusal:
            self.set_status(400)
            problem = refusal.words(self.lang)
            self.send_page(await self.in_store(lambda store: self._page(store, homework, typed, problem)))

    def _give_back_what_was_typed(self) -> None:
        typed = {name: self.get_argument(name) for name in self.request.arguments if name[:1].isdigit()}
        self.set_status(404)
        shown = {"title": words.NOT_DONE(self.lang), "problem": words.CLOSED(self.lang)}
        self.send_page(self.drawn("closed", name=self.name, typed=typed, **shown))


def _options(exercise: Question, lang: str) -> list[tuple[str, str]]:
    """Where the answer is one of a few: what each sends, and its words."""
    if isinstance(form := exercise.form, Moves):
        moves = form.state.legal_moves()
        return [
            (form.written(each), (each if each.place is None else form.state.fan[each.place]).words(lang))
            for each in moves
        ]
    return [(str(number), choice) for number, choice in enumerate(exercise.choices, 1)]


class MyFeedback(PupilsHandler):
    """On a shared device it takes the pupil's return code, each time."""

    async def get(self, id: str) -> None:
        homework = self._returned(id)
        if self.is_shared:
            self._ask_for_the_code(homework)
        else:
            await self._show(homework)

    async def post(self, id: str) -> None:
        self.read_form()
        homework = self._returned(id)
        try:
            with self.server.rate_limit.attempt(str(self.request.remote_ip)):
                devices.insist_on_return_code(self.server.store, self.pupil, self.get_argument("code", ""))
        except BadInput as refusal:
            self.set_status(status_of(refusal))
            return self._ask_for_the_code(homework, refusal.words(self.lang))
        await self._show(homework)
        # Otherwise the browser would send the code again, for whoever presses Back.
        self.write('<script>history.replaceState(null, "")</script>')

    def _returned(self, id: str) -> Homework:
        if not (homework := self.homework(id)).is_returned:
            raise HTTPError(404)
        return homework

    def _ask_for_the_code(self, homework: Homework, problem: str = "") -> None:
        self.send_page(
            self.drawn("return_code", title=homework.name, name=self.name, homework=homework, problem=problem)
        )

    async def _show(self, homework: Homework) -> None:
        def feedback(store: Store) -> str:
            work = Works(store, homework.id, self.pupil)[homework, self.pupil]
            return returning.feedback(store, work, self.pupil, self.name, self.lang, self.address("homework"))

        self.send_page(await self.in_store(feedback))


class MySheet(PupilsHandler):
    async def get(self, id: str) -> None:
        homework = self.shown(id)

        def sheets(store: Store) -> list[tuple[str, str]]:
            own = setting.sheets_for(store, homework, setting.exercises_of(homework), only=self.pupil)
            return list(files_of(own, setting.file_names(store), False, self.lang))

        if len(files := await self.in_store(sheets)) == 1:
            self.send_file(files[0][0], files[0][1].encode(errors="replace"))
        else:
            self.send_file("worksheets.zip", setting.zipped(files))


class FromTheBook(PupilsHandler):
    """What a chapter's Hand in asks, where the class offers the book: see widgets/screen/class_link.js."""

    def _set(self, store: Store, chapter: str) -> list[Work]:
        """Those that this pupil owes, or else the last."""
        works = Works(store, pupil=self.pupil)
        having = [works[each, self.pupil] for each in stored.term(store) if each.is_shown and self._in(each, chapter)]
        return [each for each in having if each.is_owed] or having[-1:]

    def _in(self, homework: Homework, chapter: str) -> list[str]:
        return [id for id, written in homework.exercises.items() if id == written and chapter_of(id) == int(chapter)]

    def _takes_the_books(self, homework: Homework, chapter: str) -> bool:
        return not (homework.personal and setting.has_versions(self._in(homework, chapter)))

    async def get(self, chapter: str) -> None:
        def about(homework: Homework, due: str) -> dict[str, Any]:
            ids, is_taken = self._in(homework, chapter), self._takes_the_books(homework, chapter)
            parts = [
                words.IS_SET(self.lang, name=homework.name, ids=", ".join(ids)),
                due and words.DUE_ON(self.lang, date=due) + ".",
                words.OWN_CARDS(self.lang)
                if not is_taken
                else words.HAS_MORE(self.lang) * (len(ids) < len(homework.exercises)),
            ]
            return {
                "said": " ".join(filter(None, parts)),
                "address": self.address(f"homework/{homework.id}"),
                "taken": is_taken,
            }

        listed = await self.in_store(
            lambda store: [about(each.homework, each.due) for each in self._set(store, chapter)]
        )
        self.write({"name": self.name, "mark": self.class_mark, "homework": listed})

    async def post(self, chapter: str) -> None:
        self.insist_on_the_class()
        content = self.body.read_bytes()

        def hand_in(store: Store) -> list[str]:
            taking = [
                each.homework for each in self._set(store, chapter) if self._takes_the_books(each.homework, chapter)
            ]
            numbers = [(each, collecting.hand_in_chapter(store, each, self.me, content)) for each in taking]
            if taking and not any(number for _, number in numbers):
                ids = dict.fromkeys(id for each in taking for id in self._in(each, chapter))
                raise BadInput(words.NONE_ANSWERED, ids=", ".join(ids))
            return [self.receipt(store, each, number) for each, number in numbers if number]

        self.write({"receipt": " ".join(await self.in_store(hand_in))})

    def refuse(self, refusal: BadInput, status: int = 400) -> None:
        self.set_status(status)
        self.finish({"problem": refusal.words(self.lang)})
