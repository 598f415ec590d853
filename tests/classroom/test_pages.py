"""What the three pages say, without a browser."""

import json
import re

import pytest

import cardgames
from cardgames.analysis import odds
from cardgames.classroom import devices, lessons, odds_worker, pages, playing
from cardgames.classroom.store import FILE_VARIABLE
from tests.classroom.asking import press
from tests.widgets.reader import Reader
from tests.widgets.test_stepper import check_stepping
from widgets.classroom import ClassScreen
from widgets.classroom.projector import ProjectorPage
from widgets.classroom.pupil import PupilPage
from widgets.classroom.teacher import TeacherPage
from widgets.screen.markup import tag


def shown(page, lang="en"):
    return json.dumps(page.describe(lang, tag("button")), ensure_ascii=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", cardgames.games())
def test_nobody_is_called_names_and_the_projector_names_nobody(room, name):
    game = cardgames.game(name)
    room.begin(2, game)
    room.finish()
    playing.replay(room.store, 1, step=10**6)
    for lang in ("en", "ru"):
        projector = shown(ProjectorPage(room.store), lang)
        assert "Pupil" not in projector
        assert room.store.settings["teacher_key"] not in projector + shown(TeacherPage(room.store), lang)
        for page in (projector, shown(PupilPage(room.store, 1), lang), shown(PupilPage(room.store, 2), lang)):
            for ending in re.findall(r"cg-ending.*?cg-story", page):
                assert not re.search("fool|дурак|scarf|плат[ок]", ending)
                assert not game.lore.loser or game.lore.loser(lang) not in ending


def test_a_finished_game_steps_like_any_table(room, monkeypatch, tmp_path):
    room.begin(2, cardgames.game("simple"))
    room.finish()
    playing.replay(room.store, 1)
    (pointer := tmp_path / "open").write_bytes(bytes(room.store.path))
    monkeypatch.setenv(FILE_VARIABLE, str(pointer))
    monkeypatch.setenv("VOILA_KERNEL_ID", "projector's")
    monkeypatch.setattr(ClassScreen, "_follow", lambda screen, page, listener: listener.close())
    screen = ClassScreen()
    pages.hand_over(room.store, "projector's", devices.Visitor("projector"))
    check_stepping(Reader(screen))


def test_the_teacher_sees_who_is_stuck_and_can_move_for_them(room):
    room.begin(3, cardgames.game("road", players=3))
    teacher, (slow, game, after, _) = TeacherPage(room.store), room.next_move()
    assert "Waiting for" not in shown(teacher)
    room.wait(21)
    assert f"Waiting for Pupil {slow}: 20 s" in shown(teacher)
    teacher.on_stand_in(game, after)
    assert room.game()["moves"] == 0
    press(teacher, "Yes, let it move")
    assert room.game()["moves"] == 1
    while room.next_move()[0] != slow:
        playing.play(room.store, *room.next_move())
    before = room.game()["moves"]
    room.wait(44)
    assert room.game()["moves"] == before
    room.wait(1)
    assert "a bot stands in" in shown(teacher)
    pupil = PupilPage(room.store, slow)
    assert "I am back" in shown(pupil)
    pupil.on_back()
    assert "a bot stands in" not in shown(teacher)


def test_predictions_reach_no_page_until_they_are_shown(room):
    room.begin(3)
    visitors = [TeacherPage(room.store), ProjectorPage(room.store), PupilPage(room.store, 2)]
    seen = []
    for seat in (0, 1):
        room.store.run("DELETE FROM predictions")
        PupilPage(room.store, 1).on_predict(1, seat, 1)
        seen.append([shown(page) for page in visitors])
    assert seen[0] == seen[1]
    visitors[0].on_reveal("predictions", True)
    assert "1 vote" in shown(visitors[1])


def test_the_teacher_sets_two_halves_two_variants_and_the_projector_compares_them(room):
    for number in range(6):
        room.join(f"Pupil {number}")
    teacher = TeacherPage(room.store)
    teacher.on_halves(True)
    teacher.on_choose(1, "after_out", "offer")
    teacher.on_start(after=0)
    teacher.on_reveal("odds", True)
    assert "Working out the exact odds" in shown(teacher)
    odds_worker.work_out(room.store)
    projector = shown(ProjectorPage(room.store))
    for after_out in ("draw", "offer"):
        for chance in odds("akulina", players=3, after_out=after_out).loss:
            assert f"{100 * chance:.1f}%" in projector


def test_a_pupil_has_a_link_to_the_book_if_one_is_offered_and_the_class_is_not_paused(room):
    room.begin(2)
    assert "/book" not in shown(PupilPage(room.store, 1))
    assert "/cards/book?lang=ru" in shown(PupilPage(room.store, 1, "/cards/book"), "ru")
    lessons.pause(room.store, True)
    assert "/book" not in shown(PupilPage(room.store, 1, "/cards/book"))


def test_a_pause_hides_the_hand_and_a_latecomer_is_told_to_wait(room):
    room.begin(2)
    assert "next deal" in shown(PupilPage(room.store, room.join("Latecomer")))
    lessons.pause(room.store, True)
    assert "cg-felt" not in shown(PupilPage(room.store, 1))
