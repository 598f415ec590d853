"""The Durak family: which rule makes which game?"""

from cardgames import analysis
from cardgames.bots import play_out
from cardgames.cards import cards
from cardgames.engine.game import Game
from cardgames.engine.state import State
from cardgames.exercises.predictions.kinds import Choice, Estimate, Shares
from cardgames.exercises.questions import YOUR_HAND
from cardgames.exercises.verdicts import LabelledCards
from cardgames.language import Text
from cardgames.rules.catalogue import game
from cardgames.rules.lore import LORE
from cardgames.rules.positions import position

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
    Estimate(
        id="8a",
        question=Text(
            "In Podkidnoy, with hearts as trumps, 8♠ is led to you. You beat every card that you can, and the attacker "
            "throws in every card that is allowed. How many cards will you pick up?"
        ),
        shown=(LabelledCards(Text("The attacker's hand"), ATTACKERS), LabelledCards(YOUR_HAND, YOURS)),
        unit="count",
        compute=cards_picked_up,
    ),
    Choice(
        id="8b",
        question=Text(
            "Two bots always play their lowest card. Which Durak do they most often draw, with the last card beating "
            "the last card?"
        ),
        options=tuple(LORE[name].title for name in RELATIVES),
        compute=most_often_drawn,
    ),
    Estimate(
        id="8c",
        question=Text(
            "Three bots play 100 deals of Perevodnoy. Then they play the same deals with a house rule: only the "
            "defender's neighbours may throw in. How many of the deals go differently?"
        ),
        unit="count",
        compute=deals_changed_by_neighbours,
    ),
    Shares(
        id="8d",
        question=Text(
            "Six bots play Podkidnoy, always with their lowest card, and everybody may throw in. Count round the table "
            "to the left: the 1st makes the first attack, and the 2nd defends. What share of the defeats goes to each?"
        ),
        labels=(Text("1st"), Text("2nd"), Text("3rd"), Text("4th"), Text("5th"), Text("6th")),
        compute=losses_from_the_first_attacker,
        is_sample=True,
    ),
    Estimate(
        id="8e",
        question=Text(
            "In Podkidnoy for two, a bot that always plays its lowest card meets one that plays at random, "
            "and that takes or passes one time in five when it could play. Leaving out draws, what is the chance "
            "that the lowest card wins?"
        ),
        unit="chance",
        compute=lowest_against_random,
        is_sample=True,
    ),
)
