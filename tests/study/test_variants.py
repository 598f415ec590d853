import json
import pickle
import subprocess
import sys
from random import Random

import pytest

import cardgames
from cardgames import RULES, BadInput, IllegalMove, Pairing, Record, bots, check_game, game, position, variant
from cardgames.study.comparison import Comparison
from tests.rules.support import after, moves

SAYS = "Only a higher spade beats a spade."


def spades_apart(card, other, trump):
    return card.rank > other.rank if card.suit == other.suit else card.suit == trump and other.suit != "♠"


def same_suit(card, other):
    return card.suit == other.suit


OURS = variant("podkidnoy", "ours", players=3, hand=5, most_attacks=4, beats=spades_apart, says=SAYS)
SUITS = variant("akulina", "suits", deck=24, without="A♣", odd="K♣", pairs=same_suit, says="A pair is of one suit.")
VARIANTS = [
    OURS,
    SUITS,
    variant("circular", "four", hand=4, deck=52, pickup="three-five"),
    variant("road", "low wins", players=3, beats=lambda card, other, trump: card.rank < other.rank),
    variant("simple", "one each", hand=1, players=6),
    variant("durachki", "big hands", hand=12, players=3),
    variant("perevodnoy", "short", players=4, most_attacks=2, show_trump=True, adders="neighbours", says="Two."),
    variant("koshka", "knave", without="J♣ J♦ J♥", odd="J♠"),
    variant("old-maid", "with a joker", odd="Joker", without=""),
]


def rulebook(game, lang="en"):
    return {rule.id: rule.words(lang) for rule in game.rulebook}


@pytest.mark.slow
@pytest.mark.parametrize("own", VARIANTS, ids=lambda own: own.name)
def test_a_variant_passes_the_property_test_and_can_be_sent(own):
    assert "passed every check" in check_game(own, games=3)
    assert pickle.loads(pickle.dumps(own)) == own
    assert all(RULES[rule] for rule in own.rules)


def test_a_variant_plays_by_its_own_numbers_and_its_own_beating():
    view = OURS.deal(1).view(0)
    assert (view.counts, view.limit) == ((5, 5, 5), 4)
    state = position(OURS, trump="♥", hands=["6♠ 6♦", "7♠ A♥", "8♣"])
    assert (moves(state.play("6♠")), moves(state.play("6♦"))) == (["play 7♠", "take"], ["play A♥", "take"])
    refilled = position(OURS, hands=["6♠", "7♠", "8♣"], stock=cardgames.pack(24)[:14][::-1])
    assert after(refilled, "6♠", "7♠").view(0).counts == (5, 5, 5)


def test_a_longer_hand_does_not_lengthen_the_bout():
    assert variant("podkidnoy", "eight", hand=8).deal(1).view(0).limit == 6


def test_a_transfer_stays_within_the_variants_limit():
    short = variant("perevodnoy", "short", most_attacks=2)
    state = after(position(short, trump="♥", hands=["7♠ 7♣ 8♣ 9♣", "7♦ 8♦ 9♦ J♦"]), "7♠", "transfer 7♦")
    with pytest.raises(IllegalMove, match="would have 3 cards, and by the reader's own rule a bout has 2 at most"):
        state.play("transfer 7♣")


def test_the_rulebook_gives_the_variants_own_numbers_and_sentence_under_the_readers_mark():
    book = rulebook(OURS)
    assert [rule.id for rule in OURS.rulebook if rule.mark not in "ESR"] == ["V1", "B1", "B3", "B6"]
    assert book["V1"].startswith(f"V1 [reader's rule] {SAYS}")
    assert "when hearts are trumps, 6♥ does not beat 6♠" in book["V1"]
    assert ("5 cards" in book["B1"], "4 attacking cards" in book["B3"], "5 cards" in book["B6"]) == (True,) * 3
    assert "D1" not in book
    assert not [rule for rule, words in book.items() if "six" in words]
    assert SAYS in rulebook(OURS, "ru")["V1"]


@pytest.mark.parametrize("own", [own for own in VARIANTS if getattr(own, "hand_size", 0)], ids=lambda own: own.name)
def test_no_rule_names_the_books_size_of_a_hand(own):
    usual = {3: "three", 5: "five", 6: "six"}[type(own).hand_size]
    if own.hand_size != type(own).hand_size:
        assert not [words for words in rulebook(own).values() if f"gets {usual}" in words or f"up to {usual}" in words]
    else:
        assert rulebook(own)["B1"] == RULES["B1"].words()


def test_moves_and_refusals_cite_the_readers_rule_and_not_the_books():
    state = position(OURS, trump="♥", hands=["6♠ 6♦", "7♠ A♥", "8♣"]).play("6♠")
    assert state.play("7♠").last.rules == ("V1", "B2")
    with pytest.raises(IllegalMove) as refused:
        state.play("A♥")
    assert str(refused.value) == f"A♥ does not beat 6♠, by the reader's own rule: “{SAYS}” (rule V1)."


@pytest.mark.parametrize("own", [SUITS, Pairing("suits", deck=24, without="A♣", odd="K♣", pairs=same_suit)])
def test_a_game_with_its_own_pairs_quotes_neither_p2_nor_the_queen(own):
    book = rulebook(own)
    assert "P2" not in {*book, *own.deal(1).last.rules}
    assert "9♠ pairs with any of these: 10♠ J♠ Q♠ K♠ A♠" in book["V1"]
    assert book["P3"] == "P3 [reader's rule] Taken out of the pack: A♣. The losing card is K♣: it can never go down."
    assert "P14" not in book


