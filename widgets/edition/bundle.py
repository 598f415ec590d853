"""One script and one style sheet for all our widgets, for a page that draws them without Jupyter."""

from importlib.resources import files

from widgets.screen.assets import assets
from widgets.screen.base import Screen


def script() -> str:
    return "\n".join([Screen._esm, assets("exercise/editor.js", "predict/folds.js")])


def styles() -> str:
    parts = ["screen", "felt", "table", "compare", "rulebook", "explorer", "exercise", "predict"]
    sheets = [
        f"{part}/{file.name}" for part in parts for file in sorted(files("widgets").joinpath(part).iterdir(), key=str)
    ]
    return assets(*(each for each in sheets if each.endswith(".css") and each != "screen/stills.css"))
