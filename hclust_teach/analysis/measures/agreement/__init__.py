"""Agreement with known classes: Rand, adjusted Rand, Jaccard, purity and entropy."""
