"""What each game in the book is called, and what it is in a sentence."""

from cardgames.language import Text
from cardgames.rules.game import Lore

LORE = {
    "akulina": Lore(
        Text("Akulina", "Акулина"),
        Text(
            "Draw from your neighbour and lay down pairs. Q♣ is taken out; do not be left with Q♠.",
            "Тяните у соседа и сбрасывайте пары. Д♣ убрана из колоды; не останьтесь с Д♠.",
        ),
        ("Koldunya", "Колдунья", "Karamatka", "Караматка"),
        Text("the Akulina", "акулина"),
        headscarf=True,
    ),
    "vedma": Lore(
        Text("Vedma", "Ведьма"),
        Text(
            "Akulina with only one queen in the pack: Q♠, the witch.",
            "Акулина с единственной дамой в колоде: Д♠ — ведьма.",
        ),
        loser=Text("the Witch", "ведьма"),
    ),
    "fofany": Lore(
        Text("Fofany", "Фофаны"),
        Text(
            "One card is set aside unseen, so nobody knows which card will be left without a pair.",
            "Одну карту откладывают не глядя, и никто не знает, какая карта останется без пары.",
        ),
        ("Fofan", "Фофан", "Shaluny", "Шалуны"),
        Text("the Fofan", "фофан"),
    ),
    "koldun": Lore(
        Text("Koldun", "Колдун"),
        Text("Akulina with a full pack and a joker, the wizard.", "Акулина с полной колодой и джокером — колдуном."),
        loser=Text("the Wizard", "колдун"),
    ),
    "koshka": Lore(
        Text("Koshka", "Кошка"),
        Text(
            "Five cards each and a stock. Q♠, the cat, is the only queen; a pair earns another draw.",
            "По пять карт и колода. Д♠ — кошка, других дам нет; за пару тянут ещё раз.",
        ),
        loser=Text("the Cat", "кошка"),
    ),
    "old-maid": Lore(
        Text("Old Maid", "Старая дева"),
        Text(
            "A full pack without Q♣: one of the other queens will be left over.",
            "Полная колода без Д♣: одна из дам останется без пары.",
        ),
        ("Оулдмейд",),
        Text("the Old Maid", "старая дева"),
    ),
    "black-peter": Lore(
        Text("Black Peter", "Чёрный Петер"),
        Text(
            "32 cards without J♣, and pairs of one colour. Do not be left with J♠.",
            "32 карты без В♣, пары одного цвета. Не останьтесь с В♠.",
        ),
        ("Schwarzer Peter",),
        Text("Black Peter", "Чёрный Петер"),
    ),
    "vieux-garcon": Lore(
        Text("Vieux Garçon", "Старый холостяк"),
        Text(
            "52 cards without J♣, and pairs of one colour. Do not be left with J♠.",
            "52 карты без В♣, пары одного цвета. Не останьтесь с В♠.",
        ),
        ("Le Vieux Garçon", "Pouilleux", "Левьёгарсон"),
        Text("the Old Boy", "старый холостяк"),
    ),
    "circular": Lore(
        Text("Circular Durak", "Круговой дурак"),
        Text(
            "Three cards each, and beaten cards pile up for whoever takes. The game's own title is lost: "
            "“circular” is our working name, and another game bears it too.",
            "По три карты, а побитые карты копятся в стопке и достаются тому, кто берёт. Настоящее название "
            "утеряно: «круговой» — наше рабочее имя, и так зовут ещё одну игру.",
        ),
        ("Круговой", "Дурак круговой", "Krugovoy"),
    ),
    "road": Lore(
        Text("Road Durak", "Дорожный дурак"),
        Text(
            "The whole pack is dealt. Beat the top card or take the bottom one.",
            "Раздают всю колоду. Бейте верхнюю карту или берите нижнюю.",
        ),
        ("Дорожный", "Дурак дорожный", "Dorozhny"),
    ),
    "simple": Lore(
        Text("Simple Durak", "Простой дурак"),
        Text(
            "Six cards each, and one card to a bout: beat it or take it.",
            "По шесть карт, ходят по одной: бейте её или берите.",
        ),
        ("Простой", "Дурак простой", "Prostoy"),
    ),
    "durachki": Lore(
        Text("Durachki", "Дурачки"),
        Text(
            "Five cards each. Lead one card, a pair and a third, or two pairs and a fifth.",
            "По пять карт. Ходят одной картой, парой с третьей или двумя парами с пятой.",
        ),
    ),
    "podkidnoy": Lore(
        Text("Podkidnoy Durak", "Подкидной дурак"),
        Text(
            "The Durak that everybody knows: cards of any rank on the table may be added to the attack.",
            "Самый известный дурак: к атаке можно подкидывать карты тех же достоинств, что лежат на столе.",
        ),
        ("Подкидной", "Дурак подкидной", "Podkidnoi"),
    ),
    "perevodnoy": Lore(
        Text("Perevodnoy Durak", "Переводной дурак"),
        Text(
            "Podkidnoy in which a card of the same rank passes the attack on to the next player.",
            "Подкидной, в котором картой того же достоинства можно перевести ход на следующего.",
        ),
        ("Переводной", "Дурак переводной", "Perevodnoi"),
    ),
}
