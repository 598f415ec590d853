import pickle
import re
import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.stats import binomtest

from cardgames import BadInput, IllegalMove, analysis, game, position
from cardgames.analysis import BotFailed, Fault, cycle_in, odds, simulate, tournament, wilson

RESULTS = {
    "odds": lambda: odds("akulina"),
    "finished odds": lambda: odds(position("akulina", hands=["", ""])),
    "simulation": lambda: simulate("road", games=30, seed=1),
    "crowd": lambda: simulate("koldun", games=5, seed=1, players=20),
    "nothing finished": lambda: simulate("road", games=2, seed=1, max_moves=1),
    "tournament": lambda: tournament("simple", deals=3, seed=1),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_draws_a_small_table_and_described_charts_the_same_each_time(name):
    html = RESULTS[name]()._repr_html_()
    assert html == RESULTS[name]()._repr_html_()
    assert "<table" in html
    assert len(html) < 15_000
    charts = re.findall(r'<img alt="([^"]{20,})"[^>]*base64,([^"]+)"', html)
    assert len(charts) == html.count("<img") > 0
    for _, content in charts:
        assert b"nan" not in b64decode(content)
        assert ElementTree.fromstring(b64decode(content)).tag.endswith("svg")


def test_odds_print_as_a_table_that_names_the_house_rules():
    assert repr(odds("akulina", players=2, keep_club_queen=True)).splitlines() == [
        "akulina, 2 players, keep_club_queen=True: exact odds",
        "seat    loses  first out",
        "   0  73.63 %    26.37 %",
        "   1  26.37 %    73.63 %",
        "A game takes 6.54 moves on average.",
    ]


def lettering(html):
    """All that is read or heard: the table, the notes, and the charts' labels and alternatives."""
    drawings = [b64decode(content).decode() for content in re.findall(r'base64,([^"]+)"', html)]
    return re.sub("<[^>]+>", " ", " ".join([html, *drawings, *re.findall(r'alt="([^"]+)"', html)]))


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_speaks_russian_with_decimal_commas(name):
    result = RESULTS[name]()
    assert (result.words(), repr(result.in_language("RU"))) == (repr(result), result.words("ru"))
    for words in (result.words("ru"), lettering(result.in_language("ru")._repr_html_())):
        assert set(re.findall("[a-z]{2,}", words)) <= {"random", "lowest", "seed"}
        assert not re.search(r"\d\.\d", words)


def test_a_translated_heading_has_the_games_title_its_options_and_grouped_digits():
    rules = game("akulina", players=2, keep_club_queen=True)
    words = simulate(rules, games=2000, seed=1).words("ru")
    assert words.startswith(rules.title("ru"))
    assert "2\N{NO-BREAK SPACE}000" in words
    assert "keep_club_queen" not in words


def test_a_match_gives_its_verdict():
    (match,) = tournament("podkidnoy", deals=20, seed=1).matches
    assert match.words() == "lowest against random: lowest is better, by more than luck (p < 0.001)."
    assert "p < 0,001" in match.words("ru")


def test_a_fault_speaks_russian_even_from_another_process_and_its_problem_stays_a_string():
    state = game("road").deal(1)
    with pytest.raises(IllegalMove) as refused:
        state.play("take")
    for fault in (Fault.returned("mine", state, "take", refused.value), Fault.raised("mine", state, refused.value)):
        sent = pickle.loads(pickle.dumps(BotFailed(fault)))
        assert refused.value.words("ru") in sent.words("ru")
        assert refused.value.words("ru") in sent.fault.words("ru")
        assert sent.fault.problem.endswith(f": {refused.value}")
    assert str(Fault("mine", state, "gave up")) == f"mine gave up\n{state!r}"


@pytest.mark.parametrize("junk", [None, "x", [], object()])
def test_junk_is_refused(junk):
    result = RESULTS["tournament"]()
    for call in (cycle_in, BotFailed, result.words, result.in_language, result.matches[0].words):
        with pytest.raises(BadInput):
            call(junk)


def test_a_readers_words_stay_text():
    result = tournament("road", {"<i>&": lambda view, rng: "<u>", "low": "lowest"}, deals=1, seed="<s>")
    html = result._repr_html_()
    assert not re.search("<[ius]>", html)
    ElementTree.fromstring(b64decode(re.search(r'base64,([^"]+)"', html)[1]))


@pytest.mark.parametrize(("count", "total"), [(0, 1), (1, 1), (8, 10), (0, 30), (400, 1000)])
@pytest.mark.parametrize("confidence", [0.95, 0.98])
def test_wilson_agrees_with_scipy(count, total, confidence):
    theirs = binomtest(count, total).proportion_ci(confidence, method="wilson")
    assert wilson(count, total, confidence) == pytest.approx((theirs.low, theirs.high))


def test_wilson_takes_numpys_whole_numbers_without_overflowing():
    assert wilson(np.int32(400_000), np.int32(1_000_000)) == wilson(400_000, 1_000_000)


def test_with_no_games_anything_is_possible():
    assert wilson(0, 0) == (0, 1)


@pytest.mark.parametrize("arguments", [(3, 2), (-1, 2), (1, 2, 95), (None, 2), (1, "2"), (1, 2, []), (1, np.inf)])
def test_wilson_refuses_what_cannot_be(arguments):
    with pytest.raises(BadInput):
        wilson(*arguments)


def test_the_bots_and_the_interval_load_nothing_heavy():
    program = (
        "import sys, cardgames; from cardgames.analysis import wilson, TooManyPositions; cardgames.bots.get('search');"
        "print(*{'numpy', 'scipy', 'matplotlib', 'IPython', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_the_analysis_runs_with_numpy_alone():
    program = """if True:
        import sys
        sys.modules.update(scipy=None, tqdm=None, cloudpickle=None)
        from cardgames.analysis import odds, simulate, tournament
        match, = tournament("road", ["lowest", "random"], deals=3, seed=1, progress=False).matches
        games = simulate("vedma", progress=False).games
        print(round(odds("akulina", players=3).loss[0], 4), games, match.p_value > 0)"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["0.4168", "1000", "True"]


def test_every_public_name_can_be_had():
    assert [getattr(analysis, name).__name__ for name in analysis.__all__] == analysis.__all__
