"""The term on the teacher's page: the grid, the scale, the exports, and a page for each pupil."""

from tornado.web import HTTPError

from cardgames.class_server.homework import words
from cardgames.class_server.homework.base import TeachersHandler
from cardgames.classroom import attendance, lessons, people, questions
from cardgames.classroom import homework as stored
from cardgames.classroom.store import Store
from cardgames.files.spreadsheet import csv_bytes, local_separator
from cardgames.files.workbook import workbook_of
from cardgames.homework import term
from cardgames.homework.work import Works
from cardgames.marking.stored import exercise_as_issued

AT_A_TIME, HARDEST_SHOWN = 40, 8


class Term(TeachersHandler):
    async def get(self) -> None:
        self.send_page(await self.in_store(self._page))

    def _page(self, store: Store) -> str:
        everything, works = stored.term(store)[::-1], Works(store)
        skipped = self.number("skip") if self.get_argument("skip", "") else 0
        shown = everything[skipped : skipped + AT_A_TIME]
        names = {each["id"]: each["name"] for each in people.pupils(store)}
        hardest = term.hardest(everything[::-1], list(names), works)[:HARDEST_SHOWN]
        to_do = {each.homework for each in works.attempts if each.is_waiting or each.doubt}
        to_do |= {
            each.id for each in shown for pupil in names if works[each, pupil].state in ("to judge", "unreadable")
        }
        return self.drawn(
            "term",
            title=words.HOMEWORK(self.lang),
            **{"term": shown, "works": works, "names": names},
            newer=max(0, skipped - AT_A_TIME) if skipped else None,
            older=skipped + AT_A_TIME if everything[skipped + AT_A_TIME :] else None,
            to_do=to_do,
            hardest=[(each, exercise_as_issued(each.homework.exercises[each.exercise], "")) for each in hardest],
            scale=stored.scale(store),
            usual_scale=term.USUAL_SCALE,
        )

    def post(self) -> None:
        self.read_form()
        typed = list(zip(self.get_arguments("grade"), self.get_arguments("least"), strict=False))
        stored.set_scale(
            self.server.store, [] if self.get_argument("do", "") == "no grades" else term.checked_scale(typed)
        )
        self.go_to("teacher/homework")


class Export(TeachersHandler):
    async def get(self, ending: str) -> None:
        separator = local_separator() if ending == "csv" else ","

        def content(store: Store) -> bytes:
            rows = term.table_of_marks(store, self.lang, separator)
            return csv_bytes(rows, separator) if ending == "csv" else workbook_of(rows)

        self.send_file(f"marks.{ending}", await self.in_store(content))


class Reports(TeachersHandler):
    """One pupil's page, or everybody's to print in one go."""

    async def get(self, pupil: str | None) -> None:
        self.send_page(await self.in_store(lambda store: self._page(store, int(pupil) if pupil else None)))

    def _page(self, store: Store, only: int | None) -> str:
        names = {each["id"]: each["name"] for each in people.pupils(store) if only in (None, each["id"])}
        if only and not names:
            raise HTTPError(404)
        held, came = lessons.held(store), attendance.history(store)
        return self.drawn(
            "reports",
            title=names[only] if only else words.REPORTS(self.lang),
            **{
                "names": names,
                "term": stored.term(store),
                "works": Works(store, pupil=only),
                "scale": stored.scale(store),
            },
            attended={
                pupil: [(each, came[each.id, pupil]) for each in held if (each.id, pupil) in came] for pupil in names
            },
            answers={pupil: questions.answered_by(store, pupil)[::-1] for pupil in names},
            date_of=lessons.date_of,
        )
