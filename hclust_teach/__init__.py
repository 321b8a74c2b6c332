"""Step through hierarchical clustering, one merge or split at a time.

>>> import hclust_teach as hc
>>> tree = hc.cluster(hc.datasets.six_points(), "complete")
>>> print(tree[0].left.label, tree[0].right.label)
p3 p6
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from hclust_teach import datasets
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import flexible
from hclust_teach.engine.split_run import Split
from hclust_teach.engine.start import steps
from hclust_teach.engine.steps import Merge, ProximityMatrix
from hclust_teach.hierarchy import Hierarchy, cluster
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.large_data import two_phase

if TYPE_CHECKING:
    from hclust_teach.assessment.exams.bank import questions
    from hclust_teach.assessment.marking.entries import check_distance
    from hclust_teach.assessment.programs.check import check_tree
    from hclust_teach.assessment.worksheet import worksheet
    from hclust_teach.comparison import compare
    from hclust_teach.explanation.source import source
    from hclust_teach.inputs.reading import read
    from hclust_teach.widgets.explore.widget import explore
    from hclust_teach.widgets.quiz.widget import quiz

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
    "read": "inputs.reading",
    "compare": "comparison",
    "check_distance": "assessment.marking.entries",
    "questions": "assessment.exams.bank",
    "check_tree": "assessment.programs.check",
    "worksheet": "assessment.worksheet",
    "source": "explanation.source",
    "explore": "widgets.explore.widget",
    "quiz": "widgets.quiz.widget",
}


def __getattr__(name: str) -> Any:
    if name not in _LATER:
        raise AttributeError(f"module 'hclust_teach' has no attribute {name!r}")
    return getattr(import_module(f"hclust_teach.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return __all__
