"""Each measure in one place: its number, its working and, where it has one, its figure."""
