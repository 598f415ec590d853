"""A second solver, to hold the real one to: it lists every position, and judges them backwards from the game's ends.

Whatever stays unjudged is a draw or an endless game under best play.
"""

from collections import deque


def losers_after_each_move(state, max_positions=30_000):
    """None if there are too many positions."""
    game, start = state.game, state.layout
    start.watched = False
    layouts, numbers = [start], {start.key(): 0}
    children, parents = [], [[]]
    for number, layout in enumerate(layouts):  # the list grows as moves lead to new positions
        if len(layouts) > max_positions:
            return None
        children.append([])
        for move in () if layout.over else game.moves(layout):
            after = layout.copy()
            game.apply(after, move)
            child = numbers.setdefault(after.key(), len(layouts))
            if child == len(layouts):
                layouts.append(after)
                parents.append([])
            children[number].append(child)
            parents[child].append(number)

    losers = {n: at.at_or_left_of(0) for n, at in enumerate(layouts) if at.over and at.holders()}
    hopes = [len(each) for each in children]  # moves that are not yet known to lose
    waiting = deque(losers)
    while waiting:
        loser = losers[number := waiting.popleft()]
        for parent in parents[number]:
            if parent not in losers:
                hopes[parent] -= 1
                if layouts[parent].turn != loser or not hopes[parent]:
                    losers[parent] = loser
                    waiting.append(parent)
    return {move: losers.get(child) for move, child in zip(game.moves(start), children[0], strict=True)}
