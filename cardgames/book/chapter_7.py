"""Road Durak: must a game end?"""

from itertools import product
from random import Random
from statistics import mean
from string import ascii_uppercase

from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.book.versions import BIG_PACK, Luck, changed, hint_for
from cardgames.bots import Bot, get, play_out
from cardgames.cards import RANKS, Card, card, cards
from cardgames.catalogue import game
from cardgames.catalogue.positions import position
from cardgames.engine.narration import PLAYER
from cardgames.language import Text, joined
from cardgames.questions.bot_trials import BotTrial
from cardgames.questions.code_keys import BuildKey, FunctionKey
from cardgames.questions.forms import Amount, Code, Options
from cardgames.questions.keys import Key, MoveKey
from cardgames.questions.moves import OTHER_HAND, YOUR_HAND, moves_in
from cardgames.questions.question import Question
from cardgames.questions.verdicts import LabelledCards, Verdict, scored, wrong

CIRCLE = cards("9♠ A♣"), cards("J♣"), cards("J♠ J♥ K♣")


def moves_for_six() -> float:
    road = game("road", players=6)
    ends = [play_out(road.deal(seed=seed), "lowest") for seed in range(150)]
    return round(mean(end.move_count for end in ends if end.over))


def cards_that_move() -> float:
    end = play_out(position("road", trump="♦", hands=CIRCLE), "lowest", max_moves=100)
    return len({move.card for move in end.history.moves() if move.card})


PREDICTIONS = (
    Question(
        id="7a",
        text=Text(
            "Bots that play their lowest cards sit down to Road Durak. For two of them, a game lasts 36 moves. "
            "For six, with the same pack, how many moves does a finished game last on average?"
        ),
        form=Amount("average"),
        key=Key(compute=moves_for_six, is_sample=True),
    ),
    Question(
        id="7b",
        text=Text(
            "Three bots play Road Durak. Diamonds are trumps, and Player 0 leads. Each bot plays its lowest card that "
            "will do (of equal ranks, the spade), and takes only when it must. How many of these six cards will ever "
            "be played?"
        ),
        shown=tuple(LabelledCards(PLAYER.filled(seat=seat), hand) for seat, hand in enumerate(CIRCLE)),
        form=Amount("count"),
        key=Key(compute=cards_that_move),
    ),
    Question(
        id="7c",
        text=Text(
            "Two friends agree to keep a game of Road Durak going for ever. They show each other their cards, and "
            "may take even when they could beat. Can they do it?"
        ),
        form=Options((Text("Yes, from any deal"), Text("Only from some deals"), Text("No, from no deal"))),
        key=Key(compute=lambda: 2),
    ),
)


FIRST, AGAIN, ASKED = 14, 20, 100
TRAP = ("6♥ 7♦ 9♠", "10♦ Q♦", "7♥ J♠")
TRIES, PATIENCE = 10, 100


def first_repeat(positions: list[str]) -> tuple[int, int]:
    """Where the first position to come back was seen first, and where again."""
    seen = ((positions.index(each), moment) for moment, each in enumerate(positions))
    return next(((first, again) for first, again in seen if first < again), (0, 0))


def loop_length(positions: list[str]) -> int:
    first, again = first_repeat(positions)
    return again - first


def stories() -> list[tuple[list[str]]]:
    """Every short game, and long ones that lead into a loop. In each, the first position to repeat is beyond doubt."""
    games, short = [], ["A"]
    for _ in range(6):
        games += short
        short = [story + step for story in short for step in ascii_uppercase[: len(set(story)) + 1]]
    dice = Random(1)
    for lead_in, loop in product((0, 1, 2, 5, 12), range(2, 14)):
        visited = "".join(dice.sample(ascii_uppercase, lead_in + loop))
        games += [visited + (visited[lead_in:] * 3)[:more] for more in (0, 1, 2 * loop + 1)]
    # In A B B A, is it A or B that comes back first? Such games are left out.
    return [
        (list(story),)
        for story in games
        if all(story.count(each) == 1 for each in story[: first_repeat(list(story))[0]])
    ]


