"""The exercises themselves, one file for each chapter. The solutions are here too."""
