"""Whatever a check lets through must be right, judged by inputs and sums that the checks do not share."""

import math
from fractions import Fraction
from functools import cache, partial
from random import Random

import pytest

import cardgames
from cardgames import analysis, card, cards, pack
from cardgames.exercises import check
from tests.book.answers import ANSWERS
from tests.book.mutants import compiled, mutants
from tests.book.test_exercises import answer_in, value_of
from tests.contents import EXERCISES, FUNCTIONS, NUMBERS, each_of
from tests.test_typed_numbers import passing

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::UserWarning")]

PACK, LOWEST = pack(36), cardgames.bots.get("lowest")
AKULINA, PETER, KOSHKA = (cardgames.game(name).pack for name in ("akulina", "black-peter", "koshka"))
ATTIC = [
    cardgames.game(name, deck=size).pack
    for name in ("akulina", "vedma", "fofany", "koldun", "black-peter")
    for size in (24, 32, 36, 52)
]


def shuffled(some, dice):
    return dice.sample(some, len(some))


def unpaired(some):
    return list({each.rank: each for each in some}.values())


def table(dice):
    rest, most = shuffled(KOSHKA, dice), dice.randint(1, 5)
    hands = [unpaired(rest[seat * 5 :][: dice.randint(seat < 2, most)]) for seat in range(dice.randint(2, 6))]
    return (shuffled(hands, dice),)


def refill(dice):
    rest, held = shuffled(KOSHKA, dice), dice.randint(0, 5)
    return unpaired(rest[:held]), rest[held:][: dice.randint(0, 23)]


def tally(dice):
    games, players = dice.randint(1, dice.choice((10, 100, 5000))), dice.randint(2, 6)
    losses = min(games, max(0, round(dice.gauss(games / players, 2 * games**0.5))))
    is_on_the_margin = (losses * players - games) ** 2 == 4 * games * (players - 1)
    return (40, 64, 2) if is_on_the_margin else (losses, games, players)


def story(dice):
    """Bots without dice, so each position has one successor."""
    after = {each: dice.choice("ABCDEFGHIJKLMNOPQRSTUVWXYZ".replace(each, "")) for each in map(chr, range(65, 91))}
    positions = [dice.choice(list(after))]
    for _ in range(dice.randrange(30)):
        positions.append(after[positions[-1]])
    return (positions,)


def bout(dice):
    mine, *rest = shuffled(PACK, dice)
    attacks = dice.randint(1, 5)
    return mine, rest[:attacks], rest[attacks:][: dice.randint(0, attacks)]


def attack(dice):
    rank = dice.randint(6, 14)
    attacks = dice.sample([each for each in PACK if each.rank == rank], dice.randint(1, 4))
    mine, *rest = shuffled([each for each in PACK if each not in attacks], dice)
    mine = next((each for each in rest if each.rank == rank and dice.random() < 0.5), mine)
    covers = [each for each in rest if each.rank != rank][: dice.randrange(len(attacks))]
    return mine, attacks, covers, dice.randint(1, 20)


def one_more(dice):
    new, *rest = shuffled(KOSHKA, dice)
    return unpaired(rest[: dice.randint(0, 5)]), new


def suspects(dice, fewest):
    led, *unseen = dice.sample(PACK, 1 + dice.randint(fewest, 16))
    return unseen, led, dice.choice("♠♥♦♣")


def numbers(dice, count):
    return [dice.randint(-20, 20) for _ in range(count)]


def shared(dice, most):
    ranks = dice.sample(range(6, 15), dice.randint(2, most))
    cut = dice.randrange(1, len(ranks))
    return ranks[:cut], ranks[cut:]


