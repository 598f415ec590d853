"""The package's own code for a rule, as it stands when the chapter runs."""

from html import escape

from cardgames import catalogue
from cardgames.engine.game import Game
from cardgames.language import BadInput, Text, quoted
from cardgames.study.rule_code import code_of
from chapters.show.figures import INK, PAPER, Shown
from chapters.show.speaking import spoken

_LOOK = (
    "margin:0;padding:10px 12px;border:1px solid #b9b29f;border-radius:8px;font-size:14px;line-height:1.45;"
    f"white-space:pre-wrap;overflow-wrap:anywhere;color:{INK};background-color:{PAPER}"
)


def code(game: Game | str, rule: str, /, *names: str) -> Shown:
    """The functions that carry out a rule in this game, or only those with these names."""
    # Only the pages that show code should wait for Pygments.
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    names = tuple(map(str, names))
    excerpts = [each for each in code_of(catalogue.game(game), str(rule)) if not names or each.name in names]
    if not excerpts or not all(name in [each.name for each in excerpts] for name in names):
        raise BadInput(_NO_SUCH_CODE, rule=quoted(rule))
    colours = HtmlFormatter(nowrap=True, noclasses=True, style="xcode")
    html = "".join(
        f'<div style="margin:12px 0"><div style="font-size:14px;margin-bottom:4px">{escape(each.file)}</div>'
        f'<pre style="{_LOOK}">'
        f"{highlight(each.words(spoken()), PythonLexer(), colours)}</pre></div>"
        for each in excerpts
    )
    return Shown(html, "\n".join(f"{each.file}\n{each.words(spoken())}" for each in excerpts))


_NO_SUCH_CODE = Text("This game has no such code for rule {rule}.")
