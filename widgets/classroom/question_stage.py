"""A question as everybody may see it: its words and cards, and on the projector what the class made of it."""

from cardgames.classroom import questions
from cardgames.classroom.questions import Asked
from cardgames.classroom.store import Store
from cardgames.classroom.stored_questions import kind_of
from cardgames.questions.forms import Bars, Options
from cardgames.questions.keys import Key
from cardgames.questions.moves import Moves
from cardgames.questions.question import Question
from widgets.classroom import question_words as words
from widgets.classroom.spread import spread
from widgets.classroom.words import ANSWERED
from widgets.felt.cloth import felt
from widgets.felt.scene import Scene
from widgets.question.parts import cloth, paragraphs
from widgets.screen.markup import Child, Node, tag


def heading(question: Question, lang: str) -> str:
    name = words.HEADINGS[kind_of(question)](lang, id=question.id)
    return f"{name}. {question.title.words(lang)}" if question.title.en else name


def name_of(question: Question, lang: str) -> str:
    """In a list."""
    return heading(question, lang) if question.id else question.text.words(lang)


def asks(question: Question, lang: str) -> list[Node]:
    """What a teacher typed has no markup, not even backticks."""
    text = question.text.words(lang)
    return paragraphs(text) if question.id else [tag("p", text)]


def cards_shown(question: Question, lang: str) -> Child:
    if isinstance(question.form, Moves):
        state = question.form.state
        return felt(Scene(state.view(state.turn), lang, you=state.turn, open_state=state, is_diagram=True))
    return cloth(question.shown, lang)


def revealed(asked: Asked) -> Key | None:
    """The one way by which a phone or the projector learns a key."""
    return asked.key if asked.stage == "answer" else None


def working(key: Key, lang: str) -> list[Node]:
    return paragraphs(key.working.words(lang)) if key.working else []


def how_many(store: Store, asked: Asked, lang: str) -> str:
    count = len(questions.answers(store, asked.id))
    return ANSWERED(lang, n=count, of=count + len(questions.awaited(store, asked.id)))


def on_projector(store: Store, asked: Asked, lang: str) -> Node:
    form = asked.form
    question = tag("div.cg-stack.cg-poll-text", *asks(asked.question, lang), cards_shown(asked.question, lang))
    if asked.stage != "open":
        beside = result(store, asked, lang)
    else:
        options = form.options if isinstance(form, Options) and not isinstance(form, Moves) else ()
        listed = bool(options) and tag("ul.cg-stack", *(tag("li.cg-panel", each.words(lang)) for each in options))
        beside = tag("div.cg-stack", listed, tag("h2.cg-sign", how_many(store, asked, lang), role="status"))
    return tag("div.cg-poll.cg-columns", question, beside, key="poll", data_stage=asked.stage)


def the_answer(asked: Asked, lang: str) -> str | None:
    sentence = words.IN_OUR_SAMPLE if asked.key and asked.key.is_sample else words.THE_ANSWER
    truth = asked.truth_in_words(lang)
    return truth and sentence(lang, answer=truth)


def result(store: Store, asked: Asked, lang: str) -> Node:
    key, given = revealed(asked), [each.given for each in questions.answers(store, asked.id)]
    drawn = spread(asked.form, given, key and key.truth, lang, bool(key and key.is_sample))
    truth: list[Child] = []
    if key is None:
        truth = [asked.stage == "answer" and tag("p", words.WORKING_OUT(lang))]
    elif key.truth is not None and not isinstance(asked.form, Bars):
        right = sum(bool(asked.is_right(each)) for each in given)
        score = not asked.question.is_prediction and bool(given) and words.GOT_IT(lang, n=right, of=len(given))
        said = tag("h2", the_answer(asked, lang))
        truth = [tag("div.cg-stack.cg-truth", said, *working(key, lang), score and tag("p.cg-faint", score))]
    return tag("div.cg-stack", drawn, *truth, key="result")