def still_trapped(bot: Bot) -> Verdict:
    match = BotTrial(bot, get("lowest"))
    longest = 0
    for attempt in range(1, TRIES + 1):
        end = match.play(position("road", TRAP, trump="♣", must_beat=False), 0, PATIENCE)
        if not end.over:
            return wrong(CIRCLES.filled(moves=PATIENCE))
        if end.loser == 0:
            return wrong(YOU_LOSE if attempt == 1 else ONLY_LUCK.filled(attempt=attempt))
        longest = max(longest, end.move_count)
    return scored(GOT_OUT.filled(tries=TRIES, moves=longest))


FREE_TAKING = Text("Here a house rule lets you take even when you can beat.")
GOT_OUT = Text("Your bot got out {tries} times out of {tries}, and the longest game took {moves:move|moves}.")
CIRCLES = Text("After {moves} moves the game is still going round. The others never change, so your bot has to.")
YOU_LOSE = Text("The game ends, but your bot loses it. Lay the cards out, and try another first lead.")
ONLY_LUCK = Text(
    "Your bot got out at first, but lost try number {attempt}. "
    "Luck breaks the circle; it takes a plan to win every time."
)

EXERCISES = (
    Question(
        id="7.1",
        name="road_answer",
        title=Text("Top or bottom?"),
        text=joined(
            Text(
                "Three play Road Durak, and clubs are trumps. 7♦ was led, and 6♣ has beaten it. "
                "Make the move that sends the open cards out of the game."
            ),
            FREE_TAKING,
        ),
        form=moves_in(position("road", ["9♣ 10♦ A♠", "8♠ J♥", "9♥ K♦"], trump="♣", table="7♦ 6♣", must_beat=False)),
        key=MoveKey(
            is_good=lambda state, move: not state.play(move).layout.table,
            slips={
                "take": Text(
                    "You would pick up only the bottom card, and the top one would stay for the next player (R5)."
                ),
            },
            working=Text(
                "Two cards lie open and three people play, so one more card sends them all away (R3). It must beat the "
                "top card, 6♣, and that is a trump. Only a higher trump will do, and yours is 9♣."
            ),
            lesson=Text(
                "Three open cards for three players: they leave for good. Only this ever makes the game smaller."
            ),
        ),
    ),
    Question(
        id="7.2",
        name="same_as_move",
        title=Text("Seeing the future"),
        text=Text(
            "Bots that never use chance are playing. After move {again} every card and the turn are exactly as "
            "they were after move {first}. The position after move {asked} has been seen before, after one of "
            "the moves from {first} to {before}. Which?"
        ).filled(again=AGAIN, first=FIRST, asked=ASKED, before=AGAIN - 1),
        form=Amount("count"),
        key=Key(
            compute=lambda: FIRST + (ASKED - FIRST) % (AGAIN - FIRST),
            slips={
                18: Text("The loop does not start at move 0. Count from the move where it begins."),
                14: Text("That position comes back after moves 20, 26, 32… Does that row hit 100?"),
                2: Text("That is how far into the loop the game is. Which move is that?"),
            },
            hint=Text("How long is the loop? Step back from move 100 by that much, again and again."),
            working=Text(
                "The loop is 20 − 14 = 6 moves long. From move 14 to move 100 there are 86 moves, and 14 × 6 + 2 = "
                "86. So the game has gone round 14 times and made two moves more. It stands as it did after move 14 + "
                "2 = 16."
            ),
            lesson=Text(
                "One repeat tells you every later position. That is a proof that the game never ends, and it took 20 "
                "moves."
            ),
        ),
    ),
    Question(
        id="7.3",
        name="most_positions",
        title=Text("Something must repeat"),
        text=Text(
            "Four cards are left among three players, and the table is empty. Each card is in one of the three hands, "
            "and one of the three players has the lead. Counting even those that play cannot reach, "
            "how many such positions are there?"
        ),
        form=Amount("count"),
        key=Key(
            compute=lambda: len(list(product(range(3), repeat=4))) * 3,
            slips={
                3**4: Text("The same cards with another player to lead are another position."),
                4**3 * 3: Text("Each card chooses among three hands, not each hand among four cards."),
                4 * 3 * 3: Text("Each further card multiplies the number of ways; it does not add to it."),
            },
            hint=Text("In how many ways can one card lie? Two cards? Four? Then choose who leads."),
            working=Text(
                "Each card lies in one of three hands, wherever the others are. So four cards can lie in 3 × 3 × 3 × "
                "3 = 81 ways. In each of those, any of the three players may have the lead: 81 × 3 = 243 positions."
            ),
            lesson=Text(
                "So if the table is empty more often than that and no card leaves, some position has come twice."
            ),
        ),
    ),
    Question(
        id="7.6",
        name="different_positions",
        title=Text("Before the repeat"),
        text=Text(
            "`positions` lists a game's positions in order, each written as a letter. Give the number of positions "
            "that come before the first one that has been seen already. If there is no such one, give the number of "
            "them all."
        ),
        form=Code("positions"),
        key=FunctionKey(
            solution="""
                seen = set()
                for position in positions:
                    if position in seen:
                        return len(seen)
                    seen.add(position)
                return len(seen)
            """,
            cases=stories,
            reference=lambda positions: first_repeat(positions)[1] or len(positions),
            slips={
                lambda positions: first_repeat(positions)[1]: Text("If nothing comes back, every position counts."),
                lambda positions: len(set(positions)): Text("Stop at the first repeat, whatever comes after it."),
            },
            hint=Text("Keep a list of the positions that you have seen, and look each new one up before you add it."),
            working=Text(
                "Add positions to a diary until one is there already, and count the diary. So "
                "`different_positions(['A', 'B', 'C', 'B'])` gives `3`."
            ),
            lesson=Text("Note the move beside each position, and you can measure the loop too."),
        ),
    ),
    Question(
        id="7.4",
        name="loop_length",
        title=Text("Catch the loop"),
        text=Text(
            "`positions` lists a game's positions in order, each written as a letter. Find the first position that "
            "comes back, and give the number of moves between its first two visits. If none comes back, give 0."
        ),
        form=Code("positions"),
        key=FunctionKey(
            solution="""
                seen_at = {}
                for moment, position in enumerate(positions):
                    if position in seen_at:
                        return moment - seen_at[position]
                    seen_at[position] = moment
                return 0
            """,
            cases=stories,
            reference=loop_length,
            slips={
                lambda positions: first_repeat(positions)[1]: Text(
                    "That counts from the start of the game. Some moves only lead into the loop."
                ),
                lambda positions: 0 if first_repeat(positions)[0] else loop_length(positions): Text(
                    "The position that comes back need not be the very first one."
                ),
                lambda positions: loop_length(positions) and loop_length(positions) + 1: Text(
                    "Count the moves between the two visits, not the positions."
                ),
            },
            hint=Text("Go through the list, and remember in a dictionary when you saw each position."),
            working=Text(
                "Go through the list, and note in a dictionary when you first saw each position. Stop at the first one "
                "that is already there. In A, B, C, D, B you meet B at moments 1 and 4, and 4 − 1 = 3. So "
                "`loop_length(['A', 'B', 'C', 'D', 'B'])` gives `3`."
            ),
            lesson=Text("Waiting can never show that a game is endless. Remembering can."),
        ),
    ),
    Question(
        id="7.5",
        name="circle_breaker",
        title=Text("Break the circle"),
        text=Text(
            "Clubs are trumps, and you lead. If all three play like the `lowest` bot, this ending never ends. "
            "The other two will not change. Write a bot for your seat that ends the game and does not lose it, "
            "{tries} times out of {tries}. It may take even when it could beat (house rule H5).\n\n"
            "A bot gives one of `view.legal_moves()`. It can look at `view.hand` and `view.table`, and "
            "`lowest(view, rng)` is what `lowest` would do."
        ).filled(tries=TRIES),
        shown=(
            LabelledCards(YOUR_HAND, cards(TRAP[0])),
            *(LabelledCards(OTHER_HAND.filled(seat=n), cards(TRAP[n])) for n in (1, 2)),
        ),
        form=Code("view, rng"),
        key=BuildKey(
            solution="""
                if view.hand == cardgames.cards("6♥ 7♦ 9♠") and not view.table:
                    return "play 7♦"
                return lowest(view, rng)
            """,
            fault=still_trapped,
            working=Text(
                "`lowest` would lead 6♥, and the cards would go round for ever. The others always answer alike, so "
                "lay the cards out and try your other leads. Lead 7♦, and from then on play like `lowest`. The game "
                "is over after 12 moves, and player 2 loses it."
            ),
            lesson=Text(
                "The circle was in the players' habits as much as in the cards. The rules allow an endless game; "
                "they do not force it here."
            ),
        ),
    ),
)

