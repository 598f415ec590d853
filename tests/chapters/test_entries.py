"""Everything that the two entries say about a game is in the book.

A cell lists the statements that it retells in its metadata, under `retells`. So the wording is free, and a cell cannot
be cut or split without saying where its statements have gone.
"""

import re

import pytest

import cardgames
from tests.chapters.reading import CHAPTERS, own_cells, prose

# By chapter: each statement, and the rule that it became, if it is about the play.
STATEMENTS = {
    1: {
        "an old, popular children's game": None,
        "of the quartet family": None,
        "the word also means the card and the loser": None,
        "any number of players": None,
        "three or more, or two": None,
        "any pack, usually 36": "P10",
        "the club queen is removed": None,
        "all dealt singly, face down": "G2",
        "hands may differ by one": "P1",
        "hands are secret": None,
        "the aim": None,
        "what a pair is": "P2",
        "a pair may be two of one picture": None,
        "pairs go face down": "P4",
        "three of a kind": "P2",
        "four of a kind": "P2",
        "the spade queen never goes down": "P3",
        "who offers first, and how": "P5",
        "the draw is compulsory": "P5",
        "a pair goes down, or the card stays": "P5",
        "the drawer offers next": "P5",
        "who has no cards is safe": "G3",
        "the end": "G3",
        "no winner": "G3",
        "the loser's name": "P9",
        "the headscarf": "P9",
        "the house rules are common": None,
        "house rule 1, and its purpose": "P11",
        "house rule 2, first form": "P12",
        "house rule 2, second form": "P13",
        "house rule 2, the draw goes on leftwards": None,
        "house rule 3": "P14",
        "house rule 3, its ending": "P14",
    },
    2: {
        "Germany": None,
        "English-speaking countries": None,
        "France": None,
        "Koldunya": None,
        "Karamatka": None,
        "Vedma, where": None,
        "Vedma, its pack": None,
        "Vedma, its witch": "P3",
        "Koldun": None,
        "Koldun, its loser": "G3",
    },
    5: {
        "Fofany, its two names": None,
        "Fofany, the hidden card": "P8",
        "Fofany, a new card each time": "P3",
        "Fofany, its loser": "P9",
        "Shaluny": None,
        "Koshka, its pack": None,
        "Koshka, the deal": "K1",
        "Koshka, the stock": "K2",
        "Koshka, when drawing starts": "K3",
        "Koshka, the extra draw": "K3",
        "Koshka, its loser": "G3",
    },
    6: {
        "a variety of Simple Durak": None,
        "thought older than Perevodnoy": None,
        "never widespread": None,
        "its source": None,
        "players and pack": None,
        "the deal": "C1",
        "the first lead": "C2",
        "one card to the left": "C3",
        "the defender must beat": "D5",
        "the beater leads on": "C3",
        "the pile": "C4",
        "taking": "C5",
        "the taker is skipped": "C5",
        "the refill and its order": "C6",
        "the trump is drawn too": "C6",
        "the aim": "G3",
        "the loser": "G3",
        "variant 1, three": "C7",
        "variant 1, five": "C7",
    },
    7: {
        "Road, a variant of the three-card game": None,
        "Road, players and pack": None,
        "Road, the deal": "R1",
        "Road, the trump": "R1",
        "Road, the first lead": "R2",
        "Road, beating the top card": "R2",
        "Road, beating is a duty": "D5",
        "Road, the discard": "R3",
        "Road, taking": "R2",
        "Road, after a take": "R5",
        "Road, an empty table": "R5",
        "Road, the aim": "G3",
        "Road, the loser": "G3",
    },
}


@pytest.mark.parametrize("chapter", STATEMENTS)
def test_every_statement_is_retold_by_one_cell_which_cites_its_rule_as_the_entrys(chapter):
    claims = [(each, cell) for cell in own_cells(CHAPTERS[chapter]) for each in cell.metadata.get("retells", ())]
    assert sorted(statement for statement, _ in claims) == sorted(STATEMENTS[chapter])
    for statement, cell in claims:
        assert cell.cell_type == "markdown"
        if rule := STATEMENTS[chapter][statement]:
            assert cardgames.RULES[rule].mark == "E", statement
            assert re.search(rf"\({rule}, entry\b", cell.source), statement


@pytest.mark.parametrize("name", ["index.ipynb", "00-play.ipynb", "10-appendix.ipynb"])
def test_the_encyclopedia_and_rozaliev_are_credited(name):
    assert "Игорный Дом" in prose(name)
    assert "Rozaliev" in prose(name)
