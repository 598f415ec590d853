import pytest

import cardgames
from cardgames import BadInput, Pairing, game, variant
from tests.widgets.reader import Reader
from widgets.address import Address, query_for


@pytest.fixture
def at(monkeypatch):
    def visit(query):
        monkeypatch.setenv("QUERY_STRING", query)
        return Address()

    return visit


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("", game("akulina")),
        ("players=4&theme=dark&utm_source=mail", game("akulina", 4)),
        ("game=Дорожный&players=3", game("road", 3, must_beat=True)),
        ("game=road&must_beat=0", game("road", must_beat=False)),
        ("game=durak", game("podkidnoy")),
        ("game=Дурак", game("podkidnoy")),
        ("game=%D0%9A%D0%BE%D1%88%D0%BA%D0%B0&deck=52", game("koshka", deck=52)),
        ("game=perevodnoy&first_five=1&show_trump=False", game("perevodnoy", first_five=True)),
        ("game=simple&variant=Ours&hand=4", variant("simple", "Ours", hand=4)),
    ],
)
def test_an_address_names_a_game(at, query, wanted):
    address = at(query)
    assert (address.game(), address.notice()) == (wanted, None)


def test_an_address_gives_a_seed_and_a_language(at):
    found = [(each.seed, each.lang) for each in map(at, ["", "seed=0&lang=RU", "seed=class+7b"])]
    assert found == [(None, None), (0, "ru"), ("class 7b", None)]


@pytest.mark.parametrize(
    ("query", "opens", "said"),
    [
        ("game=chess&must_beat=1", "akulina", "no game 'chess'"),
        ("game=road&players=99", "road", "not 99"),
        ("game=road&players=<b>", "road", "not '<b>'"),
        ("game=road&must_beat=maybe", "road", "not 'maybe'"),
        ("game=road&must_bet=1", "road", "no setting 'must_bet'"),
        ("game=road&lang=xx", "road", "not 'xx'"),
        ("game=simple&hand=4", "simple", "no option 'hand'"),
        ("game=simple&variant=", "simple", "needs a name"),
        pytest.param("game=road&seed=" + "7" * 6000, "akulina", "6,000 characters", id="overlong"),
    ],
)
def test_a_bad_address_gets_a_sentence_and_a_game(at, query, opens, said):
    address = at(query)
    assert address.game() == game(opens)
    assert said in Reader(address.notice()).text


def every_option():
    for usual in map(game, cardgames.games()):
        for option in usual.options:
            yield from (usual.with_options(**{option.name: choice.value}) for choice in option.choices)


VARIANTS = [
    variant("podkidnoy", "Наш & <ваш>", players=3, hand=5, most_attacks=4, first_five=True, says="Five = 5 + 0."),
    variant("old-maid", "kings", without="K♣ K♦ K♥", odd="K♠", pairs="colour"),
    variant("akulina", "no losing card", odd="", aside=True, without=""),
    variant("koshka", "joker", joker=True, deck=52),
    variant("vedma", "2", deck=24),
    Pairing("knave", deck=32, without="J♣ J♦ J♥", odd="J♠", players=4),
]


def test_every_game_option_and_variant_comes_back_from_its_query(at):
    for each in [*every_option(), *VARIANTS]:
        address = at(query_for(each, each, seed=3, lang=None))
        assert (address.two_games("road", "road"), address.seed, address.notice()) == ((each, each), 3, None)


def test_a_copied_comparison_has_free_taking_only_if_it_is_of_version_1(at):
    free, usual = game("road", must_beat=False), game("road")
    old = "game=road&players=2&game2=road&players2=2&must_beat2=1&seed=0&step=0&lang=en"
    for query in (old, query_for(free, usual, seed=0, step=0, lang="en")):
        assert at(query).two_games("simple", "simple") == (free, usual)


def test_a_rule_in_python_fits_no_link():
    with pytest.raises(BadInput, match="written in Python"):
        query_for(Pairing("suits", deck=24, odd="Joker", pairs=lambda a, b: a.suit == b.suit))


@pytest.mark.parametrize(
    ("query", "second"),
    [
        ("players=3", game("simple", 3)),
        ("game=simple&players=3&game2=podkidnoy&first_five2=1", game("podkidnoy", 3, first_five=True)),
        ("game=road&must_beat=0", game("road")),
        ("game=road&game2=circular", game("circular")),
        ("game=vedma", game("akulina")),
    ],
)
def test_the_second_game_of_a_comparison(at, query, second):
    assert at(query).two_games("circular", "simple")[1] == second
