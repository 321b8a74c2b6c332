"""The engine's real source, for lessons."""

import inspect
import textwrap
from typing import Any

from hclust_teach.engine.start import method_for
from hclust_teach.inputs.options import checks_options


class Source(str):
    """Code that prints as it is, and is highlighted in a notebook."""

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


@checks_options
def source(method: Any = "single") -> Source:
    """The functions that run when this method is used.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> "np.maximum(to_a, to_b)" in hc.source("complete")
    True
    """
    functions = (textwrap.dedent(inspect.getsource(f)) for f in method_for(method).code())
    return Source("\n\n".join(functions).strip())
