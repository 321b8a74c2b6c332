"""The array types that every layer shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]


def frozen[AnyArray: NDArray[Any]](array: AnyArray) -> AnyArray:
    """The same array, made read-only."""
    array.flags.writeable = False
    return array
