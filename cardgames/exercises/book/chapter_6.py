"""The Durak with a pile: what changes when you may choose?"""

from itertools import permutations
from math import comb

from cardgames.cards import SUITS, Card, cards, pack
from cardgames.exercises.lookahead import wins
from cardgames.exercises.programs import WriteFunction
from cardgames.exercises.questions import PILE, YOUR_HAND, FindMove, NumberQuestion
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.circular import Circular
from cardgames.rules.durak import beats
from cardgames.rules.positions import position

PACK, HAND_SIZE = pack(36), Circular.hand_size
HELD, HEAP, LED = cards("6♣ 9♦ K♠"), cards("7♠ 8♠ 6♦ J♦ 10♣ Q♣ 9♠ A♠"), cards("8♥")
TRUMPS = sum(each.suit == "♥" for each in PACK)


def cards_after_taking() -> int:
    state = position("circular", [HELD, "7♣ A♦"], pickup="three-five", trump="♥", pile=HEAP, table=LED)
    return len(state.play("take").hands[0])


def no_trump_among(hands: int, plain_seen: int = HAND_SIZE, trumps_seen: int = 1) -> float:
    """The chance that so many hands, dealt from the cards that you have not seen, hold no trump."""
    plain, unseen = len(PACK) - TRUMPS - plain_seen, len(PACK) - plain_seen - trumps_seen
    return comb(plain, HAND_SIZE * hands) / comb(unseen, HAND_SIZE * hands)


def duels() -> list[tuple[Card, Card, str]]:
    return [(mine, led, trump) for trump in SUITS for mine, led in permutations(PACK, 2)]


