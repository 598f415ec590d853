import cardgames
from cardgames.analysis import odds
from tests.chapters.reading import CHAPTERS, outputs, own_cells, prose


def says(chapter, phrase):
    assert phrase in prose(CHAPTERS[chapter])


def saved(chapter, caption):
    on_screen = [cell for cell in own_cells(CHAPTERS[chapter]) if "show.on_paper(" not in cell.source]
    [found] = [text for text in outputs(on_screen) if caption in text]
    return found


def saved_table(chapter, caption):
    rows = [line.split(" | ") for line in saved(chapter, caption).splitlines() if " | " in line]
    return {name: cells for name, *cells in rows[1:]}


def loss(name="akulina", **options):
    return odds(cardgames.game(name, **options)).loss


def spread(shares):
    return max(shares) - min(shares)
