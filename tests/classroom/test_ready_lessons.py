"""A chapter's lesson behind one button."""

from contextlib import closing

import pytest

import cardgames
from cardgames import BadInput
from cardgames.book import contents
from cardgames.book.chapter import REVEALS, Play
from cardgames.classroom import lesson, questions, ready_lesson, rounds, seating
from cardgames.classroom.store import Store
from tests.classroom.asking import action_of, do, drawn, press, said
from tests.widgets.reader import elements, text_of
from widgets.classroom.pupil import PupilPage
from widgets.classroom.teacher import TeacherPage


@pytest.fixture
def teacher(room):
    for name in ("Ann", "Bob", "Вера"):
        room.join(name)
    return TeacherPage(room.store)


def next_label(teacher):
    return next(text_of(node) for node in elements(drawn(teacher)) if node[1].get("data-lesson") == "next")


def go_on(teacher, times=1):
    for _ in range(times):
        press(teacher, next_label(teacher))


@pytest.mark.slow
@pytest.mark.parametrize("chapter", contents.NUMBERS)
def test_next_goes_through_a_lesson_and_back_undoes_every_step(room, teacher, chapter):
    teacher.on_question("lesson", value=str(chapter))
    labels, screens = [], []
    while (label := next_label(teacher)).startswith("Next"):
        labels.append(label)
        screens.append(questions.on_screens(room.store))
        go_on(teacher)
    parts = contents.chapter(chapter).plan.on_phones
    assert len(labels) == 3 * len(parts) + 1
    assert [each.question.id for each in questions.asked(room.store)] == [
        part for part in parts if isinstance(part, str)
    ]
    seated = [tuple(half.game for half in each.halves) for each in rounds.term(room.store)]
    assert seated == [part.games for part in parts if isinstance(part, Play)]
    assert questions.on_screens(room.store) is None
    while action_of(teacher, "Back"):
        press(teacher, "Back")
        # A round that another has followed cannot be dealt again, so it is undone whole.
        place = max(at for at, label in enumerate(labels) if label == next_label(teacher))
        assert place == len(labels) - 1 or (len(seated) > 1 and place == len(labels) - 3)
        assert questions.on_screens(room.store) == screens[place]
        del labels[place:]
    assert labels == []


def test_the_button_says_what_it_does(room, teacher):
    teacher.on_question("lesson", value="1")
    phone = PupilPage(room.store, 1)
    for label, on_phone in {
        "Next: send question 1a": "How many stay?",
        "Next: show the spread": "Answers are closed",
        "Next: show the answer": "The truth 3",
        "Next: seat the class for Akulina": "Which seat loses most often?",
        "Next: deal": "Table",
        "Next: stop dealing and reveal": "Table",
    }.items():
        press(teacher, label)
        questions.solve_those_sent(room.store)
        room.wait(0)
        assert on_phone in said(phone)
    assert room.game()["status"] in ("playing", "over")
    assert (lesson.current_round(room.store)["stage"], rounds.term(room.store)[0].revealed) == (
        "rest",
        {*REVEALS},
    )


@pytest.mark.parametrize("chapter", [1, 5])
def test_a_double_click_or_a_second_tab_takes_one_step(room, teacher, chapter):
    teacher.on_question("lesson", value=str(chapter))
    for way in ["next"] * 7 + ["Skip", "Skip", "Back", "Back", "Back", "Back"]:
        before, click = ready_lesson.next_step(room.store), action_of(teacher, way.replace("next", next_label(teacher)))
        do(teacher, click)
        after, changes = ready_lesson.next_step(room.store), room.store.value("SELECT total_changes()")
        do(TeacherPage(room.store), click)
        assert before != after == ready_lesson.next_step(room.store)
        assert room.store.value("SELECT total_changes()") == changes


def test_skipping_and_coming_back_keep_the_answers(room, teacher):
    teacher.on_question("lesson", value="2")
    go_on(teacher)
    press(PupilPage(room.store, 1), "In Japan")
    press(teacher, "Skip")
    assert (next_label(teacher), questions.on_screens(room.store)) == ("Next: send question 2b", None)
    press(teacher, "Back")
    go_on(teacher)
    press(teacher, "Back")
    go_on(teacher)
    assert "In Japan Ann" in said(teacher)
    assert questions.newest(room.store) == 1


def test_next_follows_what_the_teacher_did_by_hand(room, teacher):
    teacher.on_question("lesson", value="1")
    go_on(teacher)
    press(teacher, "Show the answer")
    go_on(teacher)
    lesson.keep_dealing(room.store, True)
    assert next_label(teacher) == "Next: stop dealing and reveal"
    lesson.start_round(room.store, [cardgames.game("road")], after=1)
    assert next_label(teacher) == "Next: send question 1b"
    press(teacher, "Back")
    assert next_label(teacher) == "Next: seat the class for Akulina"
    assert seating.variants(room.store)[0].game.name == "road"


def test_each_lesson_keeps_its_place_through_a_restart_and_can_start_again(room, teacher):
    teacher.on_question("lesson", value="3")
    go_on(teacher, 5)
    teacher.on_question("lesson", value="9")
    room.restart()
    with closing(Store(room.store.path, room.store.now)) as store:
        teacher = TeacherPage(store)
        assert next_label(teacher) == "Next: send question 9a"
        teacher.on_question("lesson", value="3")
        assert next_label(teacher) == "Next: show the answer"
        go_on(teacher, 5)
        press(teacher, "Start it again")
        go_on(teacher)
        assert [each.question.id for each in questions.asked(store)] == ["3a", "3b", "3c", "3a"]


def test_a_step_that_fails_half_way_is_not_taken(room, monkeypatch):
    def fail(*_):
        raise BadInput("The disk is full.")

    teacher = TeacherPage(room.store)
    teacher.on_question("lesson", value="3")
    monkeypatch.setattr("cardgames.classroom.ready_lesson._stand_at", fail)
    with pytest.raises(BadInput, match="disk is full"):
        go_on(teacher)
    assert next_label(teacher) == "Next: send question 3a"
    assert room.store.value("SELECT count(*) FROM questions") == 0
