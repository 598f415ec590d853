import ast
import re
from string import Formatter

import pytest

from cardgames.engine.events import PEOPLE
from cardgames.language import LANGUAGES, grammar_of
from cardgames.language.po_files import CATALOGUES, read_catalogue
from tests.language.update import LOCALES, SOURCES, extracted, opened

TRANSLATED = LANGUAGES[1:]
UPDATE = "Run python -m tests.language.update, and translate what it adds."


def blanks(text):
    return [(re.split(r"[.\[]", name)[0], spec) for _, name, spec, _ in Formatter().parse(text) if name]


def faults_of(english, translation, lang):
    if {name for name, _ in blanks(english)} != {name for name, _ in blanks(translation)}:
        yield "has different blanks"
    plural_forms = 1 + max(map(grammar_of(lang).plural, range(200)))
    for name, spec in blanks(translation):
        if "|" in spec and spec.count("|") + 1 != (2 if name in PEOPLE else plural_forms):
            yield f"has the wrong number of forms for {name}"
    prose = re.sub(r"\{[^}]*\}|`[^`]*`|Python", "", english)
    if lang == "ru" and re.search(r"[a-z]{3}", prose) and not re.search(r"[а-яё]", translation.lower()):
        yield "has no Russian"


@pytest.mark.slow
@pytest.mark.parametrize("lang", TRANSLATED)
def test_a_catalogue_translates_every_text_in_the_code_and_no_other(lang):
    wanted = {(message.context or "", message.id) for message in extracted() if message.id}
    assert len(wanted) > 900
    assert (wanted - CATALOGUES[lang].keys(), CATALOGUES[lang].keys() - wanted) == (set(), set()), UPDATE


@pytest.mark.parametrize("lang", TRANSLATED)
def test_babel_finds_no_fault_and_reads_what_we_read(lang):
    catalogue = opened(LOCALES / f"{lang}.po")
    assert list(catalogue.check()) == []
    assert {(each.context or "", each.id): each.string for each in catalogue if each.id} == CATALOGUES[lang]


@pytest.mark.parametrize("lang", TRANSLATED)
def test_a_translation_has_the_blanks_of_its_english(lang):
    texts = CATALOGUES[lang].items()
    assert [(english, fault) for (_, english), words in texts for fault in faults_of(english, words, lang)] == []


def test_a_bad_translation_is_noticed():
    assert list(faults_of("{n:card|cards} for {who}", "{n:card|cards} for you", "ru")) == [
        "has different blanks",
        "has the wrong number of forms for n",
        "has no Russian",
    ]


@pytest.mark.slow
def test_every_text_is_written_out_so_that_babel_can_find_it():
    assert not [
        f"{file.name}:{node.lineno}"
        for file in SOURCES
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text"
        if not isinstance(node.args[0], ast.Constant)
    ]


AS_AN_EDITOR_SAVES_IT = r"""msgid ""
msgstr "Language: xx\n"

#, fuzzy
#| msgid "Dealt"
msgid "Deal"
msgstr "doubtful"
msgctxt "a button"
msgid "Pass"
msgstr ""
  "two \"lines\"\n"
  "and a \\"

#, fuzzy
#~ msgid "Gone"
#~ msgstr "old"

msgid "Take"
msgstr "täke"

msgid "Draw"
msgstr ""
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_catalogue_is_read_as_editors_save_it(tmp_path, encoding, newline):
    (path := tmp_path / "xx.po").write_text(AS_AN_EDITOR_SAVES_IT, encoding=encoding, newline=newline)
    assert read_catalogue(path) == {("a button", "Pass"): 'two "lines"\nand a \\', ("", "Take"): "täke"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b'msgid "a"\nmsgstr "cut sho', "Line 2 of .*xx.po"), ('msgid "é"'.encode("cp1252"), "not UTF-8")],
)
def test_a_damaged_catalogue_is_refused_with_the_cause(tmp_path, content, cause):
    (path := tmp_path / "xx.po").write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_catalogue(path)
