"""The Durak with a pile: the same puzzles in other cards."""

from dataclasses import replace

from cardgames.cards import RANKS, Card, Hand, card
from cardgames.exercises.personal.luck import BIG_PACK, Luck
from cardgames.exercises.questions import FindMove
from cardgames.language import Text, joined
from cardgames.rules.positions import position


def thrifty_defence(task: FindMove, luck: Luck) -> FindMove:
    best = luck.card(RANKS[1:], plain=card("J♦"))
    trump, side, other = luck.other_suits(best.suit)
    led = Card(luck.one(range(2, best.rank)), best.suit)
    low, middle, high = luck.ranks(3)
    hands = [[Card(low, trump), best, Card(high, side)], [Card(low, other), Card(middle, side)]]
    pile = [Card(middle, other), Card(high, other)]
    question = Text("Trumps are {trump}, and {led} has been led to you. Beat it, and keep your trump for later.")
    return replace(
        task,
        question=joined(BIG_PACK, question.filled(trump=trump, led=led)),
        set_up=lambda: position("circular", hands, trump=trump, table=[led], pile=pile, deck=52),
        slips={f"play {hands[0][0]}": task.slips["play 6♥"]},
        working=Text("{best} is a higher card of the same suit as {led}, so no trump is needed (D1).").filled(
            best=best, led=led
        ),
    )


def winning_lead(task: FindMove, luck: Luck) -> FindMove:
    best = luck.card(RANKS[2:], plain=card("K♠"))
    trump, side, other = luck.other_suits(best.suit)
    lowest, lower = (Card(rank, best.suit) for rank in sorted(luck.some(2, range(2, best.rank))))
    *small_trumps, my_trump = (Card(rank, trump) for rank in luck.ranks(3, "trumps"))
    weak, its_better = (Card(rank, side) for rank in luck.ranks(2, "side"))
    pile = Hand([*small_trumps, lowest, Card(luck.one(RANKS), other)])
    question = Text(
        "Trumps are {trump} and the stock is gone, so a careful player knows the other hand, and that the pile is "
        "{pile}. Find the only lead that leaves player 1 the loser, however well they play."
    )
    hands = [[weak, my_trump, best], [its_better, lower]]
    return replace(
        task,
        question=joined(BIG_PACK, question.filled(trump=trump, pile=pile)),
        set_up=lambda: position("circular", hands, trump=trump, pile=pile, deck=52),
        slips={f"play {weak}": task.slips["play 8♦"], f"play {my_trump}": task.slips["play Q♥"]},
        lesson=Text("A player who takes never gets to lead."),
        working=Text("Player 1 must take {best}, then {trump}, and your weakest card, {weak}, goes last.").filled(
            best=best, trump=my_trump, weak=weak
        ),
    )


MAKERS = {"6.1": thrifty_defence, "6.4": winning_lead}
