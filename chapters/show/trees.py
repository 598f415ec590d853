"""Every way that a short Durak ending for two can go, as folds that a reader opens one by one."""

from html import escape
from itertools import count

from cardgames import State
from cardgames.engine.arguments import A_STATE, expect
from cardgames.engine.narration import PLAYER
from cardgames.language import BadInput, Text
from chapters.show.arguments import for_readers
from chapters.show.figures import Shown, heading

MOST_POSITIONS = 200
_BRANCH = "margin:0 0 0 6px;padding-left:10px;border-left:2px solid #b9b29f"
_ROW = "padding:10px 0;line-height:1.4"


@for_readers
def game_tree(caption: str, state: State, *, solved: bool = False, lang: str = "en") -> Shown:
    """With `solved` it is open from the start, and each move says how the game ends if nobody errs after it."""
    drawn, told = count(1), list[str]()

    def branches(position: State, depth: int) -> tuple[str, int | None]:
        """Their markup, and the loser under best play."""
        html, losers = "", []
        for move in position.legal_moves():
            if next(drawn) > MOST_POSITIONS:
                raise BadInput(_TOO_BIG, most=MOST_POSITIONS)
            after, line = position.play(move), len(told)
            told.append("")
            below, loser = ("", after.loser) if after.over else branches(after, depth + 1)
            played = f"{PLAYER(lang, seat=position.turn)}: {(move.card or move).words(lang)}"
            result = _DRAW(lang) if loser is None else _LOSES(lang, seat=loser)
            verdict = f" → {result}" if solved or after.over else ""
            label = f"{escape(played)}<b>{escape(verdict)}</b>"
            summary = f'<summary style="{_ROW};display:list-item;cursor:pointer">{label}</summary>'
            fold = f'<details{" open" * solved}>{summary}<div style="{_BRANCH}">{below}</div></details>'
            html += f'<div style="{_ROW}">{label}</div>' if after.over else fold
            told[line] = "  " * depth + played + verdict
            losers.append(loser)
        return html, min(losers, key=lambda each: (each == position.turn, each is None))

    html, _ = branches(expect("state", state, State, A_STATE), 0)
    return Shown(f'<div style="margin:12px 0">{heading(caption)}{html}</div>', "\n".join([caption, *told]))


_DRAW = Text("a draw")
_LOSES = Text("Player {seat} loses")
_TOO_BIG = Text("A tree can show {most} moves, and this one has more. Give the players fewer cards.")