PLAN = Plan(
    needs=("to know how cards beat, from chapter 6. No probability is used."),
    stages=[
        Stage(10, Text("The rules, and a game."), [Play((game("road", 3),))]),
        Stage(6, Text("The length of a game (7a), and the unfinished ones. How long should we wait?"), ["7a"]),
        Stage(11, Text("The six cards (7b). Step round the circle. Why is one repeat enough?"), ["7b"]),
        Stage(12, Text("Can two play for ever (7c)? The countdown, and why it fails for three."), ["7c"]),
        Stage(6, Text("Let equal ranks beat each other. Which of the two proofs survives?")),
    ],
    wrong_ideas=(
        "*A very long game must be endless.* Length proves nothing. *A repeat always means an endless game.* Only if "
        "the players always choose alike. *We never saw one, so there is none.* That needs a proof."
    ),
    real_cards=(
        "Three pupils hold 9♠ A♣, then J♣, then J♠ J♥ K♣. Diamonds are trumps, and the first pupil leads. Each must "
        "play the lowest card possible, and a spade before another card of the same rank. A fourth writes down the "
        "hands, and shouts when they repeat. It takes 12 moves."
    ),
)

CHAPTER = Chapter(
    number=7,
    notebook="07-road-durak.ipynb",
    title=Text("Road Durak"),
    question=Text("Must a game end?"),
    predictions=PREDICTIONS,
    exercises=EXERCISES,
    plan=PLAN,
)


