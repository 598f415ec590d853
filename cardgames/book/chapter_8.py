"""The Durak family: which rule makes which game?"""

from itertools import product
from random import Random

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.lookahead import wins
from cardgames.book.versions import BIG_PACK, Luck, changed
from cardgames.bots import play_out
from cardgames.cards import ACE, RANKS, SUITS, Card, card, cards, pack
from cardgames.catalogue import game
from cardgames.catalogue.lore import LORE
from cardgames.catalogue.positions import position
from cardgames.engine.game import Game
from cardgames.engine.layout import Layout
from cardgames.engine.moves import PLAY, TRANSFER
from cardgames.engine.places import ADDING
from cardgames.engine.state import State
from cardgames.language import Text, joined
from cardgames.questions.code_keys import FunctionKey
from cardgames.questions.forms import Amount, Bars, Code, Options
from cardgames.questions.keys import Key, MoveKey
from cardgames.questions.moves import COVERS, TABLE, YOUR_HAND, moves_in
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards
from cardgames.rules.durak import beats

ATTACKERS, YOURS = cards("8♠ 10♦ K♣ 6♣"), cards("8♦ 10♠ 10♣ K♦")
RELATIVES = ("podkidnoy", "perevodnoy", "simple", "durachki")


def ends(rules: Game, deals: int) -> list[State]:
    return [play_out(rules.deal(seed=seed), "lowest") for seed in range(deals)]


def cards_picked_up() -> int:
    state = position("podkidnoy", [ATTACKERS, YOURS], trump="♥").play("8♠")
    while table := state.layout.table + state.layout.covers:
        picked_up, state = len(table), state.play(state.legal_moves()[0])
    return picked_up


def most_often_drawn() -> int:
    draws = [sum(end.loser is None for end in ends(game(name, players=2), 250)) for name in RELATIVES]
    return draws.index(max(draws))


def deals_changed_by_neighbours() -> int:
    plain, changed = (ends(game("perevodnoy", players=3, adders=who), 100) for who in ("all", "neighbours"))
    return sum(one.history.moves() != other.history.moves() for one, other in zip(plain, changed, strict=True))


def losses_from_the_first_attacker() -> list[float]:
    places = [
        (end.loser - (end.history[1].seat or 0)) % 6
        for end in ends(game("podkidnoy", players=6), 400)
        if end.loser is not None
    ]
    return [places.count(place) / len(places) for place in range(6)]


def lowest_against_random() -> float:
    bots = ["lowest", "random"]
    losses = analysis.simulate("podkidnoy", players=2, bots=bots, games=1000, seed=1, progress=False).losses
    return losses[1] / sum(losses)


