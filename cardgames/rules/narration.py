"""A sentence for each kind of event. Russian keeps to the present tense, which needs no gender."""

from collections.abc import Sequence

from cardgames.cards import Card, Hand
from cardgames.language import Person, Text

SUIT_NAMES = {
    "♠": Text("spades", "пики"),
    "♥": Text("hearts", "черви"),
    "♦": Text("diamonds", "бубны"),
    "♣": Text("clubs", "трефы"),
}

SENTENCES = {
    "position": Text("The game starts from a written position.", "Игра начинается с заданной позиции."),
    "deal": Text("{n:card is|cards are} dealt.", "Раздача: {n:карта|карты|карт}."),
    "out": Text("{who} {who:has|have} no cards left and {who:is|are} out.", "{who} {who:выходит|выходите} из игры."),
    "loses": Text(
        "{who} {who:is|are} the last with cards and {who:loses|lose}.",
        "{who} {who:остаётся|остаётесь} с картами и {who:проигрывает|проигрываете}.",
    ),
    "drawn game": Text("Nobody has a card left: it is a draw.", "Карт ни у кого не осталось: ничья."),
    "refill": Text(
        "{who} {who:takes|take} {n:card|cards} from the stock.",
        "{who} {who:берёт|берёте} из колоды {n:карту|карты|карт}.",
    ),
    # The Akulina family
    "aside": Text("One card is set aside unseen.", "Одну карту откладывают, не глядя."),
    "aside shown": Text("The card set aside was {cards}.", "Отложенная карта — {cards}."),
    "pairs": Text("{who} {who:lays|lay} down {n:pair|pairs}.", "{who} {who:сбрасывает|сбрасываете} {n:пару|пары|пар}."),
    "first": Text(
        "{who} will draw first, from {other.object}.", "Для начала {who.inside} {who:тянет|тянете} у {other.object}."
    ),
    "draw": Text(
        "{who} {who:draws|draw} a card from {other.object}.", "{who} {who:тянет|тянете} карту у {other.object}."
    ),
    "still draws": Text(
        "{who} still {who:draws|draw}, now from {other.object}.",
        "{who} всё равно {who:тянет|тянете}, теперь у {other.object}.",
    ),
    "only offers": Text(
        "{who} {who:offers|offer} a fan without drawing.",
        "{who} не {who:тянет|тянете}, а сразу {who:даёт|даёте} тянуть.",
    ),
    "again": Text(
        "After a pair, {who.inside} {who:draws|draw} again.", "После пары {who.inside} {who:тянет|тянете} ещё раз."
    ),
    "no pair left": Text(
        "No two cards in the hands make a pair, so the stock has to help.",
        "На руках не осталось ни одной пары, поэтому нужна карта из колоды.",
    ),
    # Durak
    "trump": Text("{cards} is shown: trumps are {suit}.", "Открыта карта {cards}: козыри — {suit}."),
    "dealer's trump": Text(
        "{who} {who:gets|get} the last card, {cards}: trumps are {suit}.",
        "{who} {who:получает|получаете} последнюю карту, {cards}: козыри — {suit}.",
    ),
    "trump taken": Text("The last of them is the open trump, {cards}.", "Последняя из них — открытый козырь {cards}."),
    "lowest trump": Text(
        "{who} {who:holds|hold} the lowest trump and {who:leads|lead}.",
        "Младший козырь у {who.object}: с этого начинается игра.",
    ),
    "no trump": Text(
        "Nobody has a trump, so {who.inside} {who:leads|lead}.",
        "Козырей ни у кого нет, поэтому {who:ходит|ходите} {who.inside}.",
    ),
    "leads": Text("{who} {who:leads|lead} next.", "Теперь {who:ходит|ходите} {who.inside}."),
    "lead": Text(
        "{who} {who:leads|lead} {cards} to {other.object}.", "{who} {who:ходит|ходите} с {cards} под {other.object}."
    ),
    "beat": Text(
        "{who} {who:beats|beat} {cards[0]} with {cards[1]}.", "{who} {who:бьёт|бьёте} {cards[0]} картой {cards[1]}."
    ),
    "to pile": Text("Both cards go on the pile.", "Обе карты ложатся в стопку."),
    "take pile": Text(
        "{who} {who:takes|take} {cards[0]} and {n:card|cards} from the pile.",
        "{who} {who:берёт|берёте} {cards[0]} и {n:карту|карты|карт} из стопки.",
    ),
    "take": Text("{who} {who:takes|take} {cards}.", "{who} {who:берёт|берёте} {cards}."),
    "take bottom": Text(
        "{who} {who:takes|take} the bottom card, {cards}.", "{who} {who:берёт|берёте} нижнюю карту, {cards}."
    ),
    "own card": Text(
        "{who} now {who:faces|face} a card of {who:their|your} own.",
        "Теперь {who.inside} {who:отвечает|отвечаете} на свою же карту.",
    ),
    "discard": Text(
        "{n:card leaves|cards leave} the game.", "Бито: {n:карта уходит|карты уходят|карт уходят} из игры."
    ),
    "last answer": Text("That last card must still be answered.", "На последнюю карту всё равно нужно ответить."),
    "gives up": Text("{who} will take.", "{who} {who:решает|решаете} взять."),
    "add": Text("{who} {who:adds|add} {cards}.", "{who} {who:подкидывает|подкидываете} {cards}."),
    "lead more": Text("{who} {who:leads|lead} {cards} as well.", "{who} {who:добавляет|добавляете} к ходу {cards}."),
    "pass": Text("{who} {who:adds|add} nothing.", "{who} ничего не {who:добавляет|добавляете}."),
    "full": Text("The bout has no room for another card.", "Больше карт в этот заход класть нельзя."),
    "transfer": Text(
        "{who} {who:transfers|transfer} the attack to {other.object} with {cards}.",
        "{who} {who:переводит|переводите} ход на {other.object} картой {cards}.",
    ),
}

