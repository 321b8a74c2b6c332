"""An explainer for each method. `EXPLAINERS` is the one place where the two are matched."""

from hclust_teach.engine import linkages
from hclust_teach.engine.definition import Definition
from hclust_teach.engine.divide import DIANA
from hclust_teach.engine.run import Run
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.methods import by_centres, by_pairs, by_update

EXPLAINERS: dict[object, type[Explainer]] = {
    linkages.SINGLE: by_pairs.SingleExplainer,
    linkages.COMPLETE: by_pairs.CompleteExplainer,
    linkages.AVERAGE: by_pairs.AverageExplainer,
    linkages.CENTROID: by_centres.CentroidExplainer,
    linkages.MEDIAN: by_centres.MedianExplainer,
    linkages.WARD: by_centres.WardExplainer,
    linkages.WARD_SSE: by_centres.SumOfSquaresExplainer,
    DIANA: by_pairs.DianaExplainer,
    # Any other method gets the explainer that is listed for its class.
    linkages.Linkage: by_update.ByUpdate,
    Definition: by_pairs.ByBlock,
}


def explainer_for(run: Run, decimals: int | None = None) -> Explainer:
    keys = (run.method, *type(run.method).__mro__)
    return next(EXPLAINERS[key] for key in keys if key in EXPLAINERS)(run, decimals)
