"""Learning by doing: checked answers, quizzes, comparisons and worksheets."""
