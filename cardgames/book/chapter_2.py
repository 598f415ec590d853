"""One game, many names: how do we know what an old game's rules were?"""

from functools import cache
from itertools import accumulate, product
from random import Random

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.versions import Luck, changed, hint_for
from cardgames.bots import play_out
from cardgames.cards import ACE, JACK, JOKER, KING, PACK_SIZES, QUEEN, SUITS, Card, Hand, card, in_order, pack
from cardgames.catalogue import game
from cardgames.catalogue.positions import position
from cardgames.engine.narration import PLAYER
from cardgames.language import Text
from cardgames.questions.code_keys import BuildKey, FunctionKey
from cardgames.questions.forms import Amount, Code, Options
from cardgames.questions.keys import Key
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards, Verdict, wrong
from cardgames.rules.pairing import Pairing


def worst_seat_by_the_second_reading() -> int:
    loss = analysis.odds("akulina", players=3, after_out="offer").loss
    return loss.index(max(loss))


PREDICTIONS = (
    Question(
        id="2a",
        text=Text("Akulina has cousins in many countries. Where were the oldest rules that we could trace printed?"),
        form=Options((Text("In America"), Text("In France"), Text("In Germany"), Text("In Japan"))),
        key=Key(compute=lambda: 2),
    ),
    Question(
        id="2b",
        text=Text(
            "When three play Akulina, Player 0 loses about 42% of the games. Vedma is the same game without the two "
            "red queens. What is Player 0's chance of losing at Vedma?"
        ),
        form=Amount("chance"),
        key=Key(compute=lambda: analysis.odds("vedma", players=3).loss[0]),
    ),
    Question(
        id="2c",
        text=Text(
            "An author says which queen to take out of the pack, but her suit is misprinted. "
            "Where is the best evidence of what that author meant?"
        ),
        form=Options(
            (
                Text("In the rest of the same text"),
                Text("In the Britannica's rules for a similar game"),
                Text("On ten websites that agree word for word"),
            )
        ),
        key=Key(compute=lambda: 0),
    ),
    Question(
        id="2d",
        text=Text(
            "When three play Akulina, Player 0 loses most often. We change one detail: if a drawer pairs off their "
            "last card, the next player offers a fan instead of drawing. Who loses most often now?"
        ),
        form=Options(tuple(PLAYER.filled(seat=seat) for seat in range(3))),
        key=Key(compute=worst_seat_by_the_second_reading),
    ),
)


PETER = game("black-peter")
assert isinstance(PETER, Pairing)
PETER_MATES = PETER.mates
SUSPECTS = ("akulina", "vedma", "fofany", "koldun", "black-peter")
OLD_KING = Pairing("old-king", deck=24, without="K♠ K♦ K♣", odd="K♥", pairs="colour")


def left_with_all_four_queens() -> int:
    end = play_out(game("akulina", keep_club_queen=True).deal(seed=1), rng=Random(1))
    return sum(map(len, end.hands))


def next_to_draw() -> int:
    state = position("akulina", ["7♠ 8♠", "7♥", "8♥ 9♥", "9♠ Q♠"], turn=1, after_out="offer")
    turn = state.play(f"draw {state.fan.index(card('7♠'))}").turn
    assert turn is not None
    return turn


@cache
def packs() -> dict[tuple[Card, ...], str]:
    return {game(name, deck=size).pack: name for size in PACK_SIZES for name in SUSPECTS}


def found_packs() -> list[tuple[list[Card]]]:
    """Each pack in order, backwards, shuffled, and cut at each card that tells."""
    dice = Random(1)
    shuffled = [dice.sample(pack, len(pack)) for pack in packs() for _ in range(5)]
    cut = [[*pack[at:], *pack[:at]] for pack in packs() for at, each in enumerate(pack) if each.rank in (11, 12, 15)]
    return [(list(pack[::step]),) for pack in packs() for step in (1, -1)] + [(pack,) for pack in shuffled + cut]


def game_of(pack: list[Card]) -> str:
    return packs()[in_order(pack)]


