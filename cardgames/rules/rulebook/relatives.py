"""The rules of Simple, Podkidnoy and Perevodnoy Durak (B), and of the five-card Durachki (F)."""

from cardgames.language import Text
from cardgames.rules.rulebook.rule import Rule

RULES = (
    Rule(
        "B1",
        "S",
        Text(
            "Each player gets six cards. The next card is turned up as the trump and drawn last, and the lowest "
            "trump leads. Six players leave no stock, so the dealer's last card shows the trump.",
            "Каждый получает по шесть карт. Следующую открывают как козырь и берут последней; начинает младший "
            "козырь. Вшестером колоды не остаётся, и козырь показывает последняя карта сдающего.",
        ),
    ),
    Rule(
        "B2",
        "S",
        Text(
            "The attacker leads one card to the defender, who is the next player with cards. The defender beats "
            "the oldest unbeaten card, or takes.",
            "Атакующий ходит одной картой под следующего игрока с картами. Тот бьёт самую раннюю из непобитых "
            "карт или берёт.",
        ),
    ),
    Rule(
        "B3",
        "S",
        Text(
            "A bout has six attacking cards at most, and never more than the defender held on becoming the "
            "defender. In Simple Durak it has just one.",
            "В заходе не больше шести атакующих карт и не больше, чем было у игрока, когда он стал отбиваться. В "
            "простом дураке — только одна.",
        ),
    ),
    Rule(
        "B4",
        "S",
        Text(
            "When every attacking card is beaten, or the defender has decided to take, the others may add a card "
            "of any rank that is on the table.",
            "Когда все карты побиты или отбивающийся решил взять, остальные могут подкинуть карту любого "
            "достоинства, которое есть на столе.",
        ),
        ruling=Text(
            "While there is room, each of them who has cards is asked in turn, leftwards from the attacker, "
            "whether or not they hold such a card. After a card is added, the asking starts from the attacker "
            "again.",
            "Пока есть место, каждого, у кого есть карты, спрашивают по очереди, влево от атакующего, есть у него"
            " такая карта или нет. После подкинутой карты опрос снова начинается с атакующего.",
        ),
        reason=Text(
            "At a real table the quickest goes first. Asking everybody gives an order and gives away nobody's hand.",
            "За настоящим столом первым успевает самый быстрый. Опрос всех задаёт порядок и не выдаёт ничьих карт.",
        ),
    ),
    Rule(
        "B5",
        "S",
        Text(
            "The bout ends when everybody has passed or nobody can be asked. A defender who took gets all the "
            "cards on the table, and the player on the defender's left leads. Otherwise the cards leave the game "
            "and the defender leads.",
            "Заход кончается, когда все спасовали или спросить некого. Кто решил взять, забирает все карты со "
            "стола, и ходит его сосед слева. Иначе карты уходят из игры, а ходит отбившийся.",
        ),
    ),
    Rule(
        "B6",
        "S",
        Text(
            "Hands are filled up to six: first the attacker's, then the others leftwards, the defender's last. "
            "Only after that is anybody out, or the game over.",
            "Добирают до шести карт: сначала атакующий, затем остальные влево от него, последним отбивавшийся. "
            "Только после этого можно выйти из игры или закончить её.",
        ),
    ),
    Rule(
        "B7",
        "S",
        Text(
            "In Perevodnoy a defender who has beaten nothing yet may add a card of the attack's rank and so "
            "transfer it, if the next player with cards holds as many cards as the attack then has. That player "
            "now defends, and the one who transferred is the attacker.",
            "В переводном, пока ничего не побито, можно положить карту того же достоинства и перевести атаку, "
            "если у следующего игрока с картами их не меньше, чем станет в атаке. Теперь отбивается он, а "
            "переводивший становится атакующим.",
        ),
    ),
    Rule(
        "F1",
        "S",
        Text(
            "In Durachki each player gets five cards, and a card is turned up as the trump. The player on the "
            "dealer's left leads first, to the left.",
            "В дурачках каждый получает по пять карт, и одну открывают как козырь. Первым ходит сосед сдающего "
            "слева, под своего соседа слева.",
        ),
        ruling=Text(
            "Two to six play. The trump is the first card after the deal, and is drawn last.",
            "Играют от двух до шести человек. Козырь — первая карта после раздачи, её берут последней.",
        ),
        reason=Text(
            "One source allows four players and another seven; six keeps it in step with the other kinds of Durak.",
            "Один источник допускает четверых, другой семерых; шесть — как в остальных видах дурака.",
        ),
    ),
    Rule(
        "F2",
        "S",
        Text(
            "A lead is any one card, or a pair with any third card, or two pairs with any fifth. A pair alone is "
            "not a lead.",
            "Ходят одной картой, или парой с любой третьей, или двумя парами с любой пятой. Одной парой ходить нельзя.",
        ),
        ruling=Text(
            "Three of a kind counts as a pair and a third card, and four of a kind as two pairs.",
            "Три одинаковые карты считаются парой с третьей, четыре — двумя парами.",
        ),
        reason=Text(
            "The sources put no condition on the extra card, or on the ranks of the two pairs.",
            "Источники не ставят условий ни лишней карте, ни достоинствам двух пар.",
        ),
    ),
    Rule(
        "F3",
        "R",
        Text(
            "The leader lays the cards one at a time, in any order, and passes to say that the lead is complete. "
            "A lead never has more cards than the defender holds. When the hands are too short for a longer lead,"
            " it is complete without a pass.",
            "Карты хода выкладывают по одной, в любом порядке, и пасуют, когда ход закончен. В ходе не бывает "
            "больше карт, чем у отбивающегося. Если для хода подлиннее карт не хватает, пасовать не нужно.",
        ),
        reason=Text(
            "One card to a move is how the other kinds of Durak are played here, and a defender should be able to"
            " beat all that is led.",
            "По одной карте за раз у нас кладут во всех видах дурака, а у отбивающегося должна быть возможность "
            "побить всё.",
        ),
    ),
    Rule(
        "F4",
        "S",
        Text(
            "The defender beats the cards or takes. Nothing may be added once the lead is complete.",
            "Отбивающийся бьёт карты или берёт. К законченному ходу ничего не подкидывают.",
        ),
        ruling=Text(
            "The cards are beaten in the order in which they were laid.",
            "Карты бьют в том порядке, в каком их выложили.",
        ),
        reason=Text(
            "All of them have to be beaten, so the order takes no choice away.",
            "Побить нужно все, так что порядок не лишает выбора.",
        ),
    ),
    Rule(
        "F5",
        "S",
        Text(
            "A defender who beats every card leads next. One who does not takes every card that was led, and "
            "loses the turn.",
            "Кто побил все карты, ходит следующим. Кто не побил, забирает все карты хода и пропускает свой ход.",
        ),
        ruling=Text(
            "The taker also picks up the cards already used for beating. Beaten leads leave the game.",
            "Взявший забирает и карты, которыми успел побить. Отбитые ходы уходят из игры.",
        ),
        reason=Text(
            "One source lets the defender beat only some of the cards, and another makes them take all. We follow"
            " the second, which agrees with Podkidnoy.",
            "Один источник разрешает побить лишь часть карт, другой велит брать всё. Мы следуем второму: так же "
            "играют в подкидного.",
        ),
    ),
    Rule(
        "F6",
        "S",
        Text("Hands are filled up to five cards from the stock.", "Из колоды добирают до пяти карт."),
        ruling=Text(
            "The leader fills up first and the defender last. Only after that is anybody out.",
            "Первым добирает ходивший, последним отбивавшийся. Только после этого можно выйти из игры.",
        ),
        reason=Text(
            "The sources give no order, so we take the one of the six-card games.",
            "Источники не называют очерёдности, и мы берём её из игр с шестью картами.",
        ),
    ),
)
