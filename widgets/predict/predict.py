"""`Predict`: commit to a guess, and only then see the result."""

import json
from contextlib import suppress
from html import escape
from typing import Any, cast

import traitlets

from cardgames.answers.answer import GUESS
from cardgames.book.contents import find_prediction
from cardgames.language import LANGUAGES, Text
from cardgames.questions import forms
from cardgames.questions.forms import Amount, Bars, Options
from cardgames.questions.keys import Key
from cardgames.questions.verdicts import as_html
from widgets.predict.folds import fold_outputs_in_jupyterlab
from widgets.question.answer_form import AnswerForm
from widgets.question.parts import YOURS, beside_the_truth, cloth, paragraphs
from widgets.question.pupils import WithPupils
from widgets.screen.assets import assets
from widgets.screen.markup import Node, action, button, tag


class Predict(WithPupils):
    """`Predict("4a")` asks one of the book's predictions, and hides the cells tagged `after-4a` until it is answered.

    `answer` can be observed. It is None until then, and after a skip; otherwise a choice's place from 0, a number, or
    the bars' shares. It is kept for the pupil, and the browser is sent the truth only afterwards.
    """

    _esm = WithPupils._esm + assets("predict/folds.js")
    _css = assets("screen/screen.css", "felt/felt.css", "exercise/exercise.css", "predict/predict.css")
    answer = traitlets.Any(None, read_only=True)

    def __init__(self, prediction: str, /, *, lang: str | None = None, **keywords: Any) -> None:
        self._prediction = find_prediction(prediction)
        self._key = GUESS + self._prediction.id
        self._form = cast(forms.AnswerForm, self._prediction.form)
        self._controls = AnswerForm(self._form)
        self._guess: Any = None
        self._is_answered = False
        fold_outputs_in_jupyterlab()
        super().__init__(lang, **keywords)

    def trait_values_now(self) -> dict[str, object]:
        return {"answer": self._guess}

    def follow_work(self) -> None:
        self._guess, self._is_answered = None, False
        with suppress(ValueError, LookupError, TypeError, RecursionError):  # It is asked again.
            saved = json.loads(self.own_work[self._key])["guess"]
            self._guess, self._is_answered = None if saved is None else self._form.read(saved), True

    def pupil_changed(self) -> None:
        super().pupil_changed()
        self._controls = AnswerForm(self._form)

    def _commit(self, guess: Any) -> None:
        if not self._is_answered:
            words = None if guess is None else {lang: self._form.words(guess, lang) for lang in LANGUAGES}
            self.keep({self._key: json.dumps({"guess": guess, "words": words}, ensure_ascii=False)})

    def do_answer(self, **click: Any) -> None:
        if (given := self._controls.answer(**click)) is not None:
            form = self._form
            self._commit(form.read(form.accept(given, self.lang) if isinstance(form, Amount) else given))

    def do_skip(self) -> None:
        self._commit(None)

    def do_again(self) -> None:
        self.keep({self._key: None, f"typed {self._key}": None})

    def describe(self) -> Node:
        prediction, lang = self._prediction, self.lang
        again = button(_AGAIN(lang), action("again"), style=".cg-quiet", data_once=True, key="other")
        skip = button(_SKIP(lang), action("skip"), style=".cg-quiet.cg-skip", data_once=True, key="other")
        title, truth = tag("b.cg-grow", _PREDICT(lang)), self._is_answered and self._beside_the_truth()
        return tag(
            "div.cg-exercise.cg-predict.cg-stack",
            tag("div.cg-row", title, self.pupil_button(), again if self._is_answered else skip),
            self.pupil_list(),
            *paragraphs(prediction.text.words(lang)),
            cloth(prediction.shown, lang),
            self._on_paper(),
            not self._is_answered and self._controls.draw(lang, action("answer"), kept=f"typed {self._key}"),
            tag("div", truth, role="status", key="truth", kept=self.until_known("guess", prediction.id, YOURS(lang))),
            self._shows_work and tag("cg-folds", name=f"after-{prediction.id}", open=self._is_answered),
            role="group",
            aria_label=_PREDICT(lang),
            data_predict="answered" if self._is_answered else "open",
            data_prediction=prediction.id,
            data_keeps=self.work.name,
            kept=self.until_known("guessed", prediction.id),
        )

    def _on_paper(self) -> Node:
        """The blank question, whatever has been answered on the screen."""
        match self._form:
            case Options(options):
                lines = [f"☐ {each.words(self.lang)}" for each in options]
            case Bars(labels):
                lines = [f"{each.words(self.lang)}: {_BLANK} %" for each in labels]
            case _:
                lines = [f"{YOURS(self.lang)}: {_BLANK}"]
        return tag("div.cg-on-paper", *(tag("p", each) for each in lines), tag("p.cg-faint", _COVER(self.lang)))

    def _beside_the_truth(self) -> Node:
        key = self._prediction.key or Key()
        truth = self.host.prepared(f"truth {self._prediction.id}", lambda: key.truth)
        return beside_the_truth(self._form, self._guess, truth, self.lang, key.is_sample)

    def still(self) -> str:
        prediction, lang = self._prediction, self.lang
        rows = (row.words(lang) for row in prediction.shown)
        options = (each.words(lang) for each in self._form.options) if isinstance(self._form, Options) else ()
        listed = "".join(f"<li>{escape(each)}</li>" for each in (*rows, *options))
        question = f"<p><b>{escape(_PREDICT(lang))}.</b> {as_html(prediction.text.words(lang))}</p>"
        return f"<blockquote>{question}{listed and f'<ul>{listed}</ul>'}</blockquote>"

    def __repr__(self) -> str:
        return f"<Predict {self._prediction.id}>"


_BLANK = "_" * 12
_COVER = Text("Guess before you read on.")
_PREDICT = Text("Predict", context="the heading of a prediction")
_SKIP = Text("Skip", context="a prediction")
_AGAIN = Text("Ask me again")
