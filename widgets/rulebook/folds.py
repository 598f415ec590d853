"""What a rule opens to show: the entry's own statements, and the code."""

from cardgames.book.entries import Statement, statements_for
from cardgames.engine.game import Game
from cardgames.language import Text
from cardgames.study.rule_code import Excerpt, code_of
from widgets.screen.markup import Child, Node, tag

WHAT_IT_SAYS = Text("What the entry says")


def entry_fold(game: Game, rule: str, lang: str, is_open: bool = False) -> Child:
    """Nothing for a rule that is not the entry's."""
    places: dict[Text, list[Statement]] = {}
    for statement in statements_for(rule, game):
        places.setdefault(statement.place, []).append(statement)
    passages = [_passage(place, said, lang) for place, said in places.items()]
    summary = tag("summary", WHAT_IT_SAYS(lang), aria_label=f"{WHAT_IT_SAYS(lang)}: {rule}")
    return bool(passages) and tag(
        "details.cg-fold.cg-source", summary, tag("div", *passages), data_entry=rule, open=is_open
    )


def _passage(place: Text, statements: list[Statement], lang: str) -> Node:
    def line(statement: Statement) -> Node:
        return tag("p", statement.retelling(lang), " ", tag("i", f"({statement.quotation(lang)})", translate="no"))

    return tag("div.cg-passage", tag("p.cg-faint", place(lang)), *map(line, statements))


def code_fold(game: Game, rule: str, lang: str) -> Child:
    """Nothing for a reader's remark, which no code carries out."""
    listings = [_listing(excerpt, lang) for excerpt in code_of(game, rule)]
    summary = tag("summary", _CODE(lang), aria_label=f"{_CODE(lang)}: {rule}")
    return bool(listings) and tag("details.cg-fold.cg-source", summary, tag("div", *listings), data_code=rule)


def _listing(excerpt: Excerpt, lang: str) -> Node:
    """Each line is a block of its own, so that on a phone it wraps under its own indentation."""
    lines, in_docstring = [], False
    for line in excerpt.words(lang).splitlines():
        words = line.lstrip()
        is_remark = in_docstring or words.startswith(('"""', "#"))
        in_docstring ^= line.count('"""') == 1
        indent = f"--indent:{len(line) - len(words)}"
        lines.append(tag("span.cg-remark" if is_remark else "span", words or " ", style=indent))
    return tag("figure", tag("figcaption.cg-faint", excerpt.file), tag("pre", *lines), translate="no")


_CODE = Text("The code")
