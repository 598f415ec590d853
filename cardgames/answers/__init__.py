"""A pupil's answers: whose they are, where they are kept, and how they travel in a file."""
