"""Questions to the class, through the three pages."""

import json
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import cardgames
from cardgames.book import contents
from cardgames.classroom import attendance, erasing, lessons, people, playing, questions, rounds
from cardgames.classroom.store import Store
from cardgames.classroom.stored_questions import key_as_stored, question_as_stored, stored_key, stored_question
from cardgames.classroom.typed_question import typed_question
from cardgames.language import LANGUAGES, BadInput
from cardgames.questions.forms import Amount, Bars
from cardgames.questions.keys import Key
from tests.classroom.asking import action_of, do, drawn, press, said, send, submit
from tests.contents import EXERCISES, MOVES, NUMBERS, PREDICTIONS
from tests.widgets.reader import elements
from widgets.classroom.projector import ProjectorPage
from widgets.classroom.pupil import PupilPage
from widgets.classroom.spread import bands, spread
from widgets.classroom.teacher import TeacherPage

BOOK = PREDICTIONS | {id: task for id, task in EXERCISES.items() if not task.needs_code}


@pytest.fixture
def phones(room):
    return [PupilPage(room.store, room.join(name)) for name in ("Ann", "Bob", "Вера")]


@pytest.fixture
def teacher(room):
    return TeacherPage(room.store)


@pytest.fixture
def projector(room):
    return ProjectorPage(room.store)


def some_answer(wording):
    form = wording.form
    return "1" if isinstance(form, Amount) else [10] * len(form.labels) if isinstance(form, Bars) else 0


@pytest.mark.slow
def test_every_question_of_the_book_goes_through_every_stage_in_every_language(room, phones, teacher, projector):
    assert {id for number in contents.NUMBERS for id in questions.in_chapter(number)} == BOOK.keys()
    for source, declared in BOOK.items():
        question = send(room, source)
        assert question_as_stored(questions.on_screens(room.store).question) == question_as_stored(declared)
        questions.answer(room.store, 1, question, some_answer(BOOK[source]))
        for stage in questions.STAGES:
            questions.show(room.store, question, stage)
            for lang in LANGUAGES:
                asked = " ".join(declared.text.words(lang).replace("`", " ").split())
                assert all(asked in said(page, lang) for page in (*phones[:2], teacher, projector))
        if source in PREDICTIONS:
            assert questions.on_screens(room.store).key.truth == pytest.approx(declared.key.truth)
        else:
            assert all(declared.working.en in said(page) for page in (phones[0], projector))


@pytest.mark.parametrize("source", ["1b", "3a", "4g", "1d", "3.1", "6.1", "1.3"])
def test_nothing_but_their_own_answer_reaches_phones_or_the_projector_too_soon(room, phones, projector, source):
    question, wording = send(room, source), BOOK[source]
    one = some_answer(wording)
    other = "0" if one == "1" else 1 if one == 0 else [90, *one[1:]]
    questions.answer(room.store, 1, question, one)
    while_open, at_the_spread = [], []
    for truth, neighbours in ((0, one), (1, other)):
        key = Key(compute=lambda truth=truth: truth, slips={0: wording.text})
        room.store.run("UPDATE questions SET solution = ?", key_as_stored(replace(BOOK["1b"], key=key)))
        questions.show(room.store, question, "open")
        questions.answer(room.store, 2, question, neighbours)
        while_open.append([drawn(page) for page in (phones[0], phones[2], projector)])
        questions.answer(room.store, 2, question, one)
        questions.show(room.store, question, "spread")
        at_the_spread.append([drawn(page) for page in (*phones, projector)])
    assert while_open[0] == while_open[1]
    assert at_the_spread[0] == at_the_spread[1]


def test_a_choice_from_sending_to_the_answer(room, phones, teacher, projector):
    send(room, "2a")
    press(phones[0], "In Japan")
    press(phones[0], "In Germany")
    press(phones[1], "In France")
    late = action_of(phones[2], "In France")
    assert "No answer: 1 Вера In France Bob ✓ In Germany Ann" in said(teacher)
    assert "2 of 3 have answered." in said(projector)
    press(teacher, "Show the spread")
    assert "In America 0 In France 1 In Germany 1 In Japan 0" in said(projector)
    with pytest.raises(BadInput, match="closed"):
        do(phones[2], late)
    press(teacher, "Show the answer")
    assert "The answer: In Germany" in said(projector)
    assert "Your answer In France The truth In Germany" in said(phones[1])
    assert not any(name in json.dumps(drawn(projector), ensure_ascii=False) for name in ("Ann", "Bob", "Вера"))
    press(teacher, "Reopen the answers")
    do(phones[2], late)
    assert "3 of 3 have answered." in said(projector)