ANY_INPUT = {
    "1.4": lambda dice: dice.sample(AKULINA, 2),
    "1.5": lambda dice: (dice.sample(AKULINA, dice.randint(1, 18)),),
    "1.6": lambda dice: (dice.sample(AKULINA, dice.randint(1, 18)), dice.randint(6, 14)),
    "2.3": lambda dice: dice.sample(PETER, 2),
    "2.5": lambda dice: (shuffled(dice.choice(ATTIC), dice),),
    "3.4": lambda dice: (dice.randint(1, 8),),  # The usual pack has eight ranks besides the queens.
    "4.3": lambda dice: (dice.randint(1, 53), dice.randint(2, 20)),
    "4.4": tally,
    "5.3": lambda dice: (dice.randint(6, 14), dice.sample(PACK, dice.randint(1, 18))),
    "5.4": table,
    "5.5": refill,
    "5.6": one_more,
    "6.3": lambda dice: (*dice.sample(PACK, 2), dice.choice("♠♥♦♣")),
    "6.5": lambda dice: (dice.randint(2, 6),),
    "7.4": story,
    "7.6": story,
    "8.3": bout,
    "8.5": attack,
    "9.3": lambda dice: (dice.randint(0, games := dice.randint(1, 100)), games),
    "10.4": lambda dice: suspects(dice, 1),
    "10.5": lambda dice: (dice.uniform(0.01, 0.99), dice.uniform(0.01, 1), dice.random()),
    "10.6": lambda dice: suspects(dice, 3),
    "11.4": lambda dice: ([numbers(dice, dice.randint(1, 6)) for _ in range(dice.randint(1, 6))],),
    "11.5": lambda dice: shared(dice, 9),
    "11.6": lambda dice: shared(dice, 5),
    "12.4": lambda dice: (numbers(dice, size := dice.randint(1, 9)), numbers(dice, size)),
    "12.5": lambda dice: ([abs(each) for each in numbers(dice, dice.randint(1, 40))],),
}


def passing_mutants(exercise, source, habits=None):
    """Those that the check lets through. Of several with the same `habits`, one is tried."""
    every, made = mutants(source), {}
    assert len(every) > 10
    for mutant in every:
        namespace = {"cardgames": cardgames, "card": card, "lowest": LOWEST, "math": math, "Fraction": Fraction}
        try:
            exec(compiled(mutant), namespace)
        except Exception:
            continue
        answer = namespace.get(exercise.name)
        made.setdefault(habits(answer) if habits else mutant, (mutant, answer))
    return [(mutant, answer) for mutant, answer in made.values() if check(exercise.id, answer)]


def fresh(case):
    return [fresh(each) if isinstance(each, list) else each for each in case]


def gives(function, case, expected):
    try:
        result = function(*fresh(case))
    except Exception:
        return False
    if isinstance(expected, float):
        return abs(result - expected) < 0.001
    return (list(result) if isinstance(expected, list) else result) == expected


@each_of(FUNCTIONS)
def test_a_mutant_of_a_function_passes_only_if_it_is_right_on_every_input(exercise):
    dice, solution = Random(exercise.id), answer_in(exercise.solved, exercise)
    cases = [ANY_INPUT[exercise.id](dice) for _ in range(2500)]
    known = [(case, solution(*fresh(case))) for case in cases]
    another_way = value_of(ANSWERS[exercise.id][0])
    assert all(gives(another_way, *each) for each in known)
    let_through = {
        mutant: wrong_on
        for source in (exercise.solved, f"{exercise.name} = {ANSWERS[exercise.id][0]}")
        for mutant, function in passing_mutants(exercise, source)
        if (wrong_on := next((case for case, expected in known if not gives(function, case, expected)), None))
    }
    assert let_through == {}


def loses_two_in_three(play):
    dice = Random(7)
    return abs(sum(play(dice) for _ in range(100_000)) / 100_000 - 2 / 3) < 0.006


def gets_out(bot):
    start = cardgames.position("road", ["6♥ 7♦ 9♠", "10♦ Q♦", "7♥ J♠"], trump="♣")
    ends = [cardgames.bots.play_out(start, [bot, LOWEST, LOWEST], Random(seed), max_moves=100) for seed in range(30)]
    return all(end.over and end.loser != 0 for end in ends)


def wins_other_deals_too(bot):
    def any_card(view, rng):
        return rng.choice([move for move in view.legal_moves() if move.card] or ["take"])

    (match,) = analysis.tournament("simple", bots=[bot, any_card], deals=30, seed=5, progress=False).matches
    return match.losses[1] > 0.75 * 60


def beats_lowest_on_other_deals(bot):
    (match,) = analysis.tournament("road", players=2, bots=[bot, LOWEST], deals=100, seed=5, progress=False).matches
    return match.losses[0] < match.losses[1]


@cache
def moments(name):
    views = []
    for seed in range(10):
        state, dice = cardgames.game(name, 2).deal(seed=seed), Random(seed)
        while not state.over:
            views.append(state.view(state.turn))
            state = state.play(dice.choice(state.legal_moves()))
    return views