def differs_from_old_king(answer: object, described: Pairing = OLD_KING) -> Verdict | None:
    if not isinstance(answer, Pairing):
        return wrong(NOT_A_PAIRING)
    if extra := in_order(set(answer.pack) - set(described.pack)):
        hint = TOO_MANY_KINGS if all(each.letter() == "K" for each in extra) else TOO_MANY_CARDS
        return wrong(hint, case=(LabelledCards(Text("Should not be there"), extra[:8]),))
    if missing := in_order(set(described.pack) - set(answer.pack)):
        return wrong(TOO_FEW_CARDS, case=(LabelledCards(Text("Missing"), missing[:8]),))
    for each in described.pack:
        if others := in_order(answer.mates[each] ^ described.mates[each]):
            return wrong(OTHER_PAIRS, case=(LabelledCards(Text("Is this a pair?"), (each, others[0])),))
    if answer.aside:
        return wrong(CARD_ASIDE)
    return wrong(HAS_A_STOCK) if answer.deal(seed=1).layout.stock else None


NOT_A_PAIRING = Text("The answer should be a game, made with `cardgames.Pairing(...)`.")
TOO_MANY_KINGS = Text("How many kings does the description keep?")
TOO_MANY_CARDS = Text("The pack is too big. Count the ranks from nine to ace, with four suits in each.")
TOO_FEW_CARDS = Text("You have taken out a card that the description keeps.")
OTHER_PAIRS = Text("Your game and the description disagree about these two cards. What else must a pair share?")
CARD_ASIDE = Text("The description sets no card aside.")
HAS_A_STOCK = Text("The description has no stock: the whole pack is dealt.")

