"""`Predict`: commit to a guess, and only then see the result."""

import json
from contextlib import suppress
from html import escape
from typing import Any

import traitlets

from cardgames.exercises.predictions import find_prediction
from cardgames.exercises.predictions.kinds import Choice
from cardgames.exercises.verdicts import as_html
from cardgames.language import Text
from cardgames.questions.answer_forms import Amount, Bars, Options
from widgets.predict.folds import fold_outputs_in_jupyterlab
from widgets.question import guessing
from widgets.question.parts import cloth, paragraphs
from widgets.screen.assets import assets
from widgets.screen.keeping import Keeping
from widgets.screen.markup import Node, action, button, tag

VERSION = 1


class Predict(Keeping):
    """`Predict("4a")` asks one of the book's predictions, and hides the cells tagged `after-4a` until it is answered.

    `answer` can be observed. It is None until then, and after a skip; otherwise a choice's place from 0, a number, or
    the bars' shares. The browser keeps it, and is sent the truth only afterwards.
    """

    _esm = Keeping._esm + assets("predict/folds.js")
    _css = assets("screen/screen.css", "felt/felt.css", "exercise/exercise.css", "predict/predict.css")
    answer = traitlets.Any(None, read_only=True)

    def __init__(self, prediction: str, /, *, lang: str | None = None, **keywords: Any) -> None:
        self._prediction = find_prediction(prediction)
        self._key = f"guess {self._prediction.id}"
        self._guess: Any = None
        self._is_answered = self._has_recalled = False
        form = self._prediction.form
        self._bars = guessing.even_bars(form) if isinstance(form, Bars) else []
        fold_outputs_in_jupyterlab()
        super().__init__(lang, **keywords)

    def trait_values_now(self) -> dict[str, object]:
        return {"answer": self._guess}

    def recalled(self) -> None:
        self._guess, self._is_answered, self._has_recalled = None, False, True
        with suppress(ValueError, LookupError, TypeError, RecursionError):  # It is asked again.
            if (saved := json.loads(self._work[self._key]))["version"] == VERSION:
                self._guess = None if saved["guess"] is None else self._prediction.read(saved["guess"])
                self._is_answered = True

    def _commit(self, guess: object) -> None:
        if not self._is_answered:
            self._guess, self._is_answered = guess, True
            self.keep({self._key: json.dumps({"version": VERSION, "guess": guess})})

    def do_choose(self, option: int) -> None:
        self._commit(self._prediction.read(option))

    def do_number(self, value: dict[str, str]) -> None:
        if isinstance(form := self._prediction.form, Amount):
            self._commit(form.read(form.accept(str(value["answer"]), self.lang)))

    def do_drag(self, bar: int, value: int) -> None:
        self._bars[bar] = min(max(int(value), 0), 100)

    def do_bars(self) -> None:
        self._commit(self._prediction.read(self._bars))

    def do_skip(self) -> None:
        self._commit(None)

    def do_again(self) -> None:
        self._guess, self._is_answered = None, False
        self.keep({self._key: None})

    def describe(self) -> Node:
        prediction, lang = self._prediction, self.lang
        again = button(_AGAIN(lang), action("again"), style=".cg-quiet", data_once=True, key="other")
        skip = button(_SKIP(lang), action("skip"), style=".cg-quiet", data_once=True, key="other")
        return tag(
            "div.cg-exercise.cg-predict.cg-stack",
            tag("div.cg-row", tag("b.cg-grow", _PREDICT(lang)), again if self._is_answered else skip),
            *paragraphs(prediction.question.words(lang)),
            cloth(prediction.shown, lang),
            not self._is_answered and self._ways_to_answer(),
            tag("div", self._is_answered and self._beside_the_truth(), role="status", key="truth"),
            self._has_recalled and tag("cg-folds", name=f"after-{prediction.id}", open=self._is_answered),
            role="group",
            aria_label=_PREDICT(lang),
            data_predict="answered" if self._is_answered else "open",
            data_prediction=prediction.id,
            data_keeps=self._key,
        )

    def _ways_to_answer(self) -> Node:
        match form := self._prediction.form:
            case Options():
                return guessing.option_buttons(form, self.lang, action("choose"))
            case Amount():
                return guessing.number_form(form, self.lang, action("number"))
            case Bars():
                return guessing.bar_handles(form, self._bars, self.lang, action("drag"), action("bars"))

    def _beside_the_truth(self) -> Node:
        truth = self.host.prepared(f"truth {self._prediction.id}", lambda: self._prediction.truth)
        return guessing.beside_the_truth(
            self._prediction.form, self._guess, truth, self.lang, self._prediction.is_sample
        )

    def still(self) -> str:
        prediction, lang = self._prediction, self.lang
        rows = (f"{row.label.words(lang)}: {' '.join(c.words(lang) for c in row.cards)}" for row in prediction.shown)
        options = (each.words(lang) for each in prediction.options) if isinstance(prediction, Choice) else ()
        listed = "".join(f"<li>{escape(each)}</li>" for each in (*rows, *options))
        question = f"<p><b>{escape(_PREDICT(lang))}.</b> {as_html(prediction.question.words(lang))}</p>"
        return f"<blockquote>{question}{listed and f'<ul>{listed}</ul>'}</blockquote>"

    def __repr__(self) -> str:
        return f"<Predict {self._prediction.id}>"


_PREDICT = Text("Predict", context="the heading of a prediction")
_SKIP = Text("Skip", context="a prediction")
_AGAIN = Text("Ask me again")
