"""Card tables for notebooks and Voila."""
