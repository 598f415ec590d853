"""The words on the pages of homework."""

from cardgames.language import Text

HOMEWORK = Text("Homework")
TO_THE_LESSON = Text("The lesson")
NOT_DONE = Text("That was not done")
BACK = Text("Back", context="to the last page")
OTHER_CLASS = Text("This page belongs to another class or pupil than the one that is open now. Load it again.")
DUE_ON = Text("Due {date}")
SAVE = Text("Save", context="homework")
PUPIL = Text("Pupil", context="a heading on a page")
CHOOSE_A_FILE = Text("Choose a file first.")
OUT_OF_REACH = Text("It was not sent, since the class is out of reach. Keep this page open, and try again.")

# The term
SET_ONE = Text("Set a homework")
NONE_YET = Text("Nothing has been set yet.")
NO_PUPILS = Text("The class has no pupils yet. Give it your list on the lesson's page.")
KEY_TO_GRID = Text(
    "✎ to mark by hand · … waits for Mark · ? in doubt · ! cannot be marked · — missing · ⊘ excused · * late"
)
NEEDS_YOU = Text("needs you")
OLDER, NEWER = Text("Older", context="lessons"), Text("Newer", context="lessons")
EXPORT = Text("Download the marks ({kind})")
REPORTS = Text("A page for each pupil")
HARDEST = Text("The hardest exercises")
SOLVED = Text("{points} of {all} right")
SCALE = Text("Grades")
ABOUT_SCALE = Text(
    "Each grade, with the least per cent of the points that earns it. Change any; an empty row is passed over."
)
GRADE, LEAST = Text("Grade"), Text("From, %")
USE_SCALE, NO_SCALE = Text("Use these grades"), Text("Points only")

# Setting
NAME = Text("Name", context="of a homework")
DUE = Text("The last day to hand in")
PERSONAL = Text("Give each pupil their own cards and numbers, where an exercise has versions")
FROM_THE_BOOK = Text("Exercises of the book")
NEEDS_CODE = Text("code", context="an exercise needs it")
OWN_QUESTIONS = Text("Your own questions")
ITS_KEY = Text("The key", context="to a question")
TAKE_OUT = Text("take it out")
WRITE_ONE = Text("Write a question")
QUESTION, KIND = Text("Question"), Text("Pupils answer with")
KINDS = {
    "average": Text("any number"),
    "count": Text("a whole number"),
    "chance": Text("a chance"),
    "choice": Text("a choice"),
    "explain": Text("their own words, which you mark"),
}
RIGHT_ANSWER = Text(
    "The right number; or the choices, one on each line with * before the right one; or a note for your key"
)
PYTHON_FILE = Text("A Python file of exercises")
HAS_FILE = Text("This homework has such a file: take it out")
SAVE_AND_ADD = Text("Save, and write another question")
CHANGING = Text(
    "If you change the exercises, sheets that are out stay as they were, and the files wait to be marked again."
)

