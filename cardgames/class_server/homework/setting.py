"""The form that sets a homework, or changes it."""

import json

from cardgames.book import contents
from cardgames.class_server.homework import jobs, words
from cardgames.class_server.homework.base import TeachersHandler
from cardgames.classroom import homework as stored
from cardgames.classroom.homework import Homework
from cardgames.homework import setting
from cardgames.language import BadInput

_NEW = Homework(0, "", "", {}, "", [], personal=False)


class Setting(TeachersHandler):
    def get(self, id: str | None) -> None:
        homework = self.homework(id) if id else _NEW
        self._show(homework, homework, is_adding=bool(self.get_argument("add", "")))

    async def post(self, id: str | None) -> None:
        self.read_form()
        earlier, typed = self.homework(id) if id else _NEW, self.get_argument
        draft = self._draft(earlier)
        try:
            homework = await self._checked(draft, earlier)
        except BadInput as refusal:
            self.set_status(400)
            return self._show(draft, earlier, bool(typed("question", "")), refusal.words(self.lang))
        saved = await self.in_store(lambda store: stored.save(store, homework))
        if typed("then", "") == "add":
            self.go_to(f"teacher/homework/{saved}/edit?add=yes", "question")
        else:
            self.go_to(f"teacher/homework/{saved}")

    def _draft(self, earlier: Homework) -> Homework:
        """The homework as it is kept by now, with what was changed on this page."""

        def now(field: str, kept: str) -> str:
            return kept if (typed := self.changed(field)) is None else typed

        shown, typed = (set(self.get_arguments(field)) for field in ("was exercise", "exercise"))
        of_the_book = {id for id, written in earlier.exercises.items() if id == written}
        ticked = (of_the_book - (shown - typed)) | (typed - shown)
        return earlier._replace(
            name=now("name", earlier.name)[:200],
            due=now("due", earlier.due)[:20],
            exercises={each: each for each in contents.exercises() if each in ticked},
            source="" if self.get_argument("drop_file", "") else earlier.source,
            questions=[
                each | {part: now(f"{part} {each['id']}", each[part]) for part in ("text", "typed")}
                for each in earlier.questions
            ],
            personal=bool(now("personal", "on" * earlier.personal)),
        )

    async def _checked(self, draft: Homework, earlier: Homework) -> Homework:
        typed, ticked = self.get_argument, list(draft.exercises)
        homework = draft._replace(name=setting.checked_name(draft.name), due=setting.checked_date(draft.due))
        if file := self.uploaded("file"):
            homework = homework._replace(source=setting.checked_source(file[1]))
        kept = (each for each in draft.questions if each["id"] not in self.get_arguments("drop"))
        questions = [each if each in earlier.questions else setting.corrected(each, self.lang) for each in kept]
        if typed("question", "") or typed("answer", ""):
            taken = [*earlier.exercises, *stored.ids_ever_used(self.server.store, earlier.id)]
            kind, text, answer = (typed(each, "") for each in ("kind", "question", "answer"))
            questions.append(setting.written_question(setting.next_id(ticked, taken), kind, text, answer, self.lang))
        homework = homework._replace(questions=questions)
        if setting.source_of(homework):
            homework = homework._replace(
                exercises=json.loads(await jobs.result_of(self.class_file, homework, "describe"))
            )
        if not homework.exercises:
            raise BadInput(setting.NOTHING_SET)
        return homework

    def _show(self, homework: Homework, earlier: Homework, is_adding: bool, problem: str = "") -> None:
        title = homework.name if homework.id else words.SET_ONE(self.lang)
        typed = {name: self.get_argument(name, "") for name in ("kind", "question", "answer")}
        dropped = self.get_arguments("drop")
        chapters = [each for each in contents.chapters() if each.exercises]
        shown = {"homework": homework, "earlier": earlier, "chapters": chapters, "typed": typed, "is_adding": is_adding}
        self.send_page(self.drawn("setting", title=title, problem=problem, dropped=dropped, **shown))
