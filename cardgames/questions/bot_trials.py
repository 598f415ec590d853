"""Let a pupil's bot play, and turn whatever it does wrong into a verdict with the position."""

from collections.abc import Callable
from random import Random

from cardgames.bots.playing_on import Bot, Slip, play_on
from cardgames.engine.moves import Move
from cardgames.engine.state import State
from cardgames.engine.view import View
from cardgames.language import Text
from cardgames.questions.moves import TABLE, YOUR_HAND
from cardgames.questions.verdicts import Foul, LabelledCards, broke, shortened, wrong

Choice = tuple[View, Move]

TRUMPS = Text("Trumps were {trump}.")
ILLEGAL = Text("The bot gave `{move}`, which is not one of `view.legal_moves()`.")


class BotTrial:
    """Games between a pupil's bot and the book's. Each side has its own dice, so a check always ends alike."""

    def __init__(self, bot: Bot, opponent: Bot) -> None:
        self.bot, self.opponent = bot, opponent
        self.dice, self.opponents_dice = Random(1), Random(2)
        self.choices: list[Choice] = []

    def play(self, state: State, seat: int, max_moves: int) -> State:
        """Raises `Foul` if the pupil's bot breaks, or breaks a rule."""
        asked: list[View] = []

        def pupils_bot(view: View, _: Random) -> Move | str:
            asked.append(view)
            return self.bot(view, self.dice)

        players = [pupils_bot if each == seat else self.opponent for each in range(state.game.players)]
        end = play_on(state, players, self.opponents_dice, max_moves - state.move_count)
        if isinstance(end, Slip):
            raise _foul(end) if end.seat == seat else end.error
        made = [step.move for step in end.history[state.move_count + 1 :] if step.seat == seat and step.move]
        self.choices += zip(asked, made, strict=True)
        return end

    def smallest(self, is_bad: Callable[[View, Move], bool]) -> Choice | None:
        """Of the bot's choices that show some bad habit, the one with the fewest cards to look at."""
        bad = (choice for choice in self.choices if is_bad(*choice))
        return min(bad, key=lambda choice: len(choice[0].hand) + len(choice[0].table), default=None)


def _foul(slip: Slip) -> BaseException:
    view, error = slip.state.view(slip.seat), slip.error
    if slip.refused:
        return Foul(wrong(ILLEGAL.filled(move=shortened(repr(slip.move), 60)), case=rows_of(view)))
    if isinstance(error, NotImplementedError | SystemExit):
        return error
    return Foul(broke(error, TRUMPS.filled(trump=view.trump), case=rows_of(view)))


def rows_of(view: View) -> tuple[LabelledCards, ...]:
    return tuple(row for row in (LabelledCards(YOUR_HAND, view.hand), LabelledCards(TABLE, view.table)) if row.cards)
