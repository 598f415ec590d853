import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardgames import BadInput, IllegalMove, Pairing, bots, game, position, register
from cardgames.engine.moves import read_move

PACK = list(game("road").pack)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("AKULINA", "akulina"),
        (" Koldunya ", "akulina"),
        ("Караматка", "akulina"),
        ("karamatka", "akulina"),
        ("Shaluny", "fofany"),
        ("ведьма", "vedma"),
        ("Колдун", "koldun"),
        ("Дурак дорожный", "road"),
        ("Old Maid", "old-maid"),
        ("черный петер", "black-peter"),
        ("Vieux Garçon", "vieux-garcon"),
        ("ДУРАЧКИ", "durachki"),
        ("durak", "podkidnoy"),
        ("Дурак", "podkidnoy"),
    ],
)
def test_a_game_answers_to_all_its_names(typed, name):
    assert game(typed) == game(name)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        (lambda: game("akulna"), "nearest name is akulina"),
        (lambda: game("подкидно"), "nearest name is podkidnoy"),
        (lambda: game("akulina", pair="colour"), "nearest that it has is pairs"),
        (lambda: game("akulina", pairs="color"), "is 'colour'"),
        (lambda: game("podkidnoy", must_beat=True), "no option 'must_beat'"),
        (lambda: game("road", must_beat=1), "cannot be 1"),
        (lambda: game("akulina", deck=40), "cannot be 40"),
        (lambda: game("akulina", keep_club_queen="yes"), "cannot be 'yes'"),
        (lambda: game("road", players=7), "2 to 6 players, not 7"),
        (lambda: game("road", players=1), "2 to 6 players, not 1"),
        (lambda: game("road", players="3"), "not '3'"),
        (lambda: game("road").deal(deck=PACK[1:]), "lacks 6♠"),
        (lambda: game("road").deal(deck=[*PACK[1:], "A♠"]), "A♠ is repeated"),
        (lambda: game("road").deal(deck=[*PACK, "2♠"]), "does not hold 2♠"),
        (lambda: game("road").deal(seed=1.5), "not 1.5"),
        (lambda: game("road").deal(seed=1).view(2), "no seat 2"),
        (lambda: game("road").deal(seed=1).view(-1), "no seat -1"),
        (lambda: bots.get("lowst"), "nearest name is lowest"),
        (lambda: bots.play_out(game("road").deal(), ["lowest"]), "need 2 bots"),
        (lambda: position("road", hands=["6♠", "7♠"]), "needs a trump"),
        (lambda: position("road", hands="6♠ 7♠", trump="♥"), "as a list"),
        (lambda: position("road", hands=["6♠", "6♠"], trump="♥"), "6♠ is repeated"),
        (lambda: position("road", hands=["", "6♠"], trump="♥"), "needs a card"),
        (lambda: position("road", hands=["7♠", "6♠"], stock="A♥"), "cannot lie like that"),
        (lambda: position("simple", hands=["7♠", "6♠"], stock="A♥", trump="♠"), "last card of a stock"),
        (lambda: position("akulina", hands=["7♠ 8♠", "9♠"]), "nothing to pair with"),
        (lambda: position("akulina", hands=["7♠", "7♥"], stock="Q♠"), "does not use"),
        (lambda: position("akulina", hands=["7♠", "7♥"], turn=2), "no seat 2"),
        (lambda: Pairing("mine", odd="2♠"), "2♠ is not in the pack"),
        (lambda: Pairing("mine", pairs=lambda a, b: a.rank < b.rank), "no order"),
        (lambda: register(Pairing("Vedma")), "choose another"),
    ],
)
def test_a_mistake_gets_one_sentence(mistake, said):
    with pytest.raises(BadInput, match=said) as caught:
        mistake()
    assert "\n" not in str(caught.value)
    assert caught.value.words("ru") != str(caught.value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  PLAY   7h ", "play 7♥"),
        ("plаy 7♥️", "play 7♥"),
        ("Transfer Д♠", "transfer Q♠"),
        ("tаkе", "take"),
        ("Беру", "take"),
        ("draw2", "draw 2"),
        ("th", "play 10♥"),
        ("ход Т♥", "play A♥"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, meant):
    assert str(read_move(typed)) == meant


@pytest.mark.slow
@given(
    st.one_of(st.text(), st.integers(), st.none(), st.from_regex(r"(play|draw|take) ?[-\d٣²]{0,12}", fullmatch=True))
)
def test_whatever_is_no_legal_move_is_refused_by_a_rule(typed):
    state = position("road", trump="♥", hands=["6♠", "7♠"])
    with pytest.raises(IllegalMove) as caught:
        state.play(typed)
    assert caught.value.rule in state.game.rules
