"""The question on the screens, as the teacher sees it: who has answered what, and what can be done next."""

from collections import defaultdict
from collections.abc import Sequence

from cardgames.classroom import questions, seating
from cardgames.classroom.questions import Question
from cardgames.classroom.store import Store
from widgets.classroom import question_words as words
from widgets.classroom.page import act
from widgets.classroom.question_stage import asks, cards_shown, heading, how_many, result, the_answer
from widgets.screen.markup import Child, Node, button, tag


def who_answered(store: Store, question: Question, lang: str) -> Node:
    wording, solution = question.wording, question.solution
    held = any(table["status"] == "playing" for table in seating.tables(store))
    notes = [words.STAGES[question.stage](lang), *[words.GAMES_WAIT(lang)] * held]
    truth = the_answer(wording, solution, lang) if solution and solution.truth is not None else None
    awaited = [row["name"] for row in questions.awaited(store, question.id)]
    return tag(
        "section.cg-poll.cg-stack",
        tag("h2", heading(question.source, wording, lang)),
        *asks(wording, lang),
        truth and tag("p.cg-faint", truth),
        _controls(question, lang),
        tag("p", tag("b", how_many(store, question, lang)), " ", " ".join(notes), role="status"),
        tag(
            "ul.cg-who-said",
            bool(awaited) and _group(words.NOT_YET(lang, n=len(awaited)), awaited, ".cg-awaited"),
            *_groups(store, question, lang),
            key="who",
        ),
        question.stage != "open" and result(store, question, lang),
        cards_shown(wording, lang),
        key="poll",
        data_stage=question.stage,
    )


def _controls(question: Question, lang: str) -> Node:
    has_answer = question.solution is None or question.solution.truth is not None
    stages = {"spread": words.SHOW_SPREAD, "answer": words.SHOW_ANSWER, "open": words.REOPEN}
    # Every button keeps its place, so that a second click cannot land on another.
    buttons = [
        button(
            label(lang),
            act("question", do="show", question=question.id, stage=stage),
            enabled=stage != question.stage and (stage != "answer" or has_answer),
            data_once=True,
        )
        for stage, label in stages.items()
    ]
    for do, label in {"put_away": words.PUT_AWAY, "withdraw": words.WITHDRAW}.items():
        buttons.append(button(label(lang), act("question", do=do, question=question.id), data_once=True))
    return tag("div.cg-row", *buttons, key="controls")


def _groups(store: Store, question: Question, lang: str) -> list[Child]:
    wording, solution = question.wording, question.solution
    names: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    for each in sorted(questions.answers(store, question.id), key=lambda each: wording.form.read(each.given)):
        is_right = bool(solution and solution.is_right(wording, each.given))
        names[wording.in_words(each.given, lang), is_right].append(each.name or "—")
    return [_group("✓ " * right + said, who, ".cg-right" * right) for (said, right), who in names.items()]


def _group(said: str, names: Sequence[str], style: str) -> Node:
    return tag(f"li{style}", tag("b", said), " ", tag("span", ", ".join(names)))
