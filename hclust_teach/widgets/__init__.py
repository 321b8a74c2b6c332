"""The player in a notebook: as a plain output, and as live widgets."""
