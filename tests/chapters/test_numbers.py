"""A number in the prose must be one that its section computes, unless it is listed here with its origin."""

import re

import pytest

from tests.chapters.reading import CHAPTERS, TEACHERS, sections

NUMBER = re.compile(r"\d+/\d+|\d+(?:,\d{3})*(?:\.\d+)?%?")
NOT_A_RESULT = re.compile(
    r"""
      ^\#.* | \[[^\n]*?\]\([^)]*\)  # headings, links and references
    | `[^`]*` | <[^>]*>             # code and markup
    | \$\$[^$]*\$\$ | \$[^$]*\$     # formulas, which claims/ checks
    | \d+[♠♥♦♣] | \b[A-Z]\d+\b      # cards and rules
    | \b(?:1[789]|20)\d\d(?!,)s?\b | \b(?:1[789]|20)\d\d(?=,\ )  # years
    | \b(?:seats?|players?|part|bot|chapters?)\ \d+(?:(?:,|\ and|\ to|\ or)\ \d+)*
    """,
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
GIVEN = {
    "36": "the pack, by the rules",
    "2,000": "the limit of rule G4",
    "7, 8, 9, 10": "the order of the ranks",
    "1, 1, 2, 2, 3, 3": "a sequence that claims/ checks",
    "It says 50": "the published puzzle",
}


def unsupported(text, computed):
    for given in GIVEN:
        text = re.sub(rf"(?<![\d.,]){given}(?![\d%]|[.,]\d)", "", text)
    return sorted(set(NUMBER.findall(NOT_A_RESULT.sub(" ", text))) - set(NUMBER.findall(computed)))


def test_a_stale_or_invented_number_is_noticed():
    text = "By 1821, seat 2 loses 39.6% of 1,000 games with 10♠ (P15), or 17/33 in [chapter 4](04-x.ipynb), 36.5 times."
    assert unsupported(text, "1,000 games; 39.6%; 17/33; 36.5") == []
    assert unsupported(text, "1,001 games; 39.7%; 17/34; 36.6") == ["1,000", "17/33", "36.5", "39.6%"]


@pytest.mark.parametrize("name", CHAPTERS)
def test_each_number_in_the_prose_is_computed_in_its_section(name):
    whole = "".join(computed for _, _, computed in sections(name))
    stale = {
        heading: unsupported(text, whole if heading.startswith(("Summary", "Counting witnesses")) else computed)
        for heading, text, computed in sections(name)
    }
    assert {heading: numbers for heading, numbers in stale.items() if numbers} == {}


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_teachers_page_quotes_the_chapters_results(name):
    lessons = re.split(r"^## ", TEACHERS.read_text(encoding="utf-8"), flags=re.MULTILINE)
    [lesson] = [each for each in lessons if each.startswith(f"{int(name[:2])}. ")]
    without_minutes = re.sub(r"^\| \d+ \|", "", "# " + lesson, flags=re.MULTILINE)
    assert unsupported(without_minutes, "".join(computed for _, _, computed in sections(name))) == []
