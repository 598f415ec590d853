"""The picture that takes a widget's place where no kernel is behind it.

JupyterLab prefers an output's widget to its HTML, even once the widget has died with its kernel. So there the still is
also sent as an output of its own, a stand-in, which stills.css shows only while the widget after it cannot be drawn.
"""

import os
import re
from html import escape

from IPython import get_ipython
from IPython.display import publish_display_data

from cardgames.language import Text
from widgets.screen.assets import assets

_STAND_IN = f'<div class="cg-stand-in" style="display:none"><style>{assets("screen/stills.css")}</style>'


def in_open_notebook() -> bool:
    """Jupyter's server names the session of a notebook that can be edited and saved. Voila and nbval do not."""
    return "JPY_SESSION_NAME" in os.environ and get_ipython() is not None


def offer_still(picture: str, needs: str, lang: str) -> str:
    """The HTML for a widget that is about to be displayed. `needs` are the packages that draw it live."""
    advice = escape(INSTALL(lang, command=f"pip install {needs}"))
    still = f'{picture}<p class="cg-install"><small>{advice}</small></p>'
    if in_open_notebook():
        publish_display_data({"text/html": f"{_STAND_IN}{still}</div>"})
    return still


def with_how_to_wake(picture: str, lang: str) -> str:
    return f'{picture}<p class="cg-wake"><i>{escape(WAKE(lang))}</i></p>'


def without_advice(html: str) -> str:
    """What to install is news only to a reader who has run the cell and still sees a picture."""
    return re.sub('<p class="cg-install">.*?</p>', "", html)


WAKE = Text("This is a still picture. To wake it, choose Run, then Run All Cells.")
INSTALL = Text("If running does not wake it, type “{command}” where Jupyter is installed, and restart Jupyter.")
