"""Event by event, diagrams, demonstrations, the hint, and the bare felt."""

import json

import pytest

import cardgames
from cardgames import BadInput, card, position
from chapters.stories import Story, drawn, played
from tests.widgets.reader import Reader, elements, text_of
from widgets import Felt, Rulebook, Table

PAIRING = position("akulina", hands=["7♥ 9♣ Q♠", "7♣ K♦", "9♦ K♠"])
CIRCULAR = position("circular", stock="9♦ A♥", hands=["6♠ 8♠ 8♦", "7♠ 9♠ J♠"])


def sentence(reader):
    return next(text_of(node) for node in elements(reader.page["body"]) if node[1].get("role") == "status")


def with_class(reader, name):
    return [each for each in reader.having("class") if name in each["class"].split()]


def marked(reader):
    return {each["data-card"] for each in with_class(reader, "cg-marked")}


def told_going(reader, way):
    told = []
    while "aria-disabled" not in next(each for each in reader.having("aria-label") if each["aria-label"] == way):
        reader.click(way)
        told.append(sentence(reader))
    return told


def test_a_move_is_taken_apart_into_sentences_with_their_cards_marked():
    reader = Reader(table := Table(played(CIRCULAR, "6♠, 7♠"), open_cards=True, seats=["person"] * 2))
    reader.click("Slowly")
    assert (sentence(reader), reader.moves) == ("Player 1 beats 6♠ with 7♠.", {})
    assert marked(reader) == {card("6♠").order, card("7♠").order}
    assert told_going(reader, "Forward") == [
        "Both cards go on the pile.",
        "Player 0 takes 9♦ from the stock.",
        "Player 1 takes A♥ from the stock.",
        "The last of them is the open trump, A♥.",
        "Player 1 leads next.",
    ]
    assert (bool(reader.moves), table.state.move_count) == (True, 2)


def test_the_deal_is_stepped_from_the_pack_and_bots_wait_meanwhile():
    reader = Reader(Table("koshka", seed=1))
    reader.click("Slowly")
    assert (reader.cards, reader.having("after")) == (set(), [])
    reader.click("Forward")
    assert (sentence(reader), len(reader.cards), reader.having("after")) == ("15 cards are dealt.", 5, [])


def test_stepping_by_event_shows_a_seat_only_what_it_saw():
    reader = Reader(Table(drawn(PAIRING, "9♣ K♦"), eyes=0, seats=["person"] * 3))
    reader.click("Slowly")
    assert (sentence(reader), marked(reader)) == ("Player 2 draws a card from Player 1.", set())
    assert reader.cards == {card("7♥").order, card("Q♠").order}


def test_autoplay_goes_event_by_event_too_and_a_late_tick_does_nothing():
    reader = Reader(Table(drawn(PAIRING, "9♣ K♦"), step=0, open_cards=True, seats=["person"] * 3))
    reader.click("Slowly")
    reader.click("Autoplay")
    tick = reader.having("after")[0]["after"][1]
    reader.send(tick), reader.send(tick)
    assert sentence(reader) == "Player 1 will draw first, from Player 0."
    reader.wait()
    assert sentence(reader) == "Player 2 lays down 1 pair: K♠ K♦."


def test_a_staged_position_is_a_diagram_until_it_is_explored():
    reader = Reader(Story(drawn(PAIRING, "9♣ K♦")))
    assert [each.get("aria-label") for each in with_class(reader, "cg-button")] == ["Back", "Forward", None]
    assert (reader.moves, "written position" in reader.text) == ({}, False)
    there = told_going(reader, "Forward")
    assert there == [
        "Player 1 draws 9♣ from Player 0.",
        "Player 2 draws K♦ from Player 1.",
        "Player 2 lays down 1 pair: K♠ K♦.",
    ]
    assert marked(reader) == {card("K♠").order, card("K♦").order}
    assert told_going(reader, "Back")[:2] == there[1::-1]
    reader.click("Explore")
    assert ("Hint" in reader.text, "written position" in reader.text) == (True, False)
    reader.click("Fold up")
    assert "Hint" not in reader.text


