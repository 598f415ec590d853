from collections import Counter
from dataclasses import dataclass
from itertools import permutations
from random import Random

import pytest
from scipy.stats import chisquare

import cardgames
from cardgames import BadInput, bots, card, cards, position
from cardgames.analysis import card_chances
from cardgames.engine import fair_deals
from cardgames.engine.state import Deal
from cardgames.rules.guessing import durak_guesser, imagine


def small(name, pack, **fields):
    """The same rules, with a pack so small that every order of it can be tried."""

    @dataclass(frozen=True, repr=False)
    class Small(type(cardgames.game(name))):
        def make_pack(self):
            return sorted(cards(pack))

    return Small("small", **fields)


SEVEN = "6♠ 7♠ 8♠ 6♥ 7♥ 8♥ 6♦"
SMALL = [
    small("circular", SEVEN, hand_size=2),
    small("circular", SEVEN, hand_size=2, must_beat=False),
    small("circular", SEVEN, hand_size=2, pickup="three-five", own_beating=lambda a, b, trump: a.rank < b.rank),
    small("circular", SEVEN, hand_size=1, players=3),
    small("circular", SEVEN, hand_size=2, players=3),
    small("road", SEVEN, players=3),
    small("podkidnoy", SEVEN, hand_size=2),
    small("podkidnoy", "6♠ 7♠ 8♠ 6♥ 7♥ 8♥", hand_size=2, players=3),
    small("perevodnoy", SEVEN, hand_size=2, show_trump=True),
    small("durachki", SEVEN, hand_size=3),
]


def moments(game, seed, seat):
    """Each view of a game, with every deal that would have looked the same from that seat so far."""
    state, rng = game.deal(seed), Random(seed)
    worlds = [game.begin(Deal(deck, 0)) for deck in permutations(game.pack)]
    while not state.over and state.move_count < 12:
        view = state.view(seat)
        worlds = [each for each in worlds if each.view(seat) == view]
        yield view, worlds
        move = rng.choice(state.legal_moves())
        state, worlds = state.play(move), [each.play(move) for each in worlds if move in each.legal_moves()]


@pytest.mark.slow
@pytest.mark.parametrize("game", SMALL, ids=range(len(SMALL)))
def test_the_chances_are_those_of_every_deal_that_fits(game):
    for seed, seat in enumerate([0, 1, None, None]):
        for view, worlds in moments(game, seed, seat):
            found = card_chances(view)
            held = Counter((each, at) for world in worlds for at, hand in enumerate(world.hands) for each in hand)
            assert {each for each, at in held if at != seat} <= set(found)
            for each, chances in found.items():
                counted = [held[each, at] / len(worlds) for at in range(game.players)]
                assert chances == pytest.approx(counted, abs=2 * found.error + 1e-12)
            assert found.error == 0 or view.phase == "leading more"


@pytest.fixture
def little_is_counted(monkeypatch):
    def room(deals, kinds, limit, whole=fair_deals.FairDeals._room):
        return whole(deals, kinds, 8)

    monkeypatch.setattr(fair_deals.FairDeals, "_room", room)
    durak_guesser.cache_clear()
    yield
    durak_guesser.cache_clear()


@pytest.mark.slow
@pytest.mark.parametrize("counted", ["all", "little"])
@pytest.mark.parametrize("game", [SMALL[0], SMALL[4], SMALL[5], SMALL[9]], ids=range(4))
def test_every_guess_fits_and_comes_as_often_as_its_deals(game, counted, request):
    if counted == "little":
        request.getfixturevalue("little_is_counted")
    rng = Random(1)
    for view, worlds in list(moments(game, 3, None))[:6]:
        fair = Counter((world.hands, world.layout.stock) for world in worlds)
        guessed = Counter((each.hands, each.layout.stock) for each in (imagine(view, rng) for _ in range(1000)))
        assert set(guessed) <= set(fair)
        if len(fair) > 1:
            expected = [1000 * count / len(worlds) for count in fair.values()]
            assert chisquare([guessed[each] for each in fair], expected).pvalue > 1e-4


def test_a_take_proves_that_nothing_beat_the_card():
    state = position("circular", hands=["9♠ 6♣", "7♦ 8♠", "A♠"], stock="10♠ 7♥ 8♦ 6♥").play("9♠").play("take")
    found = card_chances(state.view(2))
    assert found[card("9♠")] == (0, 1, 0)
    assert found[card("10♠")][1] == found[card("7♥")][1] == 0
    assert found[card("8♠")][1] == 1 / 2
    assert not {card("A♠"), card("6♥")} & set(found)


def test_a_take_in_road_is_about_the_top_card_even_of_a_written_table():
    state = position("road", trump="♥", hands=["A♠ 6♦", "8♠ 7♦", "6♣"], table="6♠ K♠", turn=1).play("take")
    found = card_chances(state.view(2))
    assert (found[card("A♠")], found[card("8♠")][1] > 0) == ((1, 0, 0), True)


@pytest.mark.parametrize("players", [2, 3, 6])
@pytest.mark.parametrize("name", ["circular", "road", "durachki", "podkidnoy", "perevodnoy"])
def test_the_chances_add_up_to_each_hand_and_never_deny_the_truth(name, players):
    state, rng = cardgames.game(name, players).deal(players), Random(1)
    for _ in range(3):
        state = bots.play_out(state, "random", rng, max_moves=9)
        found = card_chances(state.view(0))
        for seat, hand in list(enumerate(state.hands))[1:]:
            assert sum(each[seat] for each in found.values()) == pytest.approx(len(hand))
            assert found.error or all(found[each][seat] > 0 for each in hand)


def test_only_a_durak_can_be_counted():
    with pytest.raises(BadInput, match="only in a Durak"):
        card_chances(cardgames.game("akulina").deal(1).view(0))