# Personal versions. A published book goes without the rest of this file.


def road_answer(plain: Question, luck: Luck) -> Question:
    best = luck.card(RANKS[1:], plain=card("9♣"))
    first, second, third = luck.other_suits(best.suit)
    low, middle, high = luck.ranks(3)
    led, top = Card(low, first), Card(luck.one(range(2, best.rank)), best.suit)
    hands = [
        [best, Card(middle, first), Card(high, second)],
        [Card(low, second), Card(high, third)],
        [Card(middle, third), Card(high, first)],
    ]
    question = Text(
        "Three play Road Durak, and trumps are {trump}. {led} was led, and {top} has beaten it. "
        "Make the move that sends the open cards out of the game."
    )
    return changed(
        plain,
        text=joined(BIG_PACK, question.filled(trump=best.suit, led=led, top=top), FREE_TAKING),
        form=moves_in(position("road", hands, trump=best.suit, table=[led, top], deck=52, must_beat=False)),
        working=Text("You must beat the top card, {top} (R2), and only a higher trump does that: {best}.").filled(
            top=top, best=best
        ),
    )


def seen_after(option: tuple[int, int, int]) -> int:
    first, loop, asked = option
    return first + (asked - first) % loop


def same_as_move(plain: Question, luck: Luck) -> Question:
    loops = product(range(5, 55), range(6, 10), (150, 200, 250))
    options = (each for each in loops if each[0] % each[1] and seen_after(each) != each[0])  # No slip is right.
    first, loop, asked = option = luck.pick(options, seen_after, plain=16)
    answer = seen_after(option)
    return changed(
        plain,
        text=Text(
            "Bots that never use chance are playing. After move {again} every card and the turn are exactly as "
            "they were after move {first}. The position after move {asked} has been seen before, after one of "
            "the moves from {first} to {before}. Which?"
        ).filled(again=first + loop, first=first, asked=asked, before=first + loop - 1),
        compute=lambda: answer,
        slips={first + asked % loop: hint_for(plain, 18), answer - first: hint_for(plain, 2)},
        hint=Text("How long is the loop? Step back from move {asked} by that much, again and again.").filled(
            asked=asked
        ),
        lesson=Text("One repeat tells you every later position. That is a proof that the game never ends."),
        working=Text(
            "The loop is {loop:move|moves} long. Step back by whole loops: {asked} − {loops} × {loop} = {answer}."
        ).filled(loop=loop, asked=asked, loops=(asked - answer) // loop, answer=answer),
    )


VERSIONS = {"7.1": road_answer, "7.2": same_as_move}