# For those who saw cards that others did not.
SENTENCES_WITH_CARDS = {
    "loses": Text(
        "{who} {who:is|are} left with {cards} and {who:loses|lose}.",
        "{who} {who:остаётся|остаётесь} с картой {cards} и {who:проигрывает|проигрываете}.",
    ),
    "refill": Text("{who} {who:takes|take} {cards} from the stock.", "{who} {who:берёт|берёте} из колоды {cards}."),
    "pairs": Text(
        "{who} {who:lays|lay} down {n:pair|pairs}: {cards}.",
        "{who} {who:сбрасывает|сбрасываете} {n:пару|пары|пар}: {cards}.",
    ),
    "draw": Text(
        "{who} {who:draws|draw} {cards} from {other.object}.", "{who} {who:тянет|тянете} {cards} у {other.object}."
    ),
}

PLAYER = Text("Player {seat}", "Игрок {seat}")
BOT = Text("Bot {seat}", "Бот {seat}")


def person(seat: int, lang: str, names: Sequence[str | Text] | None = None, you: int | None = None) -> Person:
    """How a sentence speaks of a seat. A name cannot be declined, so Russian declines «игрок» before it."""
    russian = lang == "ru"
    if seat == you:
        return Person("Вы", "вы", "вас", True) if russian else Person("You", "you", "you", True)
    numbered = PLAYER(lang, seat=seat)
    given = names[seat] if names else numbered
    name = given if isinstance(given, str) else given.words(lang)
    if not russian:
        return Person(name, name, name)
    declined = {numbered: f"игрока {seat}", BOT(lang, seat=seat): f"бота {seat}"}
    return Person(name, name, declined.get(name, f"игрока «{name}»"))


def sentence(
    kind: str,
    rules: tuple[str, ...],
    seat: int | None,
    cards: tuple[Card, ...],
    number: int,
    other: int | None,
    *,
    lang: str,
    names: Sequence[str | Text] | None,
    you: int | None,
) -> str:
    text = (cards and SENTENCES_WITH_CARDS.get(kind)) or SENTENCES[kind]
    who, whom = (None if each is None else person(each, lang, names, you) for each in (seat, other))
    suit = SUIT_NAMES.get(cards[0].suit) if cards else None
    return text(lang, who=who, other=whom, cards=Hand(cards), n=number, suit=suit)
