import re
from base64 import b64decode
from itertools import permutations
from xml.etree import ElementTree

import pytest
from ipywidgets import HTML, IntSlider

import cardgames
from chapters import show
from chapters.show.speaking import in_numbers_of
from chapters.stories import Story, played
from tests.widgets.private_parts import living_widgets
from widgets import Table


def lettering(shown):
    svg = b64decode(re.search(r'base64,([^"]+)', shown.html)[1])
    return {text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")}


def test_a_chart_labels_its_axes_and_says_its_numbers():
    chart = show.bars("Who loses?", range(2), [0.25, 0.75], x="Seat", y="Chance", level=("fair", 0.5))
    assert {"Seat", "Chance", "25.0%", "75.0%", "fair"} <= lettering(chart)
    assert "0: 25.0%; 1: 75.0%. Dashed line, fair: 50.0%." in repr(chart)
    assert 'alt="Bar chart. Across: Seat. Up: Chance. 0: 25.0%' in chart.html


AXES = {"x": "икс", "y": "игрек"}
FIGURES = {
    "bars": lambda lang: show.bars("А", [1], [0.25], **AXES, level=("ровно", 0.5), margins=[0.1], lang=lang),
    "lines": lambda lang: show.lines("А", [0.5, 2], [0.5, 1.5], **AXES, form=".1f", lang=lang),
    "histogram": lambda lang: show.histogram("А", {"б": [1, 2]}, **AXES, step=1, most=3, lang=lang),
    "timeline": lambda lang: show.timeline("А", [(1800, "б", True), (1900, "в", False)], lang=lang),
    "chance_tree": lambda lang: show.chance_tree(2, lang=lang),
    "family": lambda lang: show.family("А", {"б": (0, 0), "в": (1, 1)}, [("б", "в", "г")], [], lang=lang),
    "dots": lambda lang: show.dots("А", [0.125], **AXES, level=("ровно", 0.5), margin=0.125, lang=lang),
    "ring": lambda lang: show.ring("А", ["б", "в", "г"], 1, lang=lang),
    "lasso": lambda lang: show.lasso(21, 12, lang=lang),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", FIGURES)
def test_a_figures_own_words_and_numbers_follow_its_language(name):
    shown = FIGURES[name]("ru")
    assert not re.search(r"[a-z]|\d\.\d", " ".join([shown.text, *filter(None, lettering(shown))]))
    with pytest.raises(cardgames.BadInput, match="language"):
        FIGURES[name]("xx")


def test_a_decimal_comma_is_not_taken_for_thousands():
    assert in_numbers_of("ru", "0,001 0.001 1,001") == "0,001 0,001 1\N{NO-BREAK SPACE}001"


def test_rules_and_a_slider_follow_their_language():
    rule = cardgames.RULES["K5"]
    shown = show.rules([rule], lang="ru")
    assert rule.reason("ru") in shown.text
    data, _ = show.slider("Партий", [10_000], lambda _: shown, lang="ru")._repr_mimebundle_()
    assert "10\N{NO-BREAK SPACE}000" in data["text/plain"]
    assert not re.search("[a-z]{3}", re.sub("<[^>]+>|pip install ipywidgets|Jupyter", "", data["text/html"]))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: show.bars(None, [1], [1], **AXES), "show.bars cannot draw"),
        (lambda: show.bars("A", [1, 2], [1], **AXES), "2 in all, not 1"),
        (lambda: show.bars("A", [1], dict.fromkeys("abcde", (1,)), **AXES, top=None), "one to 4 series"),
        (lambda: show.lines("A", [1], [1], **AXES, form="x"), "show.lines cannot draw"),
        (lambda: show.histogram("A", {"a": [1]}, **AXES, step=0, most=3), "show.histogram cannot draw"),
        (lambda: show.timeline("A", []), "events must be"),
        (lambda: show.dials(["a"], [1, 2], str), "values must be"),
        (lambda: show.entry("poker"), "show.entry cannot draw"),
        (lambda: show.game_tree("A", cardgames.game("road", 2).deal(seed=1)), "fewer cards"),
        (lambda: show.timeline("A", [(1821, "a book")]), "show.timeline cannot draw"),
        (lambda: show.dots("A", [], **AXES, level=("a", 0.5)), "show.dots cannot draw"),
        (lambda: show.ring("A", ["a", "b", "c"], 3), "out must be one of them"),
        (lambda: show.app("words"), "parts must be"),
        (lambda: show.chance_tree(3.5), "show.chance_tree cannot draw"),
        (lambda: show.family("A", {}, [("a", "b", "c")], []), "KeyError.*It takes: caption, places"),
        (lambda: show.table("A", ["a"], [1]), "show.table cannot draw"),
        (lambda: show.shaded("A", ["a", "b"], {"a": [None, 1]}, 0), "show.shaded cannot draw"),
        (lambda: show.hands("6♠"), "show.hands cannot draw"),
        (lambda: show.rules(["K5"]), "show.rules cannot draw"),
        (lambda: show.together("words"), "show.together cannot draw"),
        (lambda: show.slider("A", [], show.chance_tree), "values must be"),
        (lambda: show.slider("A", [1], None), "draw must be"),
        (lambda: show.slider("A", [1], str), "draw must return"),
        (lambda: show.slider("A", [1], show.chance_tree, start=2), "start must be"),
    ],
)
def test_a_mistake_in_a_call_is_named(call, said):
    with pytest.raises(cardgames.BadInput, match=said):
        call()


