"""Marks by pupil: the class list, whose work a file is, the term's gradebook, and pages to give back."""
