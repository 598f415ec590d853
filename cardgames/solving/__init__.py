"""Who loses a Durak for two under best play, when both know all the cards."""
