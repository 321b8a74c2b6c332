"""The table. A beat brings its cells, and table_fit.py measures them."""

from hclust_teach.scene.panel import Panel

PANEL = Panel("Table", is_lettered=True, beside=None, is_usual=True, spellings=("table",))
