"""The words about pupils on the teacher's page."""

from cardgames.language import Text

PRESENT = Text("Present: {n} of {of}")
ABSENT = Text("Absent: {n}")
MARK_ABSENT = Text("Mark absent")
MARK_PRESENT = Text("Mark present")
NOBODY_YET = Text("Nobody has joined yet. The projector page shows them how.")
TAP_A_NAME = Text("Whoever opens the page is present. Choose a name to overrule that, or to change or remove it.")
NAME = Text("Name")
RENAME = Text("Rename")
REMOVE = Text("Remove from the class…")
REMOVED_PUPILS = Text("Removed from the class: {n}")
WAS_REMOVED = Text("{name} is off the list. Past games and answers are kept, with the name.")
PUT_BACK = Text("Put back in the class")
ERASE = Text("Erase the name…")
SURE_TO_ERASE = Text(
    "Erase the name “{name}” for good, here and in the copies that --new put aside? This cannot be undone. "
    "Their homework is deleted; games and class answers stay, without a name. Files that you have downloaded still "
    "have it."
)
ERASE_FOR_GOOD = Text("Erase for good")
RETURN_CODE = Text("To take this seat on another device, the pupil types this in place of the class code:")
SHARES = Text("shares a device")
NOT_LISTED = Text("not on the list")
ALSO = Text("Also known as: {names}")
RENAMED = Text("{earlier} is now {name}.")
SURE_OF_ABSENCE = Text("{name} is in a game. If you mark them absent, a bot plays their cards at once.")
MARK_ABSENT_NOW = Text("Yes, absent")
SURE_TO_REMOVE = Text("Remove {name} from the class? A bot plays any hand of theirs at once. Their history is kept.")
REMOVE_NOW = Text("Yes, remove")
MERGE = Text("Merge: this is the same pupil as")
SURE_TO_MERGE = Text(
    "Merge {name} into {other}, with all answers, games, attendance and devices? This cannot be undone."
)
MERGE_NOW = Text("Yes, merge")
DEVICE = Text("Wrong pick? The device of {since} is really")
DO_NOT_KNOW = Text("somebody unknown")
SURE_TO_MOVE = Text("Give this device to {other}, with all that it answered and played as {name}?")
SURE_TO_PUT_OUT = Text("Put this device out, and delete for good what it answered as {name}?")
UNDO_PICK = Text("Yes, undo the pick")
WHOLE_PAGE = Text("Homework, answers and attendance on one page")
ANSWERS = Text("Answers in class")
NO_ANSWERS = Text("None so far.")
DELETE_ANSWER = Text("Delete…", context="an answer")
SURE_TO_DELETE = Text("Delete this answer of {name} for good?")
DELETE_NOW = Text("Yes, delete it")
