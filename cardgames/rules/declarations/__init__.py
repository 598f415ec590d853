"""What the games need besides their rules: how they are declared, their options, and their words for a wrong move."""
