import pickle

import pytest
from babel import Locale

import cardgames
from cardgames import BadInput
from cardgames.language import Text, grammar_of
from tests.rules.support import draw


@pytest.mark.parametrize(("lang", "forms"), [("en", ["one", "other"]), ("ru", ["one", "few", "many"])])
def test_plurals_agree_with_the_unicode_tables(lang, forms):
    assert [forms[grammar_of(lang).plural(n)] for n in range(250)] == [Locale(lang).plural_form(n) for n in range(250)]


def test_a_move_is_told_to_each_seat_as_it_saw_it():
    state = draw(cardgames.position("akulina", hands=["J♠ 8♠ Q♠", "J♥ 9♠", "8♥ 9♥"]), "J♠")
    assert state.view(1).last.words(you=1) == "You draw J♠ from Player 0. You lay down 1 pair: J♠ J♥."
    assert state.view(0).last.words("ru", you=0) == "Игрок 1 тянет В♠ у вас. Игрок 1 сбрасывает 1 пару."
    assert str(state.view(2).last) == "Player 1 draws a card from Player 0. Player 1 lays down 1 pair. (P5, P6, P2, P4)"


def test_braces_in_a_name_stay_text():
    state = cardgames.position("road", trump="♥", hands=["6♠", "7♠ 8♠"]).play("6♠")
    assert state.last.words(names=["{who}", "{0}"]).startswith("{who} leads 6♠ to {0}.")


@pytest.mark.parametrize("lang", ["ru", "RU", "ru-RU", " ru_RU "])
def test_a_language_is_known_however_its_code_is_written(lang):
    assert cardgames.card("Q♠").words(lang) == "Д♠"
    assert Text("{n:card|cards}")(lang, n=22) == "22 карты"


def test_a_language_that_we_do_not_speak_is_refused_with_those_that_we_do():
    with pytest.raises(BadInput, match=r"""^The language is "en" or "ru", not 'de'.$"""):
        cardgames.card("Q♠").words("de")


def test_a_formatted_number_is_written_as_the_language_writes_it():
    assert Text.verbatim("{x:,.1f}").filled(x=1234.5) == ("1,234.5", "1\N{NO-BREAK SPACE}234,5")


def test_a_filled_text_survives_pickling_with_its_braces():
    text = Text("{n:card|cards}").filled(n=5), Text.verbatim("{braces}")
    assert [(each.en, each("ru")) for each in pickle.loads(pickle.dumps(text))] == [
        ("5 cards", "5 карт"),
        ("{braces}", "{braces}"),
    ]


def test_a_count_that_is_not_translated_yet_stays_english():
    assert Text("{n:gizmo|gizmos}")("ru", n=5) == "5 gizmos"
