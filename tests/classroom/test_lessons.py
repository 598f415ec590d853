"""A lesson has a date, its attendance and its activities, and leaves nothing to the next."""

import pytest

import cardgames
from cardgames.classroom import activities, answer_sheets, attendance, lessons, playing, questions, results
from tests.classroom.asking import drawn, press, said, send
from widgets.classroom.projector import ProjectorPage
from widgets.classroom.pupil import PupilPage
from widgets.classroom.teacher import TeacherPage

ROAD = cardgames.game("road", players=3)
WEEK = 7 * 24 * 3600


@pytest.mark.parametrize("server_stops", [True, False])
def test_a_new_lesson_starts_clean(room, server_stops):
    room.begin(3, ROAD)
    playing.play(room.store, *room.next_move())
    send(room, "2a")
    attendance.mark(room.store, 2, False)
    lessons.pause(room.store, True)
    lessons.lock(room.store, True)
    teacher, last_week = TeacherPage(room.store), lessons.date_of(room.time)
    assert "All screens are paused. The class is locked" in said(teacher)
    assert "Pause all screens on Lock the class on" in said(teacher)
    room.restart(after=WEEK) if server_stops else room.wait(WEEK)
    assert attendance.present(room.store) == set()
    room.open_page(2)
    room.join("Newcomer")
    room.wait(100)
    assert "The teacher will choose a game." in said(PupilPage(room.store, 2))
    assert "Pause all screens off Lock the class off" in said(teacher)
    assert (room.game()["status"], room.game()["moves"]) == ("unfinished", 1)
    room.begin(0, cardgames.game("akulina"))
    room.finish(table=2)
    dates = [(row[0], row[-1]) for row in results.table_of_results(room.store)[1:]]
    assert dates[:2] == [(1, last_week), (2, lessons.date_of(room.time))]


def test_an_answer_to_last_weeks_question_has_todays_date(room):
    ann, bob = room.join("Ann"), room.join("Bob")
    questions.answer(room.store, ann, question := send(room, "2a"), 0)
    room.restart(after=WEEK)
    teacher = TeacherPage(room.store)
    teacher.on_fold("earlier", True)
    press(teacher, "Show again")
    questions.answer(room.store, bob, question, 1)
    dates = [row[2] for row in answer_sheets.table_of_answers(room.store, "en", ",")[1:]]
    assert dates == [each.date for each in lessons.held(room.store)] == [*map(lessons.date_of, (1000, room.time))]


@pytest.mark.parametrize("how", ["a long break", "a press"])
def test_the_end_of_a_lesson_is_undone(room, how):
    room.begin(3, ROAD)
    playing.play(room.store, *room.next_move())
    teacher, phone = TeacherPage(room.store), PupilPage(room.store, 1)
    table = drawn(phone)
    if how == "a press":
        press(teacher, "Start a new lesson")
    else:
        room.restart(after=lessons.BREAK_SECONDS + 1)
    assert drawn(phone) != table
    room.open_page(1)
    press(TeacherPage(room.store), "Carry on with that lesson")
    assert (drawn(phone), len(lessons.held(room.store)), attendance.present(room.store)) == (table, 1, {1, 2, 3})
    assert playing.play(room.store, *room.next_move())


def test_attendance_has_a_history_that_can_be_corrected(room):
    ann, bob = room.join("Ann"), room.join("=Bob")
    for comer in (ann, None, ann):
        room.restart(after=WEEK)
        if comer:
            room.open_page(comer)
        else:  # The teacher looks at the page at home.
            lessons.lock(room.store, True)
    room.join("Cy")
    assert [[row[0], *row[2:]] for row in answer_sheets.table_of_attendance(room.store)[1:]] == [
        ["=Bob", 1, 2, 1, 0, 0],
        ["Ann", 3, 0, 1, 1, 1],
        ["Cy", 1, 0, None, None, 1],
    ]
    teacher, second = TeacherPage(room.store), lessons.held(room.store)[1]
    teacher.on_fold("attendance", True)
    press(teacher, f"=Bob, {second.date}: absent")
    assert (attendance.history(room.store)[second.id, bob], bob in attendance.present(room.store)) == (True, False)
    teacher.on_fold("earlier", True)
    for label in ("This was no lesson", "Delete the lesson"):
        press(teacher, label)
    assert len(lessons.held(room.store)) == 2


def test_a_lesson_keeps_its_activities_in_order_and_any_can_come_back(room):
    room.begin(2)
    room.finish()
    send(room, "2a")
    playing.replay(room.store, 1, step=2)
    room.begin(0, ROAD)
    had = activities.in_lesson(room.store, room.store.lesson["id"])
    assert [each.kind for each in had] == ["round", "question", "replay", "round"]
    teacher = TeacherPage(room.store)
    teacher.on_fold("today", True)
    for each in had:
        teacher.on_show_again(each.lesson, each.id)
        assert activities.on_screens(room.store) == each
        assert "on the screens" in said(teacher)
        assert "Pupil" not in said(ProjectorPage(room.store), "ru")


def test_seating_the_class_anew_is_undone(room):
    room.begin(3, ROAD)
    teacher, phone = TeacherPage(room.store), PupilPage(room.store, 1)
    table = drawn(phone)
    press(teacher, "Seat the class")
    press(teacher, "Undo")
    assert drawn(phone) == table
