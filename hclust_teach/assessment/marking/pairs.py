"""Is this the pair that merges, and if not, why not?"""

from collections.abc import Callable
from itertools import combinations

from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.tables import Pair


def pair_verdict(
    explainer: Explainer, step: Step, pair: Pair, shown: str, name: Callable[[Cluster], str] = str
) -> Verdict:
    """The verdict on a pair chosen to merge. `shown` is its entry, as the student sees it."""
    words, (left, right) = explainer.words, map(name, pair)
    if pair == (step.left, step.right) or pair in step.ties:
        return Verdict(True, None, f"Right: {left} and {right} merge at {shown}.")
    others = [explainer.entry(*other) for other in combinations(step.before.clusters, 2)]
    if (
        explainer.entry(*pair) == max(others, key=explainer.proximity.remoteness)
        and len(others) > 3
    ):
        said = f"{shown} is the {words.largest} entry. The {words.smallest} one merges first."
        return Verdict(False, "farthest_pair", said)
    said = f"{left} and {right} are at {shown}. There is a {words.smaller} entry."
    return Verdict(False, None, said)
