"""The question on the screens, as the teacher sees it: who has answered what, and what can be done next."""

from collections import defaultdict
from collections.abc import Sequence

from cardgames.classroom import questions, seating
from cardgames.classroom.questions import Asked
from cardgames.classroom.store import Store
from widgets.classroom import question_words as words
from widgets.classroom.page import act
from widgets.classroom.question_stage import asks, cards_shown, heading, how_many, result, the_answer
from widgets.screen.markup import Child, Node, button, select, tag


def who_answered(store: Store, asked: Asked, lang: str) -> Node:
    held = any(table["status"] == "playing" for table in seating.tables(store))
    notes = [words.STAGES[asked.stage](lang), *[words.GAMES_WAIT(lang)] * held]
    truth = the_answer(asked, lang)
    awaited = [row["name"] for row in questions.awaited(store, asked.id)]
    whose = [(each.pupil, each.name) for each in questions.answers(store, asked.id) if each.name]
    return tag(
        "section.cg-poll.cg-stack",
        tag("h2", heading(asked.question, lang)),
        *asks(asked.question, lang),
        truth and tag("p.cg-faint", truth),
        _controls(asked, lang),
        tag("p", tag("b", how_many(store, asked, lang)), " ", " ".join(notes), role="status"),
        tag(
            "ul.cg-who-said",
            bool(awaited) and _group(words.NOT_YET(lang, n=len(awaited)), awaited, ".cg-awaited"),
            *_groups(store, asked, lang),
            key="who",
        ),
        asked.stage != "open" and result(store, asked, lang),
        cards_shown(asked.question, lang),
        bool(whose)
        and select(words.DELETE_ANSWER_OF(lang), [("", "—"), *whose], "", act("delete_answer", question=asked.id)),
        key="poll",
        data_stage=asked.stage,
    )


def _controls(asked: Asked, lang: str) -> Node:
    has_answer = asked.key is None or asked.key.truth is not None
    stages = {"spread": words.SHOW_SPREAD, "answer": words.SHOW_ANSWER, "open": words.REOPEN}
    # Every button keeps its place, so that a second click cannot land on another.
    buttons = [
        button(
            label(lang),
            act("question", do="show", question=asked.id, stage=stage),
            enabled=stage != asked.stage and (stage != "answer" or has_answer),
            data_once=True,
        )
        for stage, label in stages.items()
    ]
    for do, label in {"put_away": words.PUT_AWAY, "withdraw": words.WITHDRAW}.items():
        buttons.append(button(label(lang), act("question", do=do, question=asked.id), data_once=True))
    return tag("div.cg-row", *buttons, key="controls")


def _groups(store: Store, asked: Asked, lang: str) -> list[Child]:
    names: defaultdict[tuple[str, bool], list[str]] = defaultdict(list)
    for each in sorted(questions.answers(store, asked.id), key=lambda each: asked.form.read(each.given)):
        is_right = bool(asked.is_right(each.given))
        names[asked.in_words(each.given, lang), is_right].append(each.name or "—")
    return [_group("✓ " * right + said, who, ".cg-right" * right) for (said, right), who in names.items()]


def _group(said: str, names: Sequence[str], style: str) -> Node:
    return tag(f"li{style}", tag("b", said), " ", tag("span", ", ".join(names)))
