"""The caption's panel. It has no picture: each beat brings its words and its arithmetic."""

from hclust_teach.scene.panel import Panel

PANEL = Panel("Caption", is_lettered=True, beside=None, is_usual=True, spellings=("text",))