def moves_of(name, bot):
    try:
        return str([bot(view, Random(1)) for view in moments(name)])
    except Exception as error:
        return type(error)


def losses(game):
    return analysis.simulate(game, games=20_000, seed=1, progress=False).loss


def is_old_king(game):
    pairs = {(a, b) for a in game.pack for b in game.pack if a < b and game.is_pair(a, b)}
    twins = {cards(f"{rank}{a} {rank}{b}") for rank in ("9", "10", "J", "Q", "A") for a, b in ("♠♣", "♥♦")}
    return pairs == twins and set(game.pack) == {card("K♥")}.union(*twins)


DOES_THE_JOB = {
    "2.4": is_old_king,
    "3.5": loses_two_in_three,
    "4.5": lambda game: game.players == 2 and losses(game)[1] > 0.69,
    "7.5": gets_out,
    "9.4": wins_other_deals_too,
    "12.6": beats_lowest_on_other_deals,
    "9.5": lambda game: list(losses(game)) == pytest.approx([1 / 3] * 3, abs=0.03),
}


@pytest.mark.parametrize("id", DOES_THE_JOB)
def test_a_mutant_of_a_bot_or_a_game_passes_only_if_it_does_the_job(id):
    exercise = EXERCISES[id]
    assert DOES_THE_JOB[id](answer_in(exercise.solved, exercise))
    game = {"9.4": "simple", "12.6": "road"}.get(id)  # Their checks are the slowest.
    passing = passing_mutants(exercise, exercise.solved, game and partial(moves_of, game))
    assert [mutant for mutant, made in passing if not DOES_THE_JOB[id](made)] == []


def test_every_exercise_in_code_has_its_mutants_tried():
    assert {*ANY_INPUT, *DOES_THE_JOB} == {id for id, exercise in EXERCISES.items() if exercise.needs_code}


@each_of(NUMBERS)
def test_only_the_exact_fraction_and_its_roundings_pass(exercise):
    right = Fraction(exercise.key.truth).limit_denominator(10**9)
    roundings = {right}
    if exercise.form.unit != "count":
        roundings |= passing(right)
    for bottom in (*range(1, 100), 100, 1000, 10**4):
        for top in range(max(0, round(right * bottom) - 3), round(right * bottom) + 4):
            given = Fraction(top, bottom)
            assert bool(check(exercise.id, top / bottom)) == (given in roundings), given
            is_right = given in roundings if bottom in (10, 100, 1000, 10**4) else given == right
            assert bool(check(exercise.id, f"{top}/{bottom}")) == is_right, given


@pytest.mark.parametrize(
    ("id", "source"),
    [
        ("8.5", "lambda m, a, c, n: not c and m.suit != a[0].suit and n > len(a)"),
        ("8.3", "lambda m, a, c: any(m.rank in (x.rank, y.rank) for x, y in zip(a, c))"),
        (
            "5.5",
            "lambda h, s: next((n for n in range(len(s)) if sum([c.rank for c in h + s[:n]].count(r) == 1 "
            "for r in range(15)) == 5), len(s))",
        ),
        ("2.5", f"lambda p: 'fofany' if p[-1].rank < 15 and len(p) in (25, 37) else ({ANSWERS['2.5'][0]})(p)"),
        ("3.5", "lambda r: next((n % 2 == 0 for n in range(7) if r.choice('sq') == 's'), True)"),
        ("2.4", "cardgames.variant('koshka', 'k', deck=24, without='KS KD KC', odd='KH', pairs='colour')"),
    ],
)
def test_a_wrong_answer_that_is_more_than_one_slip_away_is_refused(id, source):
    assert check(id, value_of(source)).status == "wrong"


def test_the_smallest_failure_is_shown_even_if_a_larger_case_breaks_the_function():
    result = check("1.5", lambda hand: [0, 1, 2][len(hand)])
    assert [row.cards for row in result.verdict.case] == [cards("7♠ 7♥")]


def bully(tall, where="pile"):
    def bot(view, rng):
        if view.table or len(getattr(view, where)) < tall:
            return LOWEST(view, rng)
        return max([each for each in view.hand if each.suit == view.trump] or view.hand)

    return bot


@pytest.mark.parametrize("bot", [bully(12), bully(2), bully(20), bully(12, "discard")])
def test_a_bully_is_no_champion(bot):
    assert check("9.4", bot).status == "wrong"
