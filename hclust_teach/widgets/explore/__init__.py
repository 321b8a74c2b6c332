"""`hc.explore`: change the method or the metric, and move the points."""
