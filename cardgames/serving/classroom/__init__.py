"""The server of `cardgames classroom`, and the rehearsal that tries it out."""
