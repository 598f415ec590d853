"""A question as everybody may see it: its words and cards, and on the projector what the class made of it."""

from cardgames.classroom import questions
from cardgames.classroom.questions import Question
from cardgames.classroom.store import Store
from cardgames.classroom.wording import Solution, Wording
from cardgames.questions.answer_forms import Bars, Options
from widgets.classroom import question_words as words
from widgets.classroom.spread import spread
from widgets.classroom.words import ANSWERED
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.question.parts import cloth, paragraphs
from widgets.screen.markup import Child, Node, tag


def heading(source: str | None, wording: Wording, lang: str) -> str:
    name = words.HEADINGS[wording.kind](lang, id=source)
    return f"{name}. {wording.title.words(lang)}" if wording.title else name


def asks(wording: Wording, lang: str) -> list[Node]:
    """What a teacher typed has no markup, not even backticks."""
    text = wording.text.words(lang)
    return [tag("p", text)] if wording.kind == "typed" else paragraphs(text)


def cards_shown(wording: Wording, lang: str) -> Child:
    if state := wording.position:
        return felt(Scene(state.view(state.turn), lang, you=state.turn, open_state=state, is_diagram=True))
    return cloth(wording.rows, lang)


def revealed(question: Question) -> Solution | None:
    """The one way by which a phone or the projector learns a solution."""
    return question.solution if question.stage == "answer" else None


def working(solution: Solution | None, lang: str) -> list[Node]:
    return paragraphs(solution.working.words(lang)) if solution and solution.working else []


def how_many(store: Store, question: Question, lang: str) -> str:
    count = len(questions.answers(store, question.id))
    return ANSWERED(lang, n=count, of=count + len(questions.awaited(store, question.id)))


def on_projector(store: Store, question: Question, lang: str) -> Node:
    wording = question.wording
    asked = tag("div.cg-stack.cg-poll-text", *asks(wording, lang), cards_shown(wording, lang))
    if question.stage != "open":
        beside = result(store, question, lang)
    else:
        options = wording.form.options if isinstance(wording.form, Options) and not wording.position else ()
        listed = bool(options) and tag("ul.cg-stack", *(tag("li.cg-panel", each.words(lang)) for each in options))
        beside = tag("div.cg-stack", listed, tag("h2.cg-sign", how_many(store, question, lang), role="status"))
    return tag("div.cg-poll.cg-columns", asked, beside, key="poll", data_stage=question.stage)


def the_answer(wording: Wording, solution: Solution, lang: str) -> str:
    sentence = words.IN_OUR_SAMPLE if solution.is_sample else words.THE_ANSWER
    return sentence(lang, answer=solution.in_words(wording, lang))


def result(store: Store, question: Question, lang: str) -> Node:
    wording, solution = question.wording, revealed(question)
    given = [each.given for each in questions.answers(store, question.id)]
    drawn = spread(wording, given, solution and solution.truth, lang, bool(solution and solution.is_sample))
    truth: list[Child] = []
    if solution is None:
        truth = [question.stage == "answer" and tag("p", words.WORKING_OUT(lang))]
    elif solution.truth is not None and not isinstance(wording.form, Bars):
        right = sum(bool(solution.is_right(wording, each)) for each in given)
        score = wording.kind != "prediction" and bool(given) and words.GOT_IT(lang, n=right, of=len(given))
        said = tag("h2", the_answer(wording, solution, lang))
        truth = [tag("div.cg-stack.cg-truth", said, *working(solution, lang), score and tag("p.cg-faint", score))]
    return tag("div.cg-stack", drawn, *truth, key="result")
