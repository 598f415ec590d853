"""The property test must itself catch the mistakes that a reader makes."""

import random
from dataclasses import dataclass

import pytest

import cardgames
from cardgames import BrokenGame, Pairing, check_game
from cardgames.rules import catalogue
from cardgames.rules.road import Road


def road_with(monkeypatch, **methods):
    monkeypatch.setattr(catalogue, "_games", dict(catalogue._games))
    monkeypatch.setattr(catalogue, "_names", dict(catalogue._names))
    return cardgames.register(dataclass(frozen=True, repr=False)(type("Broken", (Road,), methods))("broken"))


def loses_cards(self, layout, move):
    Road.apply(self, layout, move)
    layout.discard = ()


def rolls_dice(self, layout, move):
    Road.apply(self, layout, move)
    layout.fan = random.getrandbits(64)


def says_nothing(self, layout, move):
    Road.apply(self, layout, move)
    layout.reports.clear()


@pytest.mark.parametrize(
    ("methods", "said"),
    [
        ({"apply": loses_cards}, "Cards have vanished"),
        ({"apply": rolls_dice}, "two results"),
        ({"apply": says_nothing}, "does not tell what happened"),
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


def test_a_variant_whose_cards_cannot_run_out():
    with pytest.raises(BrokenGame, match="None of 5 games ended"):
        check_game(Pairing("lonely", deck=24, pairs=lambda a, b: False), games=5)


def test_a_sound_variant_passes():
    neighbours = Pairing("twenty", odd="Joker", pairs=lambda a, b: a.rank + b.rank == 20)
    assert check_game(neighbours, games=5) == "twenty passed every check in 5 games."