EXERCISES = (
    FindMove(
        id="6.1",
        name="thrifty_defence",
        title=Text("Beat it cheaply"),
        question=Text("Hearts are trumps, and 9♦ has been led to you. Beat it, and keep your trump for later."),
        set_up=lambda: position("circular", ["6♥ J♦ A♠", "8♣ K♦"], trump="♥", table="9♦", pile="7♣ 10♣"),
        is_good=lambda state, move: move.card is not None and move.card.suit != state.layout.trump,
        slips={"play 6♥": Text("That beats it, but it is your only trump. Can another card do the job?")},
        working=Text(
            "Only a higher diamond or a trump beats 9♦ (D1). A♠ is neither, high as it is. 6♥ would do, but it is the "
            "trump that you want to keep. That leaves J♦."
        ),
        lesson=Text(
            "The lowest trump beats three whole suits, and an ace beats only its own. That is why trumps are saved."
        ),
    ),
    NumberQuestion(
        id="6.2",
        name="cards_after_taking",
        title=Text("Three or five?"),
        question=Text(
            "You play the three-or-five variant (C7), and hearts are trumps. You cannot beat the card that was led, "
            "so you take. How many cards do you hold then?"
        ),
        shown=(LabelledCards(YOUR_HAND, HELD), LabelledCards(Text("Led"), LED), LabelledCards(PILE, HEAP)),
        unit="count",
        compute=cards_after_taking,
        slips={
            12: Text("That is the whole pile, as in the plain game (C5)."),
            8: Text("By our ruling, the card that you did not beat comes to you as well."),
            7: Text("Look at the suit of the card that was led."),
            6: Text("Count the cards that you already hold, and look at the suit of the card that was led."),
        },
        hint=Text("Add three things: your hand, the unbeaten card, and what it costs from the pile."),
        working=Text(
            "8♥ is a trump, so it costs five cards of the pile instead of three (C7). You keep your own three cards, "
            "and 8♥ comes to you too. That is 3 + 1 + 5 = 9 cards."
        ),
        lesson=Text("The variant puts a ceiling on one bad moment, however tall the pile has grown."),
    ),
    WriteFunction(
        id="6.3",
        name="does_beat",
        parameters="mine, led, trump",
        title=Text("Does this card beat that one?"),
        question=Text(
            'Give `True` if the card `mine` beats the card `led`. `trump` is a suit, such as `"♥"`. '
            "Use the cards' `rank` and `suit`."
        ),
        solution="""
            if mine.suit == led.suit:
                return mine.rank > led.rank
            return mine.suit == trump
        """,
        cases=duels,
        reference=beats,
        slips={
            lambda mine, led, trump: mine.suit == trump or beats(mine, led, trump): Text(
                "A trump does not beat everything. What if the card led is a trump too?"
            ),
            lambda mine, led, trump: beats(mine, led, None): Text("You have left out the trumps."),
            lambda mine, led, trump: mine.rank > led.rank: Text("Rank counts only between cards of one suit."),
        },
        hint=Text("There are two cases: the suits are the same, or they differ (D1)."),
        working=Text(
            "Look at the suits first. If they are the same, the higher rank wins, between two trumps as well: "
            "`does_beat(7♥, 10♥, '♥')` gives `False`. If they differ, only a trump wins, however low: `does_beat(6♥, "
            "10♠, '♥')` gives `True`."
        ),
        lesson=Text(
            "Of two cards, often neither beats the other. So there is no one ladder of cards, "
            "and a lead is a real choice."
        ),
    ),
    FindMove(
        id="6.4",
        name="winning_lead",
        title=Text("Only one lead wins"),
        question=Text(
            "Hearts are trumps and the stock is gone, so a careful player knows the other hand, and that the pile is "
            "6♥ 7♥ J♠ K♣. "
            "Find the only lead that leaves player 1 the loser, however well they play."
        ),
        set_up=lambda: position("circular", ["8♦ Q♥ K♠", "J♦ Q♠"], trump="♥", pile="6♥ 7♥ J♠ K♣"),
        is_good=wins,
        slips={
            "play 8♦": Text(
                "The lowest card is not always best. Player 1 beats it, leads the last card, and is out before you."
            ),
            "play Q♥": Text(
                "Player 1 takes it with the pile, and then holds all the trumps. Which card will you need last but one?"
            ),
        },
        working=Text(
            "Lead K♠. Neither J♦ nor Q♠ beats it, so player 1 takes it with the pile, and you lead again. Now lead "
            "Q♥: their trumps, 6♥ and 7♥, are too low, and they take again. Then 8♦ is your last card, and you are "
            "out whether they beat it or not."
        ),
        lesson=Text("A player who takes never gets to lead, so your weakest card can wait until last."),
    ),
    WriteFunction(
        id="6.5",
        name="chance_of_no_trump",
        parameters="players",
        title=Text("Nobody has a trump"),
        question=Text(
            "Each of `players` players is dealt three cards from 36, and the next card is turned up for trumps. You "
            "look at your three: no trump. Give the exact chance, now, that nobody else has one either."
        ),
        solution="""
            chance = 1
            for dealt in range(3 * (players - 1)):
                chance *= (24 - dealt) / (32 - dealt)
            return chance
        """,
        cases=lambda: [(players,) for players in range(2, 7)],
        reference=lambda players: no_trump_among(players - 1),
        slips={
            lambda players: no_trump_among(players, plain_seen=0): Text(
                "That is the chance before anybody has looked. You already know three of the cards."
            ),
            lambda players: no_trump_among(players - 1, plain_seen=0): Text(
                "Your own three cards cannot be dealt to anybody else."
            ),
            lambda players: no_trump_among(players - 1, trumps_seen=0): Text(
                "One trump is certainly in nobody's hand: the one that is turned up."
            ),
            lambda players: (3 / 4) ** (3 * (players - 1)): Text(
                "A card that has been dealt cannot be dealt again, so the chance changes from card to card."
            ),
        },
        hint=Text("How many cards have you not seen, and how many of them are plain? Deal the other hands from those."),
        working=Text(
            "You have seen your three cards and the trump that is turned up, so 36 − 4 = 32 are unseen. Of those, 27 "
            "− 3 = 24 are plain. One other player gets three plain cards with chance 24/32 × 23/31 × 22/30 ≈ 0.408, "
            "so `chance_of_no_trump(2)` gives `0.408`. Each further player adds three more fractions to the row."
        ),
        lesson=Text(
            "With two players it is about two in five. A hand with no trump makes the gap in the rules much likelier."
        ),
    ),
)
