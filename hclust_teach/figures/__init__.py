"""Matplotlib paints the scene, for everything still or filmed."""
