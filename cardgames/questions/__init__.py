"""A question, its key, and reading and judging an answer: for exercises, predictions and a class alike."""
