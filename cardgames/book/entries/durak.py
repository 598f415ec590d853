"""The entry on two kinds of Durak, retold."""

from cardgames.book.entries.statement import Entry, Section, Statement
from cardgames.language import Text

AT_OPENING = Text("The opening sentence")
AT_DESCRIPTION = Text("Under “Description of the game”")
AT_POINT = Text("Under “The point of the game”")
AT_FIRST_VARIANT = Text("Variant 1")
AT_ROAD = Text("Variant 2, under “Description of the game”")
AT_ROADS_POINT = Text("Variant 2, under “The point of the game”")
AT_CLOSING = Text("The closing lines")

C_HISTORY = Section(6, Text("History", context="a heading in a chapter"))
C_CARDS = Section(6, Text("Players and cards", context="a heading in a chapter"))
C_DEAL = Section(6, Text("The deal", context="a heading in a chapter"))
C_PLAY = Section(6, Text("The play", context="a heading in a chapter"))
C_END = Section(6, Text("The end", context="a heading in a chapter"))
C_VARIANTS = Section(6, Text("Variants", context="a heading in a chapter"))
R_HISTORY = Section(7, Text("History", context="a heading in a chapter"))
R_CARDS = Section(7, Text("Players and cards", context="a heading in a chapter"))
R_DEAL = Section(7, Text("The deal", context="a heading in a chapter"))
R_PLAY = Section(7, Text("The play", context="a heading in a chapter"))
R_END = Section(7, Text("The end", context="a heading in a chapter"))