@pytest.mark.parametrize("task", [each for each in BOOK.values() if each.id in NUMBERS], ids=lambda t: t.id)
def test_numbers_are_judged_as_the_exercise_judges_them(task):
    key = stored_key(key_as_stored(task))
    near = (task.key.truth, task.key.truth + 0.004, task.key.truth - 0.011, *task.key.slips)
    tried = [form.format(value) for value in near for form in ("{:.0f}", "{:.1f}", "{:.2f}", "{:.3f}", "{:,.0f}")]
    tried += [f"{task.key.truth:.0%}", f"{task.key.truth:.2f}".replace(".", ","), "1/8", "3/23", "3 in 4", "4 cards"]
    verdicts = {typed: task.judge(typed) for typed in tried}
    assert {verdict.status for verdict in verdicts.values()} == {"passed", "wrong"}
    for typed, verdict in verdicts.items():
        assert key.compare(typed, task.form) in [
            (verdict.status == "passed", remark) for remark in (None, verdict.text)
        ]


@pytest.mark.parametrize("task", [each for each in BOOK.values() if each.id in MOVES], ids=lambda t: t.id)
def test_every_tap_on_the_felt_is_an_answer_and_is_judged_as_in_the_exercise(room, phones, task):
    question = send(room, task.id)
    taps = [node[1]["send"] for node in elements(drawn(phones[0])) if "move" in node[1].get("send", ())]
    assert sorted(tap["move"] for tap in taps) == sorted(task.form.taps)
    for tap in taps:
        questions.show(room.store, question, "open")
        do(phones[0], tap)
        questions.show(room.store, question, "answer")
        verdict = task.judge(tap["move"])
        assert ("✓ Right." if verdict.status == "passed" else f"Not this time. {verdict.text.en}") in said(phones[0])


def test_bars_are_scaled_before_the_class_is_averaged(room, phones, teacher, projector):
    question = send(room, "1d")
    for phone, lengths in zip(phones, ([100, 0, 0], [5, 5, 0]), strict=False):
        for bar, length in enumerate(lengths):
            phone.on_answer(question, phone.pupil, bar=bar, value=length)
        press(phone, "That is my guess")
    reloaded = [node[1]["value"] for node in elements(drawn(PupilPage(room.store, 2))) if node[0] == "input"]
    assert reloaded == [5, 5, 0]
    press(teacher, "Show the answer")
    assert "Player 0 Our mean 75.0% The truth 41.7% Player 1 Our mean 25.0% The truth 22.6%" in said(projector)
    assert "Player 0 Your guess 50.0% The truth 41.7%" in said(phones[1])


@pytest.mark.parametrize("typed", ["", "many", "1/0", "nan", "1e999", "70"])
def test_what_is_no_chance_is_refused_and_the_last_answer_stays(room, phones, typed):
    question = send(room, "3a")
    submit(phones[0], answer="1 in 3")
    with pytest.raises(BadInput):
        submit(phones[0], answer=typed)
    assert questions.answer_of(room.store, 1, question) == "1 in 3"


def test_a_number_is_read_in_the_language_of_the_page_that_sent_it(room, phones, teacher, projector):
    def type_in(page, lang, **fields):
        forms = (node[1]["send"] for node in elements(drawn(page, lang)) if node[0] == "form")
        do(page, next(each for each in forms if each["name"] in ("question", "answer")), value=fields)

    teacher.on_question("kind", value="average")
    type_in(teacher, "en", question="How many moves?", answer="1,905")
    type_in(phones[0], "en", answer="1,905")
    type_in(phones[1], "ru", answer="1,905")
    with pytest.raises(BadInput, match="two ways"):
        type_in(phones[2], "ru", answer="1.905")
    assert "1.905 Bob ✓ 1905 Ann" in said(teacher)


def test_the_middle_answer_is_shown_as_it_was_given():
    assert "The middle answer: 2.25" in json.dumps(spread(BOOK["0a"].form, ["2.25", "2.25", "2.3"], None, "en"))


