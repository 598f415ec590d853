"""The chart on the teacher's page: which round's it is, whether it is pooled, and its downloads."""

from typing import Any
from xml.etree import ElementTree

from cardgames.book.chapter import REVEALS
from cardgames.classroom import classes, lesson, results, rounds
from cardgames.classroom.rounds import OnShow, Round
from cardgames.files.spreadsheet import csv_bytes, local_separator
from widgets.classroom import words
from widgets.classroom.chart import charts
from widgets.classroom.finished_game import StaffPage
from widgets.classroom.page import Download, act
from widgets.classroom.titles import dotted, round_choices, round_title
from widgets.screen.assets import assets
from widgets.screen.markup import Node, button, select, tag


class WithCharts(StaffPage):
    def chart_on_show(self, shown: OnShow, lang: str) -> Node:
        number, newest = shown.round.number, shown.term[-1].number
        can_pool = shown.pooled or any(shown.same_game(variant)[1:] for variant in shown.round.halves)
        pool = act("show_round", value=number, pooled=not shown.pooled)
        back = act("show_round", value=newest)
        return tag(
            "div.cg-stack.cg-on-show",
            len(shown.term) > 1
            and tag(
                "div.cg-row",
                select(words.ON_PROJECTOR(lang), round_choices(shown.term, lang), number, act("show_round")),
                can_pool and button(words.POOL(lang), pool, pressed=shown.pooled, data_once=True, key="pool"),
                number != newest and button(words.BACK_TO_ROUND(lang, n=newest), back, style=".cg-main", key="back"),
                key="which",
            ),
            charts(self.store, shown, lang),
            number != newest and tag("div.cg-row", *reveal_buttons(shown.round, lang), key="reveals"),
            key="on show",
        )

    def on_show_round(self, value: str, pooled: bool = False) -> None:
        rounds.show(self.store, int(value), bool(pooled))

    def on_reveal(self, what: str, on: bool, number: int | None = None) -> None:
        lesson.reveal(self.store, what, bool(on), None if number is None else int(number))

    def on_download_chart(self, lang: str) -> Download | None:
        with self.store.reading():
            if not (shown := rounds.on_show(self.store)):
                return None
            title = dotted(self.store.settings["name"], round_title(shown.round, lang))
            body = tag("div.cg-stack.cg-wide", tag("h1", title), charts(self.store, shown, lang))
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width"),
            tag("title", title),
            tag("style", assets("screen/screen.css", "classroom/classroom.css")),
        )
        page = _element(tag("html", head, tag("body", tag("main.cg", body)), lang=lang))
        name = f"round-{shown.round.number}{'-pooled' * shown.pooled}.html"
        return self._download(name, "<!doctype html>" + ElementTree.tostring(page, "unicode", "html"))

    def on_download_predictions(self) -> Download:
        with self.store.reading():
            rows = results.table_of_predictions(self.store)
        return self._download("predictions.csv", csv_bytes(rows, local_separator()))

    def _download(self, name: str, content: str | bytes) -> Download:
        own = classes.in_a_file_name(self.store.settings["name"])
        return Download(f"{own or 'class'}-{name}", content)


def reveal_buttons(shown: Round, lang: str) -> list[Node]:
    return [
        button(
            words.REVEALS[what](lang),
            act("reveal", what=what, on=what not in shown.revealed, number=shown.number),
            pressed=what in shown.revealed,
            data_once=True,
        )
        for what in REVEALS
    ]


def _element(node: list[Any]) -> ElementTree.Element:
    name, attributes, *children = node
    made = ElementTree.Element(name, {key: str(value) for key, value in attributes.items() if key != "key"})
    for child in children:
        if not isinstance(child, str):
            made.append(_element(child))
        elif len(made):
            made[-1].tail = (made[-1].tail or "") + child
        else:
            made.text = (made.text or "") + child
    return made
