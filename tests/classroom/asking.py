"""A class that is asked questions."""

import json

from cardgames.classroom import questions
from tests.widgets.reader import elements, text_of
from widgets.screen.markup import tag


def send(room, source):
    """Send one of the book's questions, and do what the server does for it."""
    questions.send_from_book(room.store, source, questions.newest(room.store))
    questions.solve_those_sent(room.store)
    return questions.newest(room.store)


def drawn(page, lang="en"):
    """As the browser gets it."""
    with page.store.reading():
        return json.loads(json.dumps(page.describe(lang, tag("button"))))


def said(page, lang="en"):
    return " ".join(text_of(drawn(page, lang)).split())


def do(page, action, **more):
    arguments = {key: value for key, value in (action | more).items() if key not in ("action", "name")}
    page.before(action["name"])
    getattr(page, f"on_{action['name']}")(**arguments)


def action_of(page, label):
    buttons = (node for node in elements(drawn(page)) if node[0] == "button")
    return next(node[1].get("send") for node in buttons if label in (text_of(node), node[1].get("aria-label")))


def press(page, label):
    do(page, action_of(page, label))


def submit(page, **fields):
    forms = (node[1]["send"] for node in elements(drawn(page)) if node[0] == "form")
    do(page, next(each for each in forms if each["name"] in ("question", "answer")), value=fields)
