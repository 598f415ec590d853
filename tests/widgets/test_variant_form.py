"""Making a variant with no Python, and the house rules at the table."""

import pytest

import cardgames
from cardgames import Record, game, position, variant
from tests.study.test_variants import OURS, SAYS
from tests.widgets.reader import Reader, elements
from widgets import Compare, Explorer, Rulebook, Table


def submit(reader, form=0, **typed):
    """Send a form as a browser does: every field, but a tick only if it is set."""
    node = [node for node in elements(reader.page["body"]) if node[0] == "form"][form]
    inputs = [each[1] for each in elements(node) if each[0] == "input"]
    values = {each["name"]: each.get("value", "on") for each in inputs if "value" in each or "checked" in each}
    reader.send(
        node[1]["send"] | {"value": {name: text for name, text in (values | typed).items() if text is not None}}
    )


def setting_up(table):
    reader = Reader(table)
    reader.unfold("Choose a game and players")
    return reader


@pytest.mark.slow
def test_a_durak_is_made_at_the_table_from_the_options_and_the_form():
    reader = setting_up(table := Table("perevodnoy", players=3))
    reader.choose("Pack", "52")
    submit(reader, name="Бабушкин", hand=" 5 ", most_attacks="4", says="Так играет бабушка.")
    made = variant("perevodnoy", "Бабушкин", players=3, deck=52, hand=5, most_attacks=4, says="Так играет бабушка.")
    assert (table.state.game, reader.problem) == (made, None)
    assert "Pack: 52 · Cards in a hand: 5 · Most attacking cards: 4" in reader.text
    assert "The reader's rule: Так играет бабушка." in reader.text
    reader.finish()
    assert Record.loads(table.record.dumps()).game == made


def test_a_pairing_game_is_made_and_then_changed_again():
    reader = setting_up(table := Table("akulina"))
    submit(reader, name="knave", without="Вч, Вб, jc", odd="J♠", aside="on")
    assert (len(table.state.game.pack), table.state.game.odd, table.state.game.aside) == (
        33,
        cardgames.card("J♠"),
        True,
    )
    submit(reader, odd="", aside=None, joker="on", without="")
    assert (len(table.state.game.pack), table.state.game.odd, table.state.game.aside) == (37, None, False)


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("podkidnoy", {"name": ""}, "needs a name"),
        ("podkidnoy", {"hand": "five"}, "“Cards in a hand”: Type a whole number"),
        ("podkidnoy", {"most_attacks": "0"}, "“Most attacking cards”: Type a whole number"),
        ("akulina", {"odd": "Q♠ J♠"}, "“The losing card”: "),
        ("podkidnoy", {"hand": "30"}, "cannot give two players"),
        ("akulina", {"odd": "Q♣"}, "not in the pack"),
        ("akulina", {"without": "queens"}, "“Cards taken out”: 'queens' is not a card"),
        ("akulina", {"deck": "", "without": "6s 7s 8s 9s 10s js ks as"}, "does not seem to end"),
    ],
)
def test_a_variant_that_cannot_be_played_leaves_the_game_on_the_table(name, typed, said):
    reader = setting_up(table := Table(name, seed=1))
    before = table.record
    submit(reader, **{"name": "ours"} | typed)
    assert (said in reader.problem, table.record is before) == (True, True)


def test_hands_that_are_too_big_for_the_players_are_told_in_plain_words():
    reader = setting_up(Table("podkidnoy", 3))
    submit(reader, name="ours", hand="13")
    assert "ours takes only 2 players, not 3" in reader.problem


def test_a_served_table_brings_its_variant_back():
    first, again = Table("simple", remember=True), Table(remember=True)
    reader = Reader(first, tab="e" * 32)
    reader.unfold("Choose a game and players")
    submit(reader, name="four", hand="4")
    Reader(again, tab="e" * 32)
    assert again.record == first.record
    assert again.state.game.name == "four"


def test_a_variant_is_made_in_compare_and_each_side_states_its_own_rule():
    reader = Reader(Compare("podkidnoy", "podkidnoy"))
    submit(reader, form=1, name="short", most_attacks="2")
    assert {each["data-cause"] for each in reader.having("data-cause")} == {"B3"}
    assert "A bout has six attacking cards" in reader.text
    assert "In short · Most attacking cards: 2" in reader.text
    assert "A bout has 2 attacking cards" in reader.text
    reader.choose("Game", "short")
    assert "never part" in reader.text


def test_compare_and_the_rulebook_give_the_readers_sentence():
    assert SAYS in Reader(Compare("podkidnoy", OURS)).text
    reader = Reader(Rulebook(OURS))
    assert SAYS in reader.text
    assert cardgames.RULES["D1"].text.en not in reader.text
    reader.click("Show me: V1")
    assert (len(reader.having("data-step")), reader.problem) == (1, None)


@pytest.mark.parametrize(
    ("option", "rule"),
    [
        ({"deck": 52}, "H1"),
        ({"first_five": True}, "H2"),
        ({"adders": "neighbours"}, "H3"),
        ({"show_trump": True}, "H4"),
    ],
)
def test_compare_finds_where_a_house_rule_parts_the_games(option, rule):
    reader = Reader(Compare("perevodnoy", game("perevodnoy", players=4, **option)))
    assert [each["data-cause"] for each in reader.having("data-cause")] == [rule]


def test_free_taking_is_the_house_rule_in_headings_lists_and_comparisons():
    free = game("road", must_beat=False)
    assert ["Must beat when able" in Reader(Table(each)).text for each in ("road", free)] == [False, True]
    reader = Reader(Compare("road", free))
    assert "Road Durak · Must beat when able: no" in reader.text
    assert [each["value"] for each in reader.having("send") if each["send"].get("field") == "must_beat"] == [
        "True",
        "False",
    ]
    assert {each["data-cause"] for each in reader.having("data-cause")} == {"H5", "D5"}


def test_a_trump_that_can_do_three_things_asks_which():
    start = position("perevodnoy", ["7♠ 9♣ J♣", "7♥ 8♦"], trump="♥", show_trump=True).play("7♠")
    reader = Reader(table := Table(start))
    assert list(reader.moves) == ["take", "play 7♥", "transfer 7♥", "show 7♥"]
    reader.click("Show and keep")
    assert "You show 7♥, keep it" in reader.text
    assert table.state.turn == 0


def test_the_explorer_offers_the_house_rules():
    reader = Reader(explorer := Explorer("perevodnoy", 4))
    reader.choose("Who may add", "neighbours")
    assert (explorer._picker.game.adders, reader.problem) == ("neighbours", None)
    explorer.close()
