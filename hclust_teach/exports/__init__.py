"""Files for lectures and handouts."""
