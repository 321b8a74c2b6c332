"""Data in: data sets, files, checks and metrics."""
