"""Looking closely at rules: comparing two variants, demonstrating a rule, and checking a new game."""
