"""The book: a file for each chapter, which declares all of it but its notebooks. The solutions are here too."""
