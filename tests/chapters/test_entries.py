"""Everything that the two entries say about a game is in the book. Each phrase here retells one statement."""

import pytest

from tests.chapters.reading import CHAPTERS, prose

AKULINA = {
    "an old, popular children's game": (1, "an old and popular game for children"),
    "of the quartet family": (1, "quartet family"),
    "the word also means the card and the loser": (1, "this penalty card, and the player who is stuck with it"),
    "any number of players": (1, "Any number can play"),
    "three or more, or two": (1, "three or more, and allows two"),
    "any pack, usually 36": (1, "in Russia the usual one has 36 cards"),
    "the club queen is removed": (1, "take out the queen of clubs"),
    "all dealt singly, face down": (1, "the whole pack, face down and one card at a time"),
    "hands may differ by one": (1, "one card extra"),
    "hands are secret": (1, "make sure that nobody else can"),
    "the aim": (1, "Your aim is to get rid of them"),
    "what a pair is": (1, "two cards of the same rank, whether numbers or pictures"),
    "pairs go face down": (1, "Lay every pair on the table, face down"),
    "three of a kind": (1, "lay down two and keep the third"),
    "four of a kind": (1, "go down as two pairs"),
    "the spade queen never goes down": (1, "can never be laid down"),
    "who offers first, and how": (1, "The player on the dealer’s left spreads their cards into a fan"),
    "the draw is compulsory": (1, "must draw one card"),
    "a pair goes down, or the card stays": (1, "If not, the card joins the hand"),
    "the drawer offers next": (1, "the drawer makes a fan and offers it to the left"),
    "the end": (1, "until every card but one has been laid down"),
    "no winner": (1, "Nobody has won"),
    "the loser's name": (1, "The others call the loser Akulina"),
    "the headscarf": (1, "until a new Akulina took it over"),
    "house rule 1, and its purpose": (1, "meant to make the game last longer"),
    "house rule 2, first form": (1, "begins by *drawing*"),
    "house rule 2, second form": (1, "the player with the most cards offers the first fan"),
    "house rule 3": (1, "pairs with either red queen"),
    "house rule 3, its ending": (1, "the loser ends with two queens"),
    "Germany": (2, "**Black Peter** in Germany"),
    "English-speaking countries": (2, "**Old Maid** in English-speaking countries"),
    "France": (2, "**Vieux Garçon**, “the old bachelor”, in France"),
    "Koldunya": (2, "another name for Akulina"),
    "Karamatka": (2, "played in Afghanistan"),
    "Vedma, where": (2, "Little Russia"),
    "Vedma, its pack": (2, "leaves 33 cards, and the one queen left, Q♠, is the witch"),
    "Koldun": (2, "53 cards: a full pack and a joker"),
    "Koldun, its loser": (2, "whoever is left with him loses"),
    "Fofany, the hidden card": (5, "pulls one card out at random and sets it aside, showing it to nobody"),
    "Fofany, a new card each time": (5, "a different card each time"),
    "Fofany, its loser": (5, "is called the fofan too"),
    "Shaluny": (5, "was in effect the same, and that it appeared at about the turn of the nineteenth century"),
    "Koshka, its pack": (5, "Take out every queen except the cat"),
    "Koshka, the deal": (5, "Each player gets five cards"),
    "Koshka, the stock": (5, "fill your hand up to five again from the stock"),
    "Koshka, when drawing starts": (5, "five cards with no pair among them"),
    "Koshka, the extra draw": (5, "draw once more"),
    "Koshka, its loser": (5, "The last player who still holds cards loses"),
}
DURAK = {
    "a variety of Simple Durak": (6, "a variety of Simple Durak"),
    "thought older than Perevodnoy": (6, "Some researchers think that it arose before Perevodnoy"),
    "never widespread": (6, "never became widely played"),
    "its source": (6, "*Card Games of Russia*"),
    "players and pack": (6, "Two to six play, with 36 cards"),
    "the deal": (6, "three cards to each player, one at a time"),
    "the first lead": (6, "lowest trump goes first"),
    "one card to the left": (6, "plays one card to the neighbour on the left"),
    "the beater leads on": (6, "leads one card to the next player"),
    "the pile": (6, "turned face down, and stay in the middle"),
    "taking": (6, "and the whole pile with it"),
    "the taker is skipped": (6, "misses the chance to lead"),
    "the refill and its order": (6, "up to three from the stock: the leader first and the defender last"),
    "the trump is drawn too": (6, "turned-up trump and all"),
    "the loser": (6, "Whoever still holds cards when all the others are rid of theirs"),
    "variant 1, three": (6, "just the top three cards"),
    "variant 1, five": (6, "fail to beat a trump, you take the top five"),
    "Road, players and pack": (7, "Two to six play, with 36 cards"),
    "Road, the deal": (7, "one card at a time and as evenly as it will go"),
    "Road, the trump": (7, "Its suit is trumps, and the dealer keeps it"),
    "Road, the first lead": (7, "The player on the dealer’s left leads one card"),
    "Road, beating the top card": (7, "the next beats *that* card"),
    "Road, the discard": (7, "as many cards in the heap as there are players"),
    "Road, taking": (7, "you take the **bottom** one"),
    "Road, after a take": (7, "The turn passes to your left"),
    "Road, an empty table": (7, "to the left of the last taker leads afresh"),
    "Road, the loser": (7, "the last one holding cards has lost"),
}


@pytest.mark.parametrize("entry", [AKULINA, DURAK], ids=["akulina", "durak"])
def test_every_statement_of_the_entry_is_retold(entry):
    assert [statement for statement, (number, phrase) in entry.items() if phrase not in prose(CHAPTERS[number])] == []


@pytest.mark.parametrize("name", ["index.ipynb", "00-play.ipynb", "10-appendix.ipynb"])
def test_the_encyclopedia_and_rozaliev_are_credited(name):
    assert "Игорный Дом" in prose(name)
    assert "Rozaliev" in prose(name)
