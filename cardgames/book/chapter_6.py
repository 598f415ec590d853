"""Circular Durak: what changes when you may choose?"""

from itertools import permutations
from math import comb

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.lookahead import wins
from cardgames.book.versions import BIG_PACK, Luck, changed, hint_for
from cardgames.cards import RANKS, SUITS, Card, Hand, card, cards, pack
from cardgames.catalogue import game
from cardgames.catalogue.positions import position
from cardgames.language import Text, joined
from cardgames.questions.code_keys import FunctionKey
from cardgames.questions.forms import Amount, Code, Options
from cardgames.questions.keys import Key, MoveKey
from cardgames.questions.moves import PILE, YOUR_HAND, moves_in
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards
from cardgames.rules.circular import Circular
from cardgames.rules.durak import beats

MINE, THEIRS = cards("7♦ K♣ A♥"), cards("7♠ 10♦")


def share_lost_by_lowest() -> float:
    first, second = (
        analysis.simulate("circular", players=2, bots=bots, games=250, seed=1, progress=False).losses
        for bots in (["lowest", "random"], ["random", "lowest"])
    )
    return (first[0] + second[1]) / (sum(first) + sum(second))


def chance_of_no_trump() -> float:
    pack = game("circular").pack
    plain, unseen = sum(each.suit != "♥" for each in pack), len(pack) - 1
    return comb(plain, 6) / comb(unseen, 6)


