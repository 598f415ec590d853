"""Every game of the book. A variant of a family is only a declaration."""

from cardgames.engine.game import Game
from cardgames.rules.circular import Circular
from cardgames.rules.durachki import Durachki
from cardgames.rules.koshka import Koshka
from cardgames.rules.pairing import Pairing
from cardgames.rules.perevodnoy import Perevodnoy
from cardgames.rules.podkidnoy import Podkidnoy
from cardgames.rules.road import Road
from cardgames.rules.simple import Simple

AKULINA = Pairing("akulina", without="Q♣", odd="Q♠", keep_club_queen=False)
VEDMA = Pairing("vedma", without="Q♣ Q♦ Q♥", odd="Q♠")
FOFANY = Pairing("fofany", aside=True)
KOLDUN = Pairing("koldun", deck=52, odd="Joker")
KOSHKA = Koshka("koshka", without="Q♣ Q♦ Q♥", odd="Q♠")

OLD_MAID = Pairing("old-maid", deck=52, without="Q♣", start="draw", declared_by="P16")
"""P16: no card is singled out, so whichever queen is left loses."""

BLACK_PETER = Pairing("black-peter", deck=32, without="J♣", odd="J♠", pairs="colour", start="draw", declared_by="P17")
"""P17: the short pack, pairs of one colour, and J♠ left over."""

VIEUX_GARCON = Pairing("vieux-garcon", deck=52, without="J♣", odd="J♠", pairs="colour", start="draw", declared_by="P18")
"""P18: the same with the full pack."""

BOOK_GAMES: tuple[Game, ...] = (
    AKULINA, VEDMA, FOFANY, KOLDUN, KOSHKA, OLD_MAID, BLACK_PETER, VIEUX_GARCON,
    Circular("circular"), Road("road"), Simple("simple"), Durachki("durachki"),
    Podkidnoy("podkidnoy"), Perevodnoy("perevodnoy"),
)  # fmt: skip
