"""The finished tree: cuts, leaf order, statistics and two-phase clustering."""