PREDICTIONS = (
    Question(
        id="6a",
        text=Text("You play Durak with 36 cards, and hearts are trumps. Which of these can fewer cards beat?"),
        form=Options((Text("The ace of spades"), Text("The six of hearts"), Text("The same number beat each"))),
        key=Key(compute=lambda: 1),
    ),
    Question(
        id="6b",
        text=Text(
            "Two play Circular Durak, and hearts are trumps. The stock is gone, and all the other cards are in the "
            "pile. You want to get out in three leads running, whatever your opponent does. "
            "Which card do you lead first?"
        ),
        shown=(LabelledCards(Text("You hold"), MINE), LabelledCards(Text("Your opponent holds"), THEIRS)),
        form=Options((Text("The ace of hearts"), Text("The seven of diamonds"), Text("The king of clubs"))),
        key=Key(compute=lambda: 2),
    ),
    Question(
        id="6c",
        text=Text(
            "Two bots play Circular Durak. Both must beat when they can. One picks its cards at random. The other "
            "plays its lowest card that will do, trumps last. Leaving out draws, what is the chance that the second "
            "bot loses?"
        ),
        form=Amount("chance"),
        key=Key(compute=share_lost_by_lowest, is_sample=True),
    ),
    Question(
        id="6d",
        text=Text(
            "Two bots play their lowest cards at Circular Durak. We change one rule: a taker gets three or five cards "
            "of the pile, instead of all of it. Which average falls to less than half?"
        ),
        form=Options(
            (
                Text("The cards left to the loser"),
                Text("The number of moves in a game"),
                Text("Both averages"),
                Text("Neither average"),
            )
        ),
        key=Key(compute=lambda: 0),
    ),
    Question(
        id="6e",
        text=Text(
            "Two players are dealt three cards each from a pack of 36, and the next card is turned up for trumps. "
            "What is the chance that neither player holds a trump?"
        ),
        form=Amount("chance"),
        key=Key(compute=chance_of_no_trump),
    ),
)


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
    Question(
        id="6.1",
        name="thrifty_defence",
        title=Text("Beat it cheaply"),
        text=Text("Hearts are trumps, and 9♦ has been led to you. Beat it, and keep your trump for later."),
        form=moves_in(position("circular", ["6♥ J♦ A♠", "8♣ K♦"], trump="♥", table="9♦", pile="7♣ 10♣")),
        key=MoveKey(
            is_good=lambda state, move: move.card is not None and move.card.suit != state.layout.trump,
            slips={"play 6♥": Text("That beats it, but it is your only trump. Can another card do the job?")},
            working=Text(
                "Only a higher diamond or a trump beats 9♦ (D1). A♠ is neither, high as it is. 6♥ would do, but it is "
                "the trump that you want to keep. That leaves J♦."
            ),
            lesson=Text(
                "The lowest trump beats three whole suits, and an ace beats only its own. That is why trumps are saved."
            ),
        ),
    ),
    Question(
        id="6.2",
        name="cards_after_taking",
        title=Text("Three or five?"),
        text=Text(
            "You play the three-or-five variant (C7), and hearts are trumps. You cannot beat the card that was led, "
            "so you take. How many cards do you hold then?"
        ),
        shown=(LabelledCards(YOUR_HAND, HELD), LabelledCards(Text("Led"), LED), LabelledCards(PILE, HEAP)),
        form=Amount("count"),
        key=Key(
            compute=cards_after_taking,
            slips={
                12: Text("That is the whole pile, as in the plain game (C5)."),
                8: Text("By our ruling, the card that you did not beat comes to you as well."),
                7: Text("Look at the suit of the card that was led."),
                6: Text("Count the cards that you already hold, and look at the suit of the card that was led."),
            },
            hint=Text("Add three things: your hand, the unbeaten card, and what it costs from the pile."),
            working=Text(
                "8♥ is a trump, so it costs five cards of the pile instead of three (C7). You keep your own three "
                "cards, and 8♥ comes to you too. That is 3 + 1 + 5 = 9 cards."
            ),
            lesson=Text("The variant puts a ceiling on one bad moment, however tall the pile has grown."),
        ),
    ),
    Question(
        id="6.3",
        name="does_beat",
        title=Text("Does this card beat that one?"),
        text=Text(
            'Give `True` if the card `mine` beats the card `led`. `trump` is a suit, such as `"♥"`. '
            "Use the cards' `rank` and `suit`."
        ),
        form=Code("mine, led, trump"),
        key=FunctionKey(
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
                "`does_beat(7♥, 10♥, '♥')` gives `False`. If they differ, only a trump wins, however low: "
                "`does_beat(6♥, 10♠, '♥')` gives `True`."
            ),
            lesson=Text(
                "Of two cards, often neither beats the other. So there is no one ladder of cards, "
                "and a lead is a real choice."
            ),
        ),
    ),
    Question(
        id="6.4",
        name="winning_lead",
        title=Text("Only one lead wins"),
        text=Text(
            "Hearts are trumps and the stock is gone, so a careful player knows the other hand, and that the pile is "
            "6♥ 7♥ J♠ K♣. Find the only lead that leaves player 1 the loser, however well they play."
        ),
        form=moves_in(position("circular", ["8♦ Q♥ K♠", "J♦ Q♠"], trump="♥", pile="6♥ 7♥ J♠ K♣")),
        key=MoveKey(
            is_good=wins,
            slips={
                "play 8♦": Text(
                    "The lowest card is not always best. Player 1 beats it, leads the last card, and is out before you."
                ),
                "play Q♥": Text(
                    "Player 1 takes it with the pile, and then holds all the trumps. Which card will you need last "
                    "but one?"
                ),
            },
            working=Text(
                "Lead K♠. Neither J♦ nor Q♠ beats it, so player 1 takes it with the pile, and you lead again. Now lead "
                "Q♥: their trumps, 6♥ and 7♥, are too low, and they take again. Then 8♦ is your last card, and you are "
                "out whether they beat it or not."
            ),
            lesson=Text("A player who takes never gets to lead, so your weakest card can wait until last."),
        ),
    ),
    Question(
        id="6.5",
        name="chance_of_no_trump",
        title=Text("Nobody has a trump"),
        text=Text(
            "Each of `players` players is dealt three cards from 36, and the next card is turned up for trumps. You "
            "look at your three: no trump. Give the exact chance, now, that nobody else has one either."
        ),
        form=Code("players"),
        key=FunctionKey(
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
            hint=Text(
                "How many cards have you not seen, and how many of them are plain? Deal the other hands from those."
            ),
            working=Text(
                "You have seen your three cards and the trump that is turned up, so 36 − 4 = 32 are unseen. Of those, "
                "27 − 3 = 24 are plain. One other player gets three plain cards with chance 24/32 × 23/31 × 22/30 ≈ "
                "0.408, so `chance_of_no_trump(2)` gives `0.408`. Each further player adds three more fractions to "
                "the row."
            ),
            lesson=Text(
                "With two players it is about two in five. A hand with no trump makes the gap in the rules much "
                "likelier."
            ),
        ),
    ),
)

