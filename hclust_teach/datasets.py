"""One function for each built-in example."""

from collections.abc import Callable

from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.examples.animals_and_digits import animals, animals_with_attributes, digits
from hclust_teach.inputs.examples.shapes import (
    blobs,
    chain,
    elongated,
    moons,
    outliers,
    rings,
    unequal,
)
from hclust_teach.inputs.examples.textbook import (
    five_bacteria,
    five_objects,
    five_similarities,
    italian_cities,
    six_points,
    six_points_as_printed,
    six_points_matrix,
    words,
)

SHAPES = (blobs, moons, rings, chain, outliers, unequal, elongated)
EXAMPLES: dict[str, Callable[..., Dataset]] = {
    example.__name__: example
    for example in (
        six_points,
        six_points_as_printed,
        six_points_matrix,
        five_bacteria,
        italian_cities,
        five_objects,
        five_similarities,
        words,
        animals,
        *SHAPES,
        digits,
    )
}

__all__ = ["animals_with_attributes"]
__all__ += EXAMPLES
