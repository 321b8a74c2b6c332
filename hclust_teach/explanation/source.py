"""The engine's real source, for lessons."""

import inspect
from collections.abc import Callable
from typing import Any

from hclust_teach.data.options import checks_options
from hclust_teach.engine.agglomerate import agglomerate
from hclust_teach.engine.divide import divide, splinter
from hclust_teach.engine.linkages import LINKAGES
from hclust_teach.hierarchy.methods import method_named


class Source(str):
    """Code that prints as it is, and is highlighted in a notebook."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


@checks_options
def source(method: str = "single") -> Source:
    """The functions that run when this method is used.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> "np.maximum(to_a, to_b)" in hc.source("complete")
    True
    """
    name = method_named(method)
    functions: tuple[Callable[..., Any], ...] = (divide, splinter)
    if name in LINKAGES:
        functions = agglomerate, LINKAGES[name].update
    return Source("\n\n".join(map(inspect.getsource, functions)).strip())
