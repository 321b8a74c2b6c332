"""The table's panel. It has no picture: each beat brings cells, which table_fit.py measures."""

from hclust_teach.scene.panel import Panel

PANEL = Panel("Table", is_lettered=True, beside=None, is_usual=True, spellings=("table",))
