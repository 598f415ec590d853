"""The server of `cardgames classroom`, and the rehearsal that tries it out."""

BOOK_VARIABLE = "CARDGAMES_CLASS_BOOK"  # Gives each kernel the path of the published book, or nothing.
