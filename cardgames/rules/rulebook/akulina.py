"""The rules of the Akulina family."""

from cardgames.language import Text
from cardgames.rules.rulebook.rule import Rule

RULES = (
    Rule(
        "P1",
        "E",
        Text(
            "Every card is dealt, even if that gives some players one more than others.",
            "Раздают всю колоду, даже если кому-то достанется на карту больше.",
        ),
        ruling=Text(
            "There can be no more players than cards to deal.", "Игроков не может быть больше, чем карт для раздачи."
        ),
        reason=Text(
            "The entry allows any number of players, but each needs a card to take part.",
            "Статья допускает любое число игроков, но каждому нужна хотя бы одна карта.",
        ),
    ),
    Rule(
        "P2",
        "E",
        Text(
            "Two cards of the same rank make a pair and go down. From three such cards, two go down; from four, "
            "all do.",
            "Две карты одного достоинства — пара, её сбрасывают. Из трёх таких карт уходят две, из четырёх — все.",
        ),
        ruling=Text(
            "The program chooses which two of three go down.", "Какие две из трёх сбросить, выбирает программа."
        ),
        reason=Text(
            "The card that stays pairs with the same cards whichever it is.",
            "Какая бы карта ни осталась, пара ей найдётся та же.",
        ),
    ),
    Rule(
        "P3",
        "E",
        Text(
            "The odd card can never go down. In Akulina, Vedma and Koshka it is Q♠, which pairs with no queen. In"
            " Fofany and Koldun, Q♠ is a card like any other.",
            "Непарную карту сбросить нельзя. В акулине, ведьме и кошке это Д♠: она не идёт в пару ни с какой "
            "дамой. В фофанах и колдуне Д♠ — обычная карта.",
        ),
    ),
    Rule(
        "P4",
        "E",
        Text(
            "Pairs are laid face down: only their owner knows what they were.",
            "Пары кладут рубашкой вверх: что в них было, знает только хозяин.",
        ),
    ),
    Rule(
        "P5",
        "E",
        Text(
            "The player on the dealer's left holds out a fan. The next player draws one card from it, lays down a"
            " pair if there is one, and holds out a fan in turn.",
            "Сосед сдающего слева протягивает веер карт. Следующий игрок тянет из него одну, сбрасывает пару, "
            "если она вышла, и сам протягивает веер дальше.",
        ),
        ruling=Text("Seats that are already out are skipped.", "Тех, кто уже вышел, пропускают."),
        reason=Text(
            "A whole hand can pair off straight after the deal, and an empty hand has nothing to offer.",
            "Вся рука может уйти парами сразу после раздачи, а из пустой руки тянуть нечего.",
        ),
    ),
    Rule(
        "P6",
        "R",
        Text(
            "The drawer cannot know or follow the order of a fan. Each place in it is as likely as any other to "
            "hold each card.",
            "Тот, кто тянет, не знает порядка карт в веере и не может за ним уследить. Любая карта с равной "
            "вероятностью лежит на любом месте.",
        ),
        reason=Text(
            "People mix their cards before they offer them. Otherwise a drawer could learn where the odd card sits.",
            "Перед тем как дать тянуть, карты перемешивают. Иначе можно было бы выучить, где лежит непарная.",
        ),
    ),
    Rule(
        "P7",
        "R",
        Text(
            "You draw from the nearest player on your right who has cards, and then the turn goes to the nearest "
            "on your left who has cards. So after a drawer goes out by pairing, the next player still draws.",
            "Тянут у ближайшего соседа справа, у которого есть карты, а ход переходит к ближайшему соседу слева с"
            " картами. Поэтому, если тянувший вышел, сбросив пару, следующий всё равно тянет.",
        ),
        reason=Text(
            "The entry does not say what happens when the player who should offer has just gone out. This way "
            "nobody misses a draw.",
            "В статье не сказано, как быть, если тот, кто должен дать тянуть, только что вышел. Так никто не "
            "пропускает свою очередь.",
        ),
    ),
    Rule(
        "P8",
        "E",
        Text(
            "In Fofany one card is set aside unseen before the deal. It is shown only when the game is over.",
            "В фофанах перед раздачей одну карту откладывают не глядя. Открывают её только в конце игры.",
        ),
    ),
    Rule(
        "P9",
        "E",
        Text(
            "The loser is called by the name of the odd card. In Akulina the loser wears a headscarf until "
            "somebody else loses.",
            "Проигравшего называют так же, как непарную карту. В акулине он носит платок, пока не проиграет кто-"
            "нибудь другой.",
        ),
    ),
    Rule(
        "P10",
        "E",
        Text(
            "Akulina may be played with any pack: the highest 24, 32, 36 or 52 cards, counted before any is taken out.",
            "В акулину можно играть любой колодой: старшие 24, 32, 36 или 52 карты, считая до того, как лишние убраны.",
        ),
        ruling=Text(
            "So may the other games of the family, but Koshka needs five cards for each player.",
            "В остальные игры семьи тоже, но в кошке нужно по пять карт на игрока.",
        ),
        reason=Text(
            "Nothing in their rules depends on the size of the pack.",
            "Ничто в их правилах не зависит от размера колоды.",
        ),
    ),
    Rule(
        "P11",
        "E",
        Text(
            "A house rule for a longer game: the two cards of a pair must also be of one colour.",
            "Домашнее правило для долгой игры: карты в паре должны быть ещё и одного цвета.",
        ),
    ),
    Rule(
        "P12",
        "E",
        Text(
            "Another start: the first seat with cards, counting from seat 0, begins by drawing.",
            "Другое начало: первый игрок с картами, считая от места 0, сразу тянет.",
        ),
    ),
    Rule(
        "P13",
        "E",
        Text(
            "Another start: whoever has the most cards holds out the first fan.",
            "Другое начало: первым даёт тянуть тот, у кого больше всего карт.",
        ),
        ruling=Text(
            "Cards are counted after the opening pairs have gone down. On a tie the lowest seat offers.",
            "Карты считают после сброса первых пар. При равенстве даёт тянуть меньший номер места.",
        ),
        reason=Text(
            "Before the pairs go down, the hands differ by one card at most.",
            "До сброса пар руки различаются самое большее на одну карту.",
        ),
    ),
    Rule(
        "P14",
        "E",
        Text(
            "In Akulina, Q♣ may stay in the pack and pair with any queen except Q♠. The loser is then left with "
            "Q♠ and one more queen.",
            "В акулине Д♣ можно оставить в колоде: она идёт в пару с любой дамой, кроме Д♠. Тогда у проигравшего "
            "остаются Д♠ и ещё одна дама.",
        ),
        ruling=Text(
            "When pairs must share a colour, Q♣ pairs with nothing.",
            "Если пары должны быть одного цвета, у Д♣ пары нет.",
        ),
        reason=Text(
            "The only other black queen is Q♠, and the entry does not combine the two house rules.",
            "Другая чёрная дама — только Д♠, а вместе эти два правила в статье не описаны.",
        ),
    ),
    Rule(
        "P15",
        "R",
        Text(
            "The other reading of P5: after a drawer goes out by pairing, the next player with cards holds out a "
            "fan without drawing first.",
            "Другое прочтение P5: если тянувший вышел, сбросив пару, следующий игрок с картами не тянет, а сразу "
            "даёт тянуть.",
        ),
        reason=Text(
            "The entry can be read either way, and the two readings give different odds, so both can be played.",
            "Статью можно понять двояко, и шансы выходят разные, поэтому доступны оба прочтения.",
        ),
    ),
    Rule(
        "P16",
        "S",
        Text(
            "Old Maid uses 52 cards without Q♣, and seat 0 draws first. Q♠ is an ordinary card: whichever queen "
            "is left over loses.",
            "В «старую деву» играют 52 картами без Д♣, первым тянет место 0. Д♠ — обычная карта: проигрывает тот,"
            " у кого осталась любая дама.",
        ),
    ),
    Rule(
        "P17",
        "S",
        Text(
            "Black Peter uses 32 cards without J♣, and seat 0 draws first. A pair shares its colour, and J♠ never"
            " goes down.",
            "В «Чёрного Петера» играют 32 картами без В♣, первым тянет место 0. Пары одного цвета, а В♠ сбросить "
            "нельзя.",
        ),
    ),
    Rule(
        "P18",
        "S",
        Text(
            "Vieux Garçon uses 52 cards without J♣, and seat 0 draws first. A pair shares its colour, and J♠ "
            "never goes down.",
            "В «старого холостяка» играют 52 картами без В♣, первым тянет место 0. Пары одного цвета, а В♠ "
            "сбросить нельзя.",
        ),
        ruling=Text(
            "The French draw from the left; here everyone draws from the right, as in P7.",
            "Французы тянут у соседа слева, а у нас тянут справа, как в P7.",
        ),
        reason=Text(
            "One is the mirror image of the other, so the game is the same.",
            "Одно — зеркальное отражение другого, игра от этого не меняется.",
        ),
    ),
    Rule(
        "K1",
        "E",
        Text(
            "In Koshka each player gets five cards. The rest of the pack is the stock.",
            "В кошке каждый получает по пять карт. Остальные лежат в колоде.",
        ),
    ),
    Rule(
        "K2",
        "E",
        Text(
            "Whoever lays down a pair fills up to five cards from the stock. New pairs go down too, until five "
            "unpaired cards remain or the stock is gone.",
            "Кто сбросил пару, добирает из колоды до пяти карт. Новые пары тоже уходят, пока не останется пять "
            "непарных карт или не кончится колода.",
        ),
        ruling=Text(
            "At the start the players do this one after another, from seat 0.",
            "В начале игры это делают по очереди, с места 0.",
        ),
        reason=Text(
            "The stock may run out, so the order matters.", "Колода может кончиться, поэтому очерёдность важна."
        ),
    ),
    Rule(
        "K3",
        "E",
        Text(
            "Then the players draw from each other, as in P5. If the card drawn makes a pair, the drawer lays it "
            "down, fills up and draws once more.",
            "Потом игроки тянут друг у друга, как в P5. Если вышла пара, игрок сбрасывает её, добирает карты и "
            "тянет снова.",
        ),
        ruling=Text(
            "If that leaves the hand empty, the turn passes.", "Если рука при этом опустела, ход переходит дальше."
        ),
        reason=Text("A player with no cards is out (G3).", "Игрок без карт выходит из игры (G3)."),
    ),
    Rule(
        "K4",
        "R",
        Text(
            "You do not fill up when a neighbour draws your card. If it was your last, you are out, even while "
            "there is a stock. So the loser may not be holding the cat.",
            "Когда карту вытянул сосед, из колоды не добирают. Если она была последней, игрок выходит, даже при "
            "непустой колоде. Поэтому у проигравшего может и не быть кошки.",
        ),
        reason=Text(
            "The entry gives a refill only for laying down a pair.", "По статье добирают только после сброса пары."
        ),
    ),
    Rule(
        "K5",
        "R",
        Text(
            "If there is a stock, at least two players hold cards, and no two of all those cards make a pair, the"
            " player to move takes the top card of the stock. A pair goes down, followed by K2. This goes on "
            "until a pair is possible or the stock is gone. Then that player draws, or the next one if that hand "
            "is empty.",
            "Если колода не пуста, карты есть хотя бы у двоих, но среди всех этих карт нет ни одной пары, то "
            "игрок, чья очередь, берёт верхнюю карту колоды. Пару он сбрасывает и добирает по K2. Так "
            "продолжается, пока пара не станет возможной или не кончится колода. Затем он тянет, а если его рука "
            "пуста — тянет следующий.",
        ),
        reason=Text(
            "Read literally, the entry lets players pass cards round for ever while the cards they need lie in "
            "the stock.",
            "Если следовать статье буквально, карты могут вечно ходить по кругу, пока нужные лежат в колоде.",
        ),
    ),
)
