"""The lessons on the teacher's page: what this one has had so far, the earlier ones, and who came to each."""

from functools import partial

from cardgames.classroom import activities, attendance, lessons, people
from cardgames.classroom.activities import Activity
from cardgames.classroom.lessons import Lesson
from cardgames.classroom.store import Store
from cardgames.language import Text
from widgets.classroom.page import act
from widgets.classroom.staff import TeachersPart
from widgets.screen.markup import Child, Node, button, fold, select, tag

THIS_LESSON = Text("This lesson so far")
EARLIER = Text("Earlier lessons")
ATTENDANCE = Text("Attendance")
_LESSON = Text("Lesson")
_LESSON_OF = Text("Lesson of {date}")
_NOT_BEGUN = Text("The lesson begins when the first pupil comes.")
_SHOW = Text("Show again")
_CARRY_ON_ROUND = Text("Carry on with it")
_ON_SCREENS = Text("on the screens")
_NEW = Text("Start a new lesson")
_NEW_NEWS = Text("A new lesson has started.")
_ENDED = Text("The lesson that began today at {time} has ended, and this is a new one.")
_CARRY_ON = Text("Carry on with that lesson")
_NOTHING = Text("It had no activity.")
_DELETE = Text("This was no lesson")
_SURE_TO_DELETE = Text("Delete this lesson and its attendance for good?")
_DELETE_NOW = Text("Delete the lesson")
_HOW_TO_CORRECT = Text("Press a mark to correct it.")
_PUPIL = Text("Pupil", context="a heading on a page")
_MISSED = Text("Missed")
_CAME = {True: Text("present"), False: Text("absent"), None: Text("not known")}
_OLDER, _NEWER = Text("Older", context="lessons"), Text("Newer", context="lessons")
_AT_A_TIME = 10  # lessons in the table


class WithLessons(TeachersPart):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._lesson: int | None = None
        self._pages_back = 0

    def lesson_date(self, lang: str) -> str:
        began = self.store.lesson["began"]
        return _LESSON_OF(lang, date=lessons.date_of(began)) if began else _NOT_BEGUN(lang)

    def break_notice(self, lang: str) -> Child:
        if not (last := lessons.to_carry_on(self.store)):
            return None
        back = button(_CARRY_ON(lang), act("carry_on", lesson=last.id), data_once=True)
        return tag("div.cg-panel.cg-row", tag("p.cg-grow", _ENDED(lang, time=last.time)), back, key="break")

    def this_lesson(self, lang: str) -> Child:
        now = self.store.lesson
        if not (now["began"] or activities.in_lesson(self.store, now["id"])):
            return None
        listed = "today" in self.unfolded and self._activities(now["id"], lang)
        new = tag("div", button(_NEW(lang), act("new_lesson", after=now["id"]), data_once=True), key="new")
        return fold(THIS_LESSON(lang), listed, new, send=act("fold", fold="today"), key="today")

    def _activities(self, lesson: int, lang: str) -> Node:
        shown, now = activities.on_screens(self.store), self.store.lesson

        def row(each: Activity) -> Node:
            is_left = each.kind == activities.ROUND and lesson == now["id"] and each.subject != now["round"]
            again = button(
                (_CARRY_ON_ROUND if is_left else _SHOW)(lang),
                act("show_again", lesson=lesson, activity=each.id),
                data_once=True,
            )
            title = tag("p.cg-grow", self.views[each.kind].title(each, lang))
            return tag(
                "li.cg-row", title, tag("p.cg-faint", _ON_SCREENS(lang)) if each == shown else again, key=each.id
            )

        return tag("ol.cg-stack.cg-long-list", *map(row, activities.in_lesson(self.store, lesson)), key="activities")

    def earlier_lessons(self, lang: str) -> Child:
        held = [each for each in lessons.held(self.store) if each.id != self.store.lesson["id"]]
        if not held:
            return None
        parts: list[Child] = []
        if "earlier" in self.unfolded:
            chosen = next((each for each in held if each.id == self._lesson), held[-1]).id
            choices = [(each.id, f"{each.date} {each.time}") for each in reversed(held)]
            parts = [select(_LESSON(lang), choices, chosen, act("choose_lesson")), self._activities(chosen, lang)]
            if lessons.can_be_deleted(self.store, chosen):
                delete = button(_DELETE(lang), act("delete_lesson", lesson=chosen))
                parts.append(tag("div.cg-row", tag("p", _NOTHING(lang)), delete))
        return fold(EARLIER(lang), *parts, send=act("fold", fold="earlier"), key="earlier")

    def attendance(self, lang: str) -> Child:
        if not (held := lessons.held(self.store)):
            return None
        parts = self._attendance(held, lang) if "attendance" in self.unfolded else []
        return fold(ATTENDANCE(lang), *parts, send=act("fold", fold="attendance"), key="attendance")

    def _attendance(self, held: list[Lesson], lang: str) -> list[Child]:
        came, end = attendance.history(self.store), max(1, len(held) - _AT_A_TIME * self._pages_back)
        shown = held[max(0, end - _AT_A_TIME) : end]

        def mark(lesson: Lesson, pupil: int, name: str) -> Node:
            known = came.get((lesson.id, pupil))
            send = act("mark", pupil=pupil, present=not known, lesson=lesson.id)
            label = f"{name}, {lesson.date}: {_CAME[known](lang)}"
            return tag(
                "td", button({True: "✓", False: "✗", None: "·"}[known], send, aria_label=label, data_came=str(known))
            )

        dates = (tag("th", each.date[5:], tag("br"), tag("span.cg-faint", each.time), scope="col") for each in shown)
        rows = [tag("tr", tag("th", _PUPIL(lang), scope="col"), tag("th", _MISSED(lang), scope="col"), *dates)]
        for id, name in ((each["id"], each["name"]) for each in people.pupils(self.store)):
            missed = tag("td", str(sum(came.get((each.id, id)) is False for each in held)))
            rows.append(
                tag("tr", tag("th", name, scope="row"), missed, *(mark(each, id, name) for each in shown), key=id)
            )
        paging = len(held) > _AT_A_TIME and tag(
            "div.cg-row",
            button(_OLDER(lang), act("attendance_page", back=self._pages_back + 1), enabled=end > _AT_A_TIME),
            button(_NEWER(lang), act("attendance_page", back=self._pages_back - 1), enabled=self._pages_back > 0),
        )
        table = tag("div.cg-grid", tag("table", tag("tbody", *rows), aria_label=ATTENDANCE(lang)), key="table")
        return [tag("p.cg-faint", _HOW_TO_CORRECT(lang)), paging, table]

    def on_show_again(self, lesson: int, activity: int) -> None:
        for each in activities.in_lesson(self.store, int(lesson)):
            if each.id == activity:
                self.views[each.kind].show_again(each)

    def on_put_away(self) -> None:
        activities.put_away(self.store)

    def on_new_lesson(self, after: int) -> None:
        lessons.start_new(self.store, int(after))
        self.unfolded.discard("today")
        self.confirming.done(_NEW_NEWS, partial(lessons.carry_on, self.store, int(after)))

    def on_carry_on(self, lesson: int) -> None:
        lessons.carry_on(self.store, int(lesson))

    def on_choose_lesson(self, value: str) -> None:
        self._lesson = int(value)

    def on_delete_lesson(self, lesson: int) -> None:
        self.confirming.ask(_SURE_TO_DELETE, _DELETE_NOW, partial(lessons.delete, self.store, int(lesson)))

    def on_attendance_page(self, back: int) -> None:
        self._pages_back = max(0, int(back))
