"""The rulebook: every rule's id, its text in every language, and where it comes from."""

from cardgames.declarations import own_words
from cardgames.engine.rule import MARKS, Rule
from cardgames.rules import house_rules
from cardgames.rules.rulebook import akulina_family, durak_family, general, relatives

__all__ = ["MARKS", "RULES", "Rule"]


class _Rulebook(dict[str, Rule]):
    def __missing__(self, rule_id: str) -> Rule:
        """A variant's own rules are not listed, but any id that a move cites can be looked up."""
        return {rule.id: rule for rule in own_words.RULES}[rule_id]


def _place(rule: Rule) -> tuple[int, int]:
    return "GPKDCRBFH".index(rule.id[0]), int(rule.id[1:])


_ALL = (rule for part in (general, akulina_family, durak_family, relatives, house_rules) for rule in part.RULES)
RULES = _Rulebook({rule.id: rule for rule in sorted(_ALL, key=_place)})
