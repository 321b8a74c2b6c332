"""The silhouette: how much nearer a point is to its own cluster than to the next."""
