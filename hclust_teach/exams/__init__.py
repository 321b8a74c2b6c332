"""Question banks and exams, and the check of a student's own program."""
