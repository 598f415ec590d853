"""The rules of every game, written to be read. Each method names the rule that it carries out.

The Akulina family: `pairing.py`, and `koshka.py`, which adds a stock.
Durak: `durak.py` is what all its kinds share. Then `circular.py` and `road.py`, the two of the encyclopedia;
`simple.py`, from which `podkidnoy.py`, `perevodnoy.py` and `durachki.py` each grow by a rule or two.
`games.py` declares the games, `rulebook/` has their rules in words, and `house_rules.py` those that you may choose.
"""
