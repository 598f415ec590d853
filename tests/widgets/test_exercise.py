import html
import json
from contextlib import closing

import pytest
from ipywidgets import Layout
from traitlets import TraitError

from cardgames import BadInput
from tests.contents import EXERCISES, MOVES
from tests.widgets.reader import Reader
from widgets import Exercise


def attributes(node):
    yield node[1]
    for child in node[2:]:
        if isinstance(child, list):
            yield from attributes(child)


@pytest.mark.parametrize("lang", ["en", "ru"])
@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_the_page_holds_the_question_and_nothing_of_the_answer(exercise, lang):
    with closing(Exercise(exercise.id, lang=lang)) as widget:
        page = json.dumps(widget.describe(), ensure_ascii=False)
        for shown in (page, html.unescape(widget.still())):
            assert exercise.title.words(lang) in shown
            assert exercise.key.lesson.words(lang)[:30] not in shown
            assert exercise.solved.splitlines()[-1].strip() not in shown


@pytest.mark.parametrize("id", MOVES)
def test_every_card_can_be_tried_and_one_move_passes(id):
    state = EXERCISES[id].form.state
    with closing(Exercise(id)) as widget:
        offered = [each["data-move"] for each in attributes(widget.describe()) if "data-move" in each]
        assert len(offered) >= len(state.fan or state.hands[state.turn])
        results = []
        for move in offered:
            Reader(widget).play(move)
            results.append(widget.status)
            assert ("data-move" in json.dumps(widget.describe())) == (widget.status == "wrong")
            Reader(widget).send({"action": "again"})
        assert sorted(results) == ["passed", *["wrong"] * (len(offered) - 1)]


def test_an_answer_in_code_is_judged_at_once_and_the_page_cannot_replace_it():
    with closing(Exercise("2.3", lambda a, b: a.rank == b.rank)) as widget:
        widget.do_answer(value={"answer": "1"})
        assert "Russian rule" in json.dumps(widget.describe())


def test_the_status_can_be_observed_but_not_set():
    with closing(Exercise("3.1")) as widget:
        heard, reader = [], Reader(widget)
        widget.observe(lambda change: heard.append((change.old, change.new)), "status")
        for typed in ("1/2", "1/3", "1/8"):
            reader.send({"action": "answer", "value": {"answer": typed}})
        assert heard == [("blank", "wrong"), ("wrong", "passed")]
        with pytest.raises(TraitError, match="read-only"):
            widget.status = "blank"
    with closing(Exercise("2.3", lambda a, b: a.rank == b.rank)) as widget:
        assert widget.status == "wrong"


def test_an_exercise_takes_ipywidgets_keywords_and_no_others():
    with closing(Exercise("3.1", layout=Layout(width="20em"), tooltip="Try")) as widget:
        assert (widget.layout.width, widget.tooltip) == ("20em", "Try")
    with pytest.raises(BadInput, match="status"):
        Exercise("3.1", status="passed")
