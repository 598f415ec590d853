"""A question, as an activity."""

from cardgames.classroom import questions
from cardgames.classroom.activities import Activity
from cardgames.classroom.questions import Asked
from cardgames.classroom.store import Store
from widgets.classroom import question_stage
from widgets.classroom import question_words as words
from widgets.classroom.activity import ActivityView, Projected
from widgets.classroom.answering import Answering
from widgets.classroom.titles import dotted
from widgets.classroom.turns import Turns
from widgets.classroom.who_answered import who_answered
from widgets.screen.markup import Child


class QuestionView(ActivityView):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.answering = Answering(store)

    def _asked(self, activity: Activity) -> Asked:
        asked = questions.find(self.store, activity.subject)
        assert asked is not None
        return asked

    def title(self, activity: Activity, lang: str) -> str:
        asked = self._asked(activity)
        return dotted(
            f"{asked.id}. {question_stage.name_of(asked.question, lang)}", words.WITHDRAWN(lang) * asked.withdrawn
        )

    def projected(self, activity: Activity, lang: str) -> Projected:
        asked = self._asked(activity)
        main = question_stage.on_projector(self.store, asked, lang)
        return Projected(question_stage.heading(asked.question, lang), "", main, "below" * (asked.stage == "open"))

    def for_the_teacher(self, activity: Activity, lang: str) -> Child:
        return who_answered(self.store, self._asked(activity), lang)

    def for_a_pupil(self, activity: Activity, turns: Turns, lang: str) -> Child:
        return self.answering.describe(self._asked(activity), turns, lang)

    def show_again(self, activity: Activity) -> None:
        questions.show(self.store, activity.subject)
