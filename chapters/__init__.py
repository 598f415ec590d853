"""The book and the served apps, as notebooks."""
