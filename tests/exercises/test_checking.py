from decimal import Decimal
from fractions import Fraction
from unittest.mock import ANY

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgames import BadInput, cards, game
from cardgames.exercises import chapter_cells, check, check_worksheet
from cardgames.questions.moves import WRONG_HAND
from cardgames.questions.typed_numbers import BARE_THOUSANDS, read_number

THIRDS = [1 / 3, 0.333, Fraction(1, 3), Decimal("0.33"), np.float32(0.33), "1/3", " 1 / 3 ", "0,33", ".33", "33 %"]
THIRDS += ["33,3%", "33\u00a0%", "33％", "⅓", "1 in 3", "1 из 3", "≈ 0.33", '"33 %"', "33 per cent", "3.3e-1", "0.33."]
THIRDS += ["about 1 out of 3", "33 percent", "около 33 процентов", "примерно 33 процента"]


@pytest.mark.parametrize("typed", THIRDS, ids=repr)
def test_a_third_is_read_however_it_is_typed(typed):
    assert float(read_number(typed)) == pytest.approx(1 / 3, abs=0.004)


@pytest.mark.parametrize("typed", ["10000", "10 000", "10\u202f000", "10,000", "10_000", np.int64(10_000), 1e4])
def test_a_count_may_have_its_thousands_marked(typed):
    assert read_number(typed, "count") == 10_000


def test_a_comma_in_a_chance_is_the_decimal_sign():
    assert read_number("0,125") == read_number("0,125", "count") == 0.125


@pytest.mark.parametrize(
    "typed", ["a third", "4 or 5", "1/0", "nan", "1e999", "9" * 99, float("inf"), True, [1], 1j], ids=str
)
def test_what_is_no_number_is_said_to_be_none(typed):
    result = check("3.1", typed)
    assert (result.status, "not a number that I can read" in repr(result)) == ("error", True)


def test_a_number_too_long_to_print_is_not_read():
    assert "… is not a number" in repr(check("3.1", 10**5000))


def test_the_tuple_that_a_bare_comma_makes_gets_a_helpful_word():
    assert "write 0.125 with a point" in repr(check("3.1", (0, 125)))
    assert "через точку" in repr(check("3.1", (0, 125), lang="ru"))


@pytest.mark.parametrize(("id", "typed"), [("4.2", (10, 0)), ("4.2", (1, 0, 0)), ("1.1", (1, 500)), ("3.2", (1, 500))])
def test_a_bare_comma_between_thousands_is_not_taken_for_a_point(id, typed):
    assert check(id, typed).verdict.text == BARE_THOUSANDS


IN_OTHER_WORDS = {
    "1.1": ["4 cards", "4 карты", "4 cards left.", "Осталось 4 карты"],
    "1.2": ["17 pairs", "17 пар"],
    "1.3": [cards("9♦"), "take the 9♦", "беру 9♦"],
    "2.2": ["seat 3", "Player 3", "игрок 3", "игрок номер 3"],
    "3.2": ["2 draws", "2 хода", sum(n / 2**n for n in range(20))],
    "4.2": ["10,000 games", "10 000 партий", "10.000", "10 тысяч"],
    "5.2": [0.13, "125/1,000", "p = 1/8", "(1/2)^3", "13 %", "12 in 96", "1 in 8 games", np.float32(0.125), 1 - 7 / 8],
    "6.1": [cards("J♦"), ["jd"], "beat with J♦", "бью В♦", '"play J♦"'],
    "6.4": ["lead K♠", "Lead the KS.", "хожу с К♠", "ходить К♠"],
    "7.2": ["move 16", "после 16-го хода"],
    "8.1": ["throw in 10♦", "add 10d", "подкинуть 10♦"],
    "8.4": ["pass it on with Q♣", "перевожу Д♣", "перевести Д♣"],
    "9.2": [1 - 0.358, "64.15 %", "64 out of 100", np.float32(1 - 0.95**20), round(1 - 0.95**20, 10)],
}


@pytest.mark.parametrize("id", IN_OTHER_WORDS)
def test_a_right_answer_passes_in_other_words(id):
    assert [typed for typed in IN_OTHER_WORDS[id] if not check(id, typed)] == []


@pytest.mark.parametrize(
    ("id", "typed"),
    [
        *(("1.1", typed) for typed in ("4 thousand", "-4", "4.5 cards")),
        *(("5.2", typed) for typed in (3 / 23, 3 / 25, "3/25", Fraction(3, 25), 0.126, 0.1, "12.4 %")),
        *(("6.1", typed) for typed in (cards("J♦ 6♥"), "beat with 6♥", "lead", [])),
        ("8.4", "lead Q♣"),
        ("9.1", 9 / 50),
    ],
    ids=str,
)
def test_other_words_make_no_wrong_answer_right(id, typed):
    assert check(id, typed).status == "wrong"


@pytest.mark.parametrize("held", cards("9♣ J♠ Q♥ J♥ 9♥"), ids=str)
def test_a_card_of_the_wrong_hand_is_told_whom_to_draw_from(held):
    assert repr(check("1.3", str(held))).endswith(WRONG_HAND("en", seat=2))


def test_a_mistake_is_the_same_whatever_the_cards_or_numbers():
    def mistakes(id, *answers):
        return len({check(id, answer).verdict.mistake for answer in answers})

    assert mistakes("1.3", "J♠", "9♣") == mistakes("1.1", 7, 11) == mistakes("1.5", len, lambda hand: 7) == 1
    assert mistakes("1.1", 2, 3, 6, 7, 4) == 5


