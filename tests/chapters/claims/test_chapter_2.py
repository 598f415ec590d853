import re

import cardgames
from cardgames import cards
from cardgames.book.contents import find_prediction
from cardgames.study.comparison import Comparison
from tests.chapters.claims.quoting import loss, saved, saved_table

FIRST = cardgames.game("akulina", players=3)
SECOND = FIRST.with_options(after_out="offer")


def chosen(id):
    prediction = find_prediction(id)
    return prediction.form.options[prediction.key.truth]("en")


def test_the_oldest_printed_book_on_the_timeline_is_the_predictions_answer():
    printed = re.findall(r"(\d{4}): ([^.]*) \(a printed book\)", saved(2, "The earliest records"))
    assert min(printed)[1].endswith("in German")
    assert chosen("2a") == "In Germany"


def test_without_the_red_queens_the_worst_seat_becomes_the_best():
    assert set(FIRST.pack) ^ set(cardgames.game("vedma").pack) == set(cards("Q♥ Q♦"))
    akulina, vedma = loss(players=3), loss("vedma", players=3)
    assert (akulina[0], vedma[0]) == (max(akulina), min(vedma))
    assert saved_table(2, "with three players")["Vedma: three out"][0] == f"{find_prediction('2b').key.truth:.1%}"


def test_the_reading_decides_the_deal_on_show_but_many_deals_never_part():
    shown = Comparison(FIRST, SECOND, 3)
    assert len({end.loser for end in shown.at(len(shown) - 1)}) == 2
    assert sum(Comparison(FIRST, SECOND, seed).parting is None for seed in range(30)) >= 10


def test_the_second_reading_moves_the_unlucky_chair():
    first, second = loss(players=3), loss(players=3, after_out="offer")
    assert (first.index(max(first)), second.index(max(second))) == (0, 2)
    assert chosen("2d") == "Player 2"
