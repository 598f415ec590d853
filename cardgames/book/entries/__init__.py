"""What the two encyclopedia entries say, statement by statement, so that a reader can check a rule against them."""

from cardgames.book.entries import akulina, durak
from cardgames.book.entries.statement import Entry, Statement
from cardgames.engine.game import Game
from cardgames.rules.pairing import Pairing

__all__ = ["ENTRIES", "Entry", "Statement", "statements_for"]

ENTRIES = {"akulina": akulina.ENTRY, "durak": durak.ENTRY}


def statements_for(rule: str, game: Game | None = None) -> list[Statement]:
    """Those that a rule rests on. Given a game, only those in the entry on its family."""
    entries = ENTRIES.values() if game is None else [ENTRIES["akulina" if isinstance(game, Pairing) else "durak"]]
    return [each for entry in entries for each in entry.statements if rule in each.rules.split()]
