"""A question on a pupil's phone. It is drawn from the wording and that pupil's own answer, until the reveal."""

from typing import Any

from cardgames.classroom import questions
from cardgames.classroom.questions import Question
from cardgames.classroom.store import Store
from cardgames.classroom.wording import Solution, Wording
from cardgames.questions.answer_forms import Amount, Bars, Options
from widgets.classroom import question_words as words
from widgets.classroom.page import act
from widgets.classroom.question_stage import asks, cards_shown, heading, revealed, working
from widgets.felt.cloth import felt
from widgets.question import guessing
from widgets.question.parts import with_code
from widgets.question.puzzle import unsolved
from widgets.screen.markup import Action, Child, Node, tag

_STEP = 5  # Each step of a drag is a message, and the server drops a page that sends too many.


class Answering:
    """The page hands it every action named "question", whose `do` names one of its `on_` methods."""

    def __init__(self, store: Store, pupil: int) -> None:
        self.store, self.pupil = store, pupil
        self._dragged: dict[int, list[int]] = {}

    def describe(self, question: Question, lang: str) -> Node:
        wording, given = question.wording, questions.answer_of(self.store, self.pupil, question.id)
        is_open = question.stage == "open"
        cards = cards_shown(wording, lang)
        return tag(
            "div.cg-poll.cg-exercise.cg-predict.cg-stack",
            tag("h2.cg-faint", heading(question.source, wording, lang), data_summons=question.stage),
            *asks(wording, lang),
            is_open and not wording.position and cards,
            is_open and self._ways_to_answer(question, given, lang),
            tag("div.cg-stack", *_news(question, given, lang), role="status", key="news"),
            not is_open and cards,
            key=f"question {question.id}",
            data_stage=question.stage,
        )

    def _ways_to_answer(self, question: Question, given: Any, lang: str) -> Node:
        def send(do: str) -> Action:
            return act("question", do=do, question=question.id)

        if position := question.wording.position:
            scene = unsolved(position, lang, lambda move: send("move") | {"move": move})
            scene.is_diagram = True
            chosen = None if given is None else question.wording.moves[given]
            scene.advised = [move for move in scene.moves if (scene.click(move) or {}).get("move") == chosen]
            return felt(scene)
        match form := question.wording.form:
            case Options():
                return guessing.option_buttons(form, lang, send("choose"), given)
            case Amount():
                return guessing.number_form(form, lang, send("number") | {"lang": lang}, given or "", words.SEND)
            case Bars():
                return guessing.bar_handles(form, self._bars(question.id), lang, send("drag"), send("bars"), _STEP)

    def _bars(self, question: int) -> list[int]:
        if question not in self._dragged:
            found = questions.find(self.store, question)
            even = guessing.even_bars(form, _STEP) if found and isinstance(form := found.wording.form, Bars) else []
            self._dragged = {question: even and (questions.answer_of(self.store, self.pupil, question) or even)}
        return self._dragged[question]

    def on_choose(self, question: int, option: int) -> None:
        questions.answer(self.store, self.pupil, int(question), int(option))

    def on_move(self, question: int, move: str) -> None:
        found = questions.find(self.store, int(question))
        if found and move in found.wording.moves:
            self.on_choose(question, found.wording.moves.index(move))

    def on_number(self, question: int, value: dict[str, str], lang: str = "en") -> None:
        questions.answer(self.store, self.pupil, int(question), " ".join(str(value["answer"]).split()), lang)

    def on_drag(self, question: int, bar: int, value: int) -> None:
        self._bars(int(question))[bar] = min(max(int(value), 0), 100)

    def on_bars(self, question: int) -> None:
        questions.answer(self.store, self.pupil, int(question), self._bars(int(question)))


def _news(question: Question, given: Any, lang: str) -> list[Child]:
    wording, solution = question.wording, revealed(question)
    mine = None if given is None else wording.in_words(given, lang)
    if question.stage == "open":
        if mine is None:
            return [tag("p.cg-faint", words.ONLY_THE_TEACHER(lang))]
        return [tag("p.cg-verdict", words.KEPT(lang, answer=mine), data_reveal=mine)]
    if solution is None or solution.truth is None:
        waiting = words.WORKING_OUT if question.stage == "answer" and solution is None else words.CLOSED
        return [guessing.side_by_side(mine, None, lang, words.YOUR_ANSWER), tag("p", waiting(lang))]
    if isinstance(form := wording.form, Bars):
        return [
            guessing.bar_groups(form, given and form.read(given), solution.truth, lang, is_sample=solution.is_sample)
        ]
    return [
        guessing.side_by_side(mine, solution.in_words(wording, lang), lang, words.YOUR_ANSWER, solution.is_sample),
        given is not None and _verdict(wording, solution, given, lang),
        bool(solution.working) and tag("p.cg-faint", words.WORKING(lang)),
        *working(solution, lang),
    ]


def _verdict(wording: Wording, solution: Solution, given: Any, lang: str) -> Child:
    if solution.is_right(wording, given):
        return tag("p.cg-verdict.cg-right", tag("b", f"✓ {words.RIGHT(lang)}"))
    remark = solution.remark(wording, given)
    # A prediction is a guess, and no guess is a mistake.
    return wording.kind != "prediction" and tag(
        "p.cg-verdict.cg-wrong", tag("b", words.NOT_RIGHT(lang)), " ", *with_code(remark.words(lang) if remark else "")
    )
