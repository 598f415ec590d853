"""The Durak family: which rule makes which game?"""

from itertools import product
from random import Random

from cardgames.cards import SUITS, Card, cards, pack
from cardgames.engine.layout import Layout
from cardgames.engine.moves import PLAY, TRANSFER
from cardgames.engine.places import ADDING
from cardgames.exercises.lookahead import wins
from cardgames.exercises.programs import WriteFunction
from cardgames.exercises.questions import COVERS, TABLE, YOUR_HAND, FindMove, NumberQuestion
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game
from cardgames.rules.durak import beats
from cardgames.rules.positions import position

PACK, PODKIDNOY, PEREVODNOY = pack(36), game("podkidnoy"), game("perevodnoy")
HELD, DEFENDERS = cards("8♥ 8♦ 10♥ 10♦ 10♣ A♠"), cards("7♦ 9♣ K♣")
ATTACKS, BEATEN_WITH = cards("8♠ 8♣"), cards("10♠")


def cards_added() -> int:
    state = position("podkidnoy", [HELD, DEFENDERS], trump="♥", table=ATTACKS, covers=BEATEN_WITH, turn=1).play("take")
    added = 0
    while state.layout.table:
        state, added = state.play(state.legal_moves()[0]), added + 1
    return added


def may_add(mine: Card, attacks: list[Card], covers: list[Card]) -> bool:
    layout = Layout([(mine,), ()], table=tuple(attacks), covers=tuple(covers), phase=ADDING)
    return PLAY[mine] in PODKIDNOY.moves(layout)


def covers_for(attacks: list[Card], mine: Card, dice: Random) -> list[Card]:
    """Cards that beat these whatever the trump, one by one, for as long as the pack has one."""
    covers: list[Card] = []
    for attack in attacks:
        able = [each for each in PACK if beats(each, attack, None) and each not in (mine, *attacks, *covers)]
        if not able:
            break
        covers.append(dice.choice(able))
    return covers


def bouts() -> list[tuple[Card, list[Card], list[Card]]]:
    """Tables of every size that has room for more. A defender who gives up leaves some attacks unbeaten."""
    dice, found = Random(1), []
    for size in range(1, 6):
        for beaten, _ in product(range(size, -1, -1), range(40)):
            mine, *attacks = dice.sample(PACK, 1 + size)
            found.append((mine, attacks, covers_for(attacks, mine, dice)[:beaten]))
    return found


def may_transfer(mine: Card, attacks: list[Card], covers: list[Card], next_holds: int) -> bool:
    layout = Layout([(mine,), PACK[:next_holds]], table=tuple(attacks), covers=tuple(covers))
    layout.turn_to_defend(0, target=attacks[len(covers)])
    return TRANSFER[mine] in PEREVODNOY.moves(layout)


def attacks_to_pass_on() -> list[tuple[Card, list[Card], list[Card], int]]:
    """One to four attacks of a rank, not all beaten, against a card of that rank and against any card."""
    dice, found = Random(1), []
    for rank, size, next_holds in product(range(6, 15), range(1, 5), (6, 5, 4, 3, 2, 1, 9)):
        four = [Card(rank, suit) for suit in dice.sample(SUITS, 4)]
        attacks = four[:size]
        for mine in (*four[size:][:1], dice.choice([each for each in PACK if each.rank != rank])):
            covers = covers_for(attacks, mine, dice)
            found += [(mine, attacks, covers[:beaten], next_holds) for beaten in range(min(size, 3))]
    return found


