"""The words of questions to the class, and of the ready lessons."""

from cardgames.language import Text

HEADINGS = {
    "prediction": Text("Prediction {id}"),
    "exercise": Text("Exercise {id}"),
    "typed": Text("The teacher's question"),
}
WORKING_OUT = Text("Working out the answer…")
WORKING = Text("The working")

# A pupil's phone
SEND = Text("Send", context="an answer")
YOUR_ANSWER = Text("Your answer")
KEPT = Text("Your answer is in: {answer}. You can change it until the result is shown.")
ONLY_THE_TEACHER = Text("Only the teacher sees whose answer is whose.")
CLOSED = Text("Answers are closed: look at the screen.")
RIGHT = Text("Right.")
NOT_RIGHT = Text("Not this time.")

# The spread
SPREAD = Text("How the class answered")
NO_ANSWERS = Text("Nobody answered.")
CLASS_MEAN = Text("Our mean")
MEDIAN = Text("The middle answer: {value}")
BELOW = Text("less", context="than a plot's axis")
ABOVE = Text("more", context="than a plot's axis")
THE_ANSWER = Text("The answer: {answer}")
IN_OUR_SAMPLE = Text("In our sample: {answer}")
GOT_IT = Text("Right answers: {n} of {of}.")

# The teacher's page
ASK = Text("Ask the class a question")
SOURCE = Text("From")
MY_OWN = Text("My own question")
QUESTION = Text("Question")
SEND_TO_ALL = Text("Send to the class")
KIND = Text("Pupils answer with")
KINDS = {
    "choice": Text("a choice"),
    "count": Text("a whole number"),
    "average": Text("any number"),
    "chance": Text("a chance"),
}
CHOICES = Text("The choices, one on each line. Put * before the right one, if there is one.")
RIGHT_NUMBER = Text("The right answer, if there is one")
SHOW_SPREAD = Text("Show the spread")
SHOW_ANSWER = Text("Show the answer")
REOPEN = Text("Reopen the answers")
PUT_AWAY = Text("Take off the screens")
WITHDRAW = Text("Withdraw")
STAGES = {
    "open": Text("Answers are open."),
    "spread": Text("The class sees the spread."),
    "answer": Text("The class sees the answer."),
}
GAMES_WAIT = Text("The games wait until you take it off the screens.")
NOT_YET = Text("No answer: {n}")
DELETE_ANSWER_OF = Text("Delete the answer of")
WITHDRAWN = Text("withdrawn")

# A ready lesson
LESSON = Text("A ready lesson")
NO_LESSON = Text("None", context="a ready lesson")
NEXT = {
    "send": Text("Next: send question {what}"),
    "spread": Text("Next: show the spread"),
    "answer": Text("Next: show the answer"),
    "seat": Text("Next: seat the class for {what}"),
    "deal": Text("Next: deal"),
    "reveal": Text("Next: stop dealing and reveal"),
    "talk": Text("Next: go on without phones"),
    "end": Text("Next: clear the screens"),
}
OVER = Text("That was the whole lesson.")
START_AGAIN = Text("Start it again")
NOW = Text("Now, {n} min:")
THEN = Text("Then, {n} min:")
SURE_TO_START_AGAIN = Text("Start this plan from the beginning? The answers so far stay in the downloads.")
START_AGAIN_NOW = Text("Yes, from the beginning")
BACK = Text("Back", context="in a ready lesson")
SKIP = Text("Skip", context="a prediction")
PART = Text("{n} of {of}", context="the parts of a lesson")
TWO_GAMES = Text("{one} and {other}", context="two games")
