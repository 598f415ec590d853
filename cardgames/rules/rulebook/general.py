"""The rules of every game."""

from cardgames.language import Text
from cardgames.rules.rulebook.rule import Rule

RULES = (
    Rule(
        "G1",
        "R",
        Text(
            "Seats are numbered from 0. “Left” means the next seat, and after the last comes seat 0 again. The "
            "last seat deals.",
            "Места нумеруются с 0. «Слева» — следующее место; за последним снова идёт место 0. Сдаёт игрок на "
            "последнем месте.",
        ),
        reason=Text(
            "A program needs numbers for the seats, and the entries speak only of left and right.",
            "Программе нужны номера мест, а в статьях есть только «слева» и «справа».",
        ),
    ),
    Rule(
        "G2",
        "E",
        Text(
            "The dealer gives out cards singly, from the top of the pack.",
            "Сдающий выдаёт карты по одной, снимая их с верха колоды.",
        ),
        ruling=Text("Seat 0 gets the first card.", "Первую карту получает место 0."),
        reason=Text(
            "Somebody has to be first, and the dealer's left-hand neighbour usually is.",
            "Кто-то должен быть первым, и обычно это сосед сдающего слева.",
        ),
    ),
    Rule(
        "G3",
        "E",
        Text(
            "With no cards left you are out, and play skips you. The last player holding cards loses. Nobody wins.",
            "У кого кончились карты, тот выходит, и его пропускают. Последний, у кого есть карты, проигрывает. "
            "Выигравших не бывает.",
        ),
    ),
    Rule(
        "G4",
        "R",
        Text(
            "A game may last any number of moves. Bots playing each other are stopped, normally after 2,000 "
            "moves, and that game counts as unfinished: neither a draw nor a loss.",
            "Число ходов не ограничено. Партию между ботами останавливают, обычно после 2000 ходов, и считают "
            "неоконченной: это не ничья и не проигрыш.",
        ),
        reason=Text(
            "Some games can go round for ever, and calling that a draw would be inventing a result.",
            "Некоторые партии идут по кругу вечно, и назвать это ничьей значило бы выдумать результат.",
        ),
    ),
)
