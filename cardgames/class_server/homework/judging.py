"""Answers beside their questions, for the teacher to judge: one pupil's, or the class's to one exercise."""

from tornado.web import HTTPError

from cardgames.class_server.homework import words
from cardgames.class_server.homework.base import TeachersHandler
from cardgames.classroom import homework as stored
from cardgames.classroom import people
from cardgames.classroom.homework import Allowance, Homework, Judgement
from cardgames.classroom.store import Store
from cardgames.homework import collecting, returning, setting
from cardgames.homework.work import Works, marked_file
from cardgames.language import BadInput

POINTS = {"": None, "1": 1.0, "0.5": 0.5, "0": 0.0}
LONGEST_COMMENT = 2000


class Judging(TeachersHandler):
    async def get(self, id: str, by: str, which: str) -> None:
        homework = self.homework(id)
        self.send_page(await self.in_store(lambda store: self._page(store, homework, by, which)))

    def _page(self, store: Store, homework: Homework, by: str, which: str) -> str:
        names, works = {each["id"]: each["name"] for each in people.pupils(store)}, Works(store, homework.id)
        order = list(map(str, names)) if by == "pupil" else list(homework.exercises)
        if which not in order:
            raise HTTPError(404)
        answers = []
        for pupil in [int(which)] if by == "pupil" else names:
            theirs, version = works[homework, pupil], collecting.version_of(store, homework, pupil)
            own = returning.answers_of(store, theirs, names[pupil], version, None if by == "pupil" else which)
            answers += [(pupil, theirs, each) for each in own]
        work = answers[0][1] if answers else None
        return self.drawn(
            "judging",
            title=f"{homework.name} · {names[int(which)] if by == 'pupil' else which}",
            **{"homework": homework, "by": by, "which": which, "answers": answers, "names": names, "work": work},
            following=next(iter(order[order.index(which) + 1 :]), None),
            troubles={
                each.id: marked_file(store, each).marks[0].reason
                for each in (work.attempts if work and by == "pupil" else ())
                if not (each.statuses or each.is_waiting)
            },
            scale=stored.scale(store),
            keys={each["id"]: each["typed"] for each in homework.questions},
            longest=LONGEST_COMMENT,
            is_saved=bool(self.get_argument("saved", "")),
        )

    async def post(self, id: str, by: str, which: str) -> None:
        self.read_form()
        homework = self.homework(id)
        await self.in_store(
            lambda store: self._save(store, homework, int(which) if by == "pupil" and which.isdigit() else None)
        )
        following = self.get_argument("then", "")
        self.go_to(
            f"teacher/homework/{id}/{by}/{following if following.replace('.', '').isdigit() else which}?saved=yes"
        )

    def _save(self, store: Store, homework: Homework, one_pupil: int | None) -> None:
        with store.changing():
            works, said, pupils = Works(store, homework.id), {}, [each["id"] for each in people.pupils(store)]
            for pupil, exercise in ((pupil, exercise) for pupil in pupils for exercise in ("", *homework.exercises)):
                points, comment = (self.changed(f"{name} {pupil} {exercise}".strip()) for name in ("points", "comment"))
                if len(comment or "") > LONGEST_COMMENT:
                    raise BadInput(words.LONG_COMMENT, most=LONGEST_COMMENT)
                if points in POINTS or comment is not None:
                    work = works[homework, pupil]
                    now = work.judgements.get(exercise, Judgement())._replace(attempt=work.attempt_for(exercise))
                    now = now._replace(points=POINTS[points]) if points in POINTS else now
                    said[pupil, exercise] = now if comment is None else now._replace(comment=comment)
            stored.judge(store, homework.id, said)
            if one_pupil and one_pupil in pupils and (self.changed("due"), self.changed("excused")) != (None, None):
                allowance = Allowance(
                    setting.checked_date(self.get_argument("due", "")), bool(self.get_argument("excused", ""))
                )
                stored.allow(store, homework.id, one_pupil, allowance)
