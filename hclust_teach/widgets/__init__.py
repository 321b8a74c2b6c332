"""`hc.explore` and `hc.quiz`, which need a running Python. The web site runs them too."""
