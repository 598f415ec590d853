"""What a game needs besides its rules: checks on how it is declared, and words for a variant or a wrong move."""
