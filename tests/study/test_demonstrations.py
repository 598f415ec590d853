import pytest

import cardgames
from cardgames.engine.moves import TAKE
from cardgames.study.demonstrations import demonstrate
from cardgames.study.rule_examples import RuleExample


def sighting(found):
    line = found.record.root.line()
    after = line[found.step].state
    return RuleExample(
        line[found.step - 1].state if found.step else None, after, found.event, after.last.events[found.event]
    )


def dealt_singly(seen):
    pack, players = seen.until_now.stock, seen.after.game.players
    return all(card in seen.from_now.hands[place % players] for place, card in enumerate(pack[: players + 1]))


def is_free_take(seen):
    return seen.after.last.move == TAKE and len(seen.before.legal_moves()) > 1


def odd_card_is_special(seen):
    odd, cards = seen.after.game.odd, seen.event.cards_seen()
    return odd in cards and odd in seen.after.hands[seen.event.who] if odd else cardgames.card("Q♠") in cards


# What a reader must be able to see, stated apart from the search's own conditions.
SEEN = {
    "G1": lambda seen: (seen.before.turn, seen.after.turn) == (len(seen.after.hands) - 1, 0) != (1, 0),
    "G2": dealt_singly,
    "G3": lambda seen: sum(map(bool, seen.after.hands)) > 1,
    "P3": odd_card_is_special,
    "K3": lambda seen: len(seen.before.layout.stock) > len(seen.from_now.stock) > 0,
    "K4": lambda seen: seen.from_now.stock and not seen.from_now.hands[seen.event.who],
    "D2": is_free_take,
    "D5": lambda seen: TAKE not in seen.before.legal_moves() and seen.event.card.suit == seen.from_now.trump,
    "H5": is_free_take,
    **dict.fromkeys(("C1", "R1", "B1", "F1"), lambda seen: seen.from_now.trump != seen.until_now.trump),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", cardgames.games())
def test_every_rule_of_every_game_is_shown_by_its_own_cards_at_an_event_in_which_it_matters(name):
    game, frames = cardgames.game(name), []
    for rule in (rule.id for rule in game.rulebook if rule.id != "G4"):
        found = demonstrate(game, rule)
        seen, shown = sighting(found), found.record.game
        assert (seen.matters(rule), rule in shown.rules, shown.name) == (True, True, name), rule
        assert SEEN.get(rule, lambda seen, rule=rule: rule in seen.event.rules)(seen), rule
        remark = found.remark.en if found.remark else ""
        assert ("This is shown with" in remark) == (shown.players != game.players), rule
        assert ("An option is set" in remark) == (shown.settings != game.settings), rule
        assert seen.from_now.hands not in frames, rule
        frames.append(seen.from_now.hands)


def test_dealing_singly_is_shown_by_naming_the_top_cards():
    found = demonstrate(cardgames.game("koshka"), "G2")
    assert f"The pack begins {' '.join(map(str, found.record.state.origin.deck[:4]))}." in found.remark.en


def test_koshkas_deal_is_seen_as_five_cards_each_and_a_stock():
    seen = sighting(demonstrate(cardgames.game("koshka"), "K1"))
    assert [(list(map(len, at.hands)), len(at.stock)) for at in (seen.until_now, seen.from_now)] == [
        ([0, 0, 0], 33),
        ([5, 5, 5], 18),
    ]


def test_beating_is_seen_when_a_low_trump_beats_a_higher_card():
    seen = sighting(demonstrate(cardgames.game("road"), "D1"))
    assert (seen.event.card.suit, seen.event.card.rank < seen.event.beaten.rank) == (seen.from_now.trump, True)


def test_that_pairs_go_down_unseen_is_shown_to_a_seat_that_does_not_see_them():
    found = demonstrate(cardgames.game("akulina"), "P4")
    assert sighting(found).after.view(found.eyes).last.events[found.event].cards_seen() == []


@pytest.mark.parametrize(
    ("name", "rule", "said"),
    [
        ("akulina", "G4", "we borrow a position of Road Durak"),
        ("road", "D2", "Must beat when able: no"),
        ("circular", "C7", "A taker gets: three or five cards"),
        ("podkidnoy", "H3", "This is shown with 4 players. An option is set for this: “Who may add: the neighbours”."),
    ],
)
def test_what_is_borrowed_is_said(name, rule, said):
    assert said in demonstrate(cardgames.game(name), rule).remark.en


def test_G4_is_shown_by_a_position_that_comes_back():
    found = demonstrate(cardgames.game("akulina"), "g4")
    start, again = (found.record.root.line()[step].state for step in (0, found.step))
    assert found.step > 0
    assert start.layout == again.layout


def test_a_rule_of_another_game_is_refused():
    with pytest.raises(cardgames.BadInput, match="road has no rule 'K5'"):
        demonstrate(cardgames.game("road"), "K5")
