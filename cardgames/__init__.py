"""An encyclopedia of card games that runs."""
