"""Every public function, with each of its arguments in turn replaced by a mistake, works or raises `BadInput`."""

import inspect
import warnings
from functools import cache
from random import Random

import numpy as np
import pytest

import cardgames
from cardgames import BadInput, Record
from cardgames.exercises import check
from cardgames.language import LANGUAGES
from cardgames.worksheets.sheet import Stamp
from chapters import show
from tests.promises.names import find
from tests.promises.test_names import NAMES

GAME = cardgames.game("simple")
STATE = cardgames.position("road", trump="♥", hands=["6♠ A♦", "7♠ 8♠"])
MISTAKES = [None, 3.5, -1, 0, True, "x", b"x", [], [None], {}, object(), np.arange(2), GAME, STATE]
QUICK = {"max_moves": 20, "progress": False}
AXES = {"x": "across", "y": "up"}


def shown(value):
    return repr(value)


@cache
def good_calls():
    """The arguments of a call that works, by the name of the function. Others keep their defaults."""
    thinking = {"view": STATE.view(0), "rng": Random(1), "playouts": 2}
    asked = {"id": "10.1", "title": "Mine", "question": "Well?"}
    pairs = cardgames.position("akulina", hands=["7♠ Q♠", "7♥"])
    return {
        "cardgames:Card": {"rank": 7, "suit": "♥"},
        "cardgames:Move": {"kind": "take"},
        "cardgames:Pairing": {"name": "mine", "odd": "Joker", "deck": 24},
        "cardgames:Record": {"state": STATE},
        "cardgames:beats": {"card": "6h", "other": "7s", "trump": "h"},
        "cardgames:card": {"one": "7h"},
        "cardgames:cards": {"some": "7h"},
        "cardgames:check_game": {"game": "simple", "games": 1},
        "cardgames:game": {"name": "akulina", "deck": 24, "pairs": "rank", "keep_club_queen": True},
        "cardgames:position": {"game": "circular", "hands": ["6♠", "7♠"], "trump": "♥"},
        "cardgames:register": {"new": cardgames.Pairing("mine", odd="Joker")},
        "cardgames:variant": {
            "base": "podkidnoy",
            "name": "ours",
            "hand": 5,
            "most_attacks": 4,
            "beats": None,
            "says": "x",
        },
        "cardgames.learning:env": {"game": "simple"},
        "cardgames.learning:bot": {"policy": max},
        "<game>.rule": {"rule_id": "R1"},
        "<odds>.in_language": {"lang": "ru"},
        "cardgames:Record.of": {"state": STATE},
        "cardgames:Record.load": {"path": "game.json"},
        "cardgames:Record.loads": {"content": Record.of(STATE).dumps()},
        "cardgames.bots:get": {"bot": "lowest"},
        "cardgames.bots:play_out": {"state": STATE},
        "cardgames.bots.search:search": thinking,
        "cardgames.bots.search:chances": thinking,
        "cardgames.bots.cycles:position_key": {"state": STATE},
        "cardgames.rules.guessing:imagine": {"view": STATE.view(0), "rng": Random(1)},
        "cardgames.analysis:card_chances": {"view": STATE.view(0)},
        "cardgames.analysis:solve": {"state": cardgames.position("road", hands=["6♠", "7♠"], trump="♥")},
        "cardgames.analysis:cycle_in": {"record": Record.of(STATE)},
        "cardgames.analysis:find_cycle": {"deals": 1, "players": 2},
        "cardgames.analysis:odds": {"game": "vedma", "players": 2, "deck": 24},
        "cardgames.analysis:simulate": {"game": "road", "games": 2, **QUICK},
        "cardgames.analysis:tournament": {"game": "road", "deals": 1, **QUICK},
        "cardgames.analysis:wilson": {"count": 1, "total": 2},
        "cardgames.exercises:check": {"exercise": "3.1", "answer": 0.5},
        "cardgames.exercises:check_worksheet": {"chapter": 3, "answers": {}},
        "cardgames.exercises:chapter_cells": {"chapter": 3},
        "cardgames.exercises:Worksheet": {"stamp": str(Stamp(("3.1",)))},
        "cardgames.exercises.own:number": {**asked, "name": "mine", "answer": 2},
        "cardgames.exercises.own:move": {**asked, "name": "mine", "position": STATE, "answer": "6s"},
        "cardgames.exercises.own:function": {**asked, "solution": shown, "cases": [1]},
        "cardgames.exercises.own:build": {**asked, "solution": shown, "check": callable},
        "widgets:Compare": {"game_a": "simple", "game_b": "circular", "seed": 1},
        "widgets:Felt": {"state": STATE},
        "widgets:Answer": {"exercise": "3.4"},
        "widgets:HandIn": {"chapter": 3},
        "widgets:Predict": {"prediction": "4a"},
        "chapters.show:again": {"run": show.note},
        "chapters.show:code": {"game": "road", "rule": "D1"},
        "chapters.show:app": {},
        "chapters.show:dots": {"caption": "c", "shares": [0.5], "level": ("a", 0.5), **AXES},
        "chapters.show:ring": {"caption": "c", "seats": ["a", "b", "c"], "out": 1},
        "chapters.exits:first_to_leave": {"game": cardgames.game("vedma", 2), "groups": [[0], [1]]},
        "chapters.show:speak": {"lang": "en"},
        "widgets:Exercise": {"exercise": "3.1"},
        "widgets:Table.demonstration": {"game": "vedma", "rule": "P2"},
        "chapters.show:bars": {"caption": "c", "labels": ["a"], "values": {"v": [0.5]}, **AXES},
        "chapters.show:chance_tree": {"draws": 2},
        "chapters.show:family": {"caption": "c", "places": {"a": (0, 0)}, "links": [], "ours": ["a"]},
        "chapters.show:hands": {"rows": {"a": cardgames.cards("7h")}},
        "chapters.show:histogram": {"caption": "c", "samples": {"s": [1, 2]}, "step": 1, "most": 3, **AXES},
        "chapters.show:lasso": {"before": 2, "around": 3},
        "chapters.show:lines": {"caption": "c", "places": [1, 2], "values": {"v": [0.1, 0.2]}, **AXES},
        "chapters.show:rules": {"some": [cardgames.RULES["K1"]]},
        "chapters.show:shaded": {"caption": "c", "header": ["a", "b"], "rows": {"r": [1]}, "darkest": 1},
        "chapters.show:slider": {"label": "n", "values": [1], "draw": lambda n: show.table("c", ["a"], [[1]])},
        "chapters.show:table": {"caption": "c", "header": ["a"], "rows": [[1]]},
        "chapters.show:timeline": {"caption": "c", "events": [(1800, "a", True)]},
        "chapters.stories:Story": {"state": STATE},
        "chapters.stories:drawn": {"state": pairs, "wanted": "7♠"},
        "chapters.stories:played": {"state": STATE, "moves": "6♠"},
        "<state>.play": {"move": find("<state>").legal_moves()[0]},
        "<table>.play": {"move": find("<table>").state.legal_moves()[0]},
        "<state>.view": {"seat": 0},
        "<record>.save": {"path": "game.json"},
    }


