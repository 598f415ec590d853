"""The rules of all Durak games, and of the two in the entry."""

from cardgames.language import Text
from cardgames.rules.rulebook.rule import Rule

RULES = (
    Rule(
        "D1",
        "S",
        Text(
            "A higher card of the same suit beats a card. So does any trump, unless the card is a trump too.",
            "Карту бьёт старшая карта той же масти. Некозырную карту бьёт и любой козырь.",
        ),
    ),
    Rule(
        "D2",
        "R",
        Text(
            "You may take even when you could beat. With the option “must beat” (Circular and Road only) you may "
            "take only when no card of yours beats. The player who has to lead cannot take.",
            "Взять можно, даже когда есть чем побить. С настройкой «бить обязательно» (только в круговом и "
            "дорожном) берут, лишь когда побить нечем. Тот, кому ходить, взять не может.",
        ),
        reason=Text(
            "The entry speaks both of having to beat and of simply not beating. With real cards nobody can check "
            "what a player holds.",
            "В статье сказано и «должен побить», и просто «не бьёт». За настоящим столом не проверить, что у "
            "игрока на руках.",
        ),
    ),
    Rule(
        "D3",
        "R",
        Text(
            "Every card played gets its answer, even somebody's last card. If the answer empties the last hand as"
            " well, the game is a draw.",
            "На каждую сыгранную карту отвечают, даже на чью-то последнюю. Если после ответа карт не осталось ни "
            "у кого, это ничья.",
        ),
        reason=Text(
            "Otherwise the defender would lose without the chance to play a card that beats.",
            "Иначе отбивающийся проигрывал бы, не успев положить карту, которая бьёт.",
        ),
    ),
    Rule(
        "D4",
        "R",
        Text(
            "When the turn would go to a player who is out, it goes to the next player on the left who has cards.",
            "Если ход достаётся тому, кто уже вышел, он переходит к ближайшему игроку слева, у которого есть карты.",
        ),
        reason=Text(
            "The entry does not mention it, and play has to go on.",
            "Статья об этом молчит, а игра должна продолжаться.",
        ),
    ),
    Rule(
        "C1",
        "E",
        Text(
            "Each player gets three cards. One card is turned up to show the trump, and is the last to be drawn.",
            "Каждый получает по три карты. Одну карту открывают: она показывает козырь и уходит из колоды последней.",
        ),
        ruling=Text("It is the first card after the deal.", "Открывают первую карту после раздачи."),
        reason=Text(
            "In a shuffled pack any card would do as well.", "В перетасованной колоде любая карта подошла бы так же."
        ),
    ),
    Rule(
        "C2",
        "E",
        Text(
            "The first lead belongs to whoever holds the lowest trump.",
            "Начинает тот, у кого на руках самый младший козырь.",
        ),
        ruling=Text("If nobody holds a trump, seat 0 leads.", "Если козырей ни у кого нет, начинает место 0."),
        reason=Text(
            "With small hands this is common, and the entry does not foresee it.",
            "При маленьких руках так бывает часто, а статья этого не предусматривает.",
        ),
    ),
    Rule(
        "C3",
        "E",
        Text(
            "The leader plays one card to the player on the left. A player who beats it leads next.",
            "Ходят одной картой под соседа слева. Кто побил её, тот ходит следующим.",
        ),
    ),
    Rule(
        "C4",
        "E",
        Text(
            "The beaten card and the one that beat it go face down on a pile in the middle.",
            "Побитую карту и ту, что её побила, кладут рубашкой вверх в стопку посреди стола.",
        ),
        ruling=Text("The beating card lies on top.", "Побившая карта ложится сверху."),
        reason=Text(
            "That is how they already lie, and the order matters when only part of the pile is taken.",
            "Так они и лежат на столе, а порядок важен, когда берут лишь часть стопки.",
        ),
    ),
    Rule(
        "C5",
        "E",
        Text(
            "A player who does not beat picks up the whole pile, and the next player leads.",
            "Кто не побил, забирает всю стопку, а ходит следующий игрок.",
        ),
        ruling=Text("The unbeaten card is picked up too.", "Непобитую карту он тоже забирает."),
        reason=Text(
            "It has nowhere else to go, and in other kinds of Durak the taker gets it.",
            "Больше ей некуда деться, и в других видах дурака её забирают.",
        ),
    ),
    Rule(
        "C6",
        "E",
        Text(
            "After every answer the leader fills up to three cards, and then the defender does, while the stock lasts.",
            "После каждого ответа добирают до трёх карт, пока есть колода: сначала тот, кто ходил, потом тот, кто"
            " отвечал.",
        ),
    ),
    Rule(
        "C7",
        "E",
        Text(
            "A milder variant: the taker gets just the top three cards of the pile, or the top five if the "
            "unbeaten card is a trump.",
            "Вариант помягче: из стопки берут лишь три верхние карты, а если не побит козырь — пять.",
        ),
        ruling=Text(
            "The unbeaten card comes on top of those, and a smaller pile is taken whole.",
            "Непобитую карту берут сверх того, а стопку поменьше забирают целиком.",
        ),
        reason=Text(
            "The entry counts only cards of the pile, and the unbeaten card never reached it.",
            "Статья считает только карты стопки, а непобитая карта в неё не попала.",
        ),
    ),
    Rule(
        "R1",
        "E",
        Text(
            "In Road Durak the whole pack is dealt. Its last card is shown, sets the trump and belongs to the dealer.",
            "В дорожном дураке раздают всю колоду. Последнюю карту показывают: она задаёт козырь и достаётся сдающему.",
        ),
        ruling=Text(
            "That holds for five players too, so the dealer then has eight cards.",
            "Впятером тоже: тогда у сдающего восемь карт.",
        ),
        reason=Text(
            "With five players the last card would fall to seat 0, but the entry gives it to the dealer.",
            "Впятером последняя карта пришлась бы на место 0, но статья отдаёт её сдающему.",
        ),
    ),
    Rule(
        "R2",
        "E",
        Text(
            "Seat 0 leads one card. Then each player in turn beats the top card or takes the bottom one.",
            "Место 0 ходит одной картой. Дальше каждый по очереди бьёт верхнюю карту или берёт нижнюю.",
        ),
    ),
    Rule(
        "R3",
        "E",
        Text(
            "As soon as there are as many open cards as players, those cards leave the game.",
            "Как только открытых карт становится столько же, сколько игроков, они уходят из игры.",
        ),
        ruling=Text(
            "The players are counted when the first card is led, and only those who hold cards at that moment.",
            "Игроков считают в момент первого хода, и только тех, у кого тогда есть карты.",
        ),
        reason=Text(
            "The number to reach should not change in the middle of a round.",
            "Нужное число карт не должно меняться посреди круга.",
        ),
    ),
    Rule(
        "R4",
        "R",
        Text(
            "Whoever laid the last of those cards leads next.",
            "Следующим ходит тот, кто положил последнюю из этих карт.",
        ),
        reason=Text(
            "The entry does not say who leads. We borrow the rule from Nakladka, a related game.",
            "В статье не сказано, чей ход. Правило взято из родственной игры, накладки.",
        ),
    ),
    Rule(
        "R5",
        "E",
        Text(
            "After a take the turn moves left. If no card is left on the table, that player leads.",
            "После того как карту взяли, очередь переходит влево. Если стол опустел, этот игрок делает новый ход.",
        ),
    ),
    Rule(
        "R6",
        "R",
        Text(
            "The turn goes round whoever laid the top card, so you may have to answer a card of your own.",
            "Очередь идёт по кругу, чья бы карта ни лежала сверху, так что отвечать можно и на свою.",
        ),
        reason=Text(
            "The entry makes no exception for it, so neither do we.",
            "Статья не делает для этого исключения, и мы тоже.",
        ),
    ),
)
