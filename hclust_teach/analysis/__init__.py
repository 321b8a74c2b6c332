"""What is made of a finished tree: the measures that judge it, and plain figures for a paper."""
