import gc
import weakref
from functools import cache

from ipywidgets import interactive

from tests.widgets.private_parts import living_widgets
from widgets import Table


def sliding(function, monkeypatch):
    """An `interact`, and the names of the widgets that it has asked a browser to show."""
    shown = []

    def display(widget):
        shown.append(widget._repr_mimebundle_()[0]["application/vnd.jupyter.widget-view+json"]["model_id"])

    monkeypatch.setattr("ipywidgets.widgets.interaction.display", display)
    box = interactive(function, {"auto_display": True}, seed=(0, 99))
    return box, shown


def test_interact_keeps_no_widget_of_an_earlier_slide(monkeypatch):
    box, shown = sliding(lambda seed: Table("road", seed=seed), monkeypatch)
    before, first = living_widgets(), weakref.ref(box.result)
    for seed in range(10):
        box.children[0].value = seed
    gc.collect()
    assert (len(set(shown)), shown[-1], living_widgets(), first()) == (11, box.result.model_id, before, None)


def test_a_widget_that_was_made_beforehand_is_left_open(monkeypatch):
    table = Table("road")
    box, shown = sliding(lambda seed: table, monkeypatch)
    box.children[0].value = 1
    assert shown == [table.model_id] * 2


def test_a_widget_that_the_reader_has_kept_comes_back(monkeypatch):
    kept = cache(lambda seed: Table("road", seed=seed))
    box, shown = sliding(lambda seed: kept(seed % 2), monkeypatch)
    for seed in (0, 2, 1):
        box.children[0].value = seed
        assert box.result.get_state()["layout"] == f"IPY_MODEL_{box.result.layout.model_id}"
        assert shown[-1] == box.result.model_id
    assert len(shown) == 4
