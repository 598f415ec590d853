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
from widgets.question import parts
from widgets.question.answer_form import AnswerForm
from widgets.question.parts import with_code
from widgets.screen.markup import Child, Node, tag

_STEP = 5  # Each step of a drag is a message, and the server drops a page that sends too many.


class Answering:
    """The page hands it every action named "question", whose `do` names one of its `on_` methods."""

    def __init__(self, store: Store, pupil: int) -> None:
        self.store, self.pupil = store, pupil
        self._controls: dict[int, AnswerForm] = {}

    def describe(self, asked: Asked, lang: str) -> Node:
        question, given = asked.question, questions.answer_of(self.store, self.pupil, asked.id)
        is_open, cards = asked.stage == "open", cards_shown(question, lang)
        send = act("question", do="answer", question=asked.id, lang=lang)
        return tag(
            "div.cg-poll.cg-exercise.cg-predict.cg-stack",
            tag("h2.cg-faint", heading(question, lang), data_summons=asked.stage),
            *asks(question, lang),
            is_open and not isinstance(asked.form, Moves) and cards,
            is_open and self._controls_for(asked).draw(lang, send, words.SEND, given, is_small=True),
            tag("div.cg-stack", *_news(asked, given, lang), role="status", key="news"),
            not is_open and cards,
            key=f"question {asked.id}",
            data_stage=asked.stage,
        )

    def _controls_for(self, asked: Asked) -> AnswerForm:
        if asked.id not in self._controls:
            given = questions.answer_of(self.store, self.pupil, asked.id)
            self._controls = {asked.id: AnswerForm(asked.form, given, _STEP)}
        return self._controls[asked.id]

    def on_answer(self, question: int, lang: str = "en", **click: Any) -> None:
        asked = questions.find(self.store, int(question))
        if asked is None or (given := self._controls_for(asked).answer(**click)) is None:
            return
        if isinstance(asked.form, Moves):
            if given not in asked.form.taps:
                return
            given = asked.form.taps.index(given)
        questions.answer(self.store, self.pupil, asked.id, given, lang)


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
