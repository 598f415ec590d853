"""Fofany and Koshka: what changes when a card is hidden, or there is a stock?"""

from itertools import product
from random import Random

from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.versions import SO_MANY, Luck, changed, hint_for
from cardgames.bots import play_out
from cardgames.cards import KING, PACK_SIZES, Card, card, cards, in_order, pack
from cardgames.catalogue import game
from cardgames.engine.layout import Layout
from cardgames.engine.mates import split_pairs
from cardgames.engine.narration import PLAYER
from cardgames.language import Text, joined
from cardgames.questions.code_keys import FunctionKey
from cardgames.questions.forms import Amount, Bars, Code, Options
from cardgames.questions.keys import Key
from cardgames.questions.moves import YOUR_HAND
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards
from cardgames.rules.koshka import HAND_SIZE, Koshka
from cardgames.rules.pairing import Pairing

YOU_ARE_DEALT = Text("You are dealt")
THREE_KINGS = cards("7♦ 8♣ 9♥ 10♠ J♦ K♠ K♥ K♣ A♦")
HALF_THE_PACK = cards("7♥ 8♠ 8♦ 9♥ 9♣ 10♠ 10♣ J♥ J♦ Q♠ Q♣ K♠ K♥ K♦ A♠ A♥ A♦ A♣")
STUCK = cards("6♠ 7♠ 8♠ 9♠ 10♦"), cards("J♥ Q♠ K♥ A♥")


def hidden_rank() -> list[float]:
    """Of the unseen cards whose absence leaves the other player one card: the sixes, sevens, kings and the rest."""
    fofany = game("fofany", players=2)
    assert isinstance(fofany, Pairing)
    unseen = fofany.cards_left_over(HALF_THE_PACK)

    def cards_kept(hidden: Card) -> int:
        kept, _ = split_pairs(tuple(each for each in unseen if each != hidden), fofany.mates)
        return len(kept)

    fitting = [each.letter() for each in unseen if cards_kept(each) == 1]
    named = [fitting.count(rank) for rank in "67K"]
    return [count / len(fitting) for count in (*named, len(fitting) - sum(named))]


def share_needing_repair() -> float:
    koshka, rng = game("koshka", players=2), Random(1)
    ends = [play_out(koshka.deal(seed=rng.getrandbits(32)), "random", rng) for _ in range(1000)]
    return sum(any("K5" in step.rules for step in end.history) for end in ends) / len(ends)