EXERCISES = (
    Question(
        id="2.1",
        name="losers_cards",
        title=Text("Test a reading"),
        text=Text(
            "The name of the card to take out is misprinted, so a reader takes nothing out and deals all 36. "
            "Q♠ still pairs with nothing. How many cards does the loser hold at the end?"
        ),
        form=Amount("count"),
        key=Key(
            compute=left_with_all_four_queens,
            slips={
                1: Text("That would leave 35 cards to go down in pairs. Can they?"),
                4: Text("Some of the queens may pair with each other."),
                0: Text("Somebody must be left with Q♠."),
            },
            hint=Text("Every other rank goes down whole. Follow the four queens."),
            working=Text(
                "Every other rank has four cards, and they make two pairs. Q♠ never goes down. Of Q♥, Q♦ and Q♣, two "
                "make a pair and the third finds no mate. So the loser holds 4 − 2 = 2 queens."
            ),
            lesson=Text(
                "The source says that Q♠ is left alone, so some other queen must be taken out. "
                "Playing a reading through is one way to test it."
            ),
        ),
    ),
    Question(
        id="2.2",
        name="next_drawer",
        title=Text("One sentence, two games"),
        text=Text(
            "Players 0, 1, 2 and 3 all hold cards. Player 1 draws from Player 0, makes a pair and is out; Player 0 "
            "still has a card. Take the second reading, P15: the next player offers without drawing. Which seat draws "
            "next?"
        ),
        form=Amount("count"),
        key=Key(
            compute=next_to_draw,
            slips={
                2: Text("That is the first reading, P7. Under P15 this player only holds out a fan."),
                0: Text("Too far round. Who offers now, and who sits on that player's left?"),
                1: Text("Player 1 is out, and is skipped (G3)."),
            },
            hint=Text("Answer with the number of a seat, from 0 to 3."),
            working=Text(
                "Player 1 is out, and the next player is Player 2. Under P15 Player 2 does not draw, but only holds "
                "out a fan. The player on their left draws from that fan, and that is Player 3."
            ),
            lesson=Text(
                "Player 2 loses a card without having drawn one. Both readings fit the words, and they give different "
                "odds."
            ),
        ),
    ),
    Question(
        id="2.3",
        name="is_peter_pair",
        title=Text("Black Peter's pairs"),
        text=Text(
            "In Black Peter a pair shares its rank and its colour, and J♣ is taken out of the pack. Give `True` if "
            "two different cards of that pack are a pair. A card has a `rank`, a `suit` and a `colour`."
        ),
        form=Code("a, b"),
        key=FunctionKey(
            solution="return a.rank == b.rank and a.colour == b.colour",
            cases=lambda: [(a, b) for a in PETER.pack for b in PETER.pack if a is not b],
            reference=lambda a, b: b in PETER_MATES[a],
            slips={
                lambda a, b: a.rank == b.rank: Text("That is the Russian rule. Here the colours must match too."),
                lambda a, b: False: Text(
                    "No two cards ever pair in your version. Did you compare suits where you meant colours?"
                ),
                lambda a, b: a.rank == b.rank or a.colour == b.colour: Text(
                    "Both things must match, not just one of them."
                ),
            },
            hint=Text("Compare the ranks, and compare the colours."),
            working=Text(
                "Compare the ranks, compare the colours, and join the two with `and`. Both red nines match twice, so "
                "`is_peter_pair(9♥, 9♦)` gives `True`. With a black nine only the ranks match, so `is_peter_pair(9♥, "
                "9♠)` gives `False`."
            ),
            lesson=Text(
                "J♠ needs no rule of his own: his only mate has left the pack. Akulina needs one, "
                "because any queen would do."
            ),
        ),
    ),
    Question(
        id="2.4",
        name="old_king",
        title=Text("From words to a game"),
        text=Text(
            "We made up this description: “Take the cards from nine to ace. Of the kings keep only the heart; "
            "whoever is left with him loses. Two cards go down if they are alike in value and both red or both black.”"
            '\n\nTurn it into a game. As a pattern, here is Black Peter: `cardgames.Pairing("peter", deck=32, '
            'without="J♣", odd="J♠", pairs="colour")`.'
        ),
        form=Code(),
        key=BuildKey(
            solution='cardgames.Pairing("old-king", deck=24, without="K♠ K♦ K♣", odd="K♥", pairs="colour")',
            fault=differs_from_old_king,
            working=Text(
                "Nine to ace is six ranks, so the pack has 6 × 4 = 24 cards. Take out K♠, K♦ and K♣, and 24 − 3 = 21 "
                'are left. K♥ is the `odd` card. “Both red or both black” is `pairs="colour"`.'
            ),
            lesson=Text(
                "It runs, though the description never says who draws first. The program filled that gap without "
                "asking: this is why the book marks its rulings."
            ),
        ),
    ),
    Question(
        id="2.5",
        name="name_the_game",
        title=Text("The pack in the attic"),
        text=Text(
            "You find a pack that was made ready for a game: `pack` is the list of its cards. It may have begun with "
            '24, 32, 36 or 52 of them. Give `"koldun"` if it has a joker, `"akulina"` if it lacks one queen, `"vedma"` '
            'if it lacks three, `"black-peter"` if it lacks a jack, and `"fofany"` if it is whole.\n\n'
            "A jack's `rank` is 11, a queen's 12 and the joker's 15."
        ),
        form=Code("pack"),
        key=FunctionKey(
            solution="""
                ranks = []
                for each in pack:
                    ranks.append(each.rank)
                if 15 in ranks:
                    return "koldun"
                elif ranks.count(11) == 3:
                    return "black-peter"
                elif ranks.count(12) == 1:
                    return "vedma"
                elif ranks.count(12) == 3:
                    return "akulina"
                else:
                    return "fofany"
            """,
            cases=found_packs,
            reference=game_of,
            slips={
                lambda pack: "fofany" if JOKER in pack else game_of(pack): Text(
                    "Koldun's pack has all its queens and jacks too. Look for the joker first."
                ),
                lambda pack: {"akulina": "vedma", "vedma": "akulina"}.get(game_of(pack), game_of(pack)): Text(
                    "Are you counting the queens that are there, or those that are missing?"
                ),
            },
            hint=Text(
                "The size of the pack will mislead you. Make a list of its ranks, and count the queens, jacks and "
                "jokers in that. Write the game's name in small letters."
            ),
            working=Text(
                "Look for the joker first, because Koldun's pack is otherwise whole. Then count the jacks: three mean "
                "Black Peter. Then count the queens that are there: one means Vedma, three Akulina and four Fofany. "
                "The size is no guide, since 32 − 1 = 31 cards may lack a queen or a jack."
            ),
            lesson=Text("A pack is evidence, but not proof: Old Maid lacks one queen too, and Koshka lacks three."),
        ),
    ),
)

PLAN = Plan(
    needs=(
        'chapter 1, and percentages. The chapter quotes the entry\'s "Little Russian", and says that it is an '
        "imperial name which many Ukrainians find offensive: be ready to talk about it."
    ),
    stages=[
        Stage(7, Text("Slide through the family, and list what changes and what never does.")),
        Stage(8, Text("Predict the oldest rules, and show the timeline. What does a date in print prove?"), ["2a"]),
        Stage(8, Text("Count the witnesses. Predict what two queens fewer do to Player 0."), ["2b"]),
        Stage(
            9,
            Text("Put §Д on the board. Vote on the best evidence, and ask why the two clues are independent."),
            ["2c"],
        ),
        Stage(
            13,
            Text("Act out both readings of the doubtful sentence, predict the worst seat, and then try both."),
            ["2d", Play((game("akulina", 3), game("akulina", 3, after_out="offer")))],
        ),
    ],
    wrong_ideas=(
        "*The oldest record shows who invented it.* It shows who wrote it down and was found. *Many websites mean "
        "many witnesses.* They may all be copies. *One version must be the real one.* Both may have been played."
    ),
    real_cards=(
        "Each pupil writes out the rules of a game from home. Another group must play it from the page alone, and "
        "list each ruling that they had to make."
    ),
)

