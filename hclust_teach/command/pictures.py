"""`hclust-teach export --picture`: the plain figures, as files."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure

from hclust_teach.analysis.measures.cophenetic.figure import shepard
from hclust_teach.analysis.measures.validity import Validity
from hclust_teach.analysis.plots import dendrogram, heat_map, tanglegram
from hclust_teach.analysis.plots.finished_tree import FinishedTree
from hclust_teach.drawing.plotting.axes import extent
from hclust_teach.drawing.plotting.lettering import titled
from hclust_teach.drawing.style import THEMES
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.explanation.divergence import Divergence
from hclust_teach.exports.files import whole_or_nothing
from hclust_teach.exports.formats.svg import SETTINGS
from hclust_teach.exports.slides.sheet import DPI, USUAL_SIZE, checked_size
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.inputs.metrics import catalogue
from hclust_teach.inputs.options import is_known, known_name
from hclust_teach.inputs.words import one_line

ENDINGS = (".png", ".svg", ".pdf")
SHARP = 150  # Dots to the inch, unless a size is given.

# A figure's width and height in points, or None for its own size.
Size = tuple[float, float] | None


def _dendrogram(tree: Tree, options: Namespace, size: Size) -> Figure:
    finished = FinishedTree(tree, options.k, options.height, options.truncate, bool(options.halved))
    orientation = dendrogram.checked_orientation(options.orientation)
    figure = _figure(size or dendrogram.figure_size(finished, orientation), None)
    dendrogram.draw(figure.add_subplot(), finished, orientation, sets_margins=True)
    return figure


def _heatmap(tree: Tree, options: Namespace, size: Size) -> Figure:
    return heat_map.heatmap(tree, options.k, options.height, not options.no_columns, size)


def _tanglegram(tree: Tree, options: Namespace, size: Size) -> Figure:
    if (against := options.against) is None:
        raise ValueError("A tanglegram needs a second method or metric, as in --against complete.")
    is_metric = against != "max" and is_known(against, [*catalogue.METRICS, *catalogue.SPELLINGS])
    method, metric = (options.method, against) if is_metric else (against, options.metric)
    check_drawable(len(tree.data))
    trees = tree, tree_of(tree.data, method, metric=metric)
    return tanglegram.tanglegram(Divergence(trees), options.k, options.height, size)


def _silhouette(tree: Tree, options: Namespace, size: Size) -> Figure:
    if options.k is None and options.height is None:
        raise ValueError("A silhouette plot needs a cut, as in --k 3.")
    validity = Validity(tree, tree.k_for(options.k, options.height), None)
    return validity.figure(size and _figure(size, "constrained").add_subplot())


def _shepard(tree: Tree, options: Namespace, size: Size) -> Figure:
    figure = _figure(size or (400, 360), "constrained")
    shepard(tree, figure.add_subplot())
    return figure


def _figure(size: tuple[float, float], layout: Any) -> Figure:
    return Figure((size[0] / 72, size[1] / 72), layout=layout)


class PlainPicture(NamedTuple):
    draw: Callable[[Tree, Namespace, Size], Figure]
    options: tuple[str, ...]


PICTURES = {
    "dendrogram": PlainPicture(_dendrogram, ("k", "height", "orientation", "truncate", "halved")),
    "heatmap": PlainPicture(_heatmap, ("k", "height", "no_columns")),
    "tanglegram": PlainPicture(_tanglegram, ("k", "height", "against")),
    "silhouette": PlainPicture(_silhouette, ("k", "height")),
    "shepard": PlainPicture(_shepard, ()),
}


def chosen_picture(options: Namespace, given: list[str]) -> PlainPicture:
    """The chosen picture, with its options checked. `given` names those that were typed."""
    name = known_name("picture", options.picture, PICTURES)
    for option in given:
        if option not in PICTURES[name].options:
            raise ValueError(f"--picture {name} has no --{option.replace('_', '-')}. Leave it out.")
    if Path(options.output).suffix.lower() not in ENDINGS:
        raise ValueError(f"A picture's name must end in one of: {', '.join(ENDINGS)}.")
    return PICTURES[name]


def save_picture(kind: PlainPicture, tree: Tree, options: Namespace) -> None:
    ink, ground = THEMES[known_name("theme", options.theme or "light", THEMES)]
    inked = "text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"
    settings: dict[Any, Any] = dict.fromkeys(inked, ink)
    settings |= dict.fromkeys(("figure.facecolor", "axes.facecolor"), ground)
    dpi, size = float(SHARP), None
    if options.size:  # More pixels than a slide's make the picture sharper, not its text smaller.
        width, height = checked_size(options.size)
        dpi = DPI * max(0.85, 1.25 * min(width / USUAL_SIZE[0], height / USUAL_SIZE[1]))
        size = (width + 0.01) * 72 / dpi, (height + 0.01) * 72 / dpi
    with matplotlib.rc_context(SETTINGS | settings), whole_or_nothing(options.output) as draft:
        figure = kind.draw(tree, options, size)
        if options.title is not None:
            top = {} if figure.get_constrained_layout() else {"y": 1 - 5 / extent(figure)[1]}
            titled(figure.suptitle, one_line(options.title), **top)
        figure.savefig(draft, format=Path(options.output).suffix[1:].lower(), dpi=dpi)
