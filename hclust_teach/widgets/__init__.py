"""`hc.explore` and `hc.quiz`, which need Python at hand. The web site runs their activities too."""
