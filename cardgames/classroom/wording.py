"""A question and its solution as plain data, which is how the class's file keeps them and the pages get them."""

import json
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from cardgames.cards import Card, cards
from cardgames.engine.state import State
from cardgames.language import LANGUAGES, Text
from cardgames.questions.answer_forms import Amount, AnswerForm, Bars, Options
from cardgames.questions.typed_numbers import read_kept
from cardgames.records import Record


@dataclass(frozen=True)
class Wording:
    """All that a phone may know while the question is open."""

    kind: str  # "prediction", "exercise" or "typed"
    text: Text
    form: AnswerForm
    title: Text | None = None
    rows: tuple[tuple[Text, tuple[Card, ...]], ...] = ()
    position: State | None = None  # of a move to find. Its options are then whatever can be tapped on the felt,
    moves: tuple[str, ...] = ()  # and these are the same as the felt reports them.

    def dumps(self) -> str:
        data: dict[str, Any] = {"kind": self.kind, "text": _written(self.text)}
        match self.form:
            case Options(options):
                data["options"] = list(map(_written, options))
            case Amount(unit):
                data["unit"] = unit
            case Bars(labels):
                data["bars"] = list(map(_written, labels))
        data["title"] = self.title and _written(self.title)
        data["rows"] = [[_written(label), " ".join(map(str, row))] for label, row in self.rows]
        if self.position:
            data |= {"position": json.loads(Record.of(self.position).dumps()), "moves": self.moves}
        return json.dumps(data)

    def in_words(self, given: Any, lang: str) -> str:
        """A pupil's answer. A number stays as it was typed."""
        value: Any = self.form.read(given)
        return str(given) if isinstance(self.form, Amount) else self.form.words(value, lang)


@dataclass(frozen=True)
class Solution:
    truth: Any = None  # an option's place, a number or the bars' shares; None if the teacher gave none
    typed: str | None = None  # the number as the teacher wrote it
    working: Text | None = None
    slips: tuple[tuple[float, Text], ...] = ()  # wrong answers, and what to say to each
    is_sample: bool = False  # the result of one experiment, which another would not repeat

    def dumps(self) -> str:
        slips = [[value, _written(text)] for value, text in self.slips]
        working = self.working and _written(self.working)
        told = {"truth": self.truth, "typed": self.typed, "working": working, "slips": slips}
        return json.dumps(told | {"sample": self.is_sample})

    def in_words(self, wording: Wording, lang: str) -> str | None:
        return None if self.truth is None else self.typed or wording.form.words(self.truth, lang)

    def is_right(self, wording: Wording, given: Any) -> bool | None:
        """None where there is no telling: bars are only ever nearer or further."""
        return None if self.truth is None or isinstance(wording.form, Bars) else self._judge(wording, given)[0]

    def remark(self, wording: Wording, given: Any) -> Text | None:
        return self._judge(wording, given)[1]

    def _judge(self, wording: Wording, given: Any) -> tuple[bool, Text | None]:
        if isinstance(form := wording.form, Amount):
            return form.judge(read_kept(given, form.unit), self.truth, self.slips)
        return given == self.truth, dict(self.slips).get(given)


@lru_cache(maxsize=32)
def stored_wording(text: str) -> Wording:
    data = json.loads(text)
    form: AnswerForm
    if "unit" in data:
        form = Amount(data["unit"])
    elif "bars" in data:
        form = Bars(tuple(map(_read, data["bars"])))
    else:
        form = Options(tuple(map(_read, data["options"])))
    rows = tuple((_read(label), tuple(cards(row))) for label, row in data["rows"])
    position = Record.loads(json.dumps(data["position"])).state if "position" in data else None
    title = data["title"] and _read(data["title"])
    return Wording(data["kind"], _read(data["text"]), form, title, rows, position, tuple(data.get("moves", ())))


def stored_solution(text: str) -> Solution:
    data = json.loads(text)
    slips = tuple((value, _read(words)) for value, words in data["slips"])
    working = data["working"] and _read(data["working"])
    return Solution(data["truth"], data["typed"], working, slips, data.get("sample", False))


def _written(text: Text) -> dict[str, str]:
    return dict(zip(LANGUAGES, text, strict=True))


def _read(words: dict[str, str]) -> Text:
    """A language that came later gets the first one that was kept."""
    return Text.each(lambda lang: words.get(lang, next(iter(words.values()))))