PREDICTIONS = (
    Question(
        id="5a",
        text=Text(
            "Four play Fofany, and one of the 36 cards is hidden. You are dealt three kings and no six. You have seen "
            "only your own cards, and nobody has laid down a pair yet. Is the hidden card likelier to be "
            "a king or a six?"
        ),
        shown=(LabelledCards(YOU_ARE_DEALT, THREE_KINGS),),
        form=Options(
            (
                Text("A king, three times as likely"),
                Text("They are equally likely"),
                Text("A six, four times as likely"),
                Text("A six, but only a little likelier"),
            )
        ),
        key=Key(compute=lambda: 2),
    ),
    Question(
        id="5b",
        text=Text(
            "Two play Fofany, and one of the 36 cards is hidden. You are dealt these. You both lay down all your "
            "pairs: you keep a seven and a king, and your opponent keeps just one card. What is the hidden card? "
            "Give each answer its chance."
        ),
        shown=(LabelledCards(YOU_ARE_DEALT, HALF_THE_PACK),),
        form=Bars((Text("A six"), Text("A seven"), Text("A king"), Text("Another rank"))),
        key=Key(compute=hidden_rank),
    ),
    Question(
        id="5c",
        text=Text(
            "Two play Koshka, and plenty of cards are still in the stock. They draw from each other in turn, Player 0 "
            "first, and fill up from the stock only after laying down a pair. Who loses?"
        ),
        shown=tuple(LabelledCards(PLAYER.filled(seat=seat), hand) for seat, hand in enumerate(STUCK)),
        form=Options(
            (
                Text("Player 0, for certain"),
                Text("Player 1, for certain"),
                Text("Either: it depends on luck"),
                Text("Neither of them, ever"),
            )
        ),
        key=Key(compute=lambda: 3),
    ),
    Question(
        id="5d",
        text=Text(
            "Two play Koshka with a well-shuffled pack. What is the chance that, at some point, no two cards in their "
            "hands make a pair while there is still a stock?"
        ),
        form=Amount("chance"),
        key=Key(compute=share_needing_repair, is_sample=True),
    ),
)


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
    Question(
        id="5.1",
        name="stock_size",
        title=Text("Koshka's stock"),
        text=Text(
            "Four play Koshka with the usual pack. How many cards are in the stock after the deal, "
            "before anybody has laid down a pair?"
        ),
        form=Amount("count"),
        key=Key(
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
    ),
    Question(
        id="5.2",
        name="chance_of_a_king",
        title=Text("What is set aside?"),
        text=Text(
            "In Fofany, one of the 36 cards is set aside unseen. You are dealt these twelve, with one king among them, "
            "and have seen nothing else yet. What is the chance that the hidden card is a king?"
        ),
        shown=(LabelledCards(YOUR_HAND, DEALT),),
        form=Amount("chance"),
        key=Key(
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
    ),
    Question(
        id="5.3",
        name="chance_hidden",
        title=Text("The same for any hand"),
        text=Text(
            "`seen` is the list of cards that you were dealt in Fofany, from a pack of 36. Give the chance that the "
            "hidden card has the given `rank`, a number from 6 to 14. Nobody has laid down a pair yet."
        ),
        form=Code("rank, seen"),
        key=FunctionKey(
            solution="""
                ranks = [each.rank for each in seen]
                return (4 - ranks.count(rank)) / (36 - len(seen))
            """,
            cases=first_looks,
            reference=chance_hidden,
            slips={
                lambda rank, seen: (4 - count(rank, seen)) / 36: Text(
                    "The cards that you have seen cannot be the hidden one, so fewer than 36 are possible."
                ),
                lambda rank, seen: 4 / (36 - len(seen)): Text(
                    "You may have seen some of the four cards of that rank. `seen` holds cards, so count in a list of "
                    "their ranks."
                ),
                lambda rank, seen: (4 - count(rank, seen)) / (35 - len(seen)): Text(
                    "The hidden card is itself one of the unseen cards. Do not take it away."
                ),
            },
            hint=Text("Divide the unseen cards of that rank by all the unseen cards."),
            working=Text(
                "Straight after the deal, every unseen card is equally likely. If you hold 7♠, 7♥, 8♦ and 9♣, then 4 "
                "− 2 = 2 sevens are among the 36 − 4 = 32 unseen cards. That is 2/32 = 0.0625, so `chance_hidden(7, "
                "[7♠, 7♥, 8♦, 9♣])` gives `0.0625`."
            ),
            lesson=Text(
                "Each card of a rank that you are dealt makes it less likely, and the fourth rules it out. "
                "Once the pairs are down, the sizes of the other hands are evidence too, and this count is not enough."
            ),
        ),
    ),
    Question(
        id="5.4",
        name="is_stuck",
        title=Text("Round and round"),
        text=Text(
            "`hands` is a list with a list of cards for each player of Koshka. Give `True` if no amount of drawing "
            "from each other could ever make a pair, so that only our repair, K5, can move the game on."
        ),
        form=Code("hands"),
        key=FunctionKey(
            solution="""
                ranks = []
                for hand in hands:
                    for each in hand:
                        ranks.append(each.rank)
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
            hint=Text(
                "Cards travel round the table, so put all the hands together and look for a rank that comes twice."
            ),
            working=Text(
                "Put the ranks of all the hands into one list. A `set` drops repeats, so if it is as long as the "
                "list, no rank comes twice. `is_stuck([[6♠, 7♠], [8♥]])` gives `True`. Add a player with a seven, and "
                "`is_stuck([[6♠, 7♠], [8♥], [7♦]])` gives `False`."
            ),
            lesson=Text(
                "Drawing only moves cards between hands. What it cannot change is the way to prove a game stuck."
            ),
        ),
    ),
    Question(
        id="5.6",
        name="cards_after_one",
        title=Text("One card from the stock"),
        text=Text(
            "In Koshka, `hand` is a list of cards with no pair in it. You take the card `new`, and lay down the pair "
            "if it makes one. Give the number of cards that you then hold."
        ),
        form=Code("hand, new"),
        key=FunctionKey(
            solution="""
                ranks = [each.rank for each in hand]
                if new.rank in ranks:
                    return len(hand) - 1
                return len(hand) + 1
            """,
            cases=lambda: [(hand, stock[0]) for hand, stock in refills() if stock],
            reference=lambda hand, new: len({each.rank for each in hand} ^ {new.rank}),
            slips={
                lambda hand, new: len(hand) + 1: Text(
                    "A card of the same rank makes a pair. Compare ranks, and not whole cards."
                ),
                lambda hand, new: len(hand) + 1 - 3 * any(each.rank == new.rank for each in hand): Text(
                    "Two cards go down, but only one of them was in your hand."
                ),
                lambda hand, new: len({each.rank for each in [*hand, new]}): Text(
                    "The new card goes down, and takes its mate along."
                ),
            },
            hint=Text("Make a list of the ranks in the hand, and ask whether the new card's rank is in it."),
            working=Text(
                "If its rank is in the hand already, the hand loses a card. Otherwise it gains one. So "
                "`cards_after_one([7♥, 9♣], 7♠)` gives `1`."
            ),
            lesson=Text("Filling up is this step, over and over."),
        ),
    ),
    Question(
        id="5.5",
        name="cards_from_stock",
        title=Text("Back up to five"),
        text=Text(
            "By K2 you take cards from the stock until you hold five, lay down any new pairs, and do it again, until "
            "five unpaired cards stay or the stock is gone. `hand` is a list of cards with no pair in it, and `stock` "
            "a list with the top card first. Give the number of cards that you take."
        ),
        form=Code("hand, stock"),
        key=FunctionKey(
            solution="""
                ranks = set([each.rank for each in hand])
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
            hint=Text(
                "Take one card at a time in a loop. A card that pairs leaves the hand, and takes its mate along."
            ),
            working=Text(
                "Take one card at a time, until you hold five or the stock is gone. Say that you hold 7♥, 9♣ and J♦. "
                "First 7♠ pairs, and you hold two cards. Then 7♦ has no mate left, so it stays, and 6♠ and K♥ make "
                "five. So `cards_from_stock([7♥, 9♣, J♦], [7♠, 7♦, 6♠, K♥, 8♦])` gives `4`."
            ),
            lesson=Text(
                "One pair can start a chain that eats much of the stock. This loop must end, "
                "because the stock only shrinks."
            ),
        ),
    ),
)

PLAN = Plan(
    needs=("chapter 1, and chances as fractions."),
    stages=[
        Stage(6, Text("Play Fofany, each pupil noting a guess at the hidden rank."), [Play((game("fofany", 4),))]),
        Stage(7, Text("Kings or sixes (5a)? Count the unseen cards."), ["5a"]),
        Stage(
            12, Text("The second clue (5b). Each group supposes one rank hidden, and works out the other hand."), ["5b"]
        ),
        Stage(5, Text("Play Koshka, and read the loop that fills a hand."), [Play((game("koshka", 3),))]),
        Stage(9, Text("The curious position (5c). Groups invent a repair before they see ours."), ["5c"]),
        Stage(6, Text("How often (5d)? Pigeonholes: why must ten cards hold a pair?"), ["5d"]),
    ],
    wrong_ideas=(
        "*The rank that I hold three of is the likeliest to be hidden.* Straight after the deal it is the least "
        "likely of those still possible. *So I should always suspect what I have seen least.* Not once the pairs are "
        "down: with two players and the longer hand, a rank that you were never dealt cannot be the hidden one. "
        "*Knowing more must help.* Only if there is a choice. *Printed rules must be complete.* Of the book's games "
        "for two, 19.5% need the repair."
    ),
    real_cards=(
        "Lay out the nine cards of the stuck position, with the rest as a stock, and tell two pupils to finish the "
        "game strictly by the rules. Wait. Then have each group write a repair that another group must follow."
    ),
)

CHAPTER = Chapter(
    number=5,
    notebook="05-fofany-and-koshka.ipynb",
    title=Text("Fofany and Koshka"),
    question=Text("What changes when a card is hidden, or there is a stock?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def left_over(option: tuple[int, int, int, int]) -> int:
    deck, lost, players, each = option
    return deck - 3 - 2 * lost - players * each


def stock_size(plain: Question, luck: Luck) -> Question:
    options = product(PACK_SIZES, (1, 2, 3), range(2, 7), range(2, 8))
    deck, lost, players, each = option = luck.pick((one for one in options if left_over(one) > 0), left_over, plain=13)
    values = {"deck": deck, "lost": lost, "players": players, "each": each}
    answer = left_over(option)
    return changed(
        plain,
        text=Text(
            "{players:friend plays|friends play} Koshka. They take a pack of {deck}, remove the usual queens, and "
            "also throw away {lost:pair|pairs} of torn cards. By their house rule, each is dealt {each:card|cards}. "
            "How many cards are in the stock after the deal, before anybody has laid down a pair?"
        ).filled(**values),
        compute=lambda: len(game("koshka", players=2, deck=deck).pack) - 2 * lost - players * each,
        slips={
            answer + lost: Text("A pair is two cards."),
            answer + 2: hint_for(plain, 15),
            answer + 3: Text("Koshka is played without three of the queens."),
        },
        hint=Text("How many cards are left without three queens and the torn pairs, and how many are dealt?"),
        working=Text(
            "Take away three queens, the torn pairs and the hands: "
            "{deck} − 3 − 2 × {lost} − {players} × {each} = {answer}."
        ).filled(answer=answer, **values),
    )


def chance_of_a_king(plain: Question, luck: Luck) -> Question:
    size, times = luck.pick(product((6, 7, 12, 18), range(2, 46)), lambda option: option[1])
    kings = [each for each in pack(36) if each.rank == KING]
    dealt = in_order([luck.one(kings), *luck.some(size - 1, set(pack(36)).difference(kings))])
    unseen = 36 - size
    total = unseen * times
    question = Text(
        "In Fofany, one of the 36 cards is set aside unseen. You are dealt these cards, with one king among them, "
        "and have seen nothing else yet. What is the chance that the hidden card is a king?"
    )
    return changed(
        plain,
        text=joined(question, SO_MANY.filled(total=total)),
        shown=(LabelledCards(YOUR_HAND, dealt),),
        form=Amount("count"),
        compute=lambda: round(total * chance_hidden(KING, list(dealt))),
        slips={
            total * 4 / 36: hint_for(plain, 4 / 36),
            total * 3 / 36: hint_for(plain, 3 / 36),
            4 * times: hint_for(plain, 4 / 24),
        },
        working=Text(
            "You have not seen 36 − {size} = {unseen} cards, and three of them are kings: "
            "3/{unseen} × {total} = {answer}."
        ).filled(size=size, unseen=unseen, total=total, answer=3 * times),
    )


VERSIONS = {"5.1": stock_size, "5.2": chance_of_a_king}
