import pytest

import cardgames
from cardgames.language import LANGUAGES
from tests.playthroughs.write import file_of, kept_games, playthrough

BOOK_GAMES = cardgames.games()


@pytest.mark.parametrize("name", BOOK_GAMES)
def test_a_game_is_played_and_told_as_it_was(name):
    for lang in LANGUAGES:
        kept = file_of(name, lang).read_text(encoding="utf-8")
        assert playthrough(kept_games(name), lang) == kept, "If it is meant: python -m tests.playthroughs.write"


def test_every_rule_that_a_move_can_cite_is_in_a_playthrough():
    told = "".join(file_of(name, "en").read_text(encoding="utf-8") for name in BOOK_GAMES)
    cited = {rule for line in told.splitlines() if line[:1].isdigit() for rule in line.rsplit("(")[-1][:-1].split()}
    assert set(cardgames.RULES) - cited == {"G4"}
