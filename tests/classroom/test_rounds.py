"""Looking back over a term, and putting right what went wrong."""

import json
import time

import pytest

import cardgames
from cardgames import BadInput
from cardgames.classroom import devices, odds_worker, people, playing, results, rounds, tallies
from tests.classroom.asking import press
from tests.classroom.test_pages import shown
from tests.widgets.reader import elements, text_of
from widgets.classroom import words
from widgets.classroom.projector import ProjectorPage
from widgets.classroom.pupil import PupilPage
from widgets.classroom.teacher import TeacherPage
from widgets.screen.markup import tag

AKULINA, ROAD = cardgames.game("akulina", players=3), cardgames.game("road", players=3)


def nodes(page, name):
    found = (node for node in elements(page.describe("en", tag("button"))) if node[0] == name)
    return [node for node in found if node[1].get("type") != "file" and node[1].get("name") != "names"]


def figures(room, series):
    rows = [row for row in nodes(ProjectorPage(room.store), "tr") if row[1].get("data-series") == series]
    return [[text_of(cell).strip().replace("\xa0", " ") for cell in row[2:]] for row in rows]


@pytest.fixture
def term(room):
    """Akulina, then the same with another option, then Akulina again."""
    room.begin(3)
    playing.predict(room.store, 1, 1, 0)
    playing.predict(room.store, 2, 1, None)
    tallies.add(room.store, 1, ["5", "2", "3"], "", after=0)
    room.begin(0, AKULINA.with_options(after_out="offer"))
    tallies.add(room.store, 2, ["100", "0", "0"], "", after=0)
    room.begin(0)
    playing.predict(room.store, 1, 3, 2)
    tallies.add(room.store, 3, ["5", "2", "3"], "", after=0)
    return room


def test_an_earlier_round_is_shown_again_and_the_round_under_way_goes_on(term):
    teacher, phone = TeacherPage(term.store), shown(PupilPage(term.store, 1))
    teacher.on_show_round("1")
    for what in ("predictions", "odds"):
        teacher.on_reveal(what, True, number=1)
    odds_worker.work_out(term.store)
    assert figures(term, "class") == [["Our 10 games", "50% (5)", "20% (2)", "30% (3)"]]
    assert figures(term, "votes") == [["We predicted", "1 vote", "0 votes", "0 votes"]]
    assert figures(term, "exact") == [["Exact odds", "41.7%", "22.6%", "35.7%"]]
    assert shown(PupilPage(term.store, 1)) == phone
    assert playing.play(term.store, *term.next_move(table=3))
    teacher.on_reveal("predictions", True, number=3)
    assert figures(term, "votes") == [["We predicted", "0 votes", "0 votes", "1 vote"]]


def test_only_rounds_of_the_same_game_are_pooled_and_secret_predictions_stay_out(term):
    rounds.show(term.store, 1, pooled=True)
    playing.reveal(term.store, "predictions", True, number=1)
    assert figures(term, "class") == [["Our 20 games in 2 rounds", "50% (10)", "20% (4)", "30% (6)"]]
    assert figures(term, "votes") == [["We predicted", "1 vote", "0 votes", "0 votes"]]


def test_an_earlier_chart_and_the_predictions_are_downloaded(term):
    term.store.run("UPDATE class SET name = '8<b>'")
    teacher = TeacherPage(term.store)
    teacher.on_show_round("2")
    name, page = teacher.on_download_chart("en")
    assert name.endswith("round-2.html")
    assert all(part in page for part in ("8&lt;b&gt; · Round 2", "<svg", "100% (100)"))
    today = time.strftime("%Y-%m-%d", time.localtime(term.time))
    assert [[row[0], *row[4:]] for row in results.table_of_predictions(term.store)[1:]] == [
        [1, "Pupil 1", 0, "8<b>", today],
        [1, "Pupil 2", "same", "8<b>", today],
    ]
    assert b"Pupil 2" in teacher.on_download_predictions().content


def test_the_results_keep_their_columns_and_gain_the_class_and_the_date(term):
    term.store.run("UPDATE class SET name = '8Б'")
    heading, *rows = results.table_of_results(term.store)
    released = "round game players options source table deal result losing_seat games moves bot_moves"
    assert heading == [*released.split(), *(f"seat_{seat}" for seat in range(8)), "class", "date"]
    assert {tuple(row[20:]) for row in rows} == {("8Б", time.strftime("%Y-%m-%d", time.localtime(term.time)))}
    for page in (TeacherPage(term.store), ProjectorPage(term.store), PupilPage(term.store, 1)):
        assert "8Б" in shown(page)


def test_an_earlier_tally_is_corrected_taken_back_and_counted_again(term):
    teacher, first = TeacherPage(term.store), rounds.term(term.store)[0].halves[0]
    teacher.on_tally_round(newest=3, value="1")
    teacher.on_edit_tally(1)
    assert [box[1]["value"] for box in nodes(teacher, "input")][-3:] == ["5", "2", "3"]
    with pytest.raises(BadInput, match="not a count"):
        teacher.on_correct_tally(1, {"0": "1 2", "1": "2", "2": "3"})
    teacher.on_correct_tally(1, {"0": "12", "1": "2", "2": "3"})
    press(teacher, "Undo")
    assert results.pooled(term.store, first).losses == [5, 2, 3]
    teacher.on_correct_tally(1, {"0": "12", "1": "2", "2": "3"})
    teacher.on_take_back(1, True)
    assert results.pooled(term.store, first).games == 0
    teacher.on_take_back(1, False)
    teacher.on_tally(1, after=1, value={"0": "", "1": "1", "2": ""})
    assert results.pooled(term.store, first) == ([12, 3, 3], 0)


