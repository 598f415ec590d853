from fractions import Fraction

import pytest

import cardgames
from cardgames.analysis import card_chances
from tests.chapters.claims.definitions import defined_in
from tests.chapters.claims.quoting import saved, saved_table
from tests.contents import PREDICTIONS

pytestmark = pytest.mark.slow


def test_the_lists_the_heaps_and_the_package_agree():
    assert saved(10, "Every hand").count("✓") == 6
    assert saved(10, "What each hand").count("takes | ✓") == saved(10, "What each hand").count("beats | ✓") == 3
    truths = [PREDICTIONS[id].key.truth for id in ("10a", "10b", "10c")]
    assert truths == pytest.approx([3 / 5, 3 / 4, Fraction(36, 52)])
    assert [defined_in(10).heaps(bluffs).text[-4:] for bluffs in (0, 10)] == ["75%.", "60%."]


def test_the_ace_of_trumps_is_cleared_by_a_take_and_comes_back_with_a_card_from_the_stock():
    book = defined_in(10)
    states = [cardgames.bots.play_out(book.circular.deal(seed=30), "lowest", max_moves=n) for n in book.moves]
    cleared = book.shares.index(0)
    back = next(at for at in range(cleared, len(states)) if book.shares[at])
    assert (states[cleared].last.seat, states[cleared].last.move.kind) == (1, "take")
    assert {len(state.hands[1]) > 3 for state in states[cleared : back - 2]} == {True}
    assert len(states[back].hands[1]) == 3


def test_with_no_stock_the_pile_tells_the_other_hand():
    late = defined_in(10).late
    assert {card for card, chances in card_chances(late.view(0)).items() if chances[1] == 1} == set(late.hands[1])


def test_memory_helps_a_little_in_this_sample_and_in_another():
    assert PREDICTIONS["10d"].key.truth == 2
    another = [line.split(" | ") for line in defined_in(10).memory_test(2).text.splitlines()[2:]]
    for table in (saved_table(10, "each played both ways"), {name: rest for name, *rest in another}):
        (_, share, p_value), forgetful = table["remembers – forgets"], table["forgets – lowest"]
        assert 40 <= int(share[:-1]) < 50 > int(forgetful[1][:-1])
        assert float(p_value.lstrip("< ")) < 0.05
