"""The teachers' page of the manual, written from the chapters' files."""

from textwrap import fill

from cardgames.book import BOOK, contents
from cardgames.book.chapter import Chapter, Play

PLANS = BOOK.parent / "docs" / "teacher" / "lesson-plans.md"
_OPENING = """<!-- Written by `python -m chapters.refresh` from the plans in cardgames/book/. -->
# Lesson plans

Each chapter makes one lesson of 45 minutes, for pupils of about fourteen. None has been timed in a classroom. In [a
class](classroom.md), **Next** goes through every row, and sends what is *on phones*; 4b is the second
prediction of chapter 4.

For real cards, bring one pack for every four pupils, and take out the twos to fives. The traditional names for a loser
and the headscarf are history to discuss, and are best not applied to a pupil."""


def lesson_plans() -> str:
    return "\n\n".join([_OPENING, *map(plan_of, contents.chapters())]) + "\n"


def plan_of(chapter: Chapter) -> str:
    plan = chapter.plan
    rows = (f"| {each.minutes} | {each.what.en} | {'; '.join(map(_named, each.on_phones))} |" for each in plan.stages)
    parts = [
        f"## {chapter.heading('en')}",
        fill(f"**Pupils need** {plan.needs}", 120),
        "\n".join(["| minutes | what happens | on phones |", "| --- | --- | --- |", *rows]),
        fill(f"**Usual wrong ideas.** {plan.wrong_ideas}", 120),
        fill(f"**With real cards.** {plan.real_cards}", 120),
    ]
    return "\n\n".join(parts)


def _named(part: str | Play) -> str:
    if isinstance(part, str):
        return part
    if part.position:
        return f"{part.games[0].title.en}: {part.position.name.en}"
    return f"{part.games[0].title.en} for {part.games[0].players}" + ", by both readings" * (len(part.games) > 1)