PREDICTIONS = (
    Question(
        id="8a",
        text=Text(
            "In Podkidnoy, with hearts as trumps, 8♠ is led to you. You beat every card that you can, and the attacker "
            "throws in every card that is allowed. How many cards will you pick up?"
        ),
        shown=(LabelledCards(Text("The attacker's hand"), ATTACKERS), LabelledCards(YOUR_HAND, YOURS)),
        form=Amount("count"),
        key=Key(compute=cards_picked_up),
    ),
    Question(
        id="8b",
        text=Text(
            "Two bots always play their lowest card. Which Durak most often ends in a draw, with the last card beating "
            "the last card?"
        ),
        form=Options(tuple(LORE[name].title for name in RELATIVES)),
        key=Key(compute=most_often_drawn),
    ),
    Question(
        id="8c",
        text=Text(
            "Three bots play 100 deals of Perevodnoy. Then they play the same deals with a house rule: only the "
            "defender's neighbours may throw in. How many of the deals go differently?"
        ),
        form=Amount("count"),
        key=Key(compute=deals_changed_by_neighbours),
    ),
    Question(
        id="8d",
        text=Text(
            "Six bots play Podkidnoy, always with their lowest card, and everybody may throw in. Count round the table "
            "to the left: the 1st makes the first attack, and the 2nd defends. What share of the defeats goes to each?"
        ),
        form=Bars((Text("1st"), Text("2nd"), Text("3rd"), Text("4th"), Text("5th"), Text("6th"))),
        key=Key(compute=losses_from_the_first_attacker, is_sample=True),
    ),
    Question(
        id="8e",
        text=Text(
            "In Podkidnoy for two, a bot that always plays its lowest card meets one that plays at random, "
            "and that takes or passes one time in five when it could play. Leaving out drawn games, what is the chance "
            "that the lowest card wins?"
        ),
        form=Amount("chance"),
        key=Key(compute=lowest_against_random, is_sample=True),
    ),
)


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
    Question(
        id="8.1",
        name="card_to_add",
        title=Text("Throw one in"),
        text=Text(
            "In Podkidnoy, with hearts as trumps, you led 7♠ and it was beaten with 10♠. "
            "In Simple Durak the bout would "
            "be over. Here, keep the attack going."
        ),
        form=moves_in(
            position("podkidnoy", ["7♠ 8♠ 10♦ Q♣ K♥", "6♦ 9♣ 10♠ J♣"], trump="♥").play("play 7♠").play("play 10♠")
        ),
        key=MoveKey(
            is_good=lambda state, move: move.card is not None,
            slips={
                "pass": Text("You have no other seven, but the defender's card is on the table too (B4)."),
            },
            working=Text(
                "You may add a card of any rank that is on the table, whoever put it there (B4). 7♠ and 10♠ lie "
                "there, so you need a seven or a ten. You have no seven left, but you have 10♦."
            ),
            lesson=Text(
                "Every card that the defender uses opens a new rank for the attack. This one rule makes Podkidnoy."
            ),
        ),
    ),
    Question(
        id="8.2",
        name="cards_to_add",
        title=Text("How many more?"),
        text=Text(
            "In Podkidnoy, the defender began this bout with four cards, beat your first eight, and gives up on the "
            "second. How many more cards may you add before they pick everything up?"
        ),
        shown=(LabelledCards(YOUR_HAND, HELD), LabelledCards(TABLE, ATTACKS), LabelledCards(COVERS, BEATEN_WITH)),
        form=Amount("count"),
        key=Key(
            compute=cards_added,
            slips={
                5: Text("That many match, but a bout has a limit (B3)."),
                4: Text("Six is not the only limit, and the attacks already made count towards it."),
                1: Text(
                    "The limit is the hand that the defender began with, and only attacking cards count towards it."
                ),
                0: Text("Cards may still be added after the defender gives up (B4)."),
            },
            hint=Text("Find the limit of this bout by B3, and see how much of it is used."),
            working=Text(
                "Five of your cards match: two eights and three tens. But the defender began with four cards, so the "
                "bout may have only four attacks (B3). 8♠ and 8♣ are two of them. There is room for 4 − 2 = 2 more."
            ),
            lesson=Text(
                "Nobody faces more cards than they could have beaten. Simple Durak is this same rule with a limit of "
                "one."
            ),
        ),
    ),
    Question(
        id="8.3",
        name="may_throw_in",
        title=Text("The rule of Podkidnoy"),
        text=Text(
            "`attacks` lists the attacking cards on the table, and `covers` the cards that have beaten them. "
            "The bout has room for more. Give `True` if the card `mine` may be thrown in."
        ),
        form=Code("mine, attacks, covers"),
        key=FunctionKey(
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
    ),
    Question(
        id="8.4",
        name="best_defence",
        title=Text("Four ways to answer"),
        text=Text(
            "This is Perevodnoy, diamonds are trumps, and the stock is gone. Q♠ has been led to you. "
            "Find the only answer that leaves player 1 the loser, however well they play."
        ),
        form=moves_in(position("perevodnoy", ["6♦ Q♣ A♠", "7♥ 7♦"], trump="♦", table="Q♠")),
        key=MoveKey(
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
                "Pass the attack on with Q♣ (B7). Player 1 now faces two queens. 7♦ can beat one, but 7♥ cannot beat "
                "the other, so they must take, and you lead. Lead A♠: they beat it with 7♦ or take it. Either way "
                "your last card, the trump 6♦, gets you out first."
            ),
            lesson=Text(
                "One trump cannot beat two queens. In Podkidnoy these same cards would not win: "
                "one rule changes the result."
            ),
        ),
    ),
    Question(
        id="8.5",
        name="may_transfer",
        title=Text("The rule of Perevodnoy"),
        text=Text(
            "You are defending against the list of cards `attacks`, and have so far beaten some with `covers`. "
            "The next "
            "player holds `next_holds` cards. Give `True` if B7 lets you pass the attack on with the card `mine`."
        ),
        form=Code("mine, attacks, covers, next_holds"),
        key=FunctionKey(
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
                "Three things must hold: `covers` is empty, your card has the attack's rank, and the next player can "
                "face the attack with your card in it. Two nines and yours make 2 + 1 = 3 cards. So `may_transfer(9♥, "
                "[9♠, 9♦], [], 3)` gives `True`, and `may_transfer(9♥, [9♠, 9♦], [], 2)` gives `False`."
            ),
            lesson=Text(
                "Add this rule to Podkidnoy, and you have Perevodnoy. The family differs by a sentence at a time."
            ),
        ),
    ),
)

