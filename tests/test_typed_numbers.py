"""Reading a typed number, and the rule by which it passes."""

import math
from fractions import Fraction
from random import Random

import pytest

from cardgames import BadInput
from cardgames.language import LANGUAGES, Text, grammar_of
from cardgames.questions.forms import TOO_SHORT, Amount
from cardgames.questions.typed_numbers import read_number

IN_ANY_LANGUAGE = {
    ("chance", 1 / 8): [
        *("1/8", "125/1,000", "125/1.000", "125 / 1 000", "0,125", ".125", "12,5 %", "12,500%", "25/2 %", "12½ %"),
        *("p = 1/8", "P(win) = 1/8", "p≈0.125", "Ответ: 1/8", "вероятность = ⅛", "3/24 = 1/8", "x = 1/8 = 12.5 %"),
        *("(1/2)^3", "(1/2)**3", "(½)³", "0,5³", "2^-3", "2⁻³", "1/2^3", "1/(2*4)", "½ × ½ × ½", "1/2 x 1/4", "50%^3"),
        *("1 − 7/8", "100% - 87,5%", "¹⁄₈", "1∕8", "1÷8", "1 in 8", "1 из 8", "1 chance in 8", "1 шанс из 8"),
        *("1 in 2*4", "125 in a thousand", "125 из тысячи", "1.25e-1", "12.5 per cent", "около 12,5 процента"),
    ],
    ("chance", 0.001): ["1/1,000", "1 in 1.000", "1 из 1 000", "0,001", "0.001", "1 in 1 thousand"],
    ("chance", 1): ["1,000", "1.000", "100 %"],
    ("count", 10_000): [
        *("10000", "10,000", "10.000", "10 000", "10\u202f000", "10'000", "10’000", "10_000", "10,000.0", "10 000,00"),
        *("10 thousand", "10 тысяч", "10 тыс. партий", "10k", "0,01 млн", "10^4", "10⁴", "1e4", "n = 400 * 5²"),
    ],
    ("count", 1905): ["1,905", "1.905", "1 905 ходов"],
    ("count", -50): ["-50", "−50", "–50", "-(25+25)"],
    ("average", 1_234_567.5): ["1,234,567.5", "1.234.567,5", "1 234 567,5", "1.2345675 million"],
    ("average", 1.5): ["1,5", "1.50", "1,5000", "1½", "1 1/2", "1¹⁄₂", "2 - 0.5", "2.25^0.5"],
}
UNREADABLE = [
    *("", "a third", "4 or 5", "1 2", "12 34", "1,2,3", "1..2", "10-15", "10–15 %", "p > 1/8", "p >= 1/8", "p != 1/8"),
    *("1-p = 1/8", "2x = 4", "1:8", "1 к 8", "25 % of 8", "5 тысячных", "(1/2", "()", "2(3)", "1//2", "...", "'1'+'2'"),
    *("1/0", "0^-1", "0^0", "(-8)^0.5", "nan", "inf", "1e999", "1e-999", "9^9^9^9", "9" * 61, "(" * 10**6, "1\0"),
    *("__import__('os')", "(1).real", "1 if 1 else 2"),
]


def read(typed, unit, lang):
    return Amount(unit).read(Amount(unit).accept(typed, lang))


@pytest.mark.parametrize(("unit", "value"), IN_ANY_LANGUAGE)
def test_a_number_is_read_however_it_is_typed(unit, value):
    for typed in IN_ANY_LANGUAGE[unit, value]:
        assert [read(typed, unit, lang) for lang in LANGUAGES] == [value] * len(LANGUAGES), typed


def test_what_is_no_number_is_said_to_be_none():
    for typed in UNREADABLE:
        with pytest.raises(BadInput, match="not a number that I can read"):
            pytest.fail(f"{typed} was read as {read_number(typed)}")


def test_the_language_decides_what_the_unit_does_not():
    assert read("1,905", "average", "en") == 1905
    assert read("1.905", "average", "en") == read("1,905", "average", "ru") == 1.905
    assert [read("1,500 thousand", "count", lang) for lang in ("en", "ru")] == [1_500_000, 1500]


def test_what_could_still_be_either_is_asked_about():
    with pytest.raises(BadInput) as refusal:
        read("1.905", "average", "ru")
    assert "1,905 или 1905" in refusal.value.words("ru")
    with pytest.raises(BadInput, match=r"Write 1\.905 or 1905"):
        read_number("1,905")


@pytest.mark.parametrize(("typed", "unit", "words"), [("-50.5", "count", "whole number"), ("70", "chance", "% sign.$")])
def test_what_does_not_fit_the_unit_is_refused(typed, unit, words):
    with pytest.raises(BadInput, match=words):
        read(typed, unit, "en")


