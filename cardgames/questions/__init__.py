"""Reading and judging an answer, for the exercises, the predictions and the classroom alike."""
