"""The teacher's ways to put a question to the class: from a ready lesson, from the book, or typed."""

from functools import partial
from typing import Any

from cardgames.book import contents
from cardgames.classroom import activities, questions, ready_lesson
from cardgames.classroom.store import Store
from cardgames.classroom.typed_question import MAX_QUESTION, typed_question
from cardgames.questions.typed_numbers import MAX_TYPED
from widgets.classroom import question_words as words
from widgets.classroom.confirming import Confirming
from widgets.classroom.lesson_panel import chapters, lesson_panel
from widgets.classroom.page import Drafts, act
from widgets.classroom.question_stage import asks
from widgets.screen.markup import Action, Child, Node, button, fold, select, tag

_WAYS = {
    "next": ready_lesson.go_on,
    "back": ready_lesson.go_back,
    "skip": ready_lesson.skip,
    "again": ready_lesson.start_again,
}


def _do(do: str, **arguments: object) -> Action:
    return act("question", do=do, **arguments)


class Asking:
    """The page hands it every action named "question", whose `do` names one of its `on_` methods."""

    def __init__(self, store: Store, drafts: Drafts, confirming: Confirming) -> None:
        self.store = store
        self._drafts, self._confirming = drafts, confirming
        self._chapter: int | None = None  # None for a question of the teacher's own
        self._source = ""
        self._kind = "choice"
        self._sent = 0

    def panels(self, lang: str) -> list[Child]:
        after = questions.newest(self.store)
        origins = [("", words.MY_OWN(lang)), *chapters(lang)]
        origin = select(words.SOURCE(lang), origins, "" if self._chapter is None else self._chapter, _do("chapter"))
        parts = [self._own(after, lang)] if self._chapter is None else self._from_book(self._chapter, after, lang)
        return [
            lesson_panel(self.store, lang),
            fold(words.ASK(lang), origin, *parts, key=f"ask {self._sent}"),  # A new key closes and empties it.
        ]

    def _from_book(self, chapter: int, after: int, lang: str) -> list[Node]:
        offered = questions.in_chapter(chapter)
        if not offered:
            return []
        source = self._source if self._source in offered else next(iter(offered))
        names = [
            (id, f"{id}. {(each.title.words(lang) or each.text.words(lang))[:70]}") for id, each in offered.items()
        ]
        send = _do("send", source=source, after=after)
        return [
            select(words.QUESTION(lang), names, source, _do("source")),
            button(words.SEND_TO_ALL(lang), send, style=".cg-main", data_once=True),
            tag("div.cg-faint", *asks(offered[source], lang)),
        ]

    def _own(self, after: int, lang: str) -> Node:
        field = self._drafts.field
        if self._kind == "choice":
            answer = field("choices", "answer", words.CHOICES(lang), rows=3)
        else:
            answer = field("number", "answer", words.RIGHT_NUMBER(lang), maxlength=MAX_TYPED)
        kinds = [(kind, name(lang)) for kind, name in words.KINDS.items()]
        return tag(
            "form.cg-stack.cg-own-question",
            field("question", "question", words.QUESTION(lang), rows=2, maxlength=MAX_QUESTION),
            select(words.KIND(lang), kinds, self._kind, _do("kind")),
            answer,
            tag("button.cg-button.cg-main", words.SEND_TO_ALL(lang), data_once=True),
            send=_do("typed", kind=self._kind, after=after, lang=lang),
        )

    def on_chapter(self, value: str) -> None:
        self._chapter = int(value) if value and int(value) in contents.NUMBERS else None

    def on_source(self, value: str) -> None:
        self._source = str(value)

    def on_kind(self, value: str) -> None:
        self._kind = str(value)

    def on_send(self, source: str, after: int) -> None:
        questions.send_from_book(self.store, str(source), int(after))
        self._sent += 1

    def on_typed(self, kind: str, after: int, value: dict[str, str], lang: str = "en") -> None:
        question = typed_question(kind, str(value["question"]), str(value["answer"]), lang)
        questions.send_typed(self.store, question, int(after))
        for form in ("question", "choices", "number"):
            self._drafts.pop(form, None)
        self._sent += 1

    def on_show(self, question: int, stage: str | None = None) -> None:
        questions.show(self.store, int(question), stage)

    def on_put_away(self, question: int) -> None:
        activities.put_away(self.store, activities.QUESTION, int(question))

    def on_withdraw(self, question: int) -> None:
        questions.withdraw(self.store, int(question))

    def on_lesson(self, value: str) -> None:
        ready_lesson.choose(self.store, int(value) if value else None)

    def on_step(self, way: str, step: list[Any]) -> None:
        go = partial(_WAYS[way], self.store, ready_lesson.Step(*step))
        if way == "again":
            self._confirming.ask(words.SURE_TO_START_AGAIN, words.START_AGAIN_NOW, go)
        else:
            go()
