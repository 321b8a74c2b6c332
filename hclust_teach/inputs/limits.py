"""The limits on the data's size, and the checks that refuse data beyond them."""

ENGINE_POINTS = 10_000
PLAYER_POINTS = 2_000
BLACKBOARD = 15  # Up to this many points, a whole table can be read at a glance.
HEAT_MAP_CELLS = 10_000_000
OWN_LINKAGE_POINTS = 500  # A student's function is called once for each pair of points.
FILE_BYTES = 1_000_000_000
WORKBOOK_CELLS = 2_000_000

# The live site's limits. Within them nothing needs SciPy, pandas or RapidFuzz, which it lacks.
LIVE_POINTS = 200
LIVE_VALUES = 10_000  # The most numbers in all the points, or letters in all the strings.
LIVE_BYTES = 1_000_000

# Beyond these, the squares that Euclidean distance and Ward need leave the range of a float.
LARGEST_VALUE = 1e145
SMALLEST_SPREAD = 1e-145


def check_size(
    points: int, limit: int = ENGINE_POINTS, taker: str = "Clustering", instead: str = ""
) -> None:
    """Refuse too few points, or more than `limit`."""
    if points < 2:
        raise ValueError(f"At least two points are needed, but the data has {points}.")
    if points > limit:
        raise ValueError(
            f"{taker} takes at most {limit:,} points, but the data has {points:,}. Take a sample, "
            f"or use hc.two_phase(data), which first reduces the rows to a few prototypes.{instead}"
        )


def check_drawable(points: int) -> None:
    """Refuse more points than the player, the figures and the exports take."""
    instead = " To see the finished tree, use tree.dendrogram(truncate=30)."
    check_size(
        points,
        PLAYER_POINTS,
        "A player, figure or export",
        instead if points <= ENGINE_POINTS else "",
    )


def check_pairs(points: int, taker: str) -> None:
    """Refuse more points than can be gone through pair by pair."""
    check_size(points, PLAYER_POINTS, taker, " tree.cophenetic_correlation() takes any tree.")
