"""A ready lesson on the teacher's page: one button that says what it will do next."""

from cardgames.book import contents
from cardgames.book.chapter import Play, Stage
from cardgames.classroom import ready_lesson
from cardgames.classroom.ready_lesson import Step
from cardgames.classroom.store import Store
from cardgames.language import Text
from widgets.classroom import question_words as words
from widgets.classroom.page import act
from widgets.question.parts import with_code
from widgets.screen.markup import Child, Node, button, select, tag
from widgets.screen.picker import full_title


def chapters(lang: str) -> list[tuple[object, str]]:
    return [(each.number, each.heading(lang)) for each in contents.chapters()]


def lesson_panel(store: Store, lang: str) -> Node:
    step = ready_lesson.next_step(store)
    choices = [("", words.NO_LESSON(lang)), *chapters(lang)]
    chooser = select(words.LESSON(lang), choices, step.chapter if step else "", act("question", do="lesson"))
    steps = _steps(store, step, lang) if step else []
    return tag("section.cg-panel.cg-stack.cg-lesson", chooser, *steps, key="lesson")


def _steps(store: Store, step: Step, lang: str) -> list[Child]:
    def press(label: str, way: str, enabled: bool = True, style: str = "") -> Node:
        send = act("question", do="step", way=way, step=step)
        return button(label, send, enabled=enabled, style=style, data_once=True, data_lesson=way, key=way)

    subject, parts = step.part.subject, len(ready_lesson.parts_of(step.chapter)) - 1
    if step.does == "over":
        main = press(words.OVER(lang), "next", enabled=False)
    else:
        what = _titles(subject, lang) if isinstance(subject, Play) else subject
        main = press(words.NEXT[step.does](lang, what=what), "next", style=".cg-main")
    coming = contents.question(str(subject)) if step.does == "send" else None
    now, following = step.stage_in_hand, step.part.stage
    return [
        main,
        tag(
            "div.cg-row",
            press(words.BACK(lang), "back", ready_lesson.can_go_back(step)),
            press(words.START_AGAIN(lang), "again")
            if step.does == "over"
            else press(words.SKIP(lang), "skip", following is not None),
            following is not None and tag("p.cg-faint", words.PART(lang, n=step.at + 1, of=parts)),
        ),
        now and _stage(words.NOW, now, lang),
        following and following != now and _stage(words.THEN, following, lang, ".cg-faint"),
        coming is not None and tag("p.cg-faint", coming.text.words(lang)),
    ]


def _stage(when: Text, stage: Stage, lang: str, style: str = "") -> Node:
    return tag(f"p{style}", tag("b", when(lang, n=stage.minutes)), " ", *with_code(stage.what(lang)))


def _titles(play: Play, lang: str) -> str:
    one, *others = (full_title(game, lang) for game in play.games)
    if play.position:
        return play.position.name(lang)
    return words.TWO_GAMES(lang, one=one, other=others[0]) if others else one