STATEMENTS = (
    Statement(
        "a variety of Simple Durak",
        AT_OPENING,
        Text("The game is a kind of Simple Durak."),
        "разновидность игры",
        "a variety of the game",
        C_HISTORY,
    ),
    Statement(
        "thought older than Perevodnoy",
        AT_OPENING,
        Text("Some researchers, N. Rozaliev among them, think that it is older than Perevodnoy."),
        "раньше, чем дурак переводной",
        "earlier than Perevodnoy Durak",
        C_HISTORY,
    ),
    Statement(
        "never widespread",
        AT_OPENING,
        Text("It never became widely played."),
        "не получившая широкого распространения",
        "not having spread widely",
        C_HISTORY,
    ),
    Statement(
        "players and pack",
        AT_DESCRIPTION,
        Text("Two to six play, with 36 cards."),
        "в 36 листов",
        "of 36 leaves",
        C_CARDS,
    ),
    Statement(
        "the deal",
        AT_DESCRIPTION,
        Text("Cards are dealt singly, until everybody has three."),
        "до трёх карт каждому",
        "up to three cards each",
        C_DEAL,
        "C1 G2",
    ),
    Statement(
        "the first lead",
        AT_DESCRIPTION,
        Text("The holder of the lowest trump moves first."),
        "имеющему младший козырь",
        "who has the lowest trump",
        C_DEAL,
        "C2",
    ),
    Statement(
        "one card to the left",
        AT_DESCRIPTION,
        Text("A lead is one card, played to the neighbour on the left."),
        "с одной карты",
        "with one card",
        C_PLAY,
        "C3",
    ),
    Statement(
        "the defender must beat",
        AT_DESCRIPTION,
        Text("The neighbour has to beat the card that was led."),
        "должен побить",
        "must beat",
        C_PLAY,
        "D5",
    ),
    Statement(
        "the beater leads on",
        AT_DESCRIPTION,
        Text("Having beaten it, the neighbour leads one card to the next player."),
        "под следующего игрока",
        "to the next player",
        C_PLAY,
        "C3",
    ),
    Statement(
        "the pile",
        AT_DESCRIPTION,
        Text("Beaten cards are turned over, but stay in the game, in the middle of the table."),
        "не исключается из игры",
        "is not put out of the game",
        C_PLAY,
        "C4",
    ),
    Statement(
        "taking",
        AT_DESCRIPTION,
        Text("A player who is unable to beat a lead takes all the beaten cards."),
        "не сумевший отбить",
        "who was unable to beat",
        C_PLAY,
        "C5 D5",
    ),
    Statement(
        "the taker is skipped",
        AT_DESCRIPTION,
        Text("The lead then passes to the next player."),
        "переходит к следующему",
        "passes to the next",
        C_PLAY,
        "C5",
    ),
    Statement(
        "the refill and its order",
        AT_DESCRIPTION,
        Text("After each move the hands are filled up to three: first the leader's, last the defender's."),
        "последним – отбившийся",
        "last, the one who beat",
        C_PLAY,
        "C6",
    ),
    Statement(
        "the trump is drawn too",
        AT_DESCRIPTION,
        Text("Hands are filled until the stock is gone, with the trump that was turned up."),
        "включая вскрытый козырь",
        "including the turned-up trump",
        C_PLAY,
        "C1 C6",
    ),
    Statement(
        "the aim of the three-card game",
        AT_POINT,
        Text("You try to get rid of all your cards."),
        "избавиться от всех карт",
        "to get rid of all the cards",
        C_END,
        "G3",
    ),
    Statement(
        "the loser",
        AT_POINT,
        Text("Whoever holds cards when the others have none, and the stock is gone, has lost."),
        "Имеющий карты на руках",
        "one who has cards in hand",
        C_END,
        "G3",
    ),
    Statement(
        "variant 1, three",
        AT_FIRST_VARIANT,
        Text("A player who has not beaten a plain card takes just three from the top of the pile."),
        "не покрывший",
        "who has not covered",
        C_VARIANTS,
        "C7 D5",
    ),
    Statement(
        "variant 1, five",
        AT_FIRST_VARIANT,
        Text("For an unbeaten trump, the price is five."),
        "пять верхних карт",
        "the top five cards",
        C_VARIANTS,
        "C7",
    ),
    Statement(
        "Road, a variant of the three-card game",
        AT_ROAD,
        Text("The second variant is called Road Durak."),
        "дорожный",
        "of the road",
        R_HISTORY,
    ),
    Statement(
        "Road, players and pack", AT_ROAD, Text("Two to six play, with 36 cards."), "от 2 до 6", "from 2 to 6", R_CARDS
    ),
    Statement(
        "Road, the deal",
        AT_ROAD,
        Text("The whole pack is dealt singly, as evenly as it will go."),
        "по возможности, поровну",
        "equally, as far as possible",
        R_DEAL,
        "R1 G2",
    ),
    Statement(
        "Road, the trump",
        AT_ROAD,
        Text("The last card is shown. It is a trump, and the dealer keeps it."),
        "забирает себе сдающий",
        "the dealer takes for himself",
        R_DEAL,
        "R1",
    ),
    Statement(
        "Road, the first lead",
        AT_ROAD,
        Text("The player on the dealer's left leads one card to the left."),
        "слева от сдающего",
        "on the dealer's left",
        R_PLAY,
        "R2",
    ),
    Statement(
        "Road, beating is a duty",
        AT_ROAD,
        Text("The player who is led to has to beat the card."),
        "должен побить",
        "must beat",
        R_PLAY,
        "D5",
    ),
    Statement(
        "Road, beating the top card",
        AT_ROAD,
        Text("The next player has to beat the card that is now on top, and so on."),
        "обязан побить верхнюю",
        "is obliged to beat the top one",
        R_PLAY,
        "R2 D5",
    ),
    Statement(
        "Road, the discard",
        AT_ROAD,
        Text("When the open cards are as many as the players, they are discarded."),
        "равным количеству игроков",
        "equal to the number of players",
        R_PLAY,
        "R3",
    ),
    Statement(
        "Road, taking",
        AT_ROAD,
        Text("A player who does not beat the top card has to take the bottom one."),
        "Если игрок не бьёт",
        "if a player does not beat",
        R_PLAY,
        "R2 D5",
    ),
    Statement(
        "Road, after a take",
        AT_ROAD,
        Text("After a take, the turn passes to the next player."),
        "переходит к следующему",
        "passes to the next",
        R_PLAY,
        "R5",
    ),
    Statement(
        "Road, an empty table",
        AT_ROAD,
        Text("If all the cards have been taken, the player on the left of the last taker leads."),
        "слева от взявшего",
        "on the left of the one who took",
        R_PLAY,
        "R5",
    ),
    Statement(
        "Road, the aim",
        AT_ROADS_POINT,
        Text("You try to get rid of all your cards."),
        "избавиться от всех карт",
        "to get rid of all the cards",
        R_END,
        "G3",
    ),
    Statement(
        "Road, the loser",
        AT_ROADS_POINT,
        Text("Whoever holds cards when the others have none has lost."),
        "Имеющий карты на руках",
        "one who has cards in hand",
        R_END,
        "G3",
    ),
    Statement(
        "its source",
        AT_CLOSING,
        Text("The one book cited is Rozaliev's. Two captions follow, which source 2 describes."),
        "Карточные игры России",
        "Card Games of Russia",
        C_HISTORY,
    ),
)

ENTRY = Entry(Text("The Durak entry"), STATEMENTS)
