"""Read a number the way people type one: 1/3, "0,33", "33 %", "1 in 3", "p = (1/2)^3", "10 thousand games"."""

import ast
import math
import re
import unicodedata
from contextlib import suppress
from decimal import Context, Decimal, DivisionByZero, InvalidOperation, Overflow, Underflow
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real

from cardgames.language import BadInput, Text, grammar_of, quoted

Number = Fraction | Decimal  # A fraction claims to be exact; a decimal may have been rounded.

MAX_TYPED = 60

NOT_A_NUMBER = Text("{given} is not a number that I can read; write it like 12, 0.25, 1/4 or 25 %.")
EITHER = Text("{given} can be read in two ways. Write {one} or {other}, whichever you mean.")
BARE_COMMA = Text(
    'Python reads {whole},{part} as two separate numbers; write {whole}.{part} with a point, or "{whole},{part}" in '
    "quotes."
)
BARE_THOUSANDS = Text(
    "To Python a comma parts two separate numbers; write thousands without it (75000), and decimals with a point."
)
# Translators: what a pupil may type before a number, in small letters. Part several words with commas.
ABOUT_WORDS = Text("about", context="typed in an answer")
# Translators: the same for the middle of "1 in 3".
OUT_OF_WORDS = Text("in, of, out of", context="typed in an answer")
# Translators: the same for the sign %.
PER_CENT_WORDS = Text("per cent, percent", context="typed in an answer")
# Translators: the same for words beside a number, as in "4 cards left" or "seat 3". Leave out their endings.
UNIT_WORDS = Text(
    "card, pair, seat, player, friend, hand, game, draw, move, position, way, after, more, left, odd, chance",
    context="typed in an answer",
)
LARGE_NUMBERS = {
    # Translators: the same for large numbers, with every ending.
    Text("thousand, thousands, k", context="typed in an answer"): 10**3,
    Text("million, millions", context="typed in an answer"): 10**6,
    Text("billion, billions", context="typed in an answer"): 10**9,
}


def any_of(words: Text) -> str:
    """A pattern for each of these words, in every language. The longest come first, so that none is cut short."""
    each = (word.strip() for listed in words for word in listed.split(","))
    return "|".join(map(re.escape, sorted(each, key=len, reverse=True)))


_NUMERAL = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?"
_UNIT = rf"(?<![^\W\d])(?:{any_of(UNIT_WORDS)})[^\W\d]{{0,4}}"
_SIGNS = str.maketrans("−–—⁄∕÷×·∙⋅’≈~[]", "---///****'==()")
# With its fixed precision and range, 9^9^9 is refused at once.
_ARITHMETIC = Context(MAX_TYPED, Emin=-260, Emax=260, traps=[DivisionByZero, InvalidOperation, Overflow, Underflow])
_OPERATIONS = {
    ast.Add: _ARITHMETIC.add,
    ast.Sub: _ARITHMETIC.subtract,
    ast.Mult: _ARITHMETIC.multiply,
    ast.Div: _ARITHMETIC.divide,
    ast.Pow: _ARITHMETIC.power,
}


def read_number(given: object, unit: str = "average") -> Number:
    """Where the unit leaves it open, 1.905 has a decimal point, as in Python, and 1,905 is asked about."""
    if isinstance(given, str):
        readings = _readings(given, unit)
        return readings[_choose(given, readings, decimal_mark=".")]
    if isinstance(given, tuple) and len(given) > 1 and all(type(part) is int for part in given):
        is_decimal = len(given) == 2 and unit != "count"
        raise BadInput(bare_comma(str(given[0]), str(given[1])) if is_decimal else BARE_THOUSANDS)
    if isinstance(given, Real | Decimal) and not isinstance(given, bool):
        with suppress(ArithmeticError, ValueError):
            if math.isfinite(given):
                # A float's text has the digits that were typed. NumPy's short ones are good for six.
                figures = MAX_TYPED if isinstance(given, float | Decimal) or unit == "count" else 6
                return Fraction(given) if isinstance(given, Rational) else Context(figures).create_decimal(str(given))
    raise BadInput(NOT_A_NUMBER, given="…" if isinstance(given, int) and abs(given) > 1 else quoted(given))


def read_kept(kept: str, unit: str) -> Number:
    """An answer in a class's file, where nobody can be asked. An older file has them as they were typed."""
    try:
        readings = _readings(kept, unit)
    except BadInput:
        readings = _readings(unicodedata.normalize("NFKC", kept), unit)  # It may hold 2²5, accepted as 225.
    return readings[min(readings)]


def unambiguous(typed: str, unit: str, lang: str) -> str:
    """What was typed on a page in `lang`, written so that it can be kept and read again without the language.

    >>> [unambiguous("1,905", "average", lang) for lang in ("en", "ru")]
    ['1905', '1.905']
    """
    readings, grammar = _readings(typed, unit), grammar_of(lang)
    mark = grammar.thousands_mark
    mark = mark if mark in readings else _choose(typed, readings, grammar.decimal_mark)
    if readings.get("") == readings.get(",") == readings[mark]:
        return typed
    return _without_thousands(_tidied(typed), mark).replace(",", ".")


def fits(number: Number, unit: str) -> bool:
    if unit == "count":
        return math.isclose(number, round(number), rel_tol=1e-15, abs_tol=1e-9)
    return unit != "chance" or 0 <= number <= 1


