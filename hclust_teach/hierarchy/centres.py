"""The centre of each merged cluster."""

from hclust_teach.data.arrays import Floats
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.merge_run import MergeRun


class Centres:
    """`centres[cluster]`, in any coordinates: the mean, or the median linkage's midpoint."""

    def __init__(self, run: MergeRun, coordinates: Floats) -> None:
        self._run = run
        self._centres = list(coordinates)

    def __getitem__(self, cluster: Cluster) -> Floats:
        centres = self._centres
        while len(centres) <= cluster.id:
            a, b = self._run.clusters[len(centres)].parts
            share = 0.5 if self._run.linkage.basis == "midpoints" else b.size / (a.size + b.size)
            centres.append(centres[a.id] + share * (centres[b.id] - centres[a.id]))
        return centres[cluster.id]
