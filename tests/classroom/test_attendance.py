import pytest

import cardgames
from cardgames.classroom import (
    answer_sheets,
    attendance,
    dealer,
    devices,
    games,
    playing,
    questions,
    seating,
)
from tests.classroom.asking import press, said, send
from widgets.classroom.projector import ProjectorPage
from widgets.classroom.pupil import PupilPage

ROAD = cardgames.game("road", players=3)
WEEK = 7 * 24 * 3600


def seated(room):
    return {member["id"] for table in seating.tables(room.store) for member in seating.members(room.store, table["id"])}


def dealt(room, table=1):
    return {row["pupil"] for row in room.store.rows("SELECT pupil FROM seats WHERE game = ?", room.game(table)["id"])}


def test_the_next_lesson_seats_only_those_who_come_and_finds_room_for_a_latecomer(room):
    room.begin(6)
    room.restart(after=WEEK)
    for pupil in (1, 2):
        room.open_page(pupil)
    room.begin(0)
    assert attendance.present(room.store) == seated(room) == dealt(room, table=3) == {1, 2}
    room.open_page(5)
    assert attendance.present(room.store) == seated(room) == {1, 2, 5}
    assert len(seating.tables(room.store)) == 1


def test_a_locked_phone_is_still_present_seated_and_waited_for(room):
    room.begin(3, ROAD)
    sleeper = room.next_move()[0]
    room.close_page(sleeper)
    room.wait(44)
    assert room.game()["moves"] == 0
    room.wait(600)
    room.begin(0)
    assert attendance.present(room.store) == dealt(room, table=2) == {1, 2, 3}


@pytest.mark.parametrize("presses_stop", [False, True])
def test_after_a_restart_a_sleeping_phone_is_waited_for_and_gets_the_hand_back(room, presses_stop):
    room.begin(3, ROAD)
    late = room.next_move()[0]
    room.restart(after=60)
    for pupil in {1, 2, 3} - {late}:
        room.open_page(pupil)
    if presses_stop:
        playing.keep_dealing(room.store, False)
    room.wait(44)
    assert (room.game()["moves"], attendance.present(room.store)) == (0, {1, 2, 3})
    room.wait(1)
    assert room.game()["moves"] == 1
    room.open_page(late)
    assert [each["away"] for each in games.sitters(room.store, 1).values()] == [0, 0, 0]


def test_the_teacher_overrules_a_phone_either_way_through_a_crash(room):
    room.begin(3, ROAD)
    move = room.next_move()
    attendance.mark(room.store, move[0], False)
    room.restart(after=60)
    room.open_page(move[0])
    assert attendance.present(room.store) == {1, 2, 3} - {move[0]}
    assert not playing.play(room.store, *move)
    for pupil in (1, 2, 3):
        attendance.mark(room.store, pupil, True)
    assert attendance.present(room.store) == {1, 2, 3}
    assert playing.play(room.store, *move)


def test_a_pupil_whose_place_was_taken_is_not_waited_for_at_the_old_table(room):
    room.begin(3, ROAD)
    gone = room.next_move()[0]
    attendance.mark(room.store, gone, False)
    room.join("Latecomer")
    attendance.mark(room.store, gone, True)
    room.wait(dealer.BOT_SECONDS)
    assert (room.game()["moves"], dealt(room, table=2)) == (1, {gone})


def share(room, name, after):
    token = devices.join(room.store, room.store.settings["code"], name, is_new=True)
    visitor = room.come_in(token, after=after)
    return PupilPage(room.store, visitor.pupil, device=visitor.device)


def test_two_who_share_a_tablet_are_both_present_and_are_asked_in_turn(room):
    ann, _, _ = (room.join(name) for name in ("Ann", "Cy", "Di"))
    tablet, projector = share(room, "Bob", after=ann), ProjectorPage(room.store)
    question = send(room, "2a")
    assert "Bob, it is your turn." in said(tablet)
    press(tablet, "In Japan")
    assert ("Ann, it is your turn." in said(tablet), "Your answer is in" in said(tablet)) == (True, False)
    assert "1 of 4 have answered." in said(projector)
    press(tablet, "In France")
    assert ("You have all answered" in said(tablet), "Japan" in said(tablet)) == (True, False)
    press(tablet, "✓ Bob")
    press(tablet, "In Germany")
    tablet.on_answer(question, pupil=2, value=0)
    assert [(each.name, each.given) for each in questions.answers(room.store, question)] == [("Ann", 1), ("Bob", 2)]
    room.restart(after=WEEK)
    assert [row[2:4] for row in answer_sheets.table_of_attendance(room.store)[1:]] == [[1, 0]] * 4


def test_sharers_each_predict_and_play_one_hand_until_one_takes_a_phone(room):
    ann, cy = room.join("Ann"), room.join("Cy")
    tablet = share(room, "Bob", after=ann)
    playing.start_round(room.store, [cardgames.game("road")], 0)
    for answer in ("Seat 0", "Seat 1"):
        press(tablet, answer)
    assert (playing.predictors(room.store), seated(room)) == ({ann, 3}, {ann, cy})
    playing.keep_dealing(room.store, True)
    room.wait(0)
    while (move := room.next_move())[0] != ann:
        playing.play(room.store, *move)
    tablet.on_move(*move[1:])
    assert room.game()["moves"] == move[2] + 1
    room.come_in(devices.with_return_code(room.store, room.store.value("SELECT return_code FROM pupils WHERE id = 3")))
    assert (seated(room), attendance.sharing(room.store)) == ({ann, cy, 3}, set())


@pytest.mark.parametrize(("answer", "present"), [("Yes, we share it", {1, 2}), ("No", {2})])
def test_a_tablet_that_opens_under_last_weeks_name_asks_whether_that_pupil_is_here(room, answer, present):
    ann = room.join("Ann")
    room.restart(after=WEEK)
    room.open_page(ann)
    room.begin(0)
    tablet = share(room, "Bob", after=ann)
    assert "Is Ann here too" in said(tablet)
    press(tablet, answer)
    assert (attendance.present(room.store), len(seated(room)), "here too" in said(tablet)) == (present, 1, False)
