"""A scene laid out on a slide, and painted as a figure, as pixels or as a PDF page."""
