"""Whether any tree with level leaves could keep the distances exactly."""

from itertools import combinations

import numpy as np

from hclust_teach.engine.proximity import TOLERANCE
from hclust_teach.engine.run import Run
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import series
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.inputs.arrays import Ints


class Ultrametric:
    """True if in every triangle the two longest sides are equal. It prints as a sentence."""

    def __init__(self, run: Run) -> None:
        self._run, self._triangle = run, _failing_triangle(run)

    def __bool__(self) -> bool:
        return not self._triangle

    def __repr__(self) -> str:
        return _sentence(explainer_for(self._run), self._triangle)


def ultrametric_sentence(explainer: Explainer) -> str:
    return _sentence(explainer, _failing_triangle(explainer.run))


def _failing_triangle(run: Run) -> tuple[int, ...]:
    """Three rows whose two longest sides differ; empty if there are none.

    Points are added one at a time. If the earlier ones are ultrametric, it is enough to test the
    triangles that hold the new point and its nearest earlier one.
    """
    distances = run.proximity.as_distance(run.distances)
    for i in range(2, len(distances)):
        row = distances[i, :i]
        nearest = int(row.argmin())
        implied = np.maximum(row[nearest], distances[nearest, :i])
        misses: Ints = np.flatnonzero(np.abs(row - implied) > TOLERANCE * implied)
        if len(misses):
            return tuple(sorted((i, nearest, int(misses[0]))))
    return ()


def _sentence(explainer: Explainer, triangle: tuple[int, ...]) -> str:
    run, words = explainer.run, explainer.words
    what = "similarities" if run.proximity.is_similarity else "distances"
    if not triangle:
        return (
            f"The {what} are ultrametric: among any three points, the two {words.largest} are "
            "equal. So a tree can keep them exactly, and UPGMA's does."
        )
    sides = (run.distances.item(pair) for pair in combinations(triangle, 2))
    three = series([run.data.names[row] for row in triangle])
    _, middle, longest = sorted(sides, key=run.proximity.remoteness)
    extra = explainer.digits.extra_to_tell_apart(middle, longest)
    return (
        f"The {what} are not ultrametric: among {three}, "
        f"the two {words.largest} are {explainer.show(middle, extra)} and "
        f"{explainer.show(longest, extra)}, which differ. So no tree with level leaves keeps them "
        "exactly."
    )
