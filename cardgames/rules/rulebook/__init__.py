"""The rulebook: every rule's id, its text in two languages, and where it comes from."""

from cardgames.rules.rulebook import akulina, durak, general, relatives
from cardgames.rules.rulebook.rule import MARKS, Rule

__all__ = ["MARKS", "RULES", "Rule"]

RULES = {rule.id: rule for part in (general, akulina, durak, relatives) for rule in part.RULES}
