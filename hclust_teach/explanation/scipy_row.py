"""A step's row of SciPy's linkage matrix, and what each of its numbers means."""

from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, mention
from hclust_teach.inputs.arrays import Floats


def scipy_row(explainer: Explainer, tree: Tree, matrix: Floats, number: int) -> Passage:
    """Explains the row of step `number` in `matrix`, which is the tree's SciPy linkage matrix."""
    n = len(tree.data)
    if number == 0:
        return Passage(f"Z = tree.to_scipy() has a row for each step. Points are 0 to {n - 1}.")
    index = tree.run.method.upward(range(n - 1))[number - 1]
    a, b, height, count = matrix[index].tolist()
    first, second = (
        mention(explainer.run.point(id) if id < n else tree.upward[id - n].whole)
        for id in (int(a), int(b))
    )
    shown = explainer.show(height, 2)
    return Passage(
        f"Z[{index}] = [{a:.0f}, {b:.0f}, {shown}, {count:.0f}] joins cluster {a:.0f}, which is "
        f"{first}, and cluster {b:.0f}, which is {second}, at height {shown}. Together they hold "
        f"{count:.0f} points, and later rows call them cluster {n + index}."
    )