def test_a_figure_is_the_same_every_time():
    first, second = (show.histogram("A", {"a": [1, 2], "b": [3]}, x="x", y="y", step=1, most=4) for _ in range(2))
    assert first == second


def test_a_long_line_is_described_by_a_few_points_that_include_the_last():
    told = repr(show.lines("A", range(100), range(100), x="x", y="y", form=".0f"))
    assert told.endswith("99: 99.")
    assert told.count(";") < 12


def test_a_dot_on_the_edge_of_the_band_is_inside_it():
    told = show.dots("A", [0.1, 0.2, 0.25, 0.3, 0.31], x="x", y="y", level=("fair", 0.25), margin=0.05).text
    assert "from 10.0% to 31.0%" in told
    assert told.endswith("Dots outside the band: 2.")


def test_a_ring_takes_two_cards_from_the_right_of_whoever_goes_out():
    assert "leave seat 3: one for seat 0, and one for seat 1" in show.ring("A", list("abcd"), 0).text


def test_an_app_is_saved_as_the_stills_of_its_parts():
    table, chart = Table("akulina", seed=1), show.bars("A", [1], [1], x="x", y="y")
    data, _ = show.app(IntSlider(3, description="<b>"), table, HTML(chart.html))._repr_mimebundle_()
    assert all(part in data["text/html"] for part in ("&lt;b&gt;: 3", table.still(), chart.html))
    assert "application/vnd.jupyter.widget-view+json" in data


def test_text_in_a_table_stays_text():
    for caption, heading, cell in permutations(["<b>", "a", "b"]):
        assert "<b>" not in show.table(caption, [heading, heading], [[cell, cell]]).html


def test_a_slider_draws_each_picture_once_and_saves_a_still():
    asked = []

    def draw(card):
        asked.append(card)
        return show.hands({"Card": card})

    slider = show.slider("Which", ["6♠", "7♠"], draw, start="7♠")
    slider.place = 0
    assert 'alt="6♠"' in slider.picture
    slider.place = 1
    data, _ = slider._repr_mimebundle_()
    assert asked == ["7♠", "6♠"]
    assert data["text/plain"] == "Which: 7♠\nCard: 7♠"
    assert 'alt="7♠"' in data["text/html"]


def test_a_slider_shows_a_failure_in_place_of_its_picture():
    slider = show.slider("Which", ["6♠", "nonsense"], lambda card: show.hands({"Card": card}))
    slider.place = 1
    assert "is not a card" in slider.picture


def test_a_story_opens_rewound_with_its_moves_kept():
    start = cardgames.position("road", trump="♥", hands=["6♠ A♦", "7♠ 8♣"])
    end = played(start, "6♠, 7♠")
    story = Story(end)
    assert (story.state, story.record.state) == (start, end)


def test_a_slider_is_made_of_stock_widgets_that_follow_its_traits_and_close_with_it():
    before = living_widgets()
    slider = show.slider("<i>", ["6♠", "7♠", "6♠"], lambda card: show.hands({"Card": card}))
    assert all(type(part).__module__.startswith("ipywidgets.") for part in slider.children)
    setting, handle, frame, _ = slider.children
    handle.index = 1
    assert (slider.place, frame.value) == (1, show.hands({"Card": "7♠"}).html)
    assert "<span>&lt;i&gt;</span>: <b>7♠</b>" in setting.value
    slider.place, slider.label = -1, "Which"
    assert handle.index == 2
    assert "<span>Which</span>: <b>6♠</b>" in setting.value
    with pytest.raises(cardgames.BadInput, match="from 0 to 2"):
        slider.place = 3
    slider.close()
    assert living_widgets() == before


def test_marked_bars_are_named_in_the_legend_and_in_words():
    chart = show.bars("A", [-2, 0, 2], [1, 2, 1], **AXES, form=".0f", marked=("far out", [-2, 2]))
    assert chart.text.endswith("far out: -2; 2.")
    assert b64decode(chart.html.split("base64,")[1].split('"')[0]).decode().count("far out") == 1
    with pytest.raises(cardgames.BadInput):
        show.bars("A", [1], [1], **AXES, marked=("far out", [2]))


def test_a_family_without_arrows_is_another_picture_of_the_same_links():
    games = ("A", {"a": (0, 0), "b": (4, 0)}, [("a", "b", "rule")], [])
    tree, plain = show.family(*games), show.family(*games, arrows=False)
    assert plain.text == tree.text
    assert plain.html != tree.html


def test_dials_draw_again_when_any_is_moved_and_a_failure_shows():
    app = show.dials(["a", "b"], range(-2, 3), lambda values: show.note(f"{6 // (values[0] + 1)} and {values[1]}"))
    first, second, frame, _ = app.children
    assert "6 and 0" in frame.value
    second.value = 2
    assert "6 and 2" in frame.value
    first.value = -1
    assert "ZeroDivisionError" in frame.value
