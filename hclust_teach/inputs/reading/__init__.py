"""`hc.read`: a data set from a file, or from a table pasted as text."""

from hclust_teach.inputs.reading.reader import read

__all__ = ["read"]