@pytest.mark.slow
def test_a_diagram_that_is_a_puzzle_can_be_played_against_its_bot():
    reader = Reader(Story(CIRCULAR, seats=["person", "lowest"]))
    reader.finish()


def test_a_newcomer_gets_the_aim_and_rule_ids_only_by_asking():
    reader = Reader(Table("akulina", seed=1))
    assert ("Don't be left with Q♠." in reader.text, reader.having("data-rule"), "P1" in reader.text) == (
        True,
        [],
        False,
    )
    reader.click("Why?")
    assert [each["data-rule"] for each in reader.having("data-rule")] == ["P1"]
    reader.click("Why?")
    assert reader.having("data-rule") == []
    assert all("Get rid of your cards" in Reader(Table(name)).text for name in ("fofany", "koshka", "road"))


def test_show_me_opens_before_the_event_and_one_step_shows_it():
    reader = Reader(Rulebook("koshka"))
    reader.click("Show me: K1")
    assert (sentence(reader), reader.cards) == ("Step forward to see the rule at work.", set())
    reader.click("Forward")
    assert (sentence(reader), len(marked(reader)), "Stock: 18" in reader.text) == ("15 cards are dealt.", 15, True)
    reader.click("Show me: G4")
    assert "we borrow a position of Road Durak" in reader.text


def test_a_tables_demonstration_is_at_the_rules_move_and_keeps_the_rule_on_show():
    reader = Reader(table := Table.demonstration("circular", "C5"))
    assert ("C5" in table.state.last.rules, reader.moves) == (True, {})
    reader.click("Forward")
    assert "from the pile" in sentence(reader)
    assert [each["data-rule"] for each in reader.having("data-rule")] == ["C5"]


def test_the_hint_recommends_a_move_or_says_that_the_choice_does_not_matter():
    reader = Reader(Table(position("simple", trump="♥", hands=["6♠ A♥", "7♠"])))
    reader.click("Hint")
    assert ("Play A♥." in reader.text, [each["data-move"] for each in with_class(reader, "cg-advised")]) == (
        True,
        ["play A♥"],
    )
    reader = Reader(Table(PAIRING))
    reader.click("Hint")
    assert ("The choice does not matter" in reader.text, with_class(reader, "cg-hint")) == (True, [])


def test_between_two_people_the_button_names_whose_cards_and_a_hand_can_be_hidden_at_once():
    reader = Reader(Table(CIRCULAR, seats=["person"] * 2))
    reader.click("Show the cards of Player 0")
    assert len(reader.cards) == 3
    reader.click("Hide the cards")
    assert (reader.cards, "Show the cards of Player 0" in reader.text) == (set(), True)


def test_a_branch_is_named_as_its_card_was():
    reader = Reader(Table(PAIRING.play("draw 0"), step=0, seats=["person"] * 3, open_cards=True))
    reader.play("draw 2")
    assert "card 1 of 3 card 3 of 3" in reader.text


def test_a_felt_has_no_controls_and_follows_its_state_and_eyes():
    reader = Reader(shown := Felt(CIRCULAR, layout={"width": "20em"}))
    assert (len(reader.cards), reader.having("send"), shown.layout.width) == (6, [], "20em")
    shown.state, shown.eyes = CIRCULAR.play("6♠"), 1
    assert reader.cards == {each.order for each in cardgames.cards("6♠ 7♠ 9♠ J♠")}
    assert "8 of" not in json.dumps(shown.get_state("_page"))
    for name, wrong in (("state", "road"), ("eyes", 2)):
        with pytest.raises(BadInput):
            setattr(shown, name, wrong)
    assert (shown.state.move_count, shown.eyes) == (1, 1)
