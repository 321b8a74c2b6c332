"""Whether a table holds distances or similarities, and so which way "close" lies."""

from typing import NamedTuple

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset

TOLERANCE = 1e-9  # Two entries are tied if they differ by at most this share of their size.


def tied(a: float, b: float) -> bool:
    return abs(a - b) <= TOLERANCE * min(abs(a), abs(b))


class Proximity(NamedTuple):
    is_similarity: bool
    to_itself: float  # The diagonal's value.

    @classmethod
    def of(cls, data: Dataset) -> "Proximity":
        return cls(True, data.values.item(0)) if data.kind == "similarities" else cls(False, 0.0)

    def remoteness[Value: (float, Floats)](self, entry: Value) -> Value:
        """A number that is smaller for closer clusters. Applied twice, it gives the entry back."""
        return -entry if self.is_similarity else entry

    def as_distance[Value: (float, Floats)](self, entry: Value) -> Value:
        """The entry as a distance, 0 from a point to itself: a similarity s becomes 1 - s."""
        return self.to_itself - entry if self.is_similarity else entry

    def is_closer(self, entry: float, than: float) -> bool:
        return self.remoteness(entry) < self.remoteness(than) and not tied(entry, than)
