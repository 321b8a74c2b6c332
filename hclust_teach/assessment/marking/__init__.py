"""Whether one answer is right, and which mistake gives it if it is not."""
