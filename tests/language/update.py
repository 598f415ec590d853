"""Bring the catalogues up to date with the English in the code: python -m tests.language.update [NEW LANGUAGE]

A text whose English has changed keeps its old translation, marked fuzzy, and stays English until that mark goes.
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords
from babel.messages.pofile import read_po, write_po

import cardgames
from cardgames.study.rule_code import NOTE, code_of

ROOT = Path(__file__).parents[2]
LOCALES = ROOT / "cardgames" / "language" / "locales"
SOURCES = sorted(file for package in ("cardgames", "widgets", "chapters") for file in (ROOT / package).rglob("*.py"))
KEYWORDS = parse_keywords(["Text:1,1t", "Text:1,2c,2t", "Text:1,2c,3t"])  # A last comma counts as an argument.
HEADER = r"""# The texts of cardgames. docs/contributor/code.md explains the blanks.
msgid ""
msgstr ""
"Language: {lang}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def extracted():
    template = Catalog()
    for file in SOURCES:
        for _, english, comments, context in extract_from_file("python", file, KEYWORDS, ["Translators:"]):
            place = (file.relative_to(ROOT).as_posix(), None)
            template.add(english, locations=[place], auto_comments=comments, context=context)
    for game in map(cardgames.game, cardgames.games()):
        for excerpt in (each for rule in game.rulebook for each in code_of(game, rule.id)):
            for note in excerpt.notes():
                template.add(note, locations=[(excerpt.file, None)], context=NOTE)
    return template


def opened(path):
    with path.open("rb") as file:
        return without_format_flags(read_po(file, abort_invalid=True))


def without_format_flags(catalogue):
    """Babel takes “95 % range” for a blank of Python's, and our blanks are checked by `test_catalogues.py`."""
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}
    return catalogue


def save(catalogue, path):
    for message in catalogue:
        if not message.fuzzy:  # Only a translator who has yet to catch up needs the old English.
            message.previous_id = []
            message.user_comments = [line for line in message.user_comments if not line.startswith("|")]
    with path.open("wb") as file:
        file.write(HEADER.format(lang=path.stem).encode())
        write_po(file, catalogue, width=120, omit_header=True, ignore_obsolete=True, include_previous=True)


def update(path):
    catalogue = opened(path) if path.exists() else Catalog()
    catalogue.update(extracted(), update_creation_date=False)
    save(without_format_flags(catalogue), path)
    return [message.id for message in catalogue if message.id and (message.fuzzy or not message.string)]


if __name__ == "__main__":
    for path in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{new}.po" for new in sys.argv[1:])}):
        print(f"{path.name}: {len(update(path))} to translate")
