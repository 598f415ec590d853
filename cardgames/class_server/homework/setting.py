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
        self._show(self.homework(id) if id else _NEW, is_adding=bool(self.get_argument("add", "")))

    async def post(self, id: str | None) -> None:
        self.read_form()
        earlier, typed = self.homework(id) if id else _NEW, self.get_argument
        ticked = [each for each in contents.exercises() if each in self.get_arguments("exercise")]
        draft = earlier._replace(
            name=typed("name", "")[:200],
            due=typed("due", "")[:20],
            exercises={each: each for each in ticked},
            source="" if typed("drop_file", "") else earlier.source,
            questions=[each for each in earlier.questions if each["id"] not in self.get_arguments("drop")],
            personal=bool(typed("personal", "")),
        )
        try:
            homework = await self._checked(draft, earlier)
        except BadInput as refusal:
            self.set_status(400)
            return self._show(draft, bool(typed("question", "")), refusal.words(self.lang))
        saved = await self.in_store(lambda store: stored.save(store, homework))
        if typed("then", "") == "add":
            self.go_to(f"teacher/homework/{saved}/edit?add=yes", "question")
        else:
            self.go_to(f"teacher/homework/{saved}")

    async def _checked(self, draft: Homework, earlier: Homework) -> Homework:
        typed, ticked = self.get_argument, list(draft.exercises)
        homework = draft._replace(name=setting.checked_name(draft.name), due=setting.checked_date(draft.due))
        if file := self.uploaded("file"):
            homework = homework._replace(source=setting.checked_source(file[1]))
        if typed("question", "") or typed("answer", ""):
            taken = [*earlier.exercises, *stored.ids_ever_used(self.server.store, earlier.id)]
            new = setting.written_question(
                typed("kind", ""), typed("question", ""), typed("answer", ""), self.lang, ticked, taken
            )
            homework = homework._replace(questions=[*homework.questions, new])
        if setting.source_of(homework):
            homework = homework._replace(
                exercises=json.loads(await jobs.result_of(self.class_file, homework, "describe"))
            )
        if not homework.exercises:
            raise BadInput(setting.NOTHING_SET)
        return homework

    def _show(self, homework: Homework, is_adding: bool, problem: str = "") -> None:
        title = homework.name if homework.id else words.SET_ONE(self.lang)
        typed = {name: self.get_argument(name, "") for name in ("kind", "question", "answer")}
        chapters = [each for each in contents.chapters() if each.exercises]
        shown = {"homework": homework, "chapters": chapters, "typed": typed, "is_adding": is_adding}
        self.send_page(self.drawn("setting", title=title, problem=problem, **shown))