@pytest.mark.parametrize(("source", "values"), [("0a", [1.905, 1.905, 225]), ("1a", [-50.5, 1905, 225])])
def test_numbers_that_were_kept_as_they_were_typed_still_show(room, phones, teacher, projector, source, values):
    question = send(room, source)
    for pupil, typed in enumerate(["1.905" if source == "0a" else "-50.5", "1,905", "2²5"], 1):
        room.store.run(
            "INSERT INTO answers (question, pupil, given) VALUES (?, ?, ?)", question, pupil, json.dumps(typed)
        )
    questions.show(room.store, question, "answer")
    assert [BOOK[source].form.read(each.given) for each in questions.answers(room.store, question)] == values
    assert all("The middle answer" in said(page) for page in (teacher, projector))
    assert "Your answer 1,905" in said(phones[1])


@pytest.mark.parametrize("silly", [999_999, 1e99, -1e30])
def test_a_silly_number_does_not_squeeze_the_plot(silly):
    values = [10, 12, 13, 13, 15, 20, 25]
    axis = bands(Amount("count"), [*values, silly], None)
    assert axis == bands(Amount("count"), values, None) == (1, 10, 25)
    assert bands(Amount("count"), [*values, silly], 100) == (5, 2, 20)


@pytest.mark.parametrize(
    "given",
    [
        ["0"],
        ["7"] * 100,
        ["1e99"],
        ["-1e99", "1e99"],
        ["1e-30", "2e-30"],
        ["-3", "2.5"],
        ["1e-200", "2e-200", "3e-200", "1e200"],
    ],
)
@pytest.mark.parametrize("truth", [None, 13.5])
def test_every_number_has_a_dot_inside_the_plot(given, truth):
    drawn = elements(spread(BOOK["0a"].form, given, truth, "en"))
    dots = re.findall(r"M(\S+) (\S+?)m", "".join(node[1]["d"] for node in drawn if node[1].get("class") == "markers"))
    assert len(dots) == len(given)
    assert all(7 <= float(x) <= 441 and 7 <= float(y) <= 170 for x, y in dots)


def test_a_typed_question_stays_text_and_needs_no_right_answer(room, phones, teacher, projector):
    form = next(node[1]["send"] for node in elements(drawn(teacher)) if node[1].get("send", {}).get("do") == "typed")
    for _ in range(2):  # a double click
        do(teacher, form, value={"question": "<b>`Who`</b> {deals}?", "answer": "Me\r\n\r\n{you}"})
    assert questions.newest(room.store) == 1
    assert "<b>`Who`</b> {deals}? Me {you}" in said(phones[0], LANGUAGES[-1])
    press(phones[0], "{you}")
    assert action_of(teacher, "Show the answer") is None
    press(teacher, "Show the spread")
    assert "Me 0 {you} 1" in said(projector)


def test_a_typed_number_is_judged_like_an_exercise(room, phones, teacher, projector):
    teacher.on_question("kind", value="chance")
    submit(teacher, question="Two heads in three tosses?", answer="3/8")
    for phone, typed in zip(phones, ("0,38", "375/1,000", "0.4"), strict=True):
        submit(phone, answer=typed)
    press(teacher, "Show the answer")
    assert "The answer: 3/8 Right answers: 2 of 3." in said(projector)
    assert "Your answer 0.4 The truth 3/8 Not this time. That is rounded too far" in said(phones[2])


@pytest.mark.parametrize(
    "typed",
    [
        ("choice", " ", "a\nb"),
        ("choice", "x" * 401, "a\nb"),
        ("choice", "?", "a"),
        ("choice", "?", "a\n*a"),
        ("choice", "?", "a\n*"),
        ("choice", "?", "*a\n*b"),
        ("choice", "?", "a\n" + "b" * 81),
        ("choice", "?", "\n".join("abcdefghi")),
        ("count", "?", "2.5"),
        ("average", "?", "some"),
        ("chance", "?", "50"),
    ],
)
def test_a_mistyped_question_is_refused(typed):
    with pytest.raises(BadInput):
        typed_question(*typed)


def test_a_withdrawn_question_and_any_earlier_one_can_come_back(room, phones, teacher, projector):
    send(room, "2a")
    press(phones[0], "In Japan")
    press(teacher, "Show the answer")
    send(room, "1b")
    press(phones[0], "It never ends")
    press(teacher, "Withdraw")
    assert "You are in" in said(phones[0])
    teacher.on_fold("today", True)
    assert "2. Prediction 1b · withdrawn" in said(teacher)
    press(teacher, "Show again")
    assert "In Japan 1 The answer: In Germany" in said(projector)
    press(teacher, "Show again")
    assert "Your answer is in: It never ends." in said(phones[0])


