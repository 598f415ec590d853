"""A class list, the names that pupils take, and putting both right."""

import shutil
from contextlib import closing

import pytest

import cardgames
from cardgames import BadInput
from cardgames.classroom import (
    answer_sheets,
    attendance,
    devices,
    erasing,
    games,
    merging,
    people,
    playing,
    questions,
    results,
)
from cardgames.classroom.devices import IsThisYou
from cardgames.classroom.store import Store
from tests.classroom.asking import drawn, press, said, send
from tests.gradebook.test_class_list import workbook
from widgets.classroom.pupil import PupilPage
from widgets.classroom.teacher import TeacherPage

WEEK = 7 * 24 * 3600


@pytest.fixture
def teacher(room):
    return TeacherPage(room.store)


def paste(teacher, text):
    teacher.on_paste_list({"names": text})
    press(teacher, "Save the list")


def names(room):
    return {each["name"]: each["id"] for each in people.pupils(room.store)}


def pick(room, name):
    everybody = {each["name"]: each["id"] for each in people.removed_pupils(room.store)} | names(room)
    return devices.pick(room.store, room.store.settings["code"], str(everybody[name]))


def is_in(room, token):
    return devices.identify(room.store, "pupil", token) is not None


def answers(room):
    return [(row[6], row[7]) for row in answer_sheets.table_of_answers(room.store, "en", ",")[1:]]


def test_a_list_is_shown_corrected_and_only_then_saved(room, teacher):
    rows = [
        ["Spring"],
        ["No", "Parent", "Child", "Class"],
        [1, "A One", "Ann Lee", "8A"],
        [2, "A Two", "Bob Ray", "8B"],
    ]
    teacher.on_upload_list(workbook(Old=[["Name"], ["Cy Old"]], New=[*rows, [3, "A Two", "<b>Di Ray", "8B"]]), "a.xlsx")
    assert "Found: 1 pupil" in said(teacher)
    teacher.on_correct_list("sheet", "New")
    teacher.on_correct_list("group", "1")
    assert all(part in said(teacher) for part in ("Found: 2 pupils", "row 1: a title", "row 3: another class"))
    teacher.on_correct_list("row", True, at=2)
    teacher.on_correct_list("row", False, at=3)
    assert names(room) == {}
    press(teacher, "Save the list")
    assert list(names(room)) == ["<b>Di Ray", "Ann Lee"]
    assert "Present: 0 of 2" in said(teacher)
    press(teacher, "Undo")
    assert (names(room), "Found: 2 pupils" in said(teacher)) == ({}, True)


@pytest.mark.parametrize(
    ("content", "why"), [(b"", "no name"), (b"%PDF-1", "cannot be read"), (b"a" * 2**23, "too large")]
)
def test_what_is_no_list_is_refused_in_a_sentence(teacher, content, why):
    with pytest.raises(BadInput, match=why):
        teacher.on_upload_list(content, "a.csv")


def test_a_list_that_overfills_the_class_adds_nobody(room, teacher):
    with pytest.raises(BadInput, match="takes 100"):
        paste(teacher, "\n".join(f"Pupil {n}" for n in range(101)))
    assert names(room) == {}


def test_a_later_list_adds_newcomers_and_keeps_everybodys_history(room, teacher):
    before = [room.join(name) for name in ("lee ann", "Семенов Петр", "Nick", "Gone Away")]
    questions.answer(room.store, before[0], send(room, "2a"), 3)
    people.remove(room.store, before[3])
    for _ in range(2):
        paste(teacher, "Ann Lee\nAbe New\nСемёнов Пётр Ильич\nGone Away")
        assert names(room) == {"Abe New": 5, "Ann Lee": 1, "Nick": 3, "Семёнов Пётр Ильич": 2}
    assert (answers(room), "Nick · not on the list" in said(teacher)) == ([("Ann Lee", "In Japan")], True)
    people.rename(room.store, 1, "Annie")
    paste(teacher, "Ann Lee")
    assert names(room)["Annie"] == 1


def test_namesakes_keep_their_records_by_their_ids(room, teacher):
    paste(teacher, "Name,ID\nAnn Lee,72")
    paste(teacher, "Name,ID\nAnn Lee,31\nAnn Lee,72")
    paste(teacher, "Name,ID\nAnn Lee,72\nAnn Lee,31")
    assert names(room) == {"Ann Lee": 1, "Ann Lee (31)": 2}


def test_a_name_that_has_been_in_use_needs_the_teachers_say(room, teacher):
    paste(teacher, "Ann Lee\nBob Ray\nCy Fox")
    for name in ("Ann Lee", "Bob Ray"):
        room.come_in(pick(room, name))
    room.restart(after=WEEK)
    joker, ann, bob = (pick(room, name) for name in ("Ann Lee", "Ann Lee", "Bob Ray"))
    assert not any(is_in(room, token) for token in (joker, ann, bob))
    assert devices.undisputed(devices.asking(room.store)) == [5]
    press(teacher, "Refuse")
    press(teacher, "Let in the 2 whose names nobody else has")
    assert [is_in(room, token) for token in (joker, ann, bob)] == [False, True, True]
    press(teacher, "Undo")
    assert [is_in(room, token) for token in (ann, bob, pick(room, "Ann Lee"))] == [False] * 3
    teacher.on_lock(True)
    assert not is_in(room, pick(room, "Cy Fox"))


@pytest.mark.parametrize("typed", ["Lee Ann", "ann lee", "Семенов Петр", "Semenov Petr", "Ann"])
def test_a_name_like_another_asks_is_this_you(room, typed):
    for name in ("Ann Lee", "Пётр Семёнов"):
        room.join(name)
    with pytest.raises(IsThisYou) as asked:
        devices.join(room.store, room.store.settings["code"], typed)
    assert [each["id"] for each in asked.value.pupils] == [1 if "nn" in typed else 2]


