"""A chapter's lesson behind one button."""

import json
from contextlib import closing
from itertools import groupby

import pytest

import cardgames
from cardgames import BadInput
from cardgames.book import contents
from cardgames.book.chapter import REVEALS, Play
from cardgames.classroom import odds_worker, playing, questions, ready_lesson, results, rounds, seating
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
    labels, screens, doing = [], [], []

    def on_screens():
        return questions.on_screens(room.store), playing.current_round(room.store)

    while (label := next_label(teacher)).startswith("Next"):
        labels.append(label)
        screens.append(on_screens())
        go_on(teacher)
        doing.append(ready_lesson.next_step(room.store).stage_in_hand)
    parts = contents.chapter(chapter).plan.on_phones
    stages = contents.chapter(chapter).plan.stages
    assert len(labels) == 3 * len(parts) + sum(not stage.on_phones for stage in stages) + 1
    assert [stage for stage, _ in groupby(doing)] == [*stages, None]
    assert [each.question.id for each in questions.asked(room.store)] == [
        part for part in parts if isinstance(part, str)
    ]
    seated = [tuple(half.game for half in each.halves) for each in rounds.term(room.store)]
    assert seated == [part.games for part in parts if isinstance(part, Play)]
    assert questions.on_screens(room.store) is None
    while action_of(teacher, "Back"):
        press(teacher, "Back")
        assert (next_label(teacher), on_screens()) == (labels.pop(), screens.pop())
    assert labels == []


def test_the_button_says_what_it_does(room, teacher):
    teacher.on_question("lesson", value="1")
    phone = PupilPage(room.store, 1)
    for label, on_phone in {
        "Next: go on without phones": "You are in",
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
    assert (playing.current_round(room.store)["stage"], rounds.term(room.store)[0].revealed) == (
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
    go_on(teacher, 2)
    press(PupilPage(room.store, 1), "In Japan")
    press(teacher, "Skip")
    assert (next_label(teacher), questions.on_screens(room.store)) == ("Next: send question 2b", None)
    press(teacher, "Back")
    assert next_label(teacher) == "Next: show the spread"
    press(teacher, "Back")
    go_on(teacher)
    assert "In Japan Ann" in said(teacher)
    assert questions.newest(room.store) == 1


def test_next_follows_what_the_teacher_did_by_hand(room, teacher):
    teacher.on_question("lesson", value="1")
    go_on(teacher, 2)
    press(teacher, "Show the answer")
    go_on(teacher)
    playing.keep_dealing(room.store, True)
    assert next_label(teacher) == "Next: stop dealing and reveal"
    playing.start_round(room.store, [cardgames.game("road")], after=1)
    assert next_label(teacher) == "Next: send question 1b"
    press(teacher, "Back")
    assert next_label(teacher) == "Next: seat the class for Akulina"
    assert seating.variants(room.store)[0].game.name == "road"


def test_each_lesson_keeps_its_place_through_a_restart_and_can_start_again(room, teacher):
    teacher.on_question("lesson", value="3")
    go_on(teacher, 9)
    teacher.on_question("lesson", value="9")
    room.restart()
    with closing(Store(room.store.path, room.store.now)) as store:
        teacher = TeacherPage(store)
        assert next_label(teacher) == "Next: go on without phones"
        teacher.on_question("lesson", value="3")
        assert next_label(teacher) == "Next: show the answer"
        go_on(teacher, 6)
        press(teacher, "Start it again")
        press(teacher, "Yes, from the beginning")
        go_on(teacher)
        assert [each.question.id for each in questions.asked(store)] == ["3a", "3b", "3c", "3a"]


def test_a_step_that_fails_half_way_is_not_taken(room, monkeypatch):
    def fail(*_):
        raise BadInput("The disk is full.")

    teacher = TeacherPage(room.store)
    teacher.on_question("lesson", value="3")
    monkeypatch.setattr("cardgames.classroom.ready_lesson._note", fail)
    with pytest.raises(BadInput, match="disk is full"):
        go_on(teacher)
    assert next_label(teacher) == "Next: send question 3a"
    assert room.store.value("SELECT count(*) FROM questions") == 0


def test_back_brings_back_the_game_that_next_cut_short_and_next_the_new_one(room, teacher):
    room.begin(0, cardgames.game("road", players=3))
    for _ in range(12):
        playing.play(room.store, *room.next_move())
    phone = PupilPage(room.store, 1)
    table = drawn(phone)
    teacher.on_question("lesson", value="0")
    go_on(teacher)
    assert drawn(phone) != table
    press(teacher, "Back")
    assert (drawn(phone), len(rounds.term(room.store)), results.table_of_results(room.store)[1:]) == (table, 1, [])
    assert playing.play(room.store, *room.next_move())
    go_on(teacher, 2)
    room.wait(0)
    dealt = drawn(phone)
    for label in ("Back", "Back", "Next: seat the class for Akulina", "Next: deal"):
        press(teacher, label)
    assert (drawn(phone), len(rounds.term(room.store))) == (dealt, 2)


def test_pairs_play_the_ending_of_chapter_3_and_the_class_pools_it(room, teacher):
    room.join("Глеб")
    teacher.on_question("lesson", value="3")
    go_on(teacher, 4)
    assert "Seat 0 holds 7♥. Seat 1 holds 7♣ Q♠." in said(PupilPage(room.store, 1))
    assert "Now, 8 min: Pairs play the ending" in said(teacher)
    go_on(teacher)
    room.wait(0)
    for table in (1, 2):
        assert (list(map(len, room.state(table).hands)), room.state(table).turn) == ([1, 2], 0)
        room.finish(table)
    go_on(teacher)
    assert all(part in said(teacher) for part in ("the last three cards", "Our 2 games"))
    assert "Exact odds" not in said(teacher)
    for what in ("odds", "simulation"):
        teacher.on_reveal(what, True)
    odds_worker.work_out(room.store)
    assert "Exact odds 33.3% 66.7%" in said(teacher)
    assert json.loads(odds_worker.kept(room.store, 1)["simulation"])["losses"][0] == pytest.approx(3333, abs=300)
    playing.start_round(room.store, [cardgames.game("akulina", players=2)], 1)
    assert "Add up all rounds" not in said(teacher)


def test_next_week_a_plan_goes_on_where_it_was_and_asks_a_half_asked_question_afresh(room, teacher):
    teacher.on_question("lesson", value="4")
    go_on(teacher, 4)
    room.restart(after=7 * 24 * 3600)
    assert ready_lesson.next_step(room.store) is None
    teacher.on_question("lesson", value="4")
    go_on(teacher)
    assert [each.question.id for each in questions.asked(room.store)] == ["4a", "4b", "4b"]
