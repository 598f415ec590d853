"""Play."""

from cardgames import analysis
from cardgames.exercises.predictions.kinds import Estimate
from cardgames.language import Text

PREDICTIONS = (
    Estimate(
        id="0a",
        question=Text("Three people play Akulina. On average, how many cards do they draw in one game, all together?"),
        unit="average",
        compute=lambda: analysis.odds("akulina", players=3).mean_moves,
    ),
)