# One homework
CHANGE = Text("Change it")
SHOWN = Text("Pupils see it")
SHEETS, KEY = Text("The sheets"), Text("The key", context="to a homework")
PAPER = Text("The paper copy")
COLLECT = Text("Collect and mark")
DROP = Text("Drop a platform's zip or any files here, or press to choose them")
SENDING = Text("Sending…")
NOT_SENT = Text("It was not sent. Check that the server is running.")
STORED = Text("New files: {new}. Here already: {known}.")
MARK = Text("Mark {n:file|files}")
NOTHING_WAITS = Text("No file is waiting to be marked.")
WAITING = Text("The files that are waiting")
WRONG_DROP = Text("Dropped the wrong zip or folder?")
ABOUT_DROPS = Text("Its files can be deleted, with your marks and comments on them.")
DELETE_FILES = Text("Delete {n:file|files} for good")
LOOK_AGAIN = Text("Look for their pupils again")
WORKING = {"mark": Text("Marking…"), "league": Text("The league is playing…")}
STOP = Text("Stop")
IN_DOUBT = Text("Whose is it?")
ITS = Text("It is {name}'s")
SOMEBODY_ELSE = Text("Whose it is")
SETTLE = Text("Credit it")
LEAVE_OUT, LEFT_OUT = Text("Leave it out"), Text("Left out: {n}")
FROM_CLASS = Text("handed in to the class")
ONLY_THE_NAME = Text("only its name is kept")
MARKS = Text("Marks")
HOW_TO_JUDGE = Text("Choose a pupil or an exercise to read the answers, change a mark or write a comment.")
NEWER_ANSWER = Text("a newer answer than your mark")
TOTAL = Text("Total", context="a homework's")
RETURN = Text("Return", context="feedback")
RETURNED = Text("Pupils see their feedback")
FEEDBACK_PAGES, FOR_MOODLE = Text("Feedback as pages"), Text("Feedback for Moodle")
MISTAKES = Text("The class's commonest mistakes")
FILL = Text("Fill in the school's own sheet")
THE_SHEET = Text("The sheet, as CSV or .xlsx")
COLUMN = Text("The heading of the column to fill; with none, a column is added")
WHICH_SHEET = Text("The name of the sheet, if the file has several lists")
AS_GRADES = Text("Write grades, not points")
FILL_IT, FILLED = Text("Fill it in"), Text("Download {name} with the marks")
LEAGUE = Text("The league of exercise {id}")
RUN_LEAGUE, RUN_AGAIN = Text("Run the league"), Text("Run a new one in its place")
PROJECT, REPLAY = Text("Show the standings on the projector"), Text("Replay it on the projector")
A_GAME = Text("A game", context="of a league")
LEAGUE_COLUMNS = [
    Text("place", context="a column"),
    PUPIL,
    Text("games lost"),
    Text("could be", context="a column of places"),
]
DELETE = Text("Delete this homework")
SURE_TO_DELETE = Text("This cannot be undone. All its files, marks and comments go.")
DELETE_NOW = Text("Delete it for good")

# Judging
SAVED = Text("Saved.")
ANSWER, NO_ANSWER = Text("The answer"), Text("No answer.")
YOUR_MARK, AS_MARKED = Text("Your mark"), Text("as marked")
COMMENT, OVERALL = Text("Comment"), Text("A comment on the whole")
HAS_CHANGED = Text("A newer answer has come since you gave this mark. Your mark still counts.")
LONG_COMMENT = Text("A comment has at most {most:,} characters.")
EXTENSION, EXCUSED = Text("An extension, until"), Text("Excused from this homework")
SAVE_AND_NEXT = Text("Save, and go to the next")
ATTEMPTS = Text("Every attempt")
COUNTS = Text("counts", context="an attempt")
MORE = Text("Change…", context="an attempt")
WAS_LATE, NOT_LATE = Text("It was late"), Text("It was in time")
MARK_AGAIN = Text("Run it again", context="a file")
DELETE_FILE = Text("Delete this file for good")

# A pupil's page for the teacher
IN_CLASS, ATTENDANCE = Text("Answers in class"), Text("Attendance")
ATTENDED = Text("Present at {n} of {of} lessons.")
MISSED = Text("Missed: {dates}.")
NOTHING_YET = Text("None so far.")
PRINT = Text("Print")

# A pupil's own pages
TO_THE_CLASS = Text("The class", context="a link")
NOT_YOU = Text("Not you?")
MY_FEEDBACK = Text("Your feedback")
SHARED = Text("Another pupil uses this device too, so your earlier answers are not shown here.")
NEEDS_THE_CODE = Text(
    "Another pupil uses this device too. To see your feedback, type your return code. The teacher has it."
)
RETURN_CODE = Text("Your return code")
HANDED_IN = Text("handed in {time}")
HAND_IN = Text("Hand in")
YOUR_ANSWER = Text("Your answer")
READ_CHAPTER = Text("Read chapter {n}")
NOT_CHECKED = Text("Nothing is checked on this page. You can hand in again: an empty field keeps your earlier answer.")
IN_A_NOTEBOOK = Text("Work in a notebook instead")
MY_SHEET, MY_NOTEBOOK = Text("Download your sheet"), Text("Your finished notebook")
HAND_IN_FILE = Text("Hand in the file")
RECEIPT = Text("Receipt {number}: {name} handed in “{homework}” at {time}.")
CLOSED = Text("It was not handed in, since your teacher has closed this homework. Your answers are below.")
WAS_CHANGED = Text("Your teacher has just changed this homework. Check your answers against it, and hand in again.")
NONE_ANSWERED = Text("First answer at least one of these: {ids}.")
IS_LATE = Text("That is after the last day.")
IS_SET = Text("Your teacher has set “{name}”: {ids}.")
OWN_CARDS = Text("You have cards of your own in it, so answer on its page.")
HAS_MORE = Text("It has more questions, on its own page.")