CHAPTER = Chapter(
    number=2,
    notebook="02-many-names.ipynb",
    title=Text("One game, many names"),
    question=Text("How do we know what an old game’s rules were?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.

SEATS = 50
ALIKE = {"rank": Text("alike in value"), "colour": Text("alike in value and both red or both black")}
REWORDED = {
    TOO_MANY_CARDS: Text("The description does not keep these cards."),
    OTHER_PAIRS: Text("Your game and the description disagree about these two cards. What must a pair share?"),
}


def next_drawer(plain: Question, luck: Luck) -> Question:
    answer = luck.pick(range(SEATS), int, plain=3)
    steps = list(accumulate(luck.some(5, range(1, 10))))
    seats = giver, drawer, offers, _, beyond = [(answer + step - steps[3]) % SEATS for step in steps]

    def compute() -> int:
        state = position("akulina", ["7♠ 8♠", "7♥", "8♥ 9♥", "9♠ J♠", "J♥ Q♠"], turn=1, after_out="offer")
        return seats[state.play(f"draw {state.fan.index(card('7♠'))}").turn or 0]

    values = {"last": SEATS - 1, "giver": giver, "drawer": drawer, "offers": offers, "answer": answer}
    return changed(
        plain,
        text=Text(
            "The seats at a huge round table are numbered from 0 to {last}, and only these still hold cards: {seats}. "
            "Player {drawer} draws from Player {giver}, makes a pair and is out; Player {giver} still has a card. Take"
            " the second reading, P15: the next player offers without drawing. Which seat draws next?"
        ).filled(seats=", ".join(map(str, sorted(seats))), **values),
        compute=compute,
        slips={
            offers: hint_for(plain, 2),
            beyond: hint_for(plain, 0),
            giver: hint_for(plain, 0),
            drawer: Text("That player is out, and is skipped (G3)."),
        },
        hint=Text("Answer with the number of a seat that holds cards. After the last seat comes seat 0 (G1)."),
        lesson=Text("Both readings fit the words, and they give different odds."),
        working=Text(
            "After Player {drawer}, the next with cards is Player {offers}, who only offers. The next after that "
            "draws: Player {answer}."
        ).filled(**values),
    )


def old_king(plain: Question, luck: Luck) -> Question:
    options = product(PACK_SIZES, SUITS, (10, JACK, QUEEN, ACE), ALIKE)
    deck, suit, rank, pairs = luck.pick(options, lambda option: option)
    odd, thrown_out = Card(KING, suit), Hand(Card(rank, each) for each in SUITS)
    without = Hand([*thrown_out, *(Card(KING, each) for each in SUITS if each != suit)])
    ours = Pairing("old-king", deck=deck, without=without, odd=odd, pairs=pairs)

    def fault(answer: object) -> Verdict | None:
        verdict = differs_from_old_king(answer, ours)
        return wrong(REWORDED[verdict.text], case=verdict.case) if verdict and verdict.text in REWORDED else verdict

    values = {"lowest": pack(deck)[0].rank, "thrown_out": thrown_out, "odd": odd, "alike": ALIKE[pairs]}
    return changed(
        plain,
        text=Text(
            "We made up this description: “Take the cards from {lowest} to ace, and throw out {thrown_out}. Of the "
            "kings keep only {odd}; whoever is left with him loses. Two cards go down if they are {alike}.”\n\n"
            'Turn it into a game. As a pattern, here is Black Peter: `cardgames.Pairing("peter", deck=32, '
            'without="J♣", odd="J♠", pairs="colour")`. Where colour does not matter, write `pairs="rank"`.'
        ).filled(**values),
        solution=f'cardgames.Pairing("old-king", deck={deck}, without="{without}", odd="{odd}", pairs="{pairs}")',
        fault=fault,
        working=Text(
            "From {lowest} to ace there are {deck:card|cards}. Out go {without}, and {odd} is the losing card."
        ).filled(deck=deck, without=without, **values),
    )


VERSIONS = {"2.2": next_drawer, "2.4": old_king}
