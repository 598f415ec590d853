import pytest

from cardgames import game
from tests.widgets.reader import Reader
from widgets import Compare, Rulebook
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
