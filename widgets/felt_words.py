"""The words on the felt."""

from cardgames.cards import ACE, JACK, KING, QUEEN, Card
from cardgames.language import Text

TABLE = Text("Card table", "Карточный стол")
CARDS = Text("{n:card|cards}", "{n:карта|карты|карт}")
OUT = Text("out", "вне игры")
HEADSCARF = Text("in the headscarf", "в платке")
ROLES = {
    "offers": Text("{who:offers|offer}", "{who:даёт|даёте} тянуть"),
    "draws": Text("{who:draws|draw}", "{who:тянет|тянете}"),
    "attacks": Text("{who:attacks|attack}", "{who:атакует|атакуете}"),
    "defends": Text("{who:defends|defend}", "{who:отбивается|отбиваетесь}"),
    "takes": Text("{who:takes|take}", "{who:берёт|берёте}"),
}
STOCK = Text("Stock: {n}", "Колода: {n}")
PILE = Text("Pile: {n}", "Стопка: {n}")
DISCARD = Text("Out of play: {n}", "Вне игры: {n}")
PAIRS = Text("Pairs: {n}", "Пары: {n}")
ASIDE = Text("Set aside", "Отложена")
TRUMP = Text("Trump {sign}", "Козырь {sign}")
OPEN_TRUMP = Text("{card}, the open trump", "{card}, открытый козырь")
TRUMPS_ARE = Text("Trumps are {suit}", "Козыри — {suit}")
OPEN_CARDS = Text("All cards are open", "Все карты открыты")
EYES = Text("Through the eyes of {who.object}", "Глазами {who.object}")

FAN_CARD = Text("Draw card {place} of {n}", "Вытянуть карту {place} из {n}")
DRAW_CARD = Text("Draw {card}", "Вытянуть: {card}")
BARRED = Text("{card}, cannot be played", "{card}, сыграть нельзя")
TO_BEAT = Text("{card}, to be beaten", "{card}, нужно побить")
COVERS = Text("beaten by {card}", "побита: {card}")
BUTTONS = {"take": Text("Take", "Беру"), "pass": Text("Pass", "Пас")}
WHICH = Text("Beat with {card}, or transfer?", "{card}: бить или переводить?")
MEANINGS = {"play": Text("Beat", "Бить"), "transfer": Text("Transfer", "Перевести")}
TRANSFER_CARD = Text("Transfer with {card}", "Перевести: {card}")
CHANCE = Text("{label}; chance of losing {chance}", "{label}; шанс проиграть {chance}")

PROMPTS = {
    "draw": Text("{who}: draw a card from {other.object}.", "{who}: вытяните карту у {other.object}."),
    "lead": Text("{who}: lead a card.", "{who}: сыграйте любую карту."),
    "beat": Text("{who}: beat {card}.", "{who}: побейте {card}."),
    "beat or take": Text("{who}: beat {card}, or take.", "{who}: побейте {card} или берите."),
    "transfer": Text("{who}: beat {card}, transfer, or take.", "{who}: побейте {card}, переведите или берите."),
    "take": Text("{who}: nothing beats {card}, so take.", "{who}: {card} побить нечем, берите."),
    "add": Text("{who}: add a card, or pass.", "{who}: добавьте карту или пасуйте."),
    "go on": Text("{who}: add a card to complete the lead.", "{who}: добавьте карту, чтобы закончить ход."),
    "pass": Text("{who}: there is nothing to add.", "{who}: добавить нечего."),
}
YOUR_TURN = Text("Your turn", "Ваш ход")
TO_MOVE = Text("{who} {who:is|are} to move.", "Сейчас {who:ходит|ходите} {who.inside}.")
OVER = Text("The game is over.", "Игра окончена.")
DRAW = Text("A draw!", "Ничья!")
LOSES = Text("{who} {who:is|are} left with the last cards.", "{who} {who:остаётся|остаётесь} с картами.")
IS_CALLED = Text("{who} {who:is|are} {title}!", "{who} — {title}!")
GETS_HEADSCARF = Text(
    "{who} {who:is|are} {title}, and {who:wears|wear} the headscarf!",
    "{who} — {title} и {who:надевает|надеваете} платок!",
)

_RANKS = {
    JACK: Text("jack", "валет"),
    QUEEN: Text("queen", "дама"),
    KING: Text("king", "король"),
    ACE: Text("ace", "туз"),
}
_OF_SUIT = {
    "♠": Text("of spades", "пик"),
    "♥": Text("of hearts", "червей"),
    "♦": Text("of diamonds", "бубен"),
    "♣": Text("of clubs", "треф"),
}


def spoken(card: Card, lang: str) -> str:
    """A card as a screen reader should say it."""
    if not card.suit:
        return card.words(lang)
    return f"{_RANKS[card.rank](lang) if card.rank in _RANKS else card.rank} {_OF_SUIT[card.suit](lang)}"
