"""Play."""

from cardgames import analysis
from cardgames.book.chapter import Chapter, Plan, Play, Stage
from cardgames.catalogue import game
from cardgames.language import Text
from cardgames.questions.forms import Amount
from cardgames.questions.keys import Key
from cardgames.questions.question import Question

PREDICTIONS = (
    Question(
        id="0a",
        text=Text("Three people play Akulina. On average, how many cards do they draw in one game, all together?"),
        form=Amount("average"),
        key=Key(compute=lambda: analysis.odds("akulina", players=3).mean_moves),
    ),
)


# The game's odds are not revealed, since they are the next lesson's question.
PLAN = Plan(
    needs="nothing first, except what an average is.",
    stages=[
        Stage(
            10,
            Text("Everybody plays at the first table, with no explanation. Ask what the rules seem to be."),
            [Play((game("akulina", 3),), reveals=("predictions",))],
        ),
        Stage(8, Text("Read the five lines aloud. Find the state, the seat and the seed in them.")),
        Stage(
            15,
            Text(
                "Predict the length of a game. Everybody runs ten games again and calls out the mean; then the same "
                "with a thousand."
            ),
            ["0a"],
        ),
        Stage(8, Text("Explain the three marks. Ask for a playground rule that people quarrel about.")),
        Stage(4, Text("Say where answers are kept, and how you want to get the file that “Hand in” saves.")),
    ],
    wrong_ideas=(
        "*The bots can see my cards.* They get the same view as a person. *The same seed means that the shuffle is "
        "rigged.* It only names one shuffle, so that it can be repeated."
    ),
    real_cards=(
        "Teach Akulina in groups of three. One pupil counts the draws in each game, and adds a sticky note to a "
        "histogram on the board. Watch the hill grow."
    ),
)

CHAPTER = Chapter(
    number=0,
    notebook="00-play.ipynb",
    title=Text("Play", context="the title of chapter 0"),
    question=Text("What is this book? **Start here.**"),
    predictions=PREDICTIONS,
    plan=PLAN,
)
