"""One homework on the teacher's page: collecting, marking, settling doubts, returning, and its league."""

import os
from base64 import b64encode
from pathlib import PureWindowsPath

from tornado.web import HTTPError

from cardgames.class_server.homework import jobs, words
from cardgames.class_server.homework.base import TeachersHandler
from cardgames.classroom import attempts, classes, leagues, people
from cardgames.classroom import homework as stored
from cardgames.classroom.attempts import Attempt
from cardgames.classroom.homework import Homework
from cardgames.classroom.store import Store
from cardgames.homework import collecting, returning, setting, term
from cardgames.homework.work import Works, marked_file
from cardgames.language import BadInput
from cardgames.worksheets.notebooks import files_of
from cardgames.worksheets.paper import paper_pages


class OneHomework(TeachersHandler):
    async def get(self, id: str) -> None:
        homework, all_jobs = self.homework(id), self.server.jobs
        last = all_jobs.last if all_jobs.last and all_jobs.last.homework == homework.id else None
        job = last if all_jobs.running else None
        if self.get_argument("progress", ""):
            return self.write({"running": job is not None, "done": job and job.done, "of": job and job.of})
        problem = last.problem(self.lang) if last and last.problem else ""
        self.send_page(await self.in_store(lambda store: self._page(store, homework, job, problem)))

    def _page(self, store: Store, homework: Homework, job: jobs.Job | None, problem: str) -> str:
        works, exercises = Works(store, homework.id), setting.exercises_of(homework)
        names = {each["id"]: each["name"] for each in people.pupils(store)}
        played = leagues.of_homework(store, homework.id)
        shown = {
            "theirs": {pupil: works[homework, pupil] for pupil in names},
            "waiting": [each for each in works.attempts if each.is_waiting],
            "in_doubt": [(each, self._why_unmarked(store, each)) for each in works.attempts if each.doubt],
            "left_out": [each for each in works.attempts if each.is_left_out],
            "drops": collecting.drops_of(works.attempts),
            "bots": [each for each in exercises if setting.asks_for_a_bot(each)],
            "leagues": {
                id: (league, leagues.standings(store, league), leagues.games(store, league))
                for id, league in played.items()
            },
            "chapters_on_paper": sorted({each.chapter for each in exercises if each.fits_on_paper}),
            "scale": stored.scale(store),
            "most_dropped": collecting.MOST_DROPPED,
            "news": words.STORED(self.lang, **counts) if any((counts := self._counts()).values()) else "",
        }
        return self.drawn(
            "one",
            title=homework.name,
            homework=homework,
            exercises=exercises,
            names=names,
            job=job,
            problem=problem,
            **shown,
        )

    def _counts(self) -> dict[str, int]:
        typed = {name: self.get_argument(name, "") for name in ("new", "known")}
        return {
            name: int(text) if text.isascii() and text.isdigit() and len(text) < 6 else 0
            for name, text in typed.items()
        }

    def _why_unmarked(self, store: Store, attempt: Attempt) -> str:
        return "" if attempt.statuses else marked_file(store, attempt).marks[0].reason(self.lang)

    async def post(self, id: str) -> None:
        self.read_form()
        homework, store, asked = self.homework(id), self.server.store, self.get_argument("do")
        then, place = f"teacher/homework/{id}", self.get_argument("place", "")[:20]
        match asked:
            case "mark":
                self.server.jobs.start(self.class_file, homework, "mark")
            case "league" if any(
                each.id == self.get_argument("exercise") and setting.asks_for_a_bot(each)
                for each in setting.exercises_of(homework)
            ):
                self.server.jobs.start(self.class_file, homework, "league", exercise=self.get_argument("exercise"))
            case "stop":
                await self.server.jobs.stop()
            case "show" | "hide":
                stored.switch(store, homework.id, is_shown=asked == "show")
            case "return" | "take back":
                stored.switch(store, homework.id, is_returned=asked == "return")
            case "project":
                leagues.show(store, self.number("league"))
            case "replay":
                leagues.replay(store, self.number("game"))
            case "delete drop":
                dropped = collecting.drops_of(attempts.handed_in(store, homework.id)).get(self.get_argument("name"), [])
                await self.in_store(lambda store: attempts.delete(store, *(each.id for each in dropped)))
            case "fill":
                return await self._fill(homework)
            case "delete":
                if (job := self.server.jobs.running) and job.homework == homework.id:
                    await self.server.jobs.stop()
                await self.in_store(lambda store: stored.delete(store, homework.id))
                then = "teacher/homework"
            case _:
                self._change_an_attempt(homework, asked)
                then += f"/pupil/{self.number('back')}" if self.get_argument("back", "") else ""
        self.go_to(then, place if place.isalpha() else "")

    def _change_an_attempt(self, homework: Homework, asked: str) -> None:
        store, number = self.server.store, self.number("attempt")
        if (
            attempt := next((each for each in attempts.handed_in(store, homework.id) if each.id == number), None)
        ) is None:
            return  # It was deleted in another tab.
        if asked == "settle" and (whose := self.get_argument("pupil")):
            pupil = None if whose == "nobody" else self.number("pupil")
            if pupil is None or people.name_of(store, pupil):
                attempts.settle(store, attempt.id, pupil)
        elif asked in ("late", "not late"):
            attempts.say_if_late(store, attempt.id, asked == "late")
        elif asked == "again" and attempt.digest:
            if self.server.jobs.running:
                raise BadInput(jobs.BUSY)
            attempts.forget_runs(store, homework.id, attempt.digest)
            self.server.jobs.start(self.class_file, homework, "mark")
        elif asked == "delete attempt":
            attempts.delete(store, attempt.id)

    async def _fill(self, homework: Homework) -> None:
        if not (file := self.uploaded("file")):
            raise BadInput(words.CHOOSE_A_FILE)
        name = PureWindowsPath(file[0]).name
        path = self.body.with_name("sheet.xlsx" if file[1].startswith(b"PK") else "sheet.csv")
        path.write_bytes(file[1])
        column, sheet = (self.get_argument(each, "")[:200] for each in ("column", "sheet"))
        as_grades = bool(self.get_argument("grades", ""))
        try:
            content, notes = await self.in_store(
                lambda store: term.filled(store, homework, path, column, as_grades, self.lang, sheet)
            )
        except BadInput as refusal:
            raise BadInput(refusal.words(self.lang).replace(str(path), name)) from None
        link = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
        self.send_page(self.drawn("filled", title=homework.name, homework=homework, name=name, link=link, notes=notes))