PLAN = Plan(
    needs=("chapter 6. Let any who play Durak at home teach their own rules first."),
    stages=[
        Stage(6, Text("Two games with one name. Play Simple Durak."), [Play((game("simple", 2),))]),
        Stage(
            12,
            Text(
                "Prediction 8a, then the same eight cards as Perevodnoy. Read the two lines of code, and change the "
                "limit."
            ),
            ["8a", Play((game("perevodnoy", 2),))],
        ),
        Stage(4, Text("Durachki: which leads are allowed?")),
        Stage(8, Text("Prediction 8b. Explain the table of results from the rules."), ["8b"]),
        Stage(
            15,
            Text("House rules: collect the class's own, then predictions 8c and 8d. Leave 8e for home."),
            ["8c", "8d"],
        ),
    ],
    wrong_ideas=(
        "*Only the rank that was led may be thrown in.* The defender's ranks count too. *You may transfer at any "
        "time.* Only before beating anything. *The diagram is a family history.* It shows how the rules differ. *A "
        "rule that changes the fool must favour somebody.* It may only reshuffle the rest of the game."
    ),
    real_cards=(
        "Set up three stations, for Simple, Podkidnoy and Perevodnoy, with packs stacked in the same order. Groups go "
        "round them, and note the first move that could not have been made at the station before."
    ),
)

CHAPTER = Chapter(
    number=8,
    notebook="08-durak-family.ipynb",
    title=Text("The Durak family"),
    question=Text("Which rule makes which game?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def card_to_add(plain: Question, luck: Luck) -> Question:
    best = luck.card(RANKS[1:], plain=card("10♦"))
    suit, trump, other = luck.other_suits(best.suit)
    led, cover = Card(luck.one(range(2, best.rank)), suit), Card(best.rank, suit)
    low, middle, high = luck.ranks(3, but=(led.rank, best.rank))
    hands = [
        [led, best, Card(low, suit), Card(middle, other), Card(high, trump)],
        [cover, Card(low, other), Card(middle, best.suit), Card(high, other)],
    ]
    question = Text(
        "In Podkidnoy, with {trump} as trumps, you led {led} and it was beaten with {cover}. "
        "In Simple Durak the bout would be over. Here, keep the attack going."
    )
    return changed(
        plain,
        text=joined(BIG_PACK, question.filled(trump=trump, led=led, cover=cover)),
        form=moves_in(position("podkidnoy", hands, trump=trump, deck=52).play(led).play(cover)),
        slips={"pass": Text("Nothing of yours matches your lead, but the defender's card is on the table too (B4).")},
        working=Text("Any rank on the table may be added (B4), and {best} has the rank of {cover}.").filled(
            best=best, cover=cover
        ),
    )


def best_defence(plain: Question, luck: Luck) -> Question:
    best = luck.card(RANKS[:-1], plain=card("Q♣"))
    suit, trump, other = luck.other_suits(best.suit)
    led, cover = Card(best.rank, suit), Card(luck.one(range(best.rank + 1, ACE + 1)), suit)
    mine, theirs = (Card(rank, trump) for rank in luck.ranks(2, but=(led.rank, cover.rank)))
    hands = [[mine, best, cover], [theirs, Card(theirs.rank, other)]]
    question = Text(
        "This is Perevodnoy, trumps are {trump}, and the stock is gone. {led} has been led to you. "
        "Find the only answer that leaves player 1 the loser, however well they play."
    )
    beaten = Text("Then you must lead, and {card} beats either card that you have left. Is beating your only choice?")
    return changed(
        plain,
        text=joined(BIG_PACK, question.filled(trump=trump, led=led)),
        form=moves_in(position("perevodnoy", hands, trump=trump, table=[led], deck=52)),
        slips={
            f"play {cover}": beaten.filled(card=theirs),
            f"play {mine}": beaten.filled(card=theirs),
            "take": Text("Player 1 would lead one card, add the other, and be out."),
        },
        lesson=Text("A transfer turns the defender into the attacker: one rule changes the result."),
        working=Text(
            "Transfer with {best} (B7). One trump cannot beat both {led} and {best}, so player 1 must take them."
        ).filled(best=best, led=led),
    )


VERSIONS = {"8.1": card_to_add, "8.4": best_defence}
