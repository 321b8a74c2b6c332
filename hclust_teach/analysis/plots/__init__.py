"""The plain figures: the dendrogram, the heat map and the tanglegram."""
