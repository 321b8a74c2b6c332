"""`hc.quiz`: the student takes each step, and is told what went wrong."""
