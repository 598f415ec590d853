"""Why the system refused a file. Python gives the reason in English only."""

from cardgames.language import Text

_USUAL_REASONS = (
    Text("No such file or directory"),
    Text("Permission denied"),
    Text("Operation not permitted"),
    Text("Is a directory"),
    Text("Not a directory"),
    Text("File exists"),
    Text("File name too long"),
    Text("No space left on device"),
    Text("Read-only file system"),
)


def reason_of(error: OSError) -> Text:
    return next((reason for reason in _USUAL_REASONS if reason.en == error.strerror), Text.verbatim(error.strerror))
