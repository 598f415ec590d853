from collections import Counter
from functools import cache
from itertools import permutations, product

import pytest

import cardgames
from cardgames import BadInput, Pairing, position
from cardgames.analysis import NoExactOdds, TooManyPositions, odds
from tests.analysis.variants import SMALL, neighbours, only, red_with_black


@pytest.mark.parametrize(
    ("options", "loss", "mean"),
    [
        ({"players": 2}, [0.493529882, 0.506470118], 5.920409909),
        ({"players": 3}, [0.416780390, 0.226209186, 0.357010424], 13.286732616),
        ({"players": 4}, [0.146460085, 0.280869723, 0.395854234, 0.176815958], 20.927238591),
        ({"players": 2, "keep_club_queen": True}, [0.736258125, 0.263741875], None),
    ],
)
def test_akulina_matches_the_figures_that_were_worked_out_apart(options, loss, mean):
    exact = odds(cardgames.game("akulina", **options))
    assert [round(chance, 9) for chance in exact.loss] == loss
    assert mean is None or round(exact.mean_moves, 9) == mean


def test_the_dealer_of_eight_pairs_and_the_maid_wins_17_times_in_33():
    """The published answer: https://solve.club/problems/old-maid/old-maid.html"""
    maid = Pairing("maid", deck=24, without="Q♣ Q♦ Q♥ 9♠ 9♥ 9♦ 9♣", odd="Q♠", pairs="colour", start="draw", players=2)
    assert odds(maid).loss == pytest.approx([17 / 33, 16 / 33], abs=1e-12)


@pytest.mark.parametrize("n", range(1, 9))
def test_the_holder_of_the_odd_card_escapes_as_the_two_player_formula_says(n):
    ranks = ["6", "7", "8", "9", "10", "J", "K", "A"][:n]
    state = position("akulina", hands=[["Q♠", *(r + "♥" for r in ranks)], [r + "♣" for r in ranks]], turn=1)
    assert odds(state).loss[1] == pytest.approx((n + n % 2) / (2 * (n + 2)), abs=1e-12)


def test_the_last_three_cards_end_at_each_draw_half_the_time():
    exact = odds(position("akulina", hands=["Q♠ 7♥", "7♣"], turn=1))
    assert [exact.lengths[moves] for moves in (1, 2, 3)] == [1 / 2, 1 / 4, 1 / 8]
    assert exact.mean_moves == pytest.approx(2)


def test_a_position_remembers_who_is_already_out():
    exact = odds(position("akulina", hands=["Q♠ 7♥", "", "7♣"], turn=2))
    assert exact.first_out == (0, 1, 0)
    assert exact.loss == pytest.approx([2 / 3, 0, 1 / 3])


@pytest.mark.parametrize(("hands", "loss", "draw"), [(["", "Q♠"], (0, 1), 0), (["", ""], (0, 0), 1)])
def test_a_finished_game_has_no_luck_left(hands, loss, draw):
    exact = odds(position("akulina", hands=hands))
    assert (exact.loss, exact.draw, exact.lengths) == (loss, draw, {0: 1})


def by_the_engine(game, most_moves=150):
    """Every order of the pack and every draw, played by the rules engine itself."""
    states = {}

    def key(state):
        found = (state.hands, state.turn, state.layout.gone[:1])
        states.setdefault(found, state)
        return found

    @cache
    def following(at):
        return [key(states[at].play(move)) for move in states[at].legal_moves()]

    dealt = slice(game.aside, None)
    decks = {
        tuple(frozenset(deck[dealt][seat :: game.players]) for seat in range(game.players)): deck
        for deck in permutations(game.pack)
    }
    now, loss, first_out, lengths = Counter(), Counter(), Counter(), Counter()
    for deck in decks.values():
        now[key(game.deal(deck=deck))] += 1 / len(decks)
    for moves in range(most_moves):
        before, now = now, Counter()
        for at, chance in before.items():
            if states[at].over:
                loss[states[at].loser] += chance
                lengths[moves] += chance
                first_out[at[2]] += chance
            for after in following(at):
                now[after] += chance / len(following(at))
    for at, chance in now.items():
        first_out[at[2]] += chance
    return loss, first_out, lengths, now.total()


@pytest.mark.slow
@pytest.mark.parametrize("name", SMALL)
def test_small_games_agree_with_every_deal_and_draw_of_the_engine(name):
    game = SMALL[name]
    exact, (loss, first_out, lengths, unfinished) = odds(game), by_the_engine(game)
    assert exact.loss == pytest.approx([loss[seat] for seat in range(game.players)], abs=1e-9)
    assert exact.first_out == pytest.approx([first_out[seat,] for seat in range(game.players)], abs=1e-9)
    assert (exact.draw, exact.unfinished) == pytest.approx((loss[None], unfinished), abs=1e-9)
    assert [exact.lengths.get(n, 0) for n in range(60)] == pytest.approx([lengths[n] for n in range(60)], abs=1e-9)


def test_a_game_that_may_never_end_says_so():
    assert "never ends with chance" in repr(odds(SMALL["too many losing cards"]))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["akulina", "vedma", "fofany", "koldun", "old-maid", "black-peter", "vieux-garcon"])
def test_every_option_of_every_game_without_a_stock_is_solved(name):
    game = cardgames.game(name, players=2)
    every = list(product(*([(option.name, choice.value) for choice in option.choices] for option in game.options)))
    three_players = [{"players": 3, **dict(chosen)} for chosen in every[-1::-29]]
    for options in [*map(dict, every[::7]), *three_players]:
        exact = odds(game, **options)
        assert [sum(exact.loss), sum(exact.first_out), sum(exact.lengths.values())] == pytest.approx([1, 1, 1])


def test_a_whole_pack_is_solved_when_red_pairs_with_black():
    game = Pairing("mine", without="Q♣ Q♦ Q♥", odd="Q♠", pairs=red_with_black, players=2)
    assert game.kinds is None
    assert sum(odds(game).loss) == pytest.approx(1)


@pytest.mark.parametrize(
    "game",
    [
        cardgames.game("akulina", players=6),
        cardgames.game("akulina", players=35),
        cardgames.game("koldun", players=53),
        Pairing("tangle", odd="Q♠", pairs=neighbours),
    ],
    ids=repr,
)
def test_too_many_positions_are_refused_before_any_is_listed(game, monkeypatch):
    monkeypatch.delattr("cardgames.analysis.exact.Positions")
    with pytest.raises(TooManyPositions, match="simulate"):
        odds(game)


@pytest.mark.slow
@pytest.mark.parametrize("players", [8, 20])
def test_a_position_with_too_many_futures_is_refused(players):
    with pytest.raises(TooManyPositions):
        odds(cardgames.game("koldun", players=players).deal(1), max_positions=5000)


@pytest.mark.parametrize("name", ["koshka", "road", "podkidnoy"])
def test_other_games_are_sent_to_simulate(name):
    with pytest.raises(NoExactOdds, match=f"{name} is not: use simulate") as refusal:
        odds(name)
    assert not isinstance(refusal.value, TooManyPositions)


def test_a_position_takes_no_options():
    with pytest.raises(BadInput, match="already has its players"):
        odds(only("9♠ 9♥ Q♠").deal(1), players=2)
