"""A beat: one thing said about a step, with the table that goes with it."""

from typing import NamedTuple

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Working
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import Pair, TextTable


class NewEntry(NamedTuple):
    """One number of a new row."""

    cell: Pair  # Its row and its column,
    feeders: list[Pair]  # and those of the old cells that it comes from.
    working: Working


class Narration(NamedTuple):
    name: str
    passage: Passage
    table: TextTable
    clusters: tuple[Cluster, ...] = ()  # Those that the beat is about.
    working: Working | None = None  # The number whose pairs of points are drawn.
    tied: tuple[Working, ...] = ()
    splinter: tuple[int, ...] = ()  # The rows that have left so far,
    leaving: Cluster | None = None  # and the point that leaves now.
    entries: tuple[NewEntry, ...] = ()  # The passage has a line of working for each.
