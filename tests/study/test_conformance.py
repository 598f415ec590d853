"""The property test must itself catch the mistakes that a reader makes."""

import random
from dataclasses import dataclass

import pytest

import cardgames
from cardgames import BrokenGame, Pairing, catalogue, check_game
from cardgames.declarations import refusals
from cardgames.engine.layout import Layout
from cardgames.engine.moves import PASS
from cardgames.rules.road import Road

NOT_HELD = cardgames.IllegalMove("R2", refusals.NOT_HELD)


def road_with(monkeypatch, **methods):
    monkeypatch.setattr(catalogue, "_games", dict(catalogue._games))
    monkeypatch.setattr(catalogue, "_names", dict(catalogue._names))
    return cardgames.register(dataclass(frozen=True, repr=False)(type("Broken", (Road,), methods))("broken"))


def after_each_move(slip):
    def apply(self, layout, move):
        Road.apply(self, layout, move)
        slip(layout)

    return {"apply": apply}


def takes_in_silence(self, layout):
    layout.hands[layout.turn] = tuple(sorted(layout.hand + layout.table))
    layout.table = ()
    self.lead_goes_to(layout, layout.next_seat(layout.turn), rule="R5")


@pytest.mark.parametrize(
    ("methods", "said"),
    [
        (after_each_move(lambda layout: setattr(layout, "discard", ())), "Cards have vanished"),
        (after_each_move(lambda layout: setattr(layout, "fan_seed", random.getrandbits(64))), "two results"),
        (after_each_move(lambda layout: layout.events.clear()), "does not tell what happened"),
        ({"take": takes_in_silence}, "No event tells how .* changed places"),
        ({"moves": lambda self, layout: Road.moves(self, layout)[::-1]}, "from the lowest card up"),
        ({"moves": lambda self, layout: (*self.leads(layout), PASS)}, "“pass” is listed, but is no move of the phase"),
        ({"apply": lambda self, layout, move: 1 / 0}, "The move “play .*” raised ZeroDivisionError"),
        ({"moves": lambda self, layout: ()}, "no legal move"),
        ({"refusal": lambda self, layout, move: KeyError(move)}, "raised KeyError"),
    ],
)
def test_a_broken_game_is_told_what_is_wrong_and_where(monkeypatch, methods, said):
    with pytest.raises(BrokenGame, match=said) as caught:
        check_game(road_with(monkeypatch, **methods), games=3)
    assert "seat 0:" in str(caught.value)


def test_a_game_that_shows_a_view_more_than_its_seat_saw(monkeypatch):
    honest = cardgames.State.view
    monkeypatch.setattr(cardgames.State, "view", lambda self, seat: honest(self, seat)._replace(pile=self.layout.stock))
    with pytest.raises(BrokenGame, match="without having seen either"):
        check_game("podkidnoy", games=5)


@pytest.mark.slow
def test_a_variant_whose_cards_cannot_run_out():
    with pytest.raises(BrokenGame, match="None of 5 games ended"):
        check_game(Pairing("lonely", deck=24, pairs=lambda a, b: False), games=5)


def test_a_sound_variant_passes():
    neighbours = Pairing("twenty", odd="Joker", pairs=lambda a, b: a.rank + b.rank == 20)
    assert check_game(neighbours, games=5) == "twenty passed every check in 5 games."


def test_a_fan_whose_cards_cannot_all_be_drawn():
    @dataclass(frozen=True, repr=False)
    class Stingy(Pairing):
        def moves(self, layout):
            return super().moves(layout)[:1]

    with pytest.raises(BrokenGame, match=r"While view\.source is a seat"):
        check_game(Stingy("stingy", without="Q♣"), games=1)


def without(name, honest):
    def forgetful(self):
        copy = honest(self)
        setattr(copy, name, None)
        return copy

    return forgetful


@pytest.mark.parametrize(
    ("target", "value", "said"),
    [
        ("cardgames.engine.layout.Layout.copy", without("trump_card", Layout.copy), "copy loses its trump_card"),
        ("cardgames.engine.layout.Layout.key", lambda self: tuple(self.hands), "key leaves out its stock"),
        ("cardgames.study.assumptions._IN_A_VIEW_AS", {}, "no field for the layout's hands"),
        ("cardgames.engine.hidden_hands._IN_SIGHT", ("table", "phase", "turn"), "imagined from a view has another"),
        ("cardgames.study.assumptions.WRITTEN_HEAPS", ("stock",), "written position and a layout disagree about aside"),
        ("cardgames.records.json_format.WRITTEN_HEAPS", ("stock",), "record leaves out the aside"),
    ],
)
def test_a_place_that_forgets_a_field_of_the_layout(monkeypatch, target, value, said):
    monkeypatch.setattr(target, value)
    with pytest.raises(BrokenGame, match=said):
        check_game("road", games=1)


def only_short_pack_beats(self, layout, must_beat=False):
    return tuple(move for move in Road.answers(self, layout) if not move.card or move.card.rank >= 6)


@pytest.mark.parametrize(
    "methods",
    [
        {"make_pack": lambda self: cardgames.pack(52), "answers": only_short_pack_beats},
        {"leads": lambda self, layout: Road.leads(self, layout)[:1], "refusal": lambda self, layout, move: NOT_HELD},
    ],
)
def test_a_refusal_that_is_not_true_of_the_position(monkeypatch, methods):
    with pytest.raises(BrokenGame, match="refused for a reason that is not true here"):
        check_game(road_with(monkeypatch, **methods), games=20)
