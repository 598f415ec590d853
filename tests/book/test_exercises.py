"""Every exercise: its solution, its blank, and answers that pupils might give."""

import math
import re
from fractions import Fraction

import pytest

import cardgames
from cardgames.book.contents import exercises_of
from cardgames.book.lookahead import HORIZON, can_make_lose, wins
from cardgames.exercises import check
from cardgames.worksheets.notebooks import IMPORTS
from cardgames.worksheets.own_file import CARDS_IMPORTS
from tests.book.answers import ANSWERS
from tests.contents import CHAPTERS, EXERCISES, FUNCTIONS, MOVES, NUMBERS, best, each_of

each_exercise = each_of(EXERCISES)


def answer_in(cell, exercise):
    namespace = {}
    exec(f"{CARDS_IMPORTS}\n{cell}", namespace)
    return namespace[exercise.name]


def value_of(expression):
    return eval(expression, {"cardgames": cardgames, "card": cardgames.card, "math": math, "Fraction": Fraction})


@pytest.mark.slow
@each_exercise
def test_the_solution_passes_and_the_blank_is_blank(exercise):
    assert check(exercise.id, answer_in(exercise.solved, exercise)).status == "passed"
    assert check(exercise.id, answer_in(exercise.starter, exercise)).status == "blank"


@pytest.mark.slow
@each_exercise
def test_a_right_answer_written_another_way_passes(exercise):
    result = check(exercise.id, value_of(ANSWERS[exercise.id][0]))
    assert result, result


@pytest.mark.slow
@each_exercise
def test_plausible_wrong_answers_get_hints_of_their_own_and_never_the_solution(exercise):
    _, *wrong_answers = ANSWERS[exercise.id]
    assert len(wrong_answers) >= 2
    for expression, hint in wrong_answers:
        result = check(exercise.id, value_of(expression))
        assert result.status == "wrong", expression
        assert hint in repr(result), expression
        assert re.search("[а-я]{4}", result.verdict.words("ru"))
        assert exercise.key.lesson.en not in repr(result)
        assert result.verdict.working is None
        assert not any(line.strip() in repr(result) for line in exercise.solved.splitlines() if line)


def ask_the_solver(n):
    ranks = ["6", "7", "8", "9", "10", "J", "K", "A"][:n]
    hands = [[rank + "♥" for rank in ranks], [rank + "♣" for rank in ranks] + ["Q♠"]]
    return cardgames.analysis.odds(cardgames.position("akulina", hands, turn=1)).loss[0]


def round_by_round(rng):
    if rng.choice(seq=["six", "queen"]) == "six":
        return True
    return rng.choice(["six", "queen"]) != "six" and round_by_round(rng)


def in_games_not_shares(losses, games, players):
    return abs(losses - games / players) > 2 * math.sqrt(games / players * (1 - 1 / players))


def look_ahead(positions):
    later = ((each, positions[moment + 1 :]) for moment, each in enumerate(positions))
    return next((rest.index(each) + 1 for each, rest in later if each in rest), 0)


def ask_the_rules(mine, attacks, covers, next_holds):
    spare = [each for each in cardgames.pack(36) if each not in (mine, *attacks, *covers)]
    hands = [[mine, *spare[-4:]], spare[:next_holds]]
    state = cardgames.position("perevodnoy", hands, trump="♣", table=attacks, covers=covers)
    return f"transfer {mine}" in map(str, state.legal_moves())


OTHER_ROADS = {
    "3.4": ask_the_solver,
    "3.5": round_by_round,
    "4.4": in_games_not_shares,
    "7.4": look_ahead,
    "8.5": ask_the_rules,
}


@pytest.mark.parametrize("id", OTHER_ROADS)
def test_no_case_blocks_another_road_to_the_answer(id):
    assert check(id, OTHER_ROADS[id]).status == "passed"


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_has_five_exercises_or_more_and_starts_without_code(chapter):
    exercises = exercises_of(chapter)
    assert {each.id for each in exercises} == {f"{chapter}.{n + 1}" for n in range(max(5, len(exercises)))}
    assert not exercises[0].needs_code
    assert exercises[-1].needs_code


