"""What holds in every game, with every option."""

import copy
import pickle
import pickletools
import re
import subprocess
import sys
from base64 import b64decode
from random import Random

import pytest

import cardgames
from cardgames import bots, card, position
from cardgames.engine.events import Dealt
from cardgames.engine.state import Deal
from tests.rules.support import every_variant


@pytest.mark.slow
@pytest.mark.parametrize("name", cardgames.games())
def test_every_variant_passes_the_property_test(name):
    variants = list(every_variant(name))
    for seed in range(max(len(variants), 10)):
        variant = variants[seed % len(variants)]
        game = variant.with_options(players=2 + seed % min(7, variant.most_players - 1))
        assert "passed every check" in cardgames.check_game(game, games=1, seed=seed)


def cards_inside(value):
    """Every card that can be reached from a value, other than through the game's declaration."""
    found = set()

    class Collector(pickle.Pickler):
        def persistent_id(self, each):
            if isinstance(each, cardgames.Card):
                found.add(each)
            return "left out" if isinstance(each, cardgames.Card | cardgames.Game) else None

    Collector(type("Nowhere", (), {"write": len})()).dump(value)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", cardgames.games())
def test_a_view_holds_no_card_that_its_seat_has_not_seen_and_no_seed(name):
    state, rng = cardgames.game(name, players=4).deal(seed=123456789), Random(1)
    dealt = state.origin.deck[bool(state.layout.aside) :]
    size = sum(sum(event.sizes) for event in state.last.events if isinstance(event, Dealt))
    seen = set(dealt[:size:4])
    while not state.over and state.move_count < 60:
        layout = state.layout
        seen |= {*layout.hands[0], *layout.table, *layout.covers, *layout.pile, *layout.discard, layout.trump_card}
        seen |= {each for event in state.last.events if getattr(event, "who", None) == 0 for each in event.cards_seen()}
        if state.last.move:  # A bout's last card may be played and picked up within one move.
            seen.add(state.last.move.card)
        assert cards_inside(state.view(0)) <= seen
        numbers = {value for _, value, _ in pickletools.genops(pickle.dumps(state.view(0))) if type(value) is int}
        assert max(numbers) < 100_000
        state = state.play(rng.choice(state.legal_moves()))


def test_the_order_of_the_stock_and_of_the_fan_make_no_difference_to_a_view():
    written = {"hands": ["6♠ 7♠", "8♠"]}
    one, other = (position("circular", stock=stock, **written) for stock in ("9♦ J♦ A♥", "J♦ 9♦ A♥"))
    assert one != other
    assert one.view(0) == other.view(0)
    game = cardgames.game("akulina")
    one, other = (game.begin(Deal(game.deal(seed=1).origin.deck, fan)) for fan in (0, 2**63))
    assert one.fan != other.fan
    assert [one.view(seat) for seat in range(3)] == [other.view(seat) for seat in range(3)]


def test_a_view_remembers_cards_that_have_gone():
    one, other = (position("akulina", hands=["7♠ 9♠ Q♠", f"7{suit} 9♥"]) for suit in "♥♦")
    one, other = (state.play(f"draw {state.fan.index(card('7♠'))}") for state in (one, other))
    assert one.hands == other.hands
    assert one.view(1) != other.view(1)
    assert one.view(0) == other.view(0)


@pytest.mark.slow
def test_very_long_games_can_be_compared_pickled_and_copied():
    start = position("road", trump="♣", hands=["7♠ 8♦", "7♥ 9♥", "6♠ 7♦"])
    long, twin = (bots.play_out(start, "lowest", max_moves=10_000) for _ in range(2))
    assert long == twin == pickle.loads(pickle.dumps(long)) == copy.deepcopy(long)
    assert long.view(0) == twin.view(0) == pickle.loads(pickle.dumps(long.view(0)))
    assert len({long, twin}) == len({long.view(0), twin.view(0)}) == 1


def test_states_views_and_cards_cannot_be_changed():
    state = cardgames.game("road").deal(seed=1)
    for target, name in ((state, "turn"), (state, "hands"), (state.view(0), "hand"), (card("Q♠"), "rank")):
        with pytest.raises(AttributeError):
            setattr(target, name, 0)


def test_a_refusal_survives_pickling():
    with pytest.raises(cardgames.IllegalMove) as caught:
        cardgames.game("road").deal(seed=1).play("take")
    again = pickle.loads(pickle.dumps(caught.value))
    assert (again.rule, str(again), again.words("ru")) == ("D2", str(caught.value), caught.value.words("ru"))


def modules_loaded_by(statement):
    code = f"import sys; before = set(sys.modules); {statement}; print(*set(sys.modules) - before)"
    return {name.split(".")[0] for name in subprocess.check_output([sys.executable, "-c", code], text=True).split()}


def test_importing_cardgames_loads_only_the_standard_library():
    assert modules_loaded_by("import cardgames") - sys.stdlib_module_names == {"cardgames"}


@pytest.mark.parametrize("thing", ["card", "hand", "state", "view"])
def test_things_draw_themselves_with_a_text_alternative(thing):
    state = position("podkidnoy", hands=["Q♠", "7♦"], stock="A♥")
    value = {"card": card("Q♠"), "hand": state.hands[0], "state": state, "view": state.view(0)}[thing]
    description = value._repr_html_().split('alt="')[1].split('"')[0]
    assert "Q♠" in description
    assert ("7♦" in description) == (thing == "state")


def test_a_picture_and_its_text_speak_russian():
    state = position("circular", hands=["Q♠", "7♦ J♦"], stock="A♥", pile="6♣ 7♣", table="K♠")
    for picture in (state.picture("ru"), state.view(0).picture("ru")):
        drawing = b64decode(picture.html.split("base64,")[1].split('"')[0]).decode()
        assert "Д♠" in picture.text
        assert not re.search("[A-Za-z]", picture.text.replace("circular", "") + re.sub("<[^>]+>", "", drawing))
