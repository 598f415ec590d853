"""What the workings and the hints say is so."""

import re
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import cardgames
from cardgames import analysis, card
from cardgames.book import chapter_4, chapter_7, chapter_9
from cardgames.book.contents import exercises_of
from cardgames.book.lookahead import wins
from cardgames.exercises import check
from cardgames.language import LANGUAGES
from cardgames.questions.verdicts import as_html
from tests.book.test_exercises import answer_in, each_exercise
from tests.contents import CHAPTERS, EXERCISES, FUNCTIONS, MOVES, NUMBERS, best, each_of, worksheet

LOWEST = cardgames.bots.get("lowest")
SUM = re.compile(r"(\(?\d[\d.()+−×/²⁰ ]*) ([=≈]) (\d+(?:[./]\d+)?)")
EXAMPLE = re.compile(r"`(\w+\([^`]*\))` gives `([^`]*)`")


def exactly(sum):
    python = sum.replace("−", "-").replace("×", "*").replace("²⁰", "**20")
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", python))


def numbers_in(words):
    return sorted(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d)", ".", words)))


@each_exercise
def test_every_sum_in_a_working_is_right_and_every_language_has_the_same_numbers(exercise):
    words = re.sub("`[^`]*`", "", exercise.working.en)
    sums = SUM.findall(words)
    assert len(sums) == len(re.findall("[=≈]", words))
    for left, sign, right in sums:
        assert (exactly(left) if sign == "=" else round(exactly(left), len(right) - 2)) == exactly(right)
    for translated in exercise.working:
        assert numbers_in(translated) == numbers_in(exercise.working.en)
        assert re.findall("`[^`]*`", translated) == re.findall("`[^`]*`", exercise.working.en)


@each_of(NUMBERS)
def test_the_working_of_a_number_ends_with_it(exercise):
    assert check(exercise.id, re.findall(r"\d+(?:[./]\d+)?", exercise.working.en)[-1])


@each_of(MOVES)
def test_the_working_of_a_move_names_its_card(exercise):
    assert str(best(exercise).card or exercise.form.state.fan[best(exercise).place]) in exercise.working.en


@each_of(FUNCTIONS)
def test_the_examples_in_a_working_are_what_the_solution_gives(exercise):
    examples = EXAMPLE.findall(exercise.working.en)
    assert examples or exercise.id == "2.5"  # A whole pack is too long for a sentence.
    for call, result in examples:
        call = re.sub(r"(?:\d+|[JQKA])[♠♥♦♣]", r"card('\g<0>')", call)
        given = eval(call, {"card": card, exercise.name: answer_in(exercise.solved, exercise)})
        assert given == pytest.approx(eval(result), abs=0.0005)


@pytest.mark.parametrize(
    ("id", "line"),
    [
        ("6.4", ["K♠", "take", "Q♥", "take", "8♦"]),
        ("8.4", ["transfer Q♣", "take", "A♠", "take", "pass", "6♦"]),
        ("8.4", ["transfer Q♣", "7♦", "take", "A♠", "7♦", "pass", "7♥", "6♦"]),
    ],
)
def test_each_move_in_the_working_of_a_puzzle_keeps_the_win(id, line):
    state = EXERCISES[id].form.state
    for move in line:
        assert state.turn == 1 or wins(state, move)
        state = state.play(move)
    assert not state.hands[0]


def score_of(id, answer=None):
    exercise = EXERCISES[id]
    return check(id, answer or answer_in(exercise.solved, exercise)).verdict.words()