@pytest.mark.slow
def test_the_champions_solution_can_play_podkidnoy_too():
    bot = answer_in(EXERCISES["9.4"].solved, EXERCISES["9.4"])
    assert cardgames.bots.play_out(cardgames.game("podkidnoy", 2).deal(seed=1), bot).over


def test_no_name_is_used_twice():
    names = [exercise.name for exercise in EXERCISES.values()]
    assert len(set(names)) == len(names)
    assert not set(names) & set(re.findall(r"\w+", IMPORTS))


@each_exercise
def test_every_text_is_in_both_languages_and_names_only_real_rules(exercise):
    hints = [*exercise.key.slips.values(), exercise.key.hint]
    for text in (exercise.title, exercise.text, exercise.key.lesson, exercise.working, *hints):
        assert re.search("[а-я]{3}", text("ru"))
        assert not re.search("[а-я]", text.en)
        assert text.en.count("`") % 2 == text("ru").count("`") % 2 == 0
        rules = [set(re.findall(r"\b[GPKDCRB]\d{1,2}\b", words)) for words in text]
        assert rules[0] == rules[1] <= set(cardgames.RULES)


@each_of(NUMBERS)
def test_each_slip_of_a_number_gets_its_hint_and_rounding_is_forgiven(exercise):
    for slip, hint in exercise.key.slips.items():
        assert exercise.judge(slip).text == hint
    written = exercise.solved.split(" = ")[1].replace(" ", "")
    for hint in (exercise.key.hint, *exercise.key.slips.values()):
        assert written not in re.findall(r"\b[\d./]*\d", hint.en.replace("from 0 to 3", ""))
    assert exercise.judge(round(exercise.key.truth, 3)).status == "passed"


@pytest.mark.slow
@each_of(FUNCTIONS)
def test_the_cases_tell_each_slip_from_the_others(exercise):
    for slip, hint in exercise.key.slips.items():
        assert exercise.judge(slip).words().endswith(hint.en)


@each_of(MOVES)
def test_one_move_is_right_and_every_other_has_a_hint(exercise):
    moves = exercise.form.state.legal_moves()
    assert [move for move in moves if exercise.judge(move).status != "wrong"] == [best(exercise)]
    assert len(exercise.key.slips) == len(moves) - 1 > 0


@pytest.mark.parametrize("id", ["6.4", "8.4", "11.3"])
def test_looking_further_finds_no_second_winning_move(id):
    state = EXERCISES[id].form.state
    winning = [move for move in state.legal_moves() if can_make_lose(state.play(move), 0, HORIZON + 4)]
    assert winning == [best(EXERCISES[id])]


def test_the_cards_of_the_transfer_puzzle_would_not_win_in_podkidnoy():
    puzzle = EXERCISES["8.4"].form.state
    state = cardgames.position("podkidnoy", puzzle.hands, trump=puzzle.layout.trump, table=puzzle.layout.table)
    assert not any(wins(state, move) for move in state.legal_moves())


def test_the_numbers_are_those_worked_out_apart_from_the_package():
    known = {"1.1": 4, "1.2": 17, "2.1": 2, "2.2": 3, "3.1": 1 / 8, "3.2": 2, "3.3": 3 / 4, "4.1": 3, "4.2": 10_000}
    known |= {"5.1": 13, "5.2": 1 / 8, "6.2": 9, "7.2": 16, "7.3": 243, "8.2": 2, "9.1": 6 / 32, "9.2": 0.641514078}
    known |= {"10.1": 10, "10.2": 1 / 4, "10.3": 1 / 10, "11.1": 72, "11.2": 5, "12.1": 17, "12.2": 3, "12.3": 4050}
    numbers = {id: exercise.key.truth for id, exercise in NUMBERS.items()}
    assert numbers == pytest.approx(known)
