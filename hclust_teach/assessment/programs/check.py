"""`hc.check_tree`: where a student's own program first goes wrong, and why."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.assessment.programs.following import Miss, Setting, first_miss
from hclust_teach.assessment.programs.linkage_matrix import (
    Fault,
    StudentRow,
    as_table,
    readable_rows,
)
from hclust_teach.assessment.programs.tolerance import in_32_bits, is_lost_in_32_bits
from hclust_teach.engine import linkages
from hclust_teach.engine.agglomerate import BottomUp
from hclust_teach.engine.linkages import LINKAGES, Linkage
from hclust_teach.engine.start import checked_method, start
from hclust_teach.explanation.as_text import block_text
from hclust_teach.explanation.lines import counted
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.solution import story
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.limits import check_size
from hclust_teach.inputs.metrics.catalogue import METRICS, data_for, metric_for
from hclust_teach.inputs.options import checks_options


@dataclass(frozen=True, repr=False)
class TreeVerdict(Verdict):
    """The verdict on a linkage matrix.

    `step` is the first wrong step, counted from 1. It is None if no step is wrong, or if none could
    be read.
    """

    step: int | None = None


@checks_options
def check_tree(Z: Any, data: Any, method: Any, *, metric: Any = None) -> TreeVerdict:
    """Check a linkage matrix in SciPy's format. Either side of any tie is right.

    Returns
    -------
    TreeVerdict
        True only if it is `.correct`. It has the first wrong `.step`, a `.message` with the table
        at that step, and the `.mistake`'s name, or None if no known one explains it.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> assert hc.check_tree([[0, 1, 1, 2], [2, 3, 4, 3]], [0, 1, 5], "single")
    >>> verdict = hc.check_tree([[0, 1, 1, 2], [2, 3, 5, 3]], [0, 1, 5], "single")
    >>> verdict.step, verdict.mistake
    (2, 'complete')
    """
    dataset = data_for(data, metric)
    measure = metric_for(dataset, metric)
    check_size(len(dataset))
    setting = Setting(dataset, checked_method(dataset, method, measure), measure)
    try:
        _check(Z, setting)
    except Fault as fault:
        where = f"Step {fault.step} is wrong. " if fault.step else ""
        return TreeVerdict(False, fault.mistake, where + fault.message, step=fault.step)
    return TreeVerdict(True, None, f"Right: all {counted(len(dataset) - 1, 'step')}.")


def _check(given: Any, setting: Setting) -> None:
    rows, unreadable = readable_rows(as_table(given, len(setting.data)))
    if unreadable and not isinstance(setting.method, BottomUp):  # Splits are read from the end.
        raise Fault(None, unreadable.mistake, unreadable.message)
    miss = first_miss(rows, setting)
    wrong_size = next((i for i, row in enumerate(rows) if row.size != row.true_size), None)
    if wrong_size is not None and (miss is None or wrong_size < miss.place):
        row = rows[wrong_size]
        said = (
            f"Z[{wrong_size}] gives the size {row.size:g}, but clusters {row.numbers[0]} and "
            f"{row.numbers[1]} hold {row.true_size} points together."
        )
        raise Fault(setting.method.upward(range(1, len(setting.data)))[wrong_size], "sizes", said)
    if miss:
        mistake, why = _diagnosis(rows, setting, miss)
        raise Fault(miss.step.number, mistake, _told(miss, rows[miss.place], why))
    if unreadable:
        raise unreadable


def _diagnosis(rows: Sequence[StudentRow], setting: Setting, miss: Miss) -> tuple[str | None, str]:
    """The name and wording of a known mistake that explains the rows, or (None, "")."""
    for name, said, other, changed in _suspects(rows, setting):
        # A suspected method may not suit the data.
        with suppress(ValueError), np.errstate(all="ignore"):
            if first_miss(changed, other) is None:
                return name, said
    height = miss.step.run.proximity.as_distance(miss.step.height)
    error = rows[miss.place].height - height
    if in_32_bits([row.height for row in rows]) and is_lost_in_32_bits(miss.step.run, error):
        return "rounding", "32-bit floats can't tell these distances apart. Use 64 bits."
    if not miss.is_pair and any(round(height, d) == rows[miss.place].height for d in range(8)):
        return "rounding", "It is rounded. Keep every digit."
    return None, ""


def _suspects(
    rows: Sequence[StudentRow], setting: Setting
) -> Iterator[tuple[str, str, Setting, Sequence[StudentRow]]]:
    """Each mistake: its name, its words, and a setting and rows that agree if it was made."""
    data, method, metric = setting

    def with_heights(change: Any) -> list[StudentRow]:
        return [row._replace(height=float(change(row.height))) for row in rows]

    if method is linkages.WARD:
        said = (
            "Your heights are the increase in the sum of squares. Ward's height is √(2 × increase)."
        )
        yield "sum_of_squares", said, setting._replace(method=linkages.WARD_SSE), rows
    if method is linkages.WARD_SSE:
        said = "Your heights are Ward's, √(2 × increase). Give the increase itself."
        yield "height", said, setting._replace(method=linkages.WARD), rows
    for other in LINKAGES.values():
        if other is not method:
            yield (
                other.name,
                f"Your matrix is that of {other.title}.",
                setting._replace(method=other),
                rows,
            )
    if isinstance(method, linkages.ByCentres):
        said = (
            "The update was used on plain distances. It holds for their squares: square the "
            "three, and take the root at the end."
        )
        yield "unsquared", said, setting._replace(method=_unsquared(method)), rows
    said = "Your heights are squared. Take the root."
    yield "squared", said, setting, with_heights(lambda height: np.sqrt(abs(height)))
    if data.kind == "similarities":
        said = "Your heights are similarities. A linkage matrix has distances: give 1 − s."
        yield "height", said, setting, with_heights(lambda height: 1 - height)
    said = "Your heights are halved, as biologists draw them. Give the whole distance."
    yield "halved", said, setting, with_heights(lambda height: 2 * height)
    square = Dataset.from_points(next(start(data, "single", metric, {})).run.distances)
    said = (
        "The square table of distances was taken for points, one to a row. SciPy's linkage does "
        "that: give it squareform(table)."
    )
    yield "square_as_points", said, Setting(square, method, METRICS["euclidean"]), rows
    for name in ("euclidean", "sqeuclidean", "manhattan") if data.points is not None else ():
        said = f"Your distances are those of {METRICS[name].title}, not {metric.title}."
        yield (
            "squared" if name == "sqeuclidean" else "metric",
            said,
            setting._replace(metric=METRICS[name]),
            rows,
        )


def _unsquared(linkage: Linkage) -> Linkage:
    if linkage is linkages.WARD_SSE or linkage is linkages.WARD:
        return Linkage("unsquared", linkages.WARD_SSE.update, "")

    def update(to_a: Any, to_b: Any, between: float, **sizes: Any) -> Any:
        roots = {"to_a": np.sqrt(to_a), "to_b": np.sqrt(to_b), "between": between**0.5}
        return linkage.update(**roots, **sizes) ** 2

    return Linkage("unsquared", update, "")


def _told(miss: Miss, row: StudentRow, why: str) -> str:
    step, explainer = miss.step, explainer_for(miss.step.run)
    right = step.run.proximity.as_distance(step.height)
    theirs = (
        f"Z[{miss.place}] has clusters {row.numbers[0]} and {row.numbers[1]} at {row.height:.7g}"
    )
    ours = f"the height is {right:.7g}"
    if miss.is_pair:
        ours = (
            f"the next {step.run.method.action} is of {step.left} and {step.right}, at {right:.7g}"
        )
    told = story(explainer, step, ON_SCREEN)[0]
    names = (
        f"Point 0 is {explainer.data.names[0]}, point 1 is {explainer.data.names[1]}, and so on."
    )
    return "\n\n".join(
        [
            f"{theirs}, but {ours}. {why}".strip(),
            f"The table at that step. {names}",
            block_text(told.table),
            block_text(told.passage),
        ]
    )
