"""The distances that a tree implies, and their correlation with the real ones."""
