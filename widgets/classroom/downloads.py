"""The downloads on the teacher's page."""

from typing import Any
from xml.etree import ElementTree

from cardgames.classroom import classes, lessons, questions, results, rounds
from cardgames.classroom.rounds import Round
from cardgames.files.spreadsheet import csv_bytes, local_separator
from widgets.classroom import words
from widgets.classroom.chart import charts
from widgets.classroom.page import Download, act
from widgets.classroom.staff import TeachersPart
from widgets.classroom.titles import dotted, round_title
from widgets.screen.assets import assets
from widgets.screen.markup import Node, button, tag


class WithDownloads(TeachersPart):
    def downloads(self, term: list[Round], shown: Round | None, lang: str) -> Node:
        has_answers = bool(questions.newest(self.store))
        links = {
            f"answers.csv?lang={lang}": has_answers and words.DOWNLOAD_ANSWERS,
            "pupils.csv": has_answers and words.DOWNLOAD_BY_PUPIL,
            "attendance.csv": bool(lessons.held(self.store)) and words.DOWNLOAD_ATTENDANCE,
            "results.csv": bool(term) and words.DOWNLOAD_CSV,
            "games.zip": bool(term) and words.DOWNLOAD_GAMES,
        }
        return tag(
            "div.cg-row",
            *(
                tag("a.cg-button", text(lang), href=f"teacher/{to}", download=True, key=to)
                for to, text in links.items()
                if text
            ),
            bool(term) and button(words.DOWNLOAD_PREDICTIONS(lang), act("download_predictions")),
            shown and button(words.DOWNLOAD_CHART(lang, n=shown.number), act("download_chart", lang=lang)),
            tag(
                "a.cg-button",
                words.BACKUP(lang),
                href="teacher/backup.sqlite",
                download=True,
                title=words.ABOUT_BACKUP(lang),
            ),
            key="downloads",
        )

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
