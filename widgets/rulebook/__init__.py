"""A game's rules, each with its code and a game that shows it."""

from widgets.rulebook.entry_rules import EntryRules
from widgets.rulebook.rulebook import Rulebook

__all__ = ["EntryRules", "Rulebook"]
