"""Sentences and arithmetic, as data that renders to text, HTML and LaTeX."""
