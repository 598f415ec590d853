"""One game, many names: seats and a description of one's own."""

from dataclasses import replace
from itertools import accumulate, product

from cardgames.cards import ACE, JACK, KING, PACK_SIZES, QUEEN, SUITS, Card, Hand, card, pack
from cardgames.exercises.book.chapter_2 import OTHER_PAIRS, TOO_MANY_CARDS, differs_from_old_king
from cardgames.exercises.personal.luck import Luck
from cardgames.exercises.programs import Build
from cardgames.exercises.questions import NumberQuestion
from cardgames.exercises.verdicts import Verdict, wrong
from cardgames.language import Text
from cardgames.rules.pairing import Pairing
from cardgames.rules.positions import position

SEATS = 50
ALIKE = {"rank": Text("alike in value"), "colour": Text("alike in value and both red or both black")}
REWORDED = {
    TOO_MANY_CARDS: Text("The description does not keep these cards."),
    OTHER_PAIRS: Text("Your game and the description disagree about these two cards. What must a pair share?"),
}


def next_drawer(task: NumberQuestion, luck: Luck) -> NumberQuestion:
    answer = luck.pick(range(SEATS), int, plain=3)
    steps = list(accumulate(luck.some(5, range(1, 10))))
    seats = giver, drawer, offers, _, beyond = [(answer + step - steps[3]) % SEATS for step in steps]

    def compute() -> int:
        state = position("akulina", ["7♠ 8♠", "7♥", "8♥ 9♥", "9♠ J♠", "J♥ Q♠"], turn=1, after_out="offer")
        return seats[state.play(f"draw {state.fan.index(card('7♠'))}").turn or 0]

    values = {"last": SEATS - 1, "giver": giver, "drawer": drawer, "offers": offers, "answer": answer}
    return replace(
        task,
        question=Text(
            "The seats at a huge round table are numbered from 0 to {last}, and only these still hold cards: {seats}. "
            "Seat {drawer} draws from seat {giver}, makes a pair and is out; seat {giver} still has a card. Take the "
            "second reading, P15: the next player offers without drawing. Which seat draws next?"
        ).filled(seats=", ".join(map(str, sorted(seats))), **values),
        compute=compute,
        slips={
            offers: task.slips[2],
            beyond: task.slips[0],
            giver: task.slips[0],
            drawer: Text("That player is out, and is skipped (G3)."),
        },
        hint=Text("Answer with the number of a seat that holds cards. After the last seat comes seat 0 (G1)."),
        lesson=Text("Both readings fit the words, and they give different odds."),
        working=Text(
            "After seat {drawer}, the next with cards is seat {offers}, who only offers. The next after that draws: "
            "seat {answer}."
        ).filled(**values),
    )


def old_king(task: Build, luck: Luck) -> Build:
    options = product(PACK_SIZES, SUITS, (10, JACK, QUEEN, ACE), ALIKE)
    deck, suit, rank, pairs = luck.pick(options, lambda option: option)
    odd, thrown_out = Card(KING, suit), Hand(Card(rank, each) for each in SUITS)
    without = Hand([*thrown_out, *(Card(KING, each) for each in SUITS if each != suit)])
    ours = Pairing("old-king", deck=deck, without=without, odd=odd, pairs=pairs)

    def fault(answer: object) -> Verdict | None:
        verdict = differs_from_old_king(answer, ours)
        return wrong(REWORDED[verdict.text], case=verdict.case) if verdict and verdict.text in REWORDED else verdict

    values = {"lowest": pack(deck)[0].rank, "thrown_out": thrown_out, "odd": odd, "alike": ALIKE[pairs]}
    return replace(
        task,
        question=Text(
            "We made up this description: “Take the cards from {lowest} to ace, and throw out {thrown_out}. Of the "
            "kings keep only {odd}; whoever is left with him loses. Two cards go down if they are {alike}.”\n\n"
            'Turn it into a game. As a pattern, here is Black Peter: `cardgames.Pairing("peter", deck=32, '
            'without="J♣", odd="J♠", pairs="colour")`. Where colour does not matter, write `pairs="rank"`.'
        ).filled(**values),
        solution=f'cardgames.Pairing("old-king", deck={deck}, without="{without}", odd="{odd}", pairs="{pairs}")',
        fault=fault,
        working=Text(
            "From {lowest} to ace there are {deck:card|cards}. Out go {without}, and {odd} is the odd card."
        ).filled(deck=deck, without=without, **values),
    )


MAKERS = {"2.2": next_drawer, "2.4": old_king}
