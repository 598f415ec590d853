import re
from base64 import b64decode
from itertools import permutations
from xml.etree import ElementTree

import cardgames
from chapters import show
from chapters.stories import Story, played


def lettering(shown):
    svg = b64decode(re.search(r'base64,([^"]+)', shown.html)[1])
    return {text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")}


def test_a_chart_labels_its_axes_and_says_its_numbers():
    chart = show.bars("Who loses?", range(2), [0.25, 0.75], x="Seat", y="Chance", level=("fair", 0.5))
    assert {"Seat", "Chance", "25.0%", "75.0%", "fair"} <= lettering(chart)
    assert "0: 25.0%; 1: 75.0%. Dashed line, fair: 50.0%." in repr(chart)
    assert 'alt="Bar chart. Across: Seat. Up: Chance. 0: 25.0%' in chart.html


def test_a_figure_is_the_same_every_time():
    first, second = (show.histogram("A", {"a": [1, 2], "b": [3]}, x="x", y="y", step=1, most=4) for _ in range(2))
    assert first == second


def test_a_long_line_is_described_by_a_few_points_that_include_the_last():
    told = repr(show.lines("A", range(100), range(100), x="x", y="y", form=".0f"))
    assert told.endswith("99: 99.")
    assert told.count(";") < 12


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
