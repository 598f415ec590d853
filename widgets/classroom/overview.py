"""The lists on the teacher's page: the tables and the finished games."""

from cardgames.classroom import activities, games, seating
from cardgames.classroom.store import Row, Store
from widgets.classroom import words
from widgets.classroom.page import act
from widgets.screen.markup import Child, Node, button, fold, select, tag

STUCK_SECONDS = 15
_LISTED_GAMES = 300


def tables(store: Store, lang: str) -> Child:
    here, halves = seating.online(store), [variant.id for variant in seating.variants(store)]
    cards = [
        _table(store, row, here, halves, lang) for row in seating.tables(store) if seating.members(store, row["id"])
    ]
    return bool(cards) and tag(
        "section.cg-stack", tag("h2", words.TABLES(lang)), tag("ul.cg-tables", *cards), key="tables"
    )


def _table(store: Store, table: Row, here: set[int], halves: list[int], lang: str) -> Node:
    sitters = games.sitters(store, table["game"])
    mover = sitters[table["turn"]]["id"] if table["turn"] in sitters else None
    members = seating.members(store, table["id"])
    is_watched = any(pupil["id"] in here for pupil in members)  # Otherwise nobody is waiting.
    is_held = activities.games_wait(store)
    waited = store.now() - table["since"] if mover and is_watched and not is_held else 0
    lines = []
    for pupil in members:
        note = words.OFFLINE if pupil["id"] not in here else words.BOT_STANDS_IN if pupil["away"] else None
        style = ".cg-moving" if pupil["id"] == mover else ""
        lines.append(tag(f"li{style}", pupil["name"], tag("span.cg-faint", f" · {note(lang)}") if note else None))
    title = words.TABLE(lang, n=table["number"]) + (f" · {'AB'[halves.index(table['variant'])]}" if halves[1:] else "")
    progress = words.PROGRESS[table["status"]](lang, deal=table["deal"], move=(table["moves"] or 0) + 1)
    stuck = waited >= STUCK_SECONDS
    return tag(
        "li.cg-panel.cg-stuck" if stuck else "li.cg-panel",
        tag("h3", title),
        tag("p.cg-faint", progress),
        tag("ul", *lines),
        stuck and tag("p", tag("b", words.STUCK(lang, name=sitters[table["turn"]]["name"], n=int(waited // 5 * 5)))),
        stuck and button(words.BOT_MOVES_NOW(lang), act("stand_in", game=table["game"], after=table["moves"])),
        key=table["id"],
    )


def finished_games(store: Store, unfolded: bool, lang: str) -> Node:
    """The list is long by the end of a lesson, so it is sent only while it is open. It ends with the round on show."""
    chart, replay = (activities.shown(store, kind) for kind in (activities.CHART, activities.REPLAY))
    finished = games.finished(store, until=chart and chart.subject)[:_LISTED_GAMES] if unfolded else []
    choices = [
        (game, words.FINISHED_GAME(lang, round=number, table=table, deal=deal, n=moves))
        for game, number, table, deal, moves in finished
    ]
    chooser = select(words.GAME_TO_SHOW(lang), [("", "—"), *choices], replay.subject if replay else "", act("project"))
    return fold(words.STEP_THROUGH(lang), chooser, send=act("fold", fold="finished"), key="finished")