def test_only_a_game_that_can_be_drawn_takes_draws_and_its_chart_shows_them(room):
    room.begin(6, AKULINA, ROAD)
    with pytest.raises(BadInput, match="cannot end in a draw"):
        tallies.add(room.store, 1, ["1", "1", "1"], "1", after=0)
    tallies.add(room.store, 2, ["1", "1", "1"], "1", after=0)
    assert figures(room, "class") == [["Our 0 games", *"–––"], ["Our 4 games", *["25% (1)"] * 4]]
    assert [box[1]["name"] for box in nodes(TeacherPage(room.store), "input")].count("draws") == 1


def test_what_was_typed_outlives_the_other_halfs_tally_and_a_new_round(room):
    room.begin(6, AKULINA, AKULINA)
    teacher = TeacherPage(room.store)

    def boxes():
        return [box[1] for box in nodes(teacher, "input") if box[1].get("name") == "0"]

    for box, typed in zip(boxes(), "47", strict=True):
        teacher.on_draft(box["send"]["form"], "0", typed)
    teacher.on_tally(1, after=0, value={"0": "4", "1": "", "2": ""})
    room.begin(0)
    teacher.on_tally_round(newest=2, value="1")
    assert [box["value"] for box in boxes()] == ["", "7"]


@pytest.mark.parametrize("second", [AKULINA, AKULINA.with_options(players=4)])
def test_two_halves_never_read_the_same(room, second):
    room.begin(6, AKULINA, second)
    assert [text_of(title) for title in nodes(ProjectorPage(room.store), "h2")] == [
        "Half A · Akulina · 3 players",
        f"Half B · Akulina · {second.players} players",
    ]


def everything_past(room):
    tables = results.table_of_results(room.store), results.table_of_predictions(room.store)
    return json.dumps([*tables, figures(room, "class"), figures(room, "votes")], ensure_ascii=False)


def test_a_removal_changes_no_past_result_and_is_undone(term):
    term.finish(table=3)
    playing.reveal(term.store, "predictions", True)
    term.wait(10)
    before, phone = everything_past(term), shown(PupilPage(term.store, 1))
    people.remove(term.store, 1)
    assert everything_past(term) == before
    assert words.REMOVED("en") in shown(PupilPage(term.store, 1))
    people.restore(term.store, 1)
    assert (everything_past(term), shown(PupilPage(term.store, 1))) == (before, phone)


def test_the_teacher_is_told_of_a_namesake_in_words_for_a_teacher(room):
    first = room.join("Ann")
    people.remove(room.store, first)
    room.join("ann")
    with pytest.raises(BadInput, match="Another pupil is called Ann: merge the two"):
        people.restore(room.store, first)
    people.rename(room.store, first, "Ann B")
    people.restore(room.store, first)
    assert people.class_size(room.store) == 2


def test_erasing_asks_first_keeps_the_counts_and_leaves_no_trace(term):
    people.rename(term.store, 1, "Аполлинария Zzyzx")
    term.finish(table=3)
    teacher, before = TeacherPage(term.store), everything_past(term)
    token = term.store.value("SELECT token FROM devices WHERE pupil = 1")
    teacher.on_remove(1)
    press(teacher, "Yes, remove")
    teacher.on_erase(1)
    assert everything_past(term) == before
    assert "Erase the name “Аполлинария Zzyzx” for good" in shown(teacher)
    press(teacher, "Erase for good")
    assert everything_past(term) == before.replace("Аполлинария Zzyzx", "")
    assert not [file for file in term.store.path.parent.iterdir() if b"Zzyzx" in file.read_bytes()]
    people.restore(term.store, 1)
    assert (people.class_size(term.store), devices.with_token(term.store, token)) == (2, None)
    assert "Zzyzx" not in shown(teacher)


def test_a_reopened_class_has_no_stuck_table(room):
    room.begin(6, ROAD)
    room.restart(after=600)
    assert "Waiting for" not in shown(TeacherPage(room.store))


def test_a_pupil_is_warned_while_the_bot_is_quick(room):
    room.begin(3, ROAD)
    slow = room.next_move()[0]
    room.wait(45)
    while room.next_move()[0] != slow:
        playing.play(room.store, *room.next_move())
    assert all(part in shown(PupilPage(room.store, slow)) for part in ("waits only 4 seconds", "data-move"))


def test_a_half_typed_question_outlives_a_look_at_the_books_and_goes_once_it_is_sent(room):
    teacher, typed = TeacherPage(room.store), {"question": "Who loses?", "answer": "Seat 0\nSeat 1"}
    for box in nodes(teacher, "textarea"):
        teacher.on_draft(box[1]["send"]["form"], box[1]["name"], typed[box[1]["name"]])
    for do, value in (("kind", "number"), ("chapter", "1"), ("chapter", ""), ("kind", "choice")):
        teacher.on_question(do, value=value)
    assert {box[1]["name"]: box[1]["value"] for box in nodes(teacher, "textarea")} == typed
    teacher.on_question("typed", kind="choice", after=0, value=typed)
    assert [box[1]["value"] for box in nodes(teacher, "textarea")] == ["", ""]
