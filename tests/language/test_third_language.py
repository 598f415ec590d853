"""A language is one catalogue and one grammar: a made-up one is dropped into a copy of the package, and no more."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.language.update import ROOT, extracted, save

GRAMMAR = """
from cardgames.language.grammar import Grammar, Person

GRAMMAR = Grammar(
    name="ᚱᚢᚾ",
    plural=lambda number: min(number, 3),
    you=Person("ᛞᚢ", "ᛞᚢ", "ᛞᛁᚷ", is_you=True),
    named=lambda name: Person(name, name, f"{name}ᚾ"),
    decimal_mark="᛫",
)
"""
RUNES = str.maketrans("abcdefghijklmnopqrstuvwxyz", "ᚨᛒᚲᛞᛖᚠᚷᚺᛁᛃᚴᛚᛗᚾᛟᛈᛩᚱᛊᛏᚢᚡᚹᛪᛦᛉ")

USE_IT = """
import json, os, sys
from pathlib import Path
import cardgames
from cardgames.classroom import devices, pages
from cardgames.classroom.store import FILE_VARIABLE
from tests.classroom.conftest import Room
from tests.widgets.reader import Reader, elements
from widgets import Exercise, Rulebook, Table
from widgets.classroom import ClassScreen

def said(reader):
    def words(node):
        if isinstance(node, str):
            return node
        if node[1].get("lang", "xx") != "xx" or node[1].get("translate"):  # other languages, and code
            return ""
        return " ".join([node[1].get("aria-label", ""), *map(words, node[2:])])
    return words(reader.page["body"]) + (reader.problem or "")

found = {}
table = Reader(Table("perevodnoy", seed=1, lang="en"))
found["switch"] = [each["data-language"] for each in table.having("data-language")]
table.send({"action": "language", "lang": "xx"})
table.wait()
found["table"] = said(table)
table.finish()
found["table"] += said(table)

rulebook = Reader(Rulebook("koshka"), lang="xx-XX")
rulebook.send({"action": "show", "rule": "K5"})
found["rulebook"] = said(rulebook)

found["exercise"] = said(Reader(Exercise("1.2", 18, lang="xx")))

room = Room(Path("class.sqlite"))
room.begin(2, cardgames.game("simple"))
room.finish()
Path("open").write_text("class.sqlite")
ClassScreen._follow = lambda screen, page, bell: bell.close()
for visitor in (devices.Visitor("pupil", 1), devices.Visitor("teacher"), devices.Visitor("projector")):
    os.environ |= {FILE_VARIABLE: "open", "VOILA_KERNEL_ID": visitor.role}
    screen = ClassScreen()
    pages.hand_over(room.store, visitor.role, visitor)
    found[visitor.role] = said(Reader(screen, lang="xx")).replace("Pupil", "")

found["plurals"] = [cardgames.language.Text("{n:card|cards}")("xx", n=n) for n in (0, 1, 2, 7)]
found["package"] = cardgames.__file__
json.dump(found, sys.stdout)
"""


def in_runes(english):
    def blank(inside):
        name, _, forms = inside.partition(":")
        if "|" not in forms:
            return inside
        first, second = forms.lower().translate(RUNES).split("|")
        return f"{name}:{first}|{second}" + ("" if name in ("who", "other") else f"|{second}ᛁ|{second}ᚢ")

    pieces = re.split(r"\{(.*?)\}", english)
    return "".join(
        "{" + blank(each) + "}" if at % 2 else each.lower().translate(RUNES) for at, each in enumerate(pieces)
    )


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    shutil.copytree(ROOT / "cardgames", folder / "cardgames")
    locales, catalogue = folder / "cardgames" / "language" / "locales", extracted()
    for message in filter(lambda message: message.id, catalogue):
        message.string = in_runes(message.id)
    save(catalogue, locales / "xx.po")
    (locales / "xx.py").write_text(GRAMMAR, encoding="utf-8")
    (folder / "use_it.py").write_text(USE_IT, encoding="utf-8")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(folder)}
    answer = json.loads(subprocess.check_output([sys.executable, "use_it.py"], cwd=folder, env=environment))
    assert answer["package"].startswith(str(folder))
    return answer


pytestmark = [pytest.mark.slow, pytest.mark.xdist_group(__name__)]


@pytest.mark.parametrize("page", ["table", "rulebook", "exercise", "pupil", "teacher", "projector"])
def test_a_page_speaks_it_and_nothing_else(found, page):
    assert len(re.findall("[ᚠ-ᛪ]", found[page])) > 50
    assert re.findall("[A-Za-zА-Яа-я]{2,}", found[page]) == []


def test_the_switch_offers_it_and_its_grammar_is_used(found):
    assert found["switch"] == ["ru", "xx"]
    assert found["plurals"] == ["0 ᚲᚨᚱᛞ", "1 ᚲᚨᚱᛞᛊ", "2 ᚲᚨᚱᛞᛊᛁ", "7 ᚲᚨᚱᛞᛊᚢ"]
    assert "ᛞᚢ " in found["table"]
