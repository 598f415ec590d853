import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from babel import Locale

import cardgames
import widgets
from cardgames.language import plural_form
from tests.rules.support import draw

SOURCES = [file for package in (cardgames, widgets) for file in Path(package.__file__).parent.rglob("*.py")]


def written_texts():
    for file in SOURCES:
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            is_text = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text"
            if is_text and all(isinstance(each, ast.Constant) for each in node.args):
                yield f"{file.name}:{node.lineno}", [each.value for each in node.args]


def blanks(text):
    return [(re.split(r"[.\[]", name)[0], spec) for _, name, spec, _ in Formatter().parse(text) if name]


def faults_of(english, russian):
    prose = re.sub(r"\{[^}]*\}|`[^`]*`", "", english.replace("Python", ""))
    if not (english.strip() and russian.strip()):
        yield "is empty in one language"
    if re.search(r"[a-z]{3}", prose) and not re.search(r"[а-яё]", russian.lower()):
        yield "has no Russian"
    if {name for name, _ in blanks(english)} != {name for name, _ in blanks(russian)}:
        yield "has different blanks"
    if any(name == "n" and "|" in spec and spec.count("|") != 2 for name, spec in blanks(russian)):
        yield "needs three Russian plural forms"


def test_every_text_is_whole_in_both_languages():
    texts = list(written_texts())
    assert len(texts) > 300
    assert not [f"{place} {fault}" for place, both in texts for fault in faults_of(*both)]


def test_a_missing_translation_is_noticed():
    assert list(faults_of("{n:card|cards} left", "{n:card|cards} left")) == [
        "has no Russian",
        "needs three Russian plural forms",
    ]


@pytest.mark.parametrize(("lang", "forms"), [("en", ["one", "other"]), ("ru", ["one", "few", "many"])])
def test_plurals_agree_with_the_unicode_tables(lang, forms):
    assert [forms[plural_form(n, lang)] for n in range(250)] == [Locale(lang).plural_form(n) for n in range(250)]


def test_a_move_is_told_to_each_seat_as_it_saw_it():
    state = draw(cardgames.position("akulina", hands=["J♠ 8♠ Q♠", "J♥ 9♠", "8♥ 9♥"]), "J♠")
    assert state.view(1).last.words(you=1) == "You draw J♠ from Player 0. You lay down 1 pair: J♠ J♥."
    assert state.view(0).last.words("ru", you=0) == "Игрок 1 тянет В♠ у вас. Игрок 1 сбрасывает 1 пару."
    assert str(state.view(2).last) == "Player 1 draws a card from Player 0. Player 1 lays down 1 pair. (P5, P6, P2, P4)"


def test_braces_in_a_name_stay_text():
    state = cardgames.position("road", trump="♥", hands=["6♠", "7♠ 8♠"]).play("6♠")
    assert state.last.words(names=["{who}", "{0}"]).startswith("{who} leads 6♠ to {0}.")
