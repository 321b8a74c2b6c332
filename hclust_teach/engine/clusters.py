"""A cluster, and the label by which the tables know it."""

from collections.abc import Sequence
from functools import cached_property

from hclust_teach.engine.notation import as_label, bracketed, by_step
from hclust_teach.inputs.arrays import Ints
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.limits import BLACKBOARD

WHOLE_LABEL = 10  # A label lists at most this many members.
LABEL_LETTERS = 32  # A label that lists three or more members has at most this many letters.
FEWER_LETTERS = 20  # The limit on a label's letters when the data has more points than BLACKBOARD.


class Cluster:
    """A set of points that is one node of the tree: a single point, or several together.

    Attributes
    ----------
    members : tuple of int
        The points' row positions, counted from 0, in the label's order.
    label : str
        The members' labels, such as "p2,p5". A large cluster is named for the step that made it,
        with its count, as in "C36 (16)". A split's two parts are "C3a" and "C3b".

    Examples
    --------
    >>> import hclust_teach as hc
    >>> cluster = hc.cluster(hc.datasets.six_points())[2].left
    >>> cluster.label, cluster.members
    ('p2,p5', (1, 4))
    """

    def __init__(
        self,
        data: Dataset,
        id: int,
        rows: Sequence[int] | Ints = (),
        parts: tuple["Cluster", ...] = (),
        made_by: int | str = 0,
    ) -> None:
        """A cluster of these `rows`, in rising order, or of the members of two `parts`."""
        self.data = data
        self.id = id  # A point's row; n or more for the other clusters of a tree.
        self.parts = parts
        self._made_by = made_by
        self._rows = rows
        if parts:
            left, right = parts
            self.count: int = left.count + right.count
            self.first: int = min(left.first, right.first)
            self.last: int = right.last
            self._head: Sequence[int] = (*left._head, *right._head)[:WHOLE_LABEL]
        else:
            self.count, self.first, self.last = len(rows), int(rows[0]), int(rows[-1])
            self._head = rows  # type: ignore[assignment]

    @cached_property
    def members(self) -> tuple[int, ...]:
        # Listed on demand: a list for each cluster of a long chain would need n^2 memory.
        members: list[int] = []
        waiting = [self]
        while waiting:
            cluster = waiting.pop()
            if "members" in vars(cluster):
                members += cluster.members
            elif cluster.parts:
                waiting += cluster.parts[::-1]
            else:
                members += map(int, cluster._rows)
        return tuple(members)

    @cached_property
    def size(self) -> float:
        """How many rows it stands for: its count, unless the points are prototypes."""
        weights = self.data.origin.weights
        return self.count if weights is None else int(weights[list(self.members)].sum())

    @cached_property
    def is_listed(self) -> bool:
        """Whether its label lists its members."""
        letters = LABEL_LETTERS if len(self.data) <= BLACKBOARD else FEWER_LETTERS
        return self.count <= 2 or (self.count <= WHOLE_LABEL and len(self._listed()) <= letters)

    def _listed(self) -> str:
        return as_label([self.data.names[row] for row in self._head])

    @cached_property
    def label(self) -> str:
        return self._listed() if self.is_listed else by_step(self._made_by, self.count)

    def __len__(self) -> int:
        return self.count

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Cluster)
            and hash(self) == hash(other)
            and self.members == other.members
        )

    def __hash__(self) -> int:
        return self.first * 20_011 + self.count

    def __repr__(self) -> str:
        return bracketed(self.label) if self.count > 1 and self.is_listed else self.label


def member_names(cluster: Cluster) -> tuple[str, ...]:
    """The names of all the cluster's members, in the order in which its label lists them."""
    return tuple(cluster.data.names[row] for row in cluster.members)


def names_by_row(cluster: Cluster) -> tuple[str, ...]:
    """The members' names in the data's order, which gives no hint of how the cluster was made."""
    return tuple(cluster.data.names[row] for row in sorted(cluster.members))
