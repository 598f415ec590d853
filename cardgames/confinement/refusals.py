"""Why a call was refused. The error carries the English, which may come wrapped in a library's own words."""

from cardgames.language import Text

NO_FILES = Text("The code may not use files outside its own folder here.")
NO_PROGRAMS = Text("The code may not start or stop programs here.")
NO_NETWORK = Text("The code may not use the network here.")


def refusal_in(message: str) -> Text | None:
    return next((reason for reason in (NO_FILES, NO_PROGRAMS, NO_NETWORK) if reason.en in message), None)
