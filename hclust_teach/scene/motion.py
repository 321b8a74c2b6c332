"""A motion: how one beat turns into the next. The player and the films both play this.

Two beats' marks are matched by key, in their order. Then:

- A mark of both beats goes from its old place to its new one during `move`. It takes its new
  text and look at once, or when its cue starts.
- A mark of the later beat alone comes during its cue, or else during `enter`. Lines grow from
  their origin, or else fade in. Dots swell, and text is wiped in from its top.
- A mark of the earlier beat alone goes in the same way, during its cue or else during `leave`.

Headings and captions are swapped at once, but for a line that has a cue.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from hclust_teach.explanation.tables import Head

NOTHING: Mapping = MappingProxyType({})
# Until its cue, a cell that feeds the new row is lit as the rest of its old row is.
WAITING = {"fed": "old", "on-highlight": "name"}


class Timing(NamedTuple):
    """When a part of a motion starts and how long it takes, in seconds."""

    start: float
    length: float = 0

    @property
    def end(self) -> float:
        return self.start + self.length

    def progress(self, time: float) -> float:
        """How far along this part is at `time`, from 0 to 1. It starts and ends gently."""
        if not self.start < time < self.end:
            return float(time >= self.end)
        share = (time - self.start) / self.length
        return share * share * (3 - 2 * share)


class Trip(NamedTuple):
    """A copy of one cell of the later beat's table travels to another."""

    source: str
    target: str
    timing: Timing


class Motion(NamedTuple):
    leave: Timing
    move: Timing
    enter: Timing
    cues: Mapping[str, Timing] = NOTHING  # Timings for the marks that have these keys.
    ends: Mapping[str, float] = NOTHING  # By key, when marks that only pass through are gone.
    trips: Sequence[Trip] = ()
    moves_table: bool = True  # If False, the table is swapped at once.

    @property
    def seconds(self) -> float:
        timings = self.leave, self.move, self.enter, *self.cues.values()
        return max([*(timing.end for timing in timings), *self.ends.values()])


def cell_key(row: Head | None, column: Head | None) -> str:
    """The key by which a cell is matched between beats. A head lacks the row or the column."""
    return f"{row.key if row else ''}:{column.key if column else ''}"
