"""What users bring: data sets, files, options and metrics, each checked on the way in."""
