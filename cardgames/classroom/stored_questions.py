"""A question and its key as the class's file keeps them: apart, and with each text in every language."""

import json
from functools import lru_cache
from typing import Any

from cardgames.cards import cards
from cardgames.language import LANGUAGES, Text, joined
from cardgames.questions.forms import Amount, AnswerForm, Bars, Options
from cardgames.questions.keys import NOTHING, Key
from cardgames.questions.moves import Moves
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards
from cardgames.records import Record


def kind_of(question: Question) -> str:
    return "prediction" if question.is_prediction else "exercise" if question.id else "typed"


def question_as_stored(question: Question) -> str:
    """All that a phone may know while the question is open."""
    form = question.form
    data: dict[str, Any] = {"kind": kind_of(question), "text": text_as_stored(question.text)}
    match form:
        case Options(options):
            data["options"] = list(map(text_as_stored, options))
        case Amount(unit):
            data["unit"] = unit
        case Bars(labels):
            data["bars"] = list(map(text_as_stored, labels))
    data["title"] = text_as_stored(question.title) if question.title.en else None
    data["rows"] = [[text_as_stored(label), " ".join(map(str, row))] for label, row in question.shown]
    if isinstance(form, Moves):
        data |= {"position": json.loads(Record.of(form.state).dumps()), "moves": form.taps}
    return json.dumps(data)


def key_as_stored(question: Question) -> str:
    """It works out the truth, which may take seconds. A move is kept as its option's place."""
    key = question.key or Key()
    truth, slips = key.truth, dict(key.slips)
    if isinstance(question.form, Moves):
        verdicts = dict(enumerate(map(question.judge, question.form.taps)))
        (truth,) = (place for place, verdict in verdicts.items() if verdict.status == "passed")
        slips = {place: verdict.text for place, verdict in verdicts.items() if place != truth}
    told = [text for text in (key.working, key.lesson) if text and text.en]
    return json.dumps(
        {
            "truth": truth,
            "typed": key.solution or None,
            "working": text_as_stored(joined(*told)) if told else None,
            "slips": [[value, text_as_stored(text)] for value, text in slips.items()],
            "sample": key.is_sample,
        }
    )


@lru_cache(maxsize=32)
def stored_question(id: str | None, text: str) -> Question:
    data = json.loads(text)
    form: AnswerForm
    if "unit" in data:
        form = Amount(data["unit"])
    elif "bars" in data:
        form = Bars(tuple(map(stored_text, data["bars"])))
    else:
        form = Options(tuple(map(stored_text, data["options"])))
        if "position" in data:
            form = Moves(form.options, Record.loads(json.dumps(data["position"])).state, tuple(data["moves"]))
    shown = tuple(LabelledCards(stored_text(label), cards(row)) for label, row in data["rows"])
    title = stored_text(data["title"]) if data["title"] else NOTHING
    return Question(id=id or "", title=title, text=stored_text(data["text"]), shown=shown, form=form)


def stored_key(text: str) -> Key:
    data = json.loads(text)
    return Key(
        compute=lambda: data["truth"],
        is_sample=data.get("sample", False),
        solution=data["typed"] or "",
        slips={value: stored_text(words) for value, words in data["slips"]},
        working=data["working"] and stored_text(data["working"]),
    )


def text_as_stored(text: Text) -> dict[str, str]:
    return dict(zip(LANGUAGES, text, strict=True))


def stored_text(words: dict[str, str]) -> Text:
    """A language that came later gets the first one that was kept."""
    return Text.each(lambda lang: words.get(lang, next(iter(words.values()))))
