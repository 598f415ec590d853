"""A question on a pupil's phone. It is drawn from the question and that pupil's own answer, until the reveal."""

from typing import Any

from cardgames.classroom import questions
from cardgames.classroom.questions import Asked
from cardgames.classroom.store import Store
from cardgames.language import Text
from cardgames.questions.forms import Bars
from cardgames.questions.moves import Moves
from widgets.classroom import question_words as words
from widgets.classroom.page import act
from widgets.classroom.question_stage import asks, cards_shown, heading, revealed, working
from widgets.classroom.turns import Turns
from widgets.question import parts
from widgets.question.answer_form import AnswerForm
from widgets.question.parts import with_code
from widgets.screen.markup import Child, Node, tag

_STEP = 5  # Each step of a drag is a message, and the server drops a page that sends too many.


class Answering:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._controls: dict[tuple[int, int], AnswerForm] = {}

    def describe(self, asked: Asked, turns: Turns, lang: str) -> Node:
        question, is_open, cards = asked.question, asked.stage == "open", cards_shown(asked.question, lang)

        def has_answered(pupil: int) -> bool:
            return questions.answer_of(self.store, pupil, asked.id) is not None

        pupil, names = turns.ask(f"question {asked.id}", has_answered, is_open, lang)
        own: list[Child] = []
        if pupil is not None:
            given = questions.answer_of(self.store, pupil, asked.id)
            send = act("answer", question=asked.id, pupil=pupil, lang=lang)
            form = is_open and self._controls_for(asked, pupil).draw(lang, send, words.SEND, given, is_small=True)
            own = [
                tag("div", form, key=pupil),
                tag("div.cg-stack", *_news(asked, given, lang), role="status", key="news"),
            ]
        return tag(
            "div.cg-poll.cg-exercise.cg-predict.cg-stack",
            names,
            tag("h2.cg-faint", heading(question, lang), data_summons=asked.stage),
            *asks(question, lang),
            is_open and not isinstance(asked.form, Moves) and cards,
            *own,
            not is_open and cards,
            key=f"question {asked.id}",
            data_stage=asked.stage,
        )

    def _controls_for(self, asked: Asked, pupil: int) -> AnswerForm:
        if (asked.id, pupil) not in self._controls:
            given = questions.answer_of(self.store, pupil, asked.id)
            self._controls = {(asked.id, pupil): AnswerForm(asked.form, given, _STEP)}
        return self._controls[asked.id, pupil]

    def answer(self, turns: Turns, question: int, pupil: int, lang: str, click: dict[str, Any]) -> None:
        asked = questions.find(self.store, question)
        if asked is None or (given := self._controls_for(asked, pupil).answer(**click)) is None:
            return
        if isinstance(asked.form, Moves):
            if given not in asked.form.taps:
                return
            given = asked.form.taps.index(given)
        questions.answer(self.store, pupil, asked.id, given, lang, turns.device_of(pupil))
        turns.pass_on()


def _news(asked: Asked, given: Any, lang: str) -> list[Child]:
    key, mine = revealed(asked), None if given is None else asked.in_words(given, lang)
    if asked.stage == "open":
        if mine is None:
            return [tag("p.cg-faint", words.ONLY_THE_TEACHER(lang))]
        return [tag("p.cg-verdict", words.KEPT(lang, answer=mine), data_reveal=mine)]
    if key is None or key.truth is None:
        waiting = words.WORKING_OUT if asked.stage == "answer" and key is None else words.CLOSED
        return [parts.side_by_side(mine, None, lang, words.YOUR_ANSWER), tag("p", waiting(lang))]
    if isinstance(form := asked.form, Bars):
        return [parts.bar_groups(form, given and form.read(given), key.truth, lang, is_sample=key.is_sample)]
    return [
        parts.side_by_side(mine, asked.truth_in_words(lang), lang, words.YOUR_ANSWER, key.is_sample),
        given is not None and _verdict(asked, *key.compare(given, form), lang),
        bool(key.working) and tag("p.cg-faint", words.WORKING(lang)),
        *working(key, lang),
    ]


def _verdict(asked: Asked, is_right: bool | None, remark: Text | None, lang: str) -> Child:
    if is_right:
        return tag("p.cg-verdict.cg-right", tag("b", f"✓ {words.RIGHT(lang)}"))
    # A prediction is a guess, and no guess is a mistake.
    return not asked.question.is_prediction and tag(
        "p.cg-verdict.cg-wrong", tag("b", words.NOT_RIGHT(lang)), " ", *with_code(remark.words(lang) if remark else "")
    )