def call(function, arguments):
    parameters = inspect.signature(function).parameters
    by_place = [name for name, each in parameters.items() if each.kind == each.POSITIONAL_ONLY and name in arguments]
    by_name = {name: value for name, value in arguments.items() if name not in by_place}
    more = [
        by_name.pop(name) for name, each in parameters.items() if each.kind == each.VAR_POSITIONAL and name in by_name
    ]
    try:
        result = function(*(arguments[name] for name in by_place), *more, **by_name)
    except AssertionError as error:
        if "Left to do" not in str(error):  # check_worksheet's way to say that answers are missing
            raise
    else:
        if hasattr(result, "close"):
            result.close()


@pytest.fixture(autouse=True)
def _own_folder_and_catalogue(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("widgets.screen.base.Screen.usual_lang", None)
    Record.of(STATE).save("game.json")
    for name in ("_games", "_names"):
        monkeypatch.setattr(cardgames.catalogue, name, dict(getattr(cardgames.catalogue, name)))


# The classroom's screen takes no arguments, and runs only inside its server.
@pytest.mark.slow
@pytest.mark.parametrize("path", [path for path, promised in NAMES if promised not in ("", "()")])
def test_a_mistake_in_any_argument_works_or_is_bad_input(path):
    function, good = find(path), good_calls().get(path, {})
    call(function, good)
    named = [name for name, each in inspect.signature(function).parameters.items() if each.kind != each.VAR_KEYWORD]
    escaped = []
    for name in dict.fromkeys([*named, *good]):
        for mistake in MISTAKES:
            try:
                with warnings.catch_warnings(action="ignore"):
                    call(function, good | {name: mistake})
            except BadInput as error:
                assert all("\n" not in error.words(lang) for lang in LANGUAGES)  # noqa: PT017
            except Exception as error:
                escaped.append(f"{name}={mistake!r:.20}: {error!r:.90}")
    assert escaped == []


@pytest.mark.parametrize("trump", ["h", "H", "♥", "❤️", "ч"])
def test_beats_reads_cards_and_suits_as_people_type_them(trump):
    assert cardgames.beats(cardgames.card("6h"), cardgames.card("7s"), trump) is True
    assert (cardgames.beats("6h", "7s", trump), cardgames.beats("7s", "6h", trump)) == (True, False)


def test_numpys_numbers_and_truths_work_as_pythons_do():
    game = cardgames.game("akulina", players=np.int64(3), deck=np.int32(24), keep_club_queen=np.True_)
    state = game.deal(np.int64(1))
    assert repr(game) == repr(cardgames.game("akulina", players=3, deck=24, keep_club_queen=True))
    assert state.view(np.int64(0)) == state.view(0)
    assert Record.loads(Record.of(state).dumps()).state == state
    assert cardgames.position("road", ["6♠", "7♠"], trump="♥", turn=np.int64(1)).turn == 1


@pytest.mark.parametrize("place", [1.0, True, np.int64(1)])
def test_a_move_that_only_equals_a_legal_one_never_spoils_a_record(place):
    try:
        state = cardgames.game("akulina").deal(1).play(cardgames.Move("draw", place=place))
    except BadInput:
        assert not isinstance(place, np.integer)
    else:
        assert Record.loads(Record.of(state).dumps()).state == state


@pytest.mark.parametrize(("deck", "meant"), [(28, "24 or 32"), (35, "36"), (100, "52"), ("36", "36")])
def test_a_wrong_pack_is_told_the_nearest_in_size(deck, meant):
    with pytest.raises(BadInput, match=rf"is {meant}\.$"):
        cardgames.game("akulina", deck=deck)


def test_taking_out_a_card_that_the_pack_lacks_warns_once_at_the_readers_line():
    with pytest.warns(UserWarning, match="does not hold 6♠") as caught:
        game = cardgames.Pairing("x", deck=24, without="6♠", odd="Joker")
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert len(Record.loads(Record.of(game.with_options(players=2).deal(1)).dumps()).game.pack) == 25
        cardgames.Pairing("y", without="6♠").with_options(deck=24)


@pytest.mark.parametrize("more", [{}, {"joker": 1}, {"aside": "yes"}, {"deck": np.int64(24)}])
def test_whatever_declares_a_game_gives_a_record_that_loads(more):
    state = cardgames.Pairing(36, odd="Joker", **more).deal(1)
    assert Record.loads(Record.of(state).dumps()).state == state


def test_checking_no_games_is_refused():
    with pytest.raises(BadInput, match="games must be a whole number, 1 or more"):
        cardgames.check_game("road", games=0)


def test_a_language_in_capitals_works_everywhere():
    spoken = [STATE, STATE.view(0), STATE.last, STATE.legal_moves()[0], cardgames.RULES["K1"], BadInput("x")]
    assert [each.words("RU") for each in spoken] == [each.words("ru") for each in spoken]
    assert repr(check("3.1", ..., lang="RU")) == repr(check("3.1", ..., lang="ru"))


@pytest.mark.parametrize(
    ("use", "path", "kind", "sentence"),
    [
        (Record.load, "none.json", FileNotFoundError, "Cannot open none.json: No such file or directory."),
        (Record.load, "no/a.json", FileNotFoundError, "Cannot open no/a.json: there is no folder no."),
        (Record.load, ".", IsADirectoryError, "Cannot open .: Is a directory."),
        (Record.of(STATE).save, "no/a.json", FileNotFoundError, "Cannot save no/a.json: there is no folder no."),
    ],
)
def test_a_missing_file_or_folder_is_one_sentence_and_still_the_systems_error(use, path, kind, sentence):
    with pytest.raises(kind) as caught:
        use(path)
    assert (str(caught.value), caught.value.filename, isinstance(caught.value, BadInput)) == (sentence, path, True)
    assert path in caught.value.words("ru")
