"""Fofany and Koshka: what changes when a card is hidden, or there is a stock?"""

from random import Random

from cardgames.bots import play_out
from cardgames.cards import Card, cards
from cardgames.engine.mates import split_pairs
from cardgames.engine.narration import PLAYER
from cardgames.exercises.predictions.kinds import Choice, Estimate, Shares
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game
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
    Choice(
        id="5a",
        question=Text(
            "Four play Fofany, and one of the 36 cards is hidden. You are dealt three kings and no six. You have seen "
            "only your own cards, and nobody has laid down a pair yet. Is the hidden card likelier to be "
            "a king or a six?"
        ),
        shown=(LabelledCards(YOU_ARE_DEALT, THREE_KINGS),),
        options=(
            Text("A king, three times as likely"),
            Text("They are equally likely"),
            Text("A six, four times as likely"),
            Text("A six, but only a little likelier"),
        ),
        compute=lambda: 2,
    ),
    Shares(
        id="5b",
        question=Text(
            "Two play Fofany, and one of the 36 cards is hidden. You are dealt these. You both lay down all your "
            "pairs: you keep a seven and a king, and your opponent keeps just one card. What is the hidden card? "
            "Give each answer its chance."
        ),
        shown=(LabelledCards(YOU_ARE_DEALT, HALF_THE_PACK),),
        labels=(Text("A six"), Text("A seven"), Text("A king"), Text("Another rank")),
        compute=hidden_rank,
    ),
    Choice(
        id="5c",
        question=Text(
            "Two play Koshka, and plenty of cards are still in the stock. They draw from each other in turn, Player 0 "
            "first, and fill up from the stock only after laying down a pair. Who loses?"
        ),
        shown=tuple(LabelledCards(PLAYER.filled(seat=seat), hand) for seat, hand in enumerate(STUCK)),
        options=(
            Text("Player 0, for certain"),
            Text("Player 1, for certain"),
            Text("Either: it depends on luck"),
            Text("Neither of them, ever"),
        ),
        compute=lambda: 3,
    ),
    Estimate(
        id="5d",
        question=Text(
            "Two play Koshka with a well-shuffled pack. What is the chance that, at some point, no two cards in their "
            "hands make a pair while there is still a stock?"
        ),
        unit="chance",
        compute=share_needing_repair,
        is_sample=True,
    ),
)
