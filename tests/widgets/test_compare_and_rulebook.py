import pytest

from cardgames import BadInput, game
from tests.widgets.reader import Reader
from widgets import Compare, EntryRules, Rulebook
from widgets.address import Address


def steps(reader):
    return [int(each["data-step"]) for each in reader.having("data-step")]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["koshka", "perevodnoy"])
def test_each_rule_has_a_button_that_shows_it(name):
    reader = Reader(Rulebook(name))
    for rule in game(name).rulebook:
        reader.click(f"Show me: {rule.id}")
        assert [each["data-rule"] for each in reader.having("data-rule")].count(rule.id) == 1
        assert (len(steps(reader)), reader.problem) == (1, None)


def test_each_rule_has_its_code_folded_under_it():
    reader = Reader(Rulebook("circular"))
    folds = reader.having("data-code")
    assert [each["data-code"] for each in folds] == [rule.id for rule in game("circular").rulebook]
    assert not any("open" in each for each in folds)
    assert "cardgames/rules/circular.py def take(self, layout: Layout) -> None:" in reader.text


def test_each_of_the_entrys_rules_opens_to_the_entry_on_that_family():
    reader = Reader(Rulebook("road"))
    assert [each["data-entry"] for each in reader.having("data-entry")] == [
        rule.id for rule in game("road").rulebook if rule.mark == "E"
    ]
    assert "«обязан побить верхнюю», “is obliged to beat the top one”" in reader.text
    assert "акулины" not in reader.text


def test_a_chapters_rule_opens_with_the_entry_our_ruling_the_code_and_a_game_and_closes_again():
    reader = Reader(EntryRules("akulina", "P2 P4"))
    assert reader.having("data-rule") == []
    reader.click("What the entry says: P2")
    assert [("open" in each, each["data-entry"]) for each in reader.having("data-entry")] == [(True, "P2")]
    said = ("first paragraph", "«только две из них», “only two of them”", "The program chooses", "def is_pair")
    assert [each for each in said if each not in reader.text] == []
    reader.click("Show me: P2")
    assert (len(steps(reader)), reader.problem) == (1, None)
    reader.click("What the entry says: P4")
    assert ([each["data-rule"] for each in reader.having("data-rule")], steps(reader)) == (["P4"], [])
    reader.click("What the entry says: P4")
    assert reader.having("data-rule") == []


def test_in_russian_the_code_has_russian_notes_and_the_quotation_no_translation():
    reader = Reader(EntryRules("circular", "C5", lang="ru"))
    reader.click("Что сказано в статье: C5")
    assert "(«не сумевший отбить»)" in reader.text
    assert '"""C5: кому нечем бить' in reader.text


@pytest.mark.parametrize("rules", ["P6", "C5", "", "nothing"])
def test_only_the_entrys_rules_of_that_game_can_be_opened(rules):
    with pytest.raises(BadInput, match="that an entry gives"):
        EntryRules("akulina", rules)


def test_the_apps_addresses_follow_the_choices_so_that_a_reload_keeps_them(monkeypatch):
    def opened(app, query):
        monkeypatch.setenv("QUERY_STRING", query)
        address = Address()
        reader = Reader(app(address))
        assert address.notice() is None
        return reader

    for app, click in [
        (Rulebook.from_address, "Show me: D5"),
        (lambda at: Compare.from_address(at, "road", "road"), "Forward"),
    ]:
        reader = opened(app, "game=durak")
        assert reader.having("query")[0]["query"].startswith("game=podkidnoy&")
        reader.choose("Game", "circular")
        reader.click(click)
        assert opened(app, reader.having("query")[0]["query"]).text == reader.text