def test_a_number_as_a_language_writes_it_is_read_back_and_kept_for_any_language():
    rng = Random(1)
    for _ in range(150):
        places, lang = rng.randrange(5), rng.choice(LANGUAGES)
        value = round(rng.uniform(-1, 1) * 10 ** rng.randrange(8), places)
        unit = "average" if places else rng.choice(["count", "average"])
        typed = rng.choice(["", "x = ", "≈"]) + grammar_of(lang).number(f"{value:,.{places}f}")
        kept = Amount(unit).accept(typed, lang)
        assert float(read_number(kept, unit)) == Amount(unit).read(kept) == value, typed


@pytest.mark.slow
def test_any_text_is_read_or_refused_with_a_sentence():
    rng, accepted = Random(2), 0
    pieces = [*"0123456789" * 2, *".,.,/ -+*^()%e='½²", "000", " in ", " тысяч", "e99"]
    for _ in range(1000):
        typed, form = "".join(rng.choices(pieces, k=rng.randint(1, 7))), Amount(rng.choice(["count", "average"]))
        try:
            kept = form.accept(typed, rng.choice(LANGUAGES))
        except BadInput:
            continue
        accepted += 1
        assert math.isfinite(form.read(kept))
        assert form.judge(read_number(kept, form.unit), form.read(kept), ()) == (True, None), typed
    assert accepted > 200


HINT = Text.verbatim("A slip.")
RIGHT, SHORT, WRONG = (True, None), (False, TOO_SHORT), (False, None)


@pytest.mark.parametrize(
    ("truth", "slip", "verdicts"),
    [
        (1 / 8, 1 / 6, {RIGHT: [0.13, "13 %", "13/100"], SHORT: [3 / 25, 0.1], WRONG: ["3/25", 3 / 23, 0.126, 0]}),
        (1 / 8, 1 / 6, {(False, HINT): [1 / 6, 0.17, 0.166], WRONG: [0.2, "0.1250001"]}),
        (3 / 16, 0.8, {RIGHT: [0.19, 0.188, 0.187], SHORT: [9 / 50, 0.2], WRONG: ["9/50", 0.189]}),
        (1 / 105, 0.5, {RIGHT: [0.0095, "0.952 %"], SHORT: [0.01, 0.009], WRONG: [1 / 104, 0.0096]}),
        (1 / 8, 0.1302, {RIGHT: [0.125], SHORT: [0.13]}),
        (0.13, 0.1302, {RIGHT: [0.13]}),
        (0.304, 0.5, {RIGHT: [0.3, "0.30", "30 %"]}),
        (0.998, 0.5, {WRONG: [1, "100 %"], SHORT: [0.99]}),
        (1e-15, 0.5, {RIGHT: ["1e-15"], WRONG: [0, 2e-15]}),
    ],
)
def test_what_passes_for_a_chance(truth, slip, verdicts):
    for verdict, answers in verdicts.items():
        for given in answers:
            assert Amount("chance").judge(read_number(given, "chance"), truth, [(slip, HINT)]) == verdict, given


def passing(value):
    """The rule, worked out in whole numbers."""
    first_place = math.floor(math.log10(value))
    steps = {figures: Fraction(10) ** (first_place + 1 - figures) for figures in range(2, 9)}
    rounded = {math.floor(value / step + Fraction(1, 2)) * step for step in steps.values()}
    return rounded | {value // step * step for figures, step in steps.items() if figures > 2}


@pytest.mark.slow
def test_of_the_decimals_around_a_value_just_its_roundings_pass():
    rng = Random(3)
    for _ in range(60):
        value = Fraction(rng.randint(1, 3000), rng.choice([8, 16, 105, rng.randint(1, 9999)]))
        sign = rng.choice([1, -1])
        for places in range(-1, 5):
            step = Fraction(10) ** -places
            for given in ((value // step + off) * step for off in (-1, 0, 1, 2)):
                number = read_number(f"{float(sign * given):.6f}")
                assert Amount("average").judge(number, float(sign * value), ())[0] == (given in passing(value))


@pytest.mark.parametrize(
    ("unit", "value", "words"),
    [
        ("average", 2.25, "2.25"),
        ("average", 1905, "1,905"),
        ("average", 40 / 3, "13.3"),
        ("average", 7 / 3, "2.33"),
        ("average", 1e99, "1e+99"),
        ("count", 10**7 + 1, "10,000,001"),
        ("chance", 0.25, "25.0%"),
        ("chance", 1 / 16, "6.25%"),
        ("chance", 1 / 105, "0.952%"),
    ],
)
def test_a_number_is_shown_with_the_figures_that_it_needs(unit, value, words):
    assert Amount(unit).words(value, "en") == words