@pytest.mark.slow
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.one_of(
        st.text(st.characters(max_codepoint=0x2700)),
        st.text("0123456789/,.% e-"),
        st.floats(),
        st.tuples(st.integers()),
        st.lists(st.booleans()),
    )
)
def test_no_answer_to_a_question_breaks_its_check(answer):
    for id in ("1.1", "1.3", "6.1", "9.1"):
        result = check(id, answer)
        assert result.status in ("passed", "wrong", "blank") or result.verdict.mistake == "unreadable"


def unwritten(a, b):
    """Nothing here yet."""


def put_off(a, b):
    raise NotImplementedError


@pytest.mark.parametrize("answer", [..., None, "", " ", unwritten, put_off, lambda a, b: ..., lambda a, b: a and ...])
def test_blank_is_not_wrong(answer):
    assert check("1.4", answer).status == "blank"


def test_zero_is_an_answer():
    assert check("2.2", 0).status == check("1.4", lambda a, b: False).status == "wrong"


def test_the_smallest_failing_case_is_shown_as_cards():
    result = check("1.5", len)
    assert "`count_after_pairs([7♠, 7♥])` gave `2`" in repr(result)
    assert [row.cards for row in result.verdict.case] == [cards("7♠ 7♥")]
    assert 'alt="7♠ 7♥"' in result._repr_html_()


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        (lambda a, b: print(a.rank == b.rank), "wrong", "must end in `return`"),
        (lambda a, b: "yes", "wrong", "`True` or `False`"),
        (lambda a, b: ANY, "wrong", "`True` or `False`"),
        (lambda a: True, "wrong", "called as `is_akulina_pair(a, b)`"),
        (True, "wrong", "should be a function"),
        (lambda a, b: a.value, "error", "no attribute 'value'. It happened in `is_akulina_pair(6♠, 6♥)`"),
        (lambda a, b: __import__("sys").exit(), "error", "calls exit()"),
        (lambda a, b: input("A pair?"), "error", "calls input()"),
        (lambda a, b: print("\n" * 200_000), "error", "100,000 lines"),
    ],
)
def test_a_function_of_the_wrong_shape_is_told_why_and_prints_nothing(answer, status, words, capsys):
    result = check("1.4", answer)
    assert (result.status, capsys.readouterr().out) == (status, "")
    assert words in repr(result)


def test_a_function_may_use_up_its_lists_and_give_numpy_values():
    def sizes(total, players):
        return np.bincount(np.arange(total) % players, minlength=players)

    def may_add(mine, attacks, covers):
        attacks.extend(covers)
        return np.isin(mine.rank, [attacks.pop().rank for _ in range(len(attacks))])

    assert check("4.3", sizes)
    assert check("8.3", may_add)
    assert check("8.3", may_add)


def test_a_bot_that_breaks_is_shown_its_position():
    result = check("9.4", lambda view, rng: min(view.legal_moves(), key=lambda move: move.card.rank))
    assert result.status == "error"
    assert "AttributeError" in repr(result)
    assert [row.label.en for row in result.verdict.case] == ["Your hand", "On the table"]


def test_what_a_function_gives_stays_text_on_the_page():
    assert "<script>" not in check("1.4", lambda a, b: "<script>")._repr_html_()


def test_a_worksheet_lists_what_is_left_to_do():
    with pytest.raises(AssertionError, match=r"1 of 5.*\n✗ 1.2 .*\n○ 1.3 ") as failure:
        check_worksheet(1, {"cards_left": 4, "pairs_in_a_game": 18})
    assert len(failure.value._render_traceback_()) == 5


@pytest.mark.parametrize(
    "call", [lambda: check("0.1", 1), lambda: check("1.1", 1, lang="de"), lambda: check_worksheet(99, {})]
)
def test_a_mistaken_call_is_one_sentence(call):
    with pytest.raises(BadInput, match=r"^[^\n]+\.$"):
        call()


JUNK = [None, 3.5, -1, 0, "x", b"x", [], object(), game("road"), np.array([1, 2])]


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: type(junk).__name__)
def test_junk_in_a_call_is_refused_with_a_sentence(junk):
    for call in (
        lambda: check("3.1", 1, lang=junk),
        lambda: check([junk], 1),
        lambda: check_worksheet(junk, {}),
        lambda: check_worksheet(1, junk),
        lambda: check_worksheet(1, {}, lang=junk),
        lambda: chapter_cells(junk),
    ):
        with pytest.raises(BadInput):
            call()


@pytest.mark.parametrize("junk", [*JUNK, {}, True], ids=lambda junk: type(junk).__name__)
def test_junk_as_an_answer_gets_a_verdict_and_never_passes(junk):
    assert not any(check(id, junk) for id in ("1.1", "1.3", "1.4", "6.1", "9.4", "9.5"))


def test_a_numpy_integer_names_a_chapter():
    assert chapter_cells(np.int64(3)) == chapter_cells(3)
    with pytest.raises(AssertionError, match="0 of 5"):
        check_worksheet(np.int64(3), {})


@pytest.mark.parametrize("typed", ["9♦", "draw 9♦", "Тяну 9♦"])
def test_a_card_of_an_open_fan_is_named_with_or_without_the_verb(typed):
    assert check("1.3", typed)
