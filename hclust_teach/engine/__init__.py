"""The engine: facts only. Start reading at `agglomerate.py` and `divide.py`."""