def by_rank(view, rng):
    return min((move for move in view.legal_moves() if move.card), key=lambda move: move.card.rank, default="take")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "answer", "figure"),
    [
        ("4.5", None, "74 %"),
        ("7.5", None, "12 moves"),
        ("9.4", None, " 180 of"),
        ("9.4", by_rank, " 147"),
        *(("9.5", None, share) for share in ("32.5 %", "33.5 %", "33.9 %")),
        *(("9.5", cardgames.game("akulina", 3, deck=32), share) for share in ("30.5 %", "34.6 %", "34.9 %")),
    ],
)
def test_a_check_shows_the_score_that_the_working_quotes(id, answer, figure):
    assert figure in score_of(id, answer)
    assert figure in EXERCISES[id].working.en


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_working_follows_a_right_answer_only(lang):
    working = EXERCISES["3.4"].working.words(lang)
    right = check("3.4", lambda n: n // 2 / (n + 1), lang=lang)
    assert repr(right).endswith(working)
    assert as_html(working) in right._repr_html_()
    assert working not in repr(check("3.4", lambda n: 0.5, lang=lang))


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_the_solutions_have_the_workings_and_a_blank_worksheet_has_none(chapter):
    for solved in (True, False):
        text = "".join(cell["source"] for cell in worksheet(chapter, solved)["cells"])
        assert {each.working.en in text for each in exercises_of(chapter)} == {solved}


BY_THE_HINT = {
    "1.2": (35 - 1) / 2,
    "3.1": (1 / 2) ** 3,
    "3.2": sum(64 / 2**draws for draws in range(40)) / 64,
    "3.3": 1 - 2 / (2 * (2 + 2)),
    "4.1": sum(len(range(seat, 33, 5)) % 2 for seat in range(5)),
    "4.2": 400 * 5**2,
    "5.1": 36 - 3 - 4 * 5,
    "5.2": 3 / (36 - 12),
    "6.2": 3 + 1 + 5,
    "7.2": next(move for move in range(100, 0, -6) if move < 20),
    "7.3": 3**4 * 3,
    "8.2": min(6, 4) - 2,
    "9.1": sum(sum(games) >= 4 for games in product((0, 1), repeat=5)) / 32,
    "9.2": 1 - round(0.95**20, 2),
}


@pytest.mark.parametrize("id", BY_THE_HINT)
def test_the_sum_that_a_hint_describes_passes(id):
    assert check(id, BY_THE_HINT[id])


def test_the_hints_lead_to_a_rigged_game():
    game = cardgames.game("akulina", 2)
    assert score_of("4.5", game).endswith(chapter_4.TOO_FAIR.en)
    assert score_of("4.5", game.with_options(keep_club_queen=True)).endswith(chapter_4.OTHER_SEAT.en)
    assert check("4.5", game.with_options(keep_club_queen=True, start="draw"))


def test_the_hints_lead_out_of_the_circle():
    def leading(first):
        return lambda view, rng: first if len(view.history) == 1 else LOWEST(view, rng)

    assert score_of("7.5", leading("6♥")) == chapter_7.CIRCLES("en", moves=chapter_7.PATIENCE)
    assert score_of("7.5", leading("9♠")) == chapter_7.YOU_LOSE.en
    assert check("7.5", leading("7♦"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_bot_with_none_of_the_bad_habits_passes_however_it_breaks_ties(seed):
    own_dice = Random(seed)

    def bot(view, rng):
        moves = [move for move in view.legal_moves() if not any(habit(view, move) for habit in chapter_9.HABITS)]
        return own_dice.choice(moves)

    assert check("9.4", bot)


@pytest.mark.slow
def test_a_good_plan_for_the_pile_passes():
    def miser(view, rng):
        move = LOWEST(view, rng)
        is_dear = move.card and move.card.suit == view.trump and view.stock_size > 18
        return "take" if view.table and is_dear and (view.pile or view.game.name == "circular") else move

    assert check("9.4", miser)


def test_the_hint_leads_to_a_fair_game():
    start = cardgames.Pairing("mine", players=3, deck=24, without="Q♣", odd="Q♠")
    assert score_of("9.5", start).endswith(chapter_9.UNFAIR.en)
    tries = [
        start.with_options(deck=deck, start=how) for deck in (24, 32, 36, 52) for how in ("offer", "draw", "longest")
    ]
    nearest = min(tries, key=lambda game: max(abs(loss - Fraction(1, 3)) for loss in analysis.odds(game).loss))
    assert check("9.5", nearest.with_options(pairs="colour"))