class Drop(TeachersHandler):
    """The page sends each dropped file as a body of its own."""

    most_bytes = collecting.MOST_DROPPED

    async def post(self, id: str) -> None:
        self.insist_on_the_class()
        homework, name, path, now = self.homework(id), self.get_argument("name", ""), self.body, self.server.store.now()
        saved = min(self.number("saved") / 1000, now) if self.get_argument("saved", "") else now
        os.utime(path, (saved, saved))
        new, known = await self.in_store(lambda store: collecting.collect(store, homework, path, name))
        self.write({"new": new, "known": known})

    def refuse(self, refusal: BadInput, status: int = 400) -> None:
        self.set_status(status)
        self.finish({"problem": refusal.words(self.lang)})


class Downloads(TeachersHandler):
    async def get(self, id: str, what: str) -> None:
        homework, lang = self.homework(id), self.lang
        name = f"{classes.in_a_file_name(homework.name)}-{what}".lstrip("-")
        kind, _, number = what.partition(".")[0].partition("-")
        if kind == "key":
            self.send_file(name, await jobs.result_of(self.class_file, homework, "key", lang=lang))
        elif kind in ("paper", "mistakes"):
            self.send_page(await self.in_store(lambda store: _page(store, homework, kind, number, lang)))
        else:
            self.send_file(name, await self.in_store(lambda store: _file(store, homework, kind, number, lang)))


def _page(store: Store, homework: Homework, kind: str, chapter: str, lang: str) -> str:
    if kind == "mistakes":
        return returning.mistakes(store, homework, lang)
    exercises = [each for each in setting.exercises_of(homework) if str(each.chapter) == chapter]
    return next(iter(paper_pages(setting.sheets_for(store, homework, exercises), lang, with_keys=False).values()))


def _file(store: Store, homework: Homework, kind: str, number: str, lang: str) -> bytes:
    if kind == "sheets":
        sheets = setting.sheets_for(store, homework, setting.exercises_of(homework))
        return setting.zipped(files_of(sheets, setting.file_names(store), False, lang))
    if kind in ("feedback", "moodle"):
        return returning.feedback_zip(store, homework, lang, for_moodle=kind == "moodle")
    for each in attempts.handed_in(store, homework.id):
        if str(each.id) == number and each.digest:
            return attempts.content_of(store, each.digest)
    raise HTTPError(404)
