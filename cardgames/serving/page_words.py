"""The words of the pages in `share/`. A template writes `_("Join")`, and gets that text in its page's language."""

from collections.abc import Callable
from typing import Any

from nbconvert.preprocessors import Preprocessor

from cardgames.language import LANGUAGES, Text, grammar_of, spoken_language

TEXTS = (
    Text("Card games"),
    Text("The code", context="folded on a page"),
    Text("Show the answer"),
    Text("Guess, and then show the result"),
    Text("The example, in Python"),
    Text("Indent the line"),
    Text("Unindent the line"),
    Text("Run", context="an example"),
    Text("Stop"),
    Text("Original", context="an example"),
    Text("My version"),
    Text("Running…"),
    Text("Run it to see what your change does."),
    Text("You stopped the code before it had finished."),
    Text("The code ran for a minute, and has been stopped. Look for a loop that never ends."),
    Text("The code ran out of memory, or made Python crash."),
    Text("Python did not start. Check the connection, and try again."),
    Text("This server does not run visitors' code. To change an example, use the published book."),
    Text("The tables need JavaScript."),
    Text(
        "This browser is too old for the live tables and sliders: "
        "they need iOS {safari}, Safari {safari}, Chrome {chrome}, Firefox 121 or newer."
    ),
    Text("There is no such page"),
    Text("This page is not open to you"),
    Text("This page could not be made"),
    Text("The window where the server runs says why."),
    Text("Back to the start", context="a link"),
    Text("Join the class"),
    Text("Class code"),
    Text("Your name"),
    Text("Join"),
    Text("Read the book"),
    Text("Who are you?"),
    Text("or your return code"),
    Text("Find my name"),
    Text("Is this you?"),
    Text("No, I am somebody else"),
    Text("My name is not here"),
    Text("Add a letter, so that it differs."),
    Text("Join as a new pupil"),
    Text("Wait for the teacher"),
    Text("That is not my name"),
    Text("What you answered under it will be deleted. To keep that, ask the teacher instead."),
    Text("Give the name back"),
    Text("Your classes"),
    Text("Back to the open class"),
    Text("Open", context="a class"),
    Text("A new class's name"),
    Text("Make it, and open it"),
    Text("Rename the open class"),
    Text("Its name"),
    Text("Rename"),
    Text("Delete a class"),
    Text("This cannot be undone. All its names, games and answers go, with the copies that were put aside."),
    Text("The class to delete"),
    Text("Delete it for good"),
    Text("Forget these names"),
    Text("To get back in, each will have to ask the teacher."),
    Text("Forget them on this device"),
    Text("Every seat is taken just now"),
    Text("Please wait: this page will try again by itself. If it takes long, tell the teacher."),
    Text("The class is open in another tab or on another device."),
    Text("Carry on here"),
)
APP_TITLES = (
    Text("Play", context="an app"),
    Text("Compare two variants"),
    Text("The odds explorer"),
    Text("The rulebook"),
)


def translator(lang: str) -> Callable[..., str]:
    texts = {text.en: text for text in TEXTS}
    return lambda english, **values: texts[english](lang, **values)


def words_for(notebook: Any) -> dict[str, Any]:
    lang = spoken_language(notebook.metadata.get("lang")) or "en"
    return {
        "translators": {each: translator(each) for each in LANGUAGES},
        "languages": {each: grammar_of(each).name for each in LANGUAGES},
        "gettext": translator(lang),
        "titles": {title.en: title(lang) for title in APP_TITLES},
    }


class NotebookWords(Preprocessor):
    """Gives a notebook's template its words. The template's conf.json names it, so it runs under plain Voila too."""

    def preprocess(self, nb: Any, resources: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        resources.update(words_for(nb))
        return nb, resources
