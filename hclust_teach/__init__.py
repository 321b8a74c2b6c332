"""Step through hierarchical clustering, one merge or split at a time.

>>> import hclust_teach as hc
>>> tree = hc.cluster(hc.datasets.six_points(), "complete")
>>> print(tree[0].left.label, tree[0].right.label)
p3 p6
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hclust_teach import datasets
from hclust_teach.data.dataset import Dataset
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import flexible
from hclust_teach.engine.split_run import Split
from hclust_teach.engine.steps import Merge, ProximityMatrix
from hclust_teach.hierarchy.methods import steps
from hclust_teach.hierarchy.tree import Hierarchy, cluster
from hclust_teach.hierarchy.two_phase import two_phase

if TYPE_CHECKING:
    from hclust_teach.data.reading import read
    from hclust_teach.exams.bank import questions
    from hclust_teach.exams.programs import check_tree
    from hclust_teach.explanation.source import source
    from hclust_teach.practice.comparison import compare
    from hclust_teach.practice.verdicts import check_distance
    from hclust_teach.practice.worksheet import worksheet
    from hclust_teach.widgets.explore import explore
    from hclust_teach.widgets.quiz import quiz

__all__ = [
    "Cluster",
    "Dataset",
    "Hierarchy",
    "Merge",
    "ProximityMatrix",
    "Split",
    "check_distance",
    "check_tree",
    "cluster",
    "compare",
    "datasets",
    "explore",
    "flexible",
    "questions",
    "quiz",
    "read",
    "source",
    "steps",
    "two_phase",
    "worksheet",
]

# These load pandas, IPython or the drawing code, so they are imported when first used.
_LATER = {
    "read": "data.reading",
    "compare": "practice.comparison",
    "check_distance": "practice.verdicts",
    "questions": "exams.bank",
    "check_tree": "exams.programs",
    "worksheet": "practice.worksheet",
    "source": "explanation.source",
    "explore": "widgets.explore",
    "quiz": "widgets.quiz",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'hclust_teach' has no attribute {name!r}")
    return getattr(import_module(f"hclust_teach.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return __all__
