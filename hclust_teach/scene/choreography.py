"""The motion that leads into each kind of beat."""

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.splits import SPLINTER
from hclust_teach.explanation.tables import Head
from hclust_teach.scene.motion import Motion, Timing, Trip, cell_key

MIRRORED = 8  # Up to this many clusters, a new column is seen to be a copy of the new row.

# Into a Find beat: the smallest cell lights up, and the distance draws itself.
FIND = Motion(leave=Timing(0, 0.15), move=Timing(0, 0.3), enter=Timing(0.15, 0.6))

# Into a beat whose rows differ from its columns: the old table leaves before the new one enters.
TURN = Motion(leave=Timing(0, 0.25), move=Timing(0.2, 0.4), enter=Timing(0.55, 0.45))

# Into a step's last beat: the old rows close, the others slide, the ring grows and the bracket
# rises.
JOIN = Motion(
    leave=Timing(0, 0.4),
    move=Timing(0.4, 0.7),
    enter=Timing(1.1, 0.3),
    cues={
        "ring": Timing(0.1, 1),
        "bracket": Timing(0.2, 0.9),
        "upcoming": Timing(1, 0.1),
        "count": Timing(1.1),
    },
)

# Among many points there is too much to follow, so only the link and the bracket grow.
GROW = Motion(
    leave=Timing(0, 0.1),
    move=Timing(0, 0.4),
    enter=Timing(0.1, 0.3),
    cues={"bracket": Timing(0, 0.4)},
    moves_table=False,
)


def motion_into(narration: Narration, ends_step: bool) -> Motion:
    if narration.table.is_excerpt:
        return GROW
    if narration.entries:
        return _update(narration)
    if narration.leaving:
        return _crossing(narration, narration.leaving)
    if ends_step:
        return _join(narration)
    return FIND if narration.table.rows == narration.table.columns else TURN


def _cell(row: Cluster, column: Cluster) -> str:
    return cell_key(Head("", row), Head("", column))


def _in_turn(start: float, length: float, count: int) -> list[Timing]:
    """`count` timings that follow one another, so that no travelling number hides the next."""
    return [Timing(start + i * length / count, length / count) for i in range(count)]


def _update(narration: Narration) -> Motion:
    """The new row opens. Then, entry by entry, the numbers that feed it travel into it."""
    cues: dict[str, Timing] = {}
    ends, trips = {}, []
    time = 0.8
    for i, entry in enumerate(narration.entries):
        # The first two entries are slow, to show how it works. The rest may go faster.
        length = 1.3 if i < 2 else min(1, 4 / len(narration.entries))
        length *= 1.25 if len(entry.feeders) > 1 else 1
        target = _cell(*entry.cell)
        for feeder, travel in zip(
            entry.feeders,
            _in_turn(time + 0.2 * length, 0.65 * length, len(entry.feeders)),
            strict=True,
        ):
            cues.setdefault(_cell(*feeder), Timing(time))
            trips.append(Trip(_cell(*feeder), target, travel))
        cues[f"entry {i}"] = cues[f"line {i}"] = Timing(time, 0.2 * length)
        cues[target] = Timing(time + 0.85 * length)
        time = ends[f"entry {i}"] = time + length
    cues["afterward"] = Timing(time)
    return Motion(Timing(0, 0.2), Timing(0, 0.45), Timing(0.45, 0.25), cues, ends, trips)


def _join(narration: Narration) -> Motion:
    clusters = [head.cluster for head in narration.table.columns if head.cluster]
    if len(narration.clusters) > 1 or not 1 < len(clusters) <= MIRRORED:
        return JOIN
    (new,) = narration.clusters
    others = [cluster for cluster in clusters if cluster != new]
    travels = _in_turn(1.4, 0.3 + 0.22 * len(others), len(others))
    trips = [Trip(_cell(new, c), _cell(c, new), t) for c, t in zip(others, travels, strict=True)]
    arrivals = {trip.target: Timing(trip.timing.end) for trip in trips}
    return JOIN._replace(cues={**JOIN.cues, **arrivals}, trips=trips)


def _crossing(narration: Narration, point: Cluster) -> Motion:
    """The means are shown and the best lights up. Then its point crosses to the splinter group."""
    row, travel = Head("", point), Timing(1.5, 0.8)
    target = cell_key(row, SPLINTER)
    cues = {target: Timing(travel.end), f"left {point.id}": Timing(1.9, 0.4)}
    return TURN._replace(cues=cues, trips=[Trip(cell_key(row, None), target, travel)])
