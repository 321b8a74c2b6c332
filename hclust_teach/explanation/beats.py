"""A beat: one thing said about a step, with the table that goes with it."""

from typing import NamedTuple

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Working
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import Pair, TextTable


class NewEntry(NamedTuple):
    """One number of a new row."""

    cell: Pair  # The entry's row and column.
    feeders: list[Pair]  # The cells of the old table that the entry comes from.
    working: Working


class Narration(NamedTuple):
    name: str
    passage: Passage
    table: TextTable
    clusters: tuple[Cluster, ...] = ()  # The clusters that the beat is about.
    working: Working | None = None  # The number whose pairs of points are drawn.
    tied: tuple[Working, ...] = ()
    # In a split, the rows that have joined the splinter group so far.
    splinter: tuple[int, ...] = ()
    leaving: Cluster | None = None  # In a split, the point that leaves in this beat.
    # The entries of a new row. The passage has a line of working for each.
    entries: tuple[NewEntry, ...] = ()