EXERCISES = (
    FindMove(
        id="8.1",
        name="card_to_add",
        title=Text("Throw one in"),
        question=Text(
            "In Podkidnoy, with hearts as trumps, you led 7♠ and it was beaten with 10♠. "
            "In Simple Durak the bout would "
            "be over. Here, keep the attack going."
        ),
        set_up=lambda: (
            position("podkidnoy", ["7♠ 8♠ 10♦ Q♣ K♥", "6♦ 9♣ 10♠ J♣"], trump="♥").play("play 7♠").play("play 10♠")
        ),
        is_good=lambda state, move: move.card is not None,
        slips={
            "pass": Text("You have no other seven, but the defender's card is on the table too (B4)."),
        },
        working=Text(
            "You may add a card of any rank that is on the table, whoever put it there (B4). 7♠ and 10♠ lie there, so "
            "you need a seven or a ten. You have no seven left, but you have 10♦."
        ),
        lesson=Text(
            "Every card that the defender uses opens a new rank for the attack. This one rule makes Podkidnoy."
        ),
    ),
    NumberQuestion(
        id="8.2",
        name="cards_to_add",
        title=Text("How many more?"),
        question=Text(
            "In Podkidnoy, the defender began this bout with four cards, beat your first eight, and gives up on the "
            "second. How many more cards may you add before they pick everything up?"
        ),
        shown=(LabelledCards(YOUR_HAND, HELD), LabelledCards(TABLE, ATTACKS), LabelledCards(COVERS, BEATEN_WITH)),
        unit="count",
        compute=cards_added,
        slips={
            5: Text("That many match, but a bout has a limit (B3)."),
            4: Text("Six is not the only limit, and the attacks already made count towards it."),
            1: Text("The limit is the hand that the defender began with, and only attacking cards count towards it."),
            0: Text("Cards may still be added after the defender gives up (B4)."),
        },
        hint=Text("Find the limit of this bout by B3, and see how much of it is used."),
        working=Text(
            "Five of your cards match: two eights and three tens. But the defender began with four cards, so the bout "
            "may have only four attacks (B3). 8♠ and 8♣ are two of them. There is room for 4 − 2 = 2 more."
        ),
        lesson=Text(
            "Nobody faces more cards than they could have beaten. Simple Durak is this same rule with a limit of one."
        ),
    ),
    WriteFunction(
        id="8.3",
        name="may_throw_in",
        parameters="mine, attacks, covers",
        title=Text("The rule of Podkidnoy"),
        question=Text(
            "`attacks` lists the attacking cards on the table, and `covers` the cards that have beaten them. "
            "The bout has room for more. Give `True` if the card `mine` may be thrown in."
        ),
        solution="return mine.rank in [each.rank for each in attacks + covers]",
        cases=bouts,
        reference=may_add,
        slips={
            lambda mine, attacks, covers: may_add(mine, attacks, []): Text(
                "The defender's cards are on the table too."
            ),
            lambda mine, attacks, covers: may_add(mine, attacks[:1], covers[:1]): Text(
                "Look at every card on the table, not only the first two."
            ),
            lambda mine, attacks, covers: bool(covers) and may_add(mine, attacks[: len(covers)], covers): Text(
                "An attacking card is on the table even if nothing has beaten it."
            ),
            lambda mine, attacks, covers: False: Text(
                "Your card itself is never on the table. Compare ranks, not cards."
            ),
        },
        hint=Text("Suits play no part here. Read B4."),
        working=Text(
            "Join the two lists, and look for your card's rank among their ranks. A cover counts, so "
            "`may_throw_in(9♥, [7♠], [9♠])` gives `True`. A suit does not, so `may_throw_in(8♠, [7♠], [9♠])` gives "
            "`False`."
        ),
        lesson=Text("So a defender does well to beat with ranks that are already on the table."),
    ),
    FindMove(
        id="8.4",
        name="best_defence",
        title=Text("Four ways to answer"),
        question=Text(
            "This is Perevodnoy, diamonds are trumps, and the stock is gone. Q♠ has been led to you. "
            "Find the only answer that leaves player 1 the loser, however well they play."
        ),
        set_up=lambda: position("perevodnoy", ["6♦ Q♣ A♠", "7♥ 7♦"], trump="♦", table="Q♠"),
        is_good=wins,
        slips={
            "play A♠": Text(
                "Then you must lead, and 7♦ beats either card that you have left. Is beating your only choice?"
            ),
            "play 6♦": Text(
                "That spends your trump, and 7♦ beats whatever you lead next. Is beating your only choice?"
            ),
            "take": Text("Player 1 would lead a seven, add the other, and be out."),
        },
        working=Text(
            "Pass the attack on with Q♣ (B7). Player 1 now faces two queens. 7♦ can beat one, but 7♥ cannot beat the "
            "other, so they must take, and you lead. Lead A♠: they beat it with 7♦ or take it. Either way your last "
            "card, the trump 6♦, gets you out first."
        ),
        lesson=Text(
            "One trump cannot beat two queens. In Podkidnoy these same cards would not win: "
            "one rule changes the result."
        ),
    ),
    WriteFunction(
        id="8.5",
        name="may_transfer",
        parameters="mine, attacks, covers, next_holds",
        title=Text("The rule of Perevodnoy"),
        question=Text(
            "You are defending against the list of cards `attacks`, and have so far beaten some with `covers`. "
            "The next "
            "player holds `next_holds` cards. Give `True` if B7 lets you pass the attack on with the card `mine`."
        ),
        solution="return not covers and mine.rank == attacks[0].rank and next_holds > len(attacks)",
        cases=attacks_to_pass_on,
        reference=may_transfer,
        slips={
            lambda mine, attacks, covers, next_holds: may_transfer(mine, attacks, covers, next_holds + 1): Text(
                "Your own card joins the attack, so the next player faces one card more."
            ),
            lambda mine, attacks, covers, next_holds: may_transfer(mine, attacks, [], next_holds): Text(
                "Once you have beaten a card, it is too late."
            ),
            lambda mine, attacks, covers, next_holds: may_transfer(mine, attacks, covers, 6): Text(
                "The next player must hold enough cards to answer."
            ),
        },
        hint=Text("B7 has three conditions, and all must hold."),
        working=Text(
            "Three things must hold: `covers` is empty, your card has the attack's rank, and the next player can face "
            "the attack with your card in it. Two nines and yours make 2 + 1 = 3 cards. So `may_transfer(9♥, [9♠, "
            "9♦], [], 3)` gives `True`, and `may_transfer(9♥, [9♠, 9♦], [], 2)` gives `False`."
        ),
        lesson=Text("Add this rule to Podkidnoy, and you have Perevodnoy. The family differs by a sentence at a time."),
    ),
)
