import pytest

from cardgames.charts.chart import Chart
from cardgames.charts.frame import Frame
from cardgames.charts.scales import Scale


def test_a_lying_bar_and_its_interval_stand_where_their_shares_say():
    chart = Chart(Scale(0, 1), Scale(0, 10), 100, 100)
    chart.lying_bar(8, 0.3, (0.2, 0.5), 3)
    (_, _, (_, bar)), (_, whisker) = chart.parts
    assert bar == {"x": 0, "y": 5, "width": 30, "height": 30}
    assert whisker["d"] == "M20 20 50 20M20 25 20 15M50 25 50 15"


@pytest.mark.parametrize(
    ("highest", "lang", "labels"),
    [(0.3, "en", "0 5 10 15 20 25 30"), (0.55, "en", "0 10 20 30 40 50 60"), (0.018, "ru", "0 0,5 1 1,5 2")],
)
def test_an_axis_of_shares_ends_at_a_round_one(highest, lang, labels):
    chart = Frame("", "", Scale.of_shares(highest), lang)
    chart.name_the_bottom([], may_skip=False)
    assert [part[2] for part in chart.drawn() if part[0] == "text"] == [f"{each}%" for each in labels.split()]