def bare_comma(whole: str, part: str) -> Text:
    """Advice on a comma outside quotes. Of 10,000 Python keeps only 10 and 0."""
    may_be_thousands = whole != "0" and (part == "0" or len(part) == 3)
    return BARE_THOUSANDS if may_be_thousands else BARE_COMMA.filled(whole=whole, part=part)


def _readings(typed: str, unit: str) -> dict[str, Number]:
    """The number, by the mark that is taken to part thousands: none, the comma or the point."""
    readings = {}
    for mark in ("", ",", ".") if len(typed) <= MAX_TYPED else ():
        with suppress(ArithmeticError, SyntaxError, ValueError):
            # In "3/24 = 1/8", the answer is the last.
            *_, readings[mark] = map(_calculate, _without_thousands(_tidied(typed), mark).split("="))
    if not readings:
        raise BadInput(NOT_A_NUMBER, given=quoted(typed))
    readings = {mark: number for mark, number in readings.items() if fits(number, unit)} or readings
    # Nobody counts ten games as 10.000, or writes a chance as 1/1,000 to mean 1/1.
    marks = [mark for mark in readings if mark and f"{mark}000" in typed and unit != "average"]
    return {mark: readings[mark] for mark in marks or readings}


def _choose(typed: str, readings: dict[str, Number], decimal_mark: str) -> str:
    marks = [mark for mark in readings if mark != decimal_mark] or [decimal_mark]
    one, *others = dict.fromkeys(readings[mark] for mark in marks)
    if others:
        raise BadInput(EITHER, given=quoted(typed), one=_written(one), other=_written(others[0]))
    return marks[0]


def _written(number: Number) -> Text:
    return Text.each(lambda lang: grammar_of(lang).number(f"{float(number):.12g}"))


def _tidied(typed: str) -> str:
    """With plain signs and spaces, and without the words around the number."""
    # NFKC turns ⅓ into 1⁄3 and ³ into 3, so 1½ would become 11⁄2, and 2³ would become 23.
    text = re.sub("(?=[¼-¾⅐-⅞])|(?=[⁰¹²³⁴-⁹]+[⁄/][₀-₉])(?<![⁰¹²³⁴-⁹])", " ", typed)
    text = re.sub(r"(?<=[0-9)%])⁻?[⁰¹²³⁴-⁹]+", r"^(\g<0>)", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS)
    text = re.sub(rf"{any_of(ABOUT_WORDS)}|{_UNIT}", " ", text.strip().strip("\"'«»“”").removesuffix("."))
    text = " ".join(text.split())
    return re.sub(r"^(?:[^\W\d][\w ]*(?:\([^=]*\))?)? ?[=:]=? ?", "", text)  # p =, P(win) =, answer:


def _without_thousands(text: str, mark: str) -> str:
    grouped = rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[ _'{mark}]\d{{3}})+(?![\de])"
    return re.sub(grouped, lambda found: re.sub(r"\D", "", found[0]), text)


@lru_cache(maxsize=256)  # A class's pages read every answer again for each redraw.
def _calculate(text: str) -> Number:
    """The arithmetic is parsed as Python's, and never run."""
    span = re.fullmatch(r" ?([\d.]+) ?%? ?- ?([\d.]+)[^\d()]*", text.replace(",", "."))
    if span and float(span[1]) < float(span[2]):
        raise ValueError("10-15 is a range, not a difference.")
    tree = ast.parse(_as_python(text), mode="eval").body
    number = _value(tree)
    if not number.is_finite():
        raise ValueError("0^-1 is no number.")
    # "64 in 100" is another way to say 0.64.
    divisors = (node.right for node in ast.walk(tree) if isinstance(node, ast.BinOp) and type(node.op) is ast.Div)
    return number if all(_value(each).normalize().as_tuple().digits == (1,) for each in divisors) else Fraction(number)


def _as_python(text: str) -> str:
    """Numerals become strings, which keep their digits: "1 in 2,5" becomes `'1'/('2.5')`."""
    text = re.sub(_NUMERAL, lambda found: f"'{Decimal(found[0].replace(',', '.'))}'", text.replace("'", "?"))
    text = re.sub(r"('\d+') ('\d+'/'\d+')", r"(\1+\2)", text)  # 1 1/2
    term = r"(?:'[^' ]+'|\([^()]*\))"
    text = re.sub(rf"((?:{term} ?/ ?[+-]?)?{term}) ?(?:%|{any_of(PER_CENT_WORDS)})", r"(\1/'100')", text)
    for words, factor in LARGE_NUMBERS.items():
        word = rf"(?:{any_of(words)})\b\.?"
        text = re.sub(rf"({term}) ?{word}", rf"(\1*'{factor}')", text)
        text = re.sub(rf"\b(?:a )?{word}", f"'{factor}'", text)
    text = re.sub(rf"^( ?[+-]?(?:'[^' ]+'|\([^()/]*\))) ?(?:{any_of(OUT_OF_WORDS)})(.+)", r"\1/(\2)", text)
    text = re.sub("[xх]", "*", text.replace("^", "**")).strip()
    if re.search(r"' *'|[^\dE'.+\-*/() ]", text):  # Python would join '1' '2' into twelve.
        raise ValueError(text)
    return text


def _value(node: ast.expr) -> Decimal:
    match node:
        case ast.Constant(str(numeral)):
            return _ARITHMETIC.create_decimal(numeral)
        case ast.UnaryOp(ast.UAdd(), operand):
            return _value(operand)
        case ast.UnaryOp(ast.USub(), operand):
            return _ARITHMETIC.minus(_value(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATIONS:
            return _OPERATIONS[type(sign)](_value(left), _value(right))
    raise ValueError(node)
