"""Tables of numbers, labelled rows of cards, and the rulebook as a page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape
from typing import Any

from cardgames import Card, cards
from cardgames.cards import NO_CARDS
from cardgames.language import Text, language_code
from cardgames.rules.rulebook import MARKS, Rule
from chapters.show.arguments import for_readers
from chapters.show.figures import INK, Shown, heading
from chapters.show.speaking import in_numbers_of, spoken, worded

_CELL = "padding:6px min(8px,1.2vw)"


@for_readers
def table(caption: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> Shown:
    """The first item of each row is its name."""
    return _table(caption, header, [(row[0], [(worded(cell), "") for cell in row[1:]]) for row in rows])


@for_readers
def shaded(caption: str, header: Sequence[object], rows: Mapping[str, Sequence[float | None]], darkest: float) -> Shown:
    """A table of whole numbers, darker where they are larger. None is a gap."""

    def cell(value: float | None) -> tuple[str, str]:
        if value is None:
            return "–", ""
        depth = min(value / darkest, 1)
        red, green, blue = (round(pale + (deep - pale) * depth) for pale, deep in ((255, 230), (250, 140), (235, 0)))
        return f"{value:.0f}", f";color:{INK};background-color:rgb({red},{green},{blue})"

    return _table(caption, header, [(name, [cell(value) for value in row]) for name, row in rows.items()])


def _table(caption: str, header: Sequence[object], rows: list[tuple[object, list[tuple[str, str]]]]) -> Shown:
    caption, rows = in_numbers_of(spoken(), caption), [(worded(name), cells) for name, cells in rows]
    sides = ["left", *["right"] * (len(header) - 1)]
    top = "".join(
        f'<th scope="col" style="{_CELL};text-align:{side}">{escape(worded(name))}</th>'
        for name, side in zip(header, sides, strict=True)
    )
    body = "".join(
        f'<tr><th scope="row" style="{_CELL};text-align:left;font-weight:400">{escape(str(name))}</th>'
        + "".join(f'<td style="{_CELL};text-align:right{look}">{escape(text)}</td>' for text, look in cells)
        + "</tr>"
        for name, cells in rows
    )
    html = (
        f'<div style="margin:12px 0">{heading(caption)}<div class="cg-scrolls" tabindex="0" style="overflow-x:auto">'
        f'<table style="margin:0;font-size:clamp(13px,3.7vw,15px);table-layout:auto"><thead><tr>{top}</tr></thead>'
        f"<tbody>{body}</tbody></table></div></div>"
    )
    text = [[*map(worded, header)], *([str(name), *(text for text, _ in cells)] for name, cells in rows)]
    return Shown(html, "\n".join([caption, *map(" | ".join, text)]))


@for_readers
def hands(rows: Mapping[str, str | Iterable[Card]], *, lang: str = "en") -> Shown:
    """Rows of cards, each under its label. Short rows stand side by side."""
    held = {label: cards(row) for label, row in rows.items()}
    block = '<div style="display:inline-block;vertical-align:top;max-width:100%;margin:6px 28px 6px 0">{}{}</div>'
    return Shown(
        "".join(block.format(heading(label), hand._repr_html_(lang)) for label, hand in held.items()),
        "\n".join(f"{label}: {hand.words(lang) or NO_CARDS(lang)}" for label, hand in held.items()),
    )


@for_readers
def rules(some: Iterable[Rule], *, lang: str = "en") -> Shown:
    """Rules as the rulebook words them, each with its mark, and with our reason wherever we had to decide."""
    html, text, lang = "", [], language_code(lang)
    for rule in some:
        name = f"{rule.id}, {MARKS[rule.mark].words(lang)}."
        parts = {name: rule.text, _RULING(lang): rule.ruling, _WHY(lang): rule.reason}
        said = [(label, words.words(lang)) for label, words in parts.items() if words]
        html += '<div style="margin:12px 0;padding-left:12px;border-left:3px solid #b9b29f;line-height:1.5">'
        html += "".join(f"<div><b>{escape(label)}</b> {escape(words)}</div>" for label, words in said) + "</div>"
        text.append(" ".join(f"{label} {words}" for label, words in said))
    return Shown(html, "\n".join(text))


def note(*parts: object) -> Shown:
    """A result in a sentence. Unlike `print`, it writes numbers and cards as the notebook's language does."""
    text = " ".join(map(worded, parts))
    look = "margin:12px 0;padding-left:12px;border-left:3px solid #b9b29f;line-height:1.5;white-space:pre-line"
    return Shown(f'<div style="{look}">{escape(text)}</div>', text)


@for_readers
def together(*parts: Shown) -> Shown:
    """Several things, one under another."""
    return Shown("".join(f"<div>{part.html}</div>" for part in parts), "\n".join(part.text for part in parts))


@for_readers
def on_paper(label: str, values: Iterable[Any], draw: Callable[[Any], Shown]) -> Shown:
    """A slider's other pictures, for a printed page. It is given what the slider is, and a screen does not show it."""
    parts = together(*(together(note(f"{label}:", value), draw(value)) for value in values))
    style = "<style>@media screen { .cg-other-pictures { display: none } }</style>"
    return Shown(f'<div class="cg-other-pictures">{style}{parts.html}</div>', parts.text)


_RULING = Text("Our ruling.")
_WHY = Text("Why.")
