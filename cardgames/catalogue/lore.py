"""What each game in the book is called, and what it is in a sentence."""

from cardgames.engine.game import Lore
from cardgames.language import Text

LORE = {
    "akulina": Lore(
        Text("Akulina"),
        Text("Draw from your neighbour and lay down pairs. Q♣ is taken out; do not be left with Q♠."),
        ("Koldunya", "Колдунья", "Karamatka", "Караматка"),
        Text("the Akulina"),
        headscarf=True,
    ),
    "vedma": Lore(
        Text("Vedma"),
        Text("Akulina with only one queen in the pack: Q♠, the witch."),
        loser=Text("the Witch"),
    ),
    "fofany": Lore(
        Text("Fofany"),
        Text("One card is set aside unseen, so nobody knows which card will be left without a pair."),
        ("Fofan", "Фофан", "Shaluny", "Шалуны"),
        Text("the Fofan"),
    ),
    "koldun": Lore(
        Text("Koldun"),
        Text("Akulina with a full pack and a joker, the wizard."),
        loser=Text("the Wizard"),
    ),
    "koshka": Lore(
        Text("Koshka"),
        Text("Five cards each and a stock. Q♠, the cat, is the only queen; a pair earns another draw."),
        loser=Text("the Cat"),
    ),
    "old-maid": Lore(
        Text("Old Maid"),
        Text("A full pack without Q♣: one of the other queens will be left over."),
        ("Оулдмейд",),
        Text("the Old Maid"),
    ),
    "black-peter": Lore(
        Text("Black Peter"),
        Text("32 cards without J♣, and pairs of one colour. Do not be left with J♠."),
        ("Schwarzer Peter",),
        Text("Black Peter"),
    ),
    "vieux-garcon": Lore(
        Text("Vieux Garçon"),
        Text("52 cards without J♣, and pairs of one colour. Do not be left with J♠."),
        ("Le Vieux Garçon", "Pouilleux", "Левьёгарсон"),
        Text("the Old Boy"),
    ),
    "circular": Lore(
        Text("Circular Durak"),
        Text(
            "Three cards each, and beaten cards pile up for whoever takes. Our copy of its entry lacks the title: "
            "“circular” is our working name, and another game bears it too."
        ),
        ("Круговой", "Дурак круговой", "Krugovoy"),
    ),
    "road": Lore(
        Text("Road Durak"),
        Text("The whole pack is dealt. Beat the top card or take the bottom one."),
        ("Дорожный", "Дурак дорожный", "Dorozhny"),
    ),
    "simple": Lore(
        Text("Simple Durak"),
        Text("Six cards each, and one card to a bout: beat it or take it."),
        ("Простой", "Дурак простой", "Prostoy"),
    ),
    "durachki": Lore(
        Text("Durachki"),
        Text("Five cards each. Lead one card, a pair and a third, or two pairs and a fifth."),
    ),
    "podkidnoy": Lore(
        Text("Podkidnoy Durak"),
        Text("The Durak that everybody knows: cards of any rank on the table may be added to the attack."),
        ("Подкидной", "Дурак подкидной", "Podkidnoi"),
    ),
    "perevodnoy": Lore(
        Text("Perevodnoy Durak"),
        Text("Podkidnoy in which a card of the same rank passes the attack on to the next player."),
        ("Переводной", "Дурак переводной", "Perevodnoi"),
    ),
}
