"""A class's homework, from setting to looking back. The rules are those of the commands, which it calls."""

RESULT = "result"  # the file in which the worker leaves it