def test_a_question_holds_the_games_and_their_clocks(room, teacher):
    room.begin(3, cardgames.game("road", players=3))
    phone, move = PupilPage(room.store, 1), room.next_move()
    table = drawn(phone)
    room.wait(40)
    send(room, "7a")
    room.wait(600)
    assert not playing.play(room.store, *move)
    assert "Waiting for" not in said(teacher)
    assert "cg-felt" not in json.dumps(drawn(phone))
    press(teacher, "Take off the screens")
    room.wait(40)
    assert drawn(phone) == table
    room.wait(6)
    assert room.game()["moves"] == 1


@pytest.mark.parametrize(
    "turn_to",
    [
        lambda store: playing.start_round(store, [cardgames.game("road")], 1),
        lambda store: playing.keep_dealing(store, True),
        lambda store: playing.reveal(store, "odds", True),
        lambda store: playing.replay(store, 1),
        lambda store: rounds.show(store, 1),
    ],
)
def test_turning_to_the_games_takes_the_question_off_the_screens(room, turn_to):
    room.begin(2)
    room.finish()
    send(room, "2a")
    turn_to(room.store)
    assert questions.on_screens(room.store) is None


def test_a_pause_hides_the_question_and_takes_no_answer(room, phones):
    send(room, "2a")
    tap = action_of(phones[0], "In Japan")
    lessons.pause(room.store, True)
    assert "Japan" not in said(phones[0])
    with pytest.raises(BadInput):
        do(phones[0], tap)


def test_only_those_in_class_are_waited_for_and_an_answer_outlasts_its_pupil(room, phones, teacher, projector):
    question = send(room, "2a")
    press(phones[0], "In Japan")
    attendance.mark(room.store, 2, False)
    with pytest.raises(BadInput):
        questions.answer(room.store, 2, question, 0)
    room.close_page(1)
    attendance.mark(room.store, 1, False)
    assert "1 of 2 have answered." in said(projector)
    assert "No answer: 1 Вера In Japan Ann" in said(teacher)
    people.remove(room.store, 1)
    erasing.erase(room.store, 1)
    assert "In Japan —" in said(teacher)


def test_a_question_outlives_a_restart_and_a_new_release_but_not_the_lesson(room, phones, monkeypatch):
    send(room, "3a")
    submit(phones[0], answer="1/2")
    before = drawn(phones[0])
    room.restart()
    monkeypatch.setattr(contents, "question", lambda id: BOOK["2a"])
    with closing(Store(room.store.path)) as reopened:
        assert drawn(PupilPage(reopened, 1)) == before
    room.restart(after=24 * 3600)
    assert questions.on_screens(room.store) is None
    assert questions.answer_of(room.store, 1, 1) == "1/2"


def test_questions_as_version_2_keeps_them_still_read():
    kept = json.loads(Path(__file__).with_name("questions-version-2.json").read_text(encoding="utf-8"))
    read = {}
    for source, (wording, solution) in kept.items():
        question, key = stored_question(source, json.dumps(wording)), stored_key(json.dumps(solution))
        truth = question.form.words(key.truth, "en")
        read[source] = truth, len(question.shown), hasattr(question.form, "state"), len(key.slips)
    assert read == {
        "2a": ("In Germany", 0, False, 0),
        "1d": ("42% · 23% · 36%", 0, False, 0),
        "3.1": ("12.5%", 2, False, 4),
        "7.1": ("play 9♣", 0, True, len(kept["7.1"][0]["moves"]) - 1),
    }


def test_no_page_loads_numpy(room, phones):
    for source in ("1b", "3a", "1d", "3.1", "6.1"):
        questions.answer(room.store, 1, send(room, source), some_answer(BOOK[source]))
    program = """if True:
        import sys
        from pathlib import Path
        from cardgames.classroom import questions
        from widgets.classroom.screen import ProjectorPage, PupilPage, Store, TeacherPage
        store = Store(Path(sys.argv[1]))
        for question in questions.asked(store):
            for stage in questions.STAGES:
                questions.show(store, question.id, stage)
                for page in (PupilPage(store, 1), TeacherPage(store), ProjectorPage(store)):
                    page.describe("en", [])
        print([name for name in ("numpy", "matplotlib") if name in sys.modules])
    """
    assert subprocess.check_output([sys.executable, "-c", program, room.store.path], text=True).strip() == "[]"