def test_a_variant_drops_what_was_said_only_of_its_base():
    assert "P16" not in variant("old-maid", "ours", deck=24).rules
    assert variant(OURS, "longer", hand=7).says == SAYS
    assert variant(OURS, "plain", beats=None).says is None


def test_a_sentence_alone_is_told_at_the_deal_and_stays_text():
    own = variant("simple", "<b>{name}</b>", hand=4, says="  {four}\n<i>each</i> ")
    assert rulebook(own)["V2"] == "V2 [reader's rule] {four} <i>each</i>"
    assert own.deal(1).last.rules[0] == "V2"


def test_a_comparison_lists_each_difference_and_blames_the_right_one():
    assert Comparison(game("podkidnoy", 3), OURS).differing_rules == ("V1", "D1", "B1", "B3", "B6")
    causes = {
        "V1": variant("podkidnoy", "x", beats=spades_apart, says=SAYS),
        "B1": variant("podkidnoy", "x", hand=5, says="Five."),
        "B3": variant("podkidnoy", "x", most_attacks=2),
    }
    for rule, own in causes.items():
        partings = [Comparison(game("podkidnoy"), own, seed).parting for seed in range(8)]
        assert {parting.rule for parting in partings if parting} == {rule}
    assert Comparison(game("akulina"), variant("akulina", "x", without="J♣", odd="J♠")).parting.rule == "P3"


def test_records_of_variants_open_in_a_process_that_has_never_seen_them(tmp_path):
    ends = [bots.play_out(own.deal(1), "random", Random(1), 60) for own in VARIANTS]
    for number, end in enumerate(ends):
        Record.of(end).save(tmp_path / f"{number}.json")
    script = f"""if True:
        import json, cardgames
        ends = [cardgames.Record.load(f"{{n}}.json").state for n in range({len(ends)})]
        print(json.dumps([[repr(end), repr(end.game.rulebook)] for end in ends]))"""
    opened = json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path))
    assert opened == [[repr(end), repr(end.game.rulebook)] for end in ends]


@pytest.mark.parametrize(
    ("chosen", "version"),
    [
        (game("perevodnoy", deck=36, first_five=False, adders="all"), 1),
        (game("akulina", deck=52), 1),
        (variant("akulina", "x", deck=24, pairs=same_suit, odd="Joker", without=""), 1),
        (game("road", deck=52), 2),
        (game("perevodnoy", show_trump=True), 2),
        (OURS, 2),
        (SUITS, 2),
    ],
)
def test_only_a_game_that_needs_it_is_saved_as_version_2(chosen, version):
    saved = json.loads(Record.of(chosen.deal(1)).dumps())
    assert saved["version"] == version
    assert version == 2 or not {"first_five", "adders", "show_trump"} & saved["game"]["options"].keys()


def test_a_function_that_knows_only_the_short_pack_works_with_it():
    strength = dict(zip(range(6, 15), range(9), strict=True))
    own = variant("simple", "x", beats=lambda card, other, trump: strength[card.rank] > strength[other.rank])
    assert Record.loads(Record.of(own.with_options(deck=24).deal(1)).dumps()).game == own.with_options(deck=24)
    with pytest.raises(BadInput, match="knows a pack of 36 at most"):
        own.with_options(deck=52)


@pytest.mark.parametrize(
    ("base", "changes", "said"),
    [
        ("podkidnoy", {"hand": 0}, "hand must be a whole number, 1 or more, not 0"),
        ("podkidnoy", {"hand": 19}, "A pack of 36 cannot give two players 19 cards each"),
        ("podkidnoy", {"hand": 10, "players": 4}, "takes 2 to 3 players, not 4"),
        ("podkidnoy", {"most_attacks": 0}, "most_attacks must be a whole number"),
        ("podkidnoy", {"most_attacks": 99}, "the whole pack has 36"),
        ("podkidnoy", {"beats": lambda card, other, trump: 1 / 0}, "broke on .* with ZeroDivisionError"),
        ("podkidnoy", {"beats": same_suit}, "broke on .* with TypeError"),
        ("podkidnoy", {"beats": "higher"}, "beats must be a function"),
        ("podkidnoy", {"hands": 5}, "cannot change 'hands': the nearest that it can is hand"),
        ("podkidnoy", {"says": "x" * 501}, "500 characters at most"),
        ("road", {"hand": 5}, "cannot change 'hand'"),
        ("simple", {"most_attacks": 3}, "cannot change 'most_attacks'"),
        ("akulina", {"beats": spades_apart}, "cannot change 'beats'"),
        ("akulina", {"pairs": lambda card, other: card.colour[5]}, "broke on .* with IndexError"),
        ("akulina", {"pairs": lambda card, other: False}, "does not seem to end"),
        ("road", {"players": 3, "beats": lambda card, other, trump: False}, "does not seem to end"),
    ],
)
def test_a_declaration_that_cannot_be_played_gets_one_sentence(base, changes, said):
    with pytest.raises(BadInput, match=said) as refused:
        variant(base, "ours", **changes)
    assert "\n" not in refused.value.words("ru")


@pytest.mark.parametrize("name", ["", "  ", "Podkidnoy", "x" * 61, None])
def test_a_variant_needs_a_short_name_of_its_own(name):
    with pytest.raises(BadInput):
        variant("podkidnoy", name)


@pytest.mark.parametrize("name", cardgames.games())
def test_no_game_of_the_book_is_taken_for_an_endless_one(name):
    assert all(variant(name, "copy", deck=deck, players=n) for deck, n in ((52, 6), (52, 2), (24, 4)))