PLAN = Plan(
    needs=("nothing from earlier chapters, except multiplying chances for the last section."),
    stages=[
        Stage(6, Text('Trumps (6a): hold up two cards, and the class calls "beats" or "does not".'), ["6a"]),
        Stage(10, Text("Step through the staged position, and then play."), [Play((game("circular", 2),))]),
        Stage(8, Text("The puzzle (6b). Pupils must give the whole plan, and say why it cannot be stopped."), ["6b"]),
        Stage(5, Text("The match between the two bots (6c). Run it again."), ["6c"]),
        Stage(
            9, Text("Read the code for taking, and play with another size of hand. Then the gentler rule (6d)."), ["6d"]
        ),
        Stage(7, Text("Guess the chance of a deal with no trump (6e), and then work it out."), ["6e"]),
    ],
    wrong_ideas=(
        "*Any higher card beats.* It must be of the same suit, or a trump. *An ace cannot be beaten.* The lowest "
        "trump beats any other ace. *Always lead your lowest card.* The puzzle refutes it. *You may always take.* In "
        "this game, only if you cannot beat."
    ),
    real_cards=(
        "In each pair, one pupil thinks, and the other shuffles their playable cards and picks one blind. Pool the "
        "results. Then deal three cards each and a trump, again and again, and compare the share of deals with no "
        "trump in either hand with 18.2%."
    ),
)

CHAPTER = Chapter(
    number=6,
    notebook="06-durak-with-a-pile.ipynb",
    title=Text("Circular Durak", context="the title of chapter 6"),
    question=Text("What changes when you may choose?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def thrifty_defence(plain: Question, luck: Luck) -> Question:
    best = luck.card(RANKS[1:], plain=card("J♦"))
    trump, side, other = luck.other_suits(best.suit)
    led = Card(luck.one(range(2, best.rank)), best.suit)
    low, middle, high = luck.ranks(3)
    hands = [[Card(low, trump), best, Card(high, side)], [Card(low, other), Card(middle, side)]]
    pile = [Card(middle, other), Card(high, other)]
    question = Text("Trumps are {trump}, and {led} has been led to you. Beat it, and keep your trump for later.")
    return changed(
        plain,
        text=joined(BIG_PACK, question.filled(trump=trump, led=led)),
        form=moves_in(position("circular", hands, trump=trump, table=[led], pile=pile, deck=52)),
        slips={f"play {hands[0][0]}": hint_for(plain, "play 6♥")},
        working=Text("{best} is a higher card of the same suit as {led}, so no trump is needed (D1).").filled(
            best=best, led=led
        ),
    )


def winning_lead(plain: Question, luck: Luck) -> Question:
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
    return changed(
        plain,
        text=joined(BIG_PACK, question.filled(trump=trump, pile=pile)),
        form=moves_in(position("circular", hands, trump=trump, pile=pile, deck=52)),
        slips={f"play {weak}": hint_for(plain, "play 8♦"), f"play {my_trump}": hint_for(plain, "play Q♥")},
        lesson=Text("A player who takes never gets to lead."),
        working=Text("Player 1 must take {best}, then {trump}, and your weakest card, {weak}, goes last.").filled(
            best=best, trump=my_trump, weak=weak
        ),
    )


VERSIONS = {"6.1": thrifty_defence, "6.4": winning_lead}
