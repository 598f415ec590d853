"""The words on the felt."""

from cardgames.cards import ACE, JACK, KING, QUEEN, Card
from cardgames.language import Text

TABLE = Text("Card table")
CARDS = Text("{n:card|cards}")
OUT = Text("out")
HEADSCARF = Text("in the headscarf")
ROLES = {
    "offers": Text("{who:offers|offer}"),
    "draws": Text("{who:draws|draw}"),
    "attacks": Text("{who:attacks|attack}"),
    "defends": Text("{who:defends|defend}"),
    "takes": Text("{who:takes|take}"),
}
STOCK = Text("Stock: {n}")
PILE = Text("Pile: {n}")
DISCARD = Text("Out of play: {n}")
PAIRS = Text("Pairs: {n}")
ASIDE = Text("Set aside")
TRUMP = Text("Trump {sign}")
OPEN_TRUMP = Text("{card}, the open trump")
TRUMPS_ARE = Text("Trumps are {suit}")
OPEN_CARDS = Text("All cards are open")
READER_SAYS = Text("The reader's rule: {says}")
EYES = Text("Through the eyes of {who.object}")

FAN_CARD = Text("Draw card {place} of {n}")
DRAW_CARD = Text("Draw {card}")
BARRED = Text("{card}, cannot be played")
TO_BEAT = Text("{card}, to be beaten")
COVERS = Text("beaten by {card}")
TAKE = Text("Take")
PASS = Text("Pass")
BEATEN = Text("Pass", context="after a beaten attack")
WHICH = Text("Beat with {card}, or transfer?")
MEANINGS = {"play": Text("Beat"), "transfer": Text("Transfer"), "show": Text("Show and keep")}
WHAT_WITH = Text("What shall {card} do?")
MOVE_CARD = {"play": Text.verbatim("{card}"), "transfer": Text("Transfer with {card}"), "show": Text("Show {card}")}
CHANCE = Text("{label}; chance of losing {chance}")
WINS = "✓", Text("{label}; wins with best play")
DRAWS = "=", Text("{label}; draws with best play")
IS_LOST = "✗", Text("{label}; loses to best play")

PROMPTS = {
    "draw": Text("{who}: draw a card from {other.object}."),
    "lead": Text("{who}: lead a card."),
    "beat": Text("{who}: beat {card}."),
    "beat or take": Text("{who}: beat {card}, or take."),
    "transfer": Text("{who}: beat {card}, transfer, or take."),
    "show": Text("{who}: beat {card}, pass it on by showing your trump, or take."),
    "take": Text("{who}: nothing beats {card}, so take."),
    "add": Text("{who}: add a card, or pass."),
    "add to beaten": Text("{who}: add a card, or pass.", context="after a beaten attack"),
    "add to lead": Text("{who}: add a card, or pass.", context="to a lead"),
    "go on": Text("{who}: add a card to complete the lead."),
    "pass": Text("{who}: there is nothing to add."),
    "whole lead": Text("{who}: there is nothing to add.", context="to a lead"),
}
YOUR_TURN = Text("Your turn")
TO_MOVE = Text("{who} {who:is|are} to move.")
OVER = Text("The game is over.")
DRAW = Text("A draw!")
LOSES = Text("{who} {who:is|are} left with the last cards.")
IS_CALLED = Text("{who} {who:is|are} {title}!")
GETS_HEADSCARF = Text("{who} {who:is|are} {title}, and {who:wears|wear} the headscarf!")

_RANKS = {
    JACK: Text("jack"),
    QUEEN: Text("queen"),
    KING: Text("king"),
    ACE: Text("ace"),
}
_OF_SUIT = {
    "♠": Text("of spades"),
    "♥": Text("of hearts"),
    "♦": Text("of diamonds"),
    "♣": Text("of clubs"),
}


def spoken(card: Card, lang: str) -> str:
    """A card as a screen reader should say it."""
    if not card.suit:
        return card.words(lang)
    return f"{_RANKS[card.rank](lang) if card.rank in _RANKS else card.rank} {_OF_SUIT[card.suit](lang)}"
