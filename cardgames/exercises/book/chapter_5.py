"""Fofany and Koshka: what changes when a card is hidden, or there is a stock?"""

from itertools import product
from random import Random

from cardgames.cards import Card, card, cards, in_order
from cardgames.engine.layout import Layout
from cardgames.exercises.programs import WriteFunction
from cardgames.exercises.questions import YOUR_HAND, NumberQuestion
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game
from cardgames.rules.koshka import HAND_SIZE, Koshka

FOFANY, KOSHKA = game("fofany"), game("koshka", players=2)
assert isinstance(KOSHKA, Koshka)
MATES, REFILL = KOSHKA.mates, KOSHKA.refill
DEALT = cards("6♠ 6♦ 7♥ 8♣ 8♦ 9♠ 10♥ 10♣ J♦ Q♥ K♣ A♠")


def chance_hidden(rank: int, seen: list[Card]) -> float:
    unseen = FOFANY.cards_left_over(seen)
    return sum(each.rank == rank for each in unseen) / len(unseen)


def count(rank: int, seen: list[Card]) -> int:
    return sum(each.rank == rank for each in seen)


def cards_taken(hand: list[Card], stock: list[Card]) -> int:
    layout = Layout([in_order(hand), ()], stock=tuple(stock))
    REFILL(layout, 0)
    return len(stock) - len(layout.stock)


def first_looks() -> list[tuple[int, list[Card]]]:
    dice = Random(1)
    dealt = [dice.sample(FOFANY.pack, size) for size in range(1, 19) for _ in range(3)]
    return [(rank, seen) for seen in [list(cards("7♠ 7♥ 7♦ 7♣")), *dealt] for rank in range(6, 15)]


def without_pairs(size: int, dice: Random) -> tuple[list[Card], list[Card]]:
    """So many cards of different ranks, and the rest of Koshka's pack, shuffled."""
    one_of_each = {each.rank: each for each in dice.sample(KOSHKA.pack, len(KOSHKA.pack))}
    chosen = dice.sample(list(one_of_each.values()), size)
    rest = [each for each in KOSHKA.pack if each not in chosen]
    return chosen, dice.sample(rest, len(rest))


def refills() -> list[tuple[list[Card], list[Card]]]:
    """Stocks of every length, and short ones in which a rank comes again and again."""
    dice, found = Random(1), []
    for held, length, _ in product(range(HAND_SIZE, -1, -1), range(24), range(3)):
        hand, rest = without_pairs(held, dice)
        ranks = {each.rank for each in [*hand[:2], *rest[:2]]}
        found += [(hand, rest[:length]), (hand, sorted(rest, key=lambda each: each.rank not in ranks)[: length % 8])]
    return found


def nothing_pairs(hands: list[list[Card]]) -> bool:
    held = [each for hand in hands for each in hand]
    return all(MATES[each].isdisjoint(held) for each in held)


def tables() -> list[tuple[list[list[Card]]]]:
    """Stuck tables, each also with one more card and with many. As in play, no hand holds a pair of its own."""
    dice, found = Random(1), []
    for players, size, _ in product(range(2, 7), range(2, 10), range(5)):
        held, rest = without_pairs(size, dice)
        hands = dice.sample([held[seat::players] for seat in range(players)], players)
        for more in ([], [each for each in rest if count(each.rank, held)][:1], rest[-4 * players :]):
            hands = [list(hand) for hand in hands]
            for each in more:
                able = [hand for hand in hands if len(hand) < HAND_SIZE and not count(each.rank, hand)]
                if able and not any(each in hand for hand in hands):
                    dice.choice(able).append(each)
            found.append((hands,))
    return found


