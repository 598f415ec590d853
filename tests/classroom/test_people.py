import pytest

from cardgames import BadInput
from cardgames.classroom import devices, lessons, people, playing
from cardgames.classroom.devices import WrongCode


def names(room):
    return [row["name"] for row in room.store.rows("SELECT name FROM pupils")]


@pytest.mark.parametrize("spell", [str, lambda c: f" {c[:3]} {c[3:]} ", lambda c: f"{c[:3]}-{c[3:]}"])
def test_the_code_is_read_as_people_type_it(room, spell):
    token = devices.join(room.store, spell(room.store.settings["code"]), "Pupil 1")
    assert devices.identify(room.store, "pupil", token)[:2] == ("pupil", 1)


@pytest.mark.parametrize("code", ["", "12345", "код", "' OR 1=1 --", "\ud800", "9" * 100_000])
def test_a_wrong_code_lets_nobody_in(room, code):
    with pytest.raises(WrongCode):
        devices.join(room.store, code, "Pupil 1")
    assert names(room) == []


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ученик \t 2\n", "Ученик 2"),
        ("\u202ePupil\x00 1", "Pupil 1"),
        ("<b>'); DROP TABLE pupils; --", "<b>'); DROP TABLE pupils; --"),
        ("и\u0306" * 40, "й" * 40),
    ],
)
def test_names_are_tidied_and_stay_text(room, typed, kept):
    room.join(typed)
    assert names(room) == [kept]


@pytest.mark.parametrize(
    ("typed", "why"),
    [("", "Type a name"), (" \u200b\u200d", "Type a name"), ("x" * 201, "at most"), ("PUPIL  1", "add a letter")],
)
def test_a_bad_name_is_refused_in_a_sentence(room, typed, why):
    room.join("Pupil 1")
    second = room.join("Pupil 2")
    with pytest.raises(BadInput, match=why):
        room.join(typed)
    with pytest.raises(BadInput, match=why):
        people.rename(room.store, second, typed)
    assert names(room) == ["Pupil 1", "Pupil 2"]


def test_a_class_takes_a_hundred(room):
    for number in range(100):
        room.join(f"Pupil {number}", present=False)
    with pytest.raises(BadInput, match="takes 100 pupils"):
        room.join("One more")
    people.remove(room.store, 1)
    room.join("One more")


def test_a_locked_class_lets_in_only_its_own_pupils(room):
    room.join("Pupil 1")
    lessons.lock(room.store, True)
    with pytest.raises(BadInput, match="locked"):
        room.join("Pupil 2")
    token = devices.with_return_code(room.store, room.store.value("SELECT return_code FROM pupils"))
    assert devices.identify(room.store, "pupil", token)[:2] == ("pupil", 1)


def test_a_removed_pupil_is_out_and_a_bot_takes_the_hand(room):
    room.begin(3)
    move = room.next_move()
    token, return_code = room.store.row(
        "SELECT token, return_code FROM pupils JOIN devices ON pupil = pupils.id WHERE pupil = ?", move[0]
    )
    people.remove(room.store, move[0])
    assert devices.identify(room.store, "pupil", token) is None
    assert devices.with_return_code(room.store, return_code) is None
    assert not playing.play(room.store, *move)
    room.wait(1)
    assert room.game()["moves"] == 1


def test_each_key_opens_only_its_own_page(room):
    secrets = {
        "pupil": devices.join(room.store, room.store.settings["code"], "Pupil 1"),
        "teacher": room.store.settings["teacher_key"],
        "projector": room.store.settings["projector_key"],
    }
    assert min(map(len, secrets.values())) >= 40
    for role in secrets:
        opening = [name for name, secret in {**secrets, "": ""}.items() if devices.identify(room.store, role, secret)]
        assert opening == [role]