def test_a_removed_pupil_who_joins_again_is_one_pupil(room, teacher):
    people.remove(room.store, room.join("Ann Lee"))
    with pytest.raises(IsThisYou):
        devices.join(room.store, room.store.settings["code"], "Ann Lee")
    token = pick(room, "Ann Lee")
    assert "was removed from the class" in said(teacher)
    press(teacher, "Let in")
    assert (is_in(room, token), names(room)) == (True, {"Ann Lee": 1})


def test_a_merge_asks_first_and_takes_all_history_along(room, teacher):
    paste(teacher, "Ann Lee")
    ann = room.come_in(pick(room, "Ann Lee")).pupil
    questions.answer(room.store, ann, first := send(room, "2a"), 0)
    room.restart(after=WEEK)
    nick = room.join("Nick")
    room.begin(0)
    room.finish()
    questions.show(room.store, first)
    questions.answer(room.store, nick, first, 3)
    teacher.on_merge(ann, str(nick))
    assert len(names(room)) == 2
    press(teacher, "Yes, merge")
    assert (names(room), answers(room)) == ({"Ann Lee": ann}, [("Ann Lee", "In Japan")])
    assert answer_sheets.table_of_attendance(room.store)[1][2:] == [2, 0, 1, 1]
    assert "Ann Lee" in results.table_of_results(room.store)[1]
    assert {each.pupil for each in devices.welcome(room.store)} == {ann}
    assert [each["id"] for each in devices.like(room.store, "nick")] == [ann]


@pytest.mark.parametrize("really", ["Bob Ray", None])
def test_undoing_a_wrong_pick_moves_its_work_or_deletes_it(room, teacher, really):
    paste(teacher, "Ann Lee\nBob Ray\nCy Fox")
    wrong, _ = (room.come_in(pick(room, name)) for name in ("Ann Lee", "Cy Fox"))
    phone = PupilPage(room.store, wrong.pupil, device=wrong.device)
    room.begin(0, cardgames.game("road"))
    press(phone, "Seat 1")
    send(room, "2a")
    press(phone, "In Japan")
    teacher.on_choose_pupil(wrong.pupil)
    teacher.on_undo_pick(wrong.device, str(names(room).get(really, "nobody")))
    press(teacher, "Yes, undo the pick")
    here = {names(room)[name] for name in ("Cy Fox", really) if name}
    assert (answers(room), attendance.present(room.store)) == ([(really, "In Japan")] * bool(really), here)
    assert {each["id"] for each in games.sitters(room.store, 1).values()} == here
    assert playing.predictors(room.store) == here - {3}
    assert is_in(room, pick(room, "Ann Lee"))
    assert room.store.rows("PRAGMA foreign_key_check") == []


def test_undoing_a_pick_leaves_what_the_pupil_did_on_their_own_device(room):
    ann = room.join("Ann")
    questions.answer(room.store, ann, send(room, "2a"), 0, device=1)
    token = pick(room, "Ann")
    devices.let_in(room.store, 2)
    questions.answer(room.store, ann, send(room, "1b"), 0, device=room.come_in(token).device)
    merging.undo_pick(room.store, 2)
    assert (answers(room), attendance.present(room.store)) == ([("Ann", "In America")], {ann})


@pytest.mark.parametrize(
    ("act", "yes"),
    [
        (lambda teacher, pupil: teacher.on_remove(pupil), "Yes, remove"),
        (lambda teacher, pupil: teacher.on_mark(pupil, False), "Yes, absent"),
    ],
)
def test_no_bot_gets_a_pupils_hand_at_one_press(room, teacher, act, yes):
    room.begin(3, cardgames.game("road", players=3))
    act(teacher, mover := room.next_move()[0])
    room.wait(10)
    press(teacher, "No, leave it")
    assert room.game()["moves"] == 0
    act(teacher, mover)
    press(teacher, yes)
    room.wait(1)
    assert room.game()["moves"] == 1


def test_one_answer_is_deleted_and_a_renaming_undone(room, teacher):
    ann, bob, question = room.join("Ann"), room.join("Bob"), send(room, "2a")
    for pupil in (ann, bob):
        questions.answer(room.store, pupil, question, 3)
    teacher.on_choose_pupil(ann)
    teacher.on_fold(f"answers {ann}", True)
    for label in ("Delete…", "Yes, delete it"):
        press(teacher, label)
    before = drawn(PupilPage(room.store, bob))
    teacher.on_rename(bob, {"name": "Rob"})
    press(teacher, "Undo")
    assert (answers(room), drawn(PupilPage(room.store, bob))) == ([("Bob", "In Japan")], before)
    assert people.spellings(room.store)[bob] == ["Bob"]


def test_erasing_reaches_the_copies_that_were_put_aside(room):
    pupil, _ = room.join("Zzyzx Ann"), room.join("Bob")
    folder, stem = room.store.path.parent, room.store.path.stem
    (copy := folder / f"{stem}-2026-09-01-0900.sqlite").write_bytes(room.store.backup())
    (damaged := folder / f"{stem}-2026-09-02-0900.sqlite").write_bytes(copy.read_bytes()[:9000])
    people.rename(room.store, pupil, "Ann Z")
    people.remove(room.store, pupil)
    with pytest.raises(BadInput, match=r"could not be erased from the copy .*09-02"):
        erasing.erase(room.store, pupil)
    shutil.copy(copy, damaged)
    erasing.erase(room.store, pupil)
    assert not [file for file in folder.iterdir() if b"Zzyzx" in file.read_bytes()]
    with closing(Store(copy)) as kept:
        assert [each["name"] for each in people.pupils(kept)] == ["Bob"]