EXERCISES = (
    NumberQuestion(
        id="5.1",
        name="stock_size",
        title=Text("Koshka's stock"),
        question=Text(
            "Four play Koshka with the usual pack. How many cards are in the stock after the deal, "
            "before anybody has laid down a pair?"
        ),
        unit="count",
        compute=lambda: len(KOSHKA.pack) - 4 * HAND_SIZE,
        slips={
            16: Text("Koshka is not played with all 36 cards."),
            15: Text("That is with Akulina's pack. Koshka keeps only one queen."),
            9: Text("Six cards each is Durak. Look at K1."),
        },
        hint=Text("How many cards has the pack without three queens, and how many are dealt?"),
        working=Text(
            "Koshka keeps only Q♠ of the queens, so its pack has 36 − 3 = 33 cards. The deal takes 4 × 5 = 20 of "
            "them. That leaves 33 − 20 = 13 in the stock."
        ),
        lesson=Text("The cat may be lying in that stock, so at the start perhaps nobody holds her."),
    ),
    NumberQuestion(
        id="5.2",
        name="chance_of_a_king",
        title=Text("What is set aside?"),
        question=Text(
            "In Fofany, one of the 36 cards is set aside unseen. You are dealt these twelve, with one king among them, "
            "and have seen nothing else yet. What is the chance that the hidden card is a king?"
        ),
        shown=(LabelledCards(YOUR_HAND, DEALT),),
        unit="chance",
        compute=lambda: chance_hidden(card("K♣").rank, list(DEALT)),
        slips={
            4 / 36: Text(
                "That was the chance before you looked. Your cards are evidence: none of them is the hidden one."
            ),
            3 / 36: Text("Three kings are left, but among how many cards that you have not seen?"),
            4 / 24: Text("One of the kings is in your hand, so it cannot be the hidden card."),
        },
        hint=Text(
            "Until the first pairs go down, every card that you have not seen is equally likely. "
            "How many are there, and how many are kings?"
        ),
        working=Text(
            "You have not seen 36 − 12 = 24 cards. No pair has gone down yet, so each of them is as likely as the "
            "next to be the hidden one. Three are kings: K♠, K♥ and K♦. The chance is 3/24 = 1/8."
        ),
        lesson=Text("The hidden card has not changed since the deal. What changed is what you know."),
    ),
    WriteFunction(
        id="5.3",
        name="chance_hidden",
        parameters="rank, seen",
        title=Text("The same for any hand"),
        question=Text(
            "`seen` is the list of cards that you were dealt in Fofany, from a pack of 36. Give the chance that the "
            "hidden card has the given `rank`, a number from 6 to 14. Nobody has laid down a pair yet."
        ),
        solution="""
            seen_of_rank = sum(each.rank == rank for each in seen)
            return (4 - seen_of_rank) / (36 - len(seen))
        """,
        cases=first_looks,
        reference=chance_hidden,
        slips={
            lambda rank, seen: (4 - count(rank, seen)) / 36: Text(
                "The cards that you have seen cannot be the hidden one, so fewer than 36 are possible."
            ),
            lambda rank, seen: 4 / (36 - len(seen)): Text("You may have seen some of the four cards of that rank."),
            lambda rank, seen: (4 - count(rank, seen)) / (35 - len(seen)): Text(
                "The hidden card is itself one of the unseen cards. Do not take it away."
            ),
        },
        hint=Text("Divide the unseen cards of that rank by all the unseen cards."),
        working=Text(
            "Straight after the deal, every unseen card is equally likely. If you hold 7♠, 7♥, 8♦ and 9♣, then 4 − 2 "
            "= 2 sevens are among the 36 − 4 = 32 unseen cards. That is 2/32 = 0.0625, so `chance_hidden(7, [7♠, 7♥, "
            "8♦, 9♣])` gives `0.0625`."
        ),
        lesson=Text(
            "Each card of a rank that you are dealt makes it less likely, and the fourth rules it out. "
            "Once the pairs are down, the sizes of the other hands are evidence too, and this count is not enough."
        ),
    ),
    WriteFunction(
        id="5.4",
        name="is_stuck",
        parameters="hands",
        title=Text("Round and round"),
        question=Text(
            "`hands` is a list with a list of cards for each player of Koshka. Give `True` if no amount of drawing "
            "from each other could ever make a pair, so that only our repair, K5, can move the game on."
        ),
        solution="""
            ranks = [each.rank for hand in hands for each in hand]
            return len(set(ranks)) == len(ranks)
        """,
        cases=tables,
        reference=nothing_pairs,
        slips={
            lambda hands: True: Text("No hand holds a pair of its own. Look for two mates in different hands."),
            lambda hands: not nothing_pairs(hands): Text(
                "It is the other way round: the game is stuck when there is no pair."
            ),
            lambda hands: nothing_pairs(hands[:2]): Text("There may be more than two players."),
        },
        hint=Text("Cards travel round the table, so put all the hands together and look for a rank that comes twice."),
        working=Text(
            "Put the ranks of all the hands into one list. A `set` drops repeats, so if it is as long as the list, no "
            "rank comes twice. `is_stuck([[6♠, 7♠], [8♥]])` gives `True`. Add a player with a seven, and "
            "`is_stuck([[6♠, 7♠], [8♥], [7♦]])` gives `False`."
        ),
        lesson=Text("Drawing only moves cards between hands. What it cannot change is the way to prove a game stuck."),
    ),
    WriteFunction(
        id="5.5",
        name="cards_from_stock",
        parameters="hand, stock",
        title=Text("Back up to five"),
        question=Text(
            "By K2 you take cards from the stock until you hold five, lay down any new pairs, and do it again, until "
            "five unpaired cards stay or the stock is gone. `hand` is a list of cards with no pair in it, and `stock` "
            "a list with the top card first. Give the number of cards that you take."
        ),
        solution="""
            ranks = {each.rank for each in hand}
            taken = 0
            while len(ranks) < 5 and taken < len(stock):
                rank = stock[taken].rank
                if rank in ranks:
                    ranks.remove(rank)
                else:
                    ranks.add(rank)
                taken += 1
            return taken
        """,
        cases=refills,
        reference=cards_taken,
        slips={
            lambda hand, stock: 5 - len(hand): Text("A new card may make a pair, and the stock may run out."),
            lambda hand, stock: min(5 - len(hand), len(stock)): Text(
                "If a new card makes a pair, the pair goes down and you take again."
            ),
        },
        hint=Text("Take one card at a time in a loop. A card that pairs leaves the hand, and takes its mate along."),
        working=Text(
            "Take one card at a time, until you hold five or the stock is gone. Say that you hold 7♥, 9♣ and J♦. "
            "First 7♠ pairs, and you hold two cards. Then 7♦ has no mate left, so it stays, and 6♠ and K♥ make five. "
            "So `cards_from_stock([7♥, 9♣, J♦], [7♠, 7♦, 6♠, K♥, 8♦])` gives `4`."
        ),
        lesson=Text(
            "One pair can start a chain that eats much of the stock. This loop must end, "
            "because the stock only shrinks."
        ),
    ),
)
