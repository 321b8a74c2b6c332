"""Seeded shapes that bring out each linkage's character. Each has its groups as `classes`."""

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.options import whole_number


def blobs(n: int = 200, seed: int = 42) -> Dataset:
    """Four round groups, the same as scikit-learn's `make_blobs(centers=4, cluster_std=1.6)`.

    Examples
    --------
    >>> blobs()
    200 points with 2 features (x, y)
    """
    random = _start(n, seed)
    centres = random.uniform(-10, 10, (4, 2))
    classes = np.sort(np.arange(n) % 4)
    points = random.normal(centres[classes], 1.6)
    order = random.permutation(n)
    return Dataset.from_points(points[order], classes=classes[order])


def moons(n: int = 100, seed: int = 0) -> Dataset:
    """Two interlocking half circles, which only single linkage follows.

    Examples
    --------
    >>> len(moons(30))
    30
    """
    random = _start(n, seed)
    upper, lower = (_arc(count, np.pi) for count in _shares(n, 1, 1))
    return _jittered(random, 0.04, upper=upper, lower=(1, 0.5) - lower)


def rings(n: int = 100, seed: int = 0) -> Dataset:
    """A ring inside a ring.

    Examples
    --------
    >>> sorted(set(rings().classes))
    ['inner', 'outer']
    """
    random = _start(n, seed)
    inner, outer = (_arc(count + 1, 2 * np.pi)[1:] for count in _shares(n, 1, 2))
    return _jittered(random, 0.03, inner=0.4 * inner, outer=outer)


def chain(n: int = 60, seed: int = 0) -> Dataset:
    """Two groups with a thin bridge between them, which single linkage crosses.

    Examples
    --------
    >>> chain().classes.count("bridge")
    12
    """
    random = _start(n, seed)
    left, bridge, right = _shares(n, 2, 1, 2)
    return _jittered(
        random,
        0.02,
        left=_blob(random, left, (-2, 0), 0.55),
        bridge=np.column_stack([np.linspace(-1.4, 1.4, bridge), np.zeros(bridge)]),
        right=_blob(random, right, (2, 0), 0.55),
    )


def outliers(n: int = 60, seed: int = 0) -> Dataset:
    """Two groups and three stray points, which single linkage takes for clusters.

    Examples
    --------
    >>> outliers().classes.count("outlier")
    3
    """
    random = _start(n, seed)
    left, right = _shares(n - 3, 1, 1)
    return _jittered(
        random,
        0,
        left=_blob(random, left, (-2, 0), 0.5),
        right=_blob(random, right, (2, 0), 0.5),
        outlier=np.array([[-3.5, 4.0], [1.0, 4.3], [4.0, -3.8]]),
    )


def unequal(n: int = 100, seed: int = 0) -> Dataset:
    """A large, wide group beside a small, tight one. Complete and Ward break the large one.

    Examples
    --------
    >>> unequal().classes.count("small")
    10
    """
    random = _start(n, seed)
    large, small = _shares(n, 9, 1)
    # A sunflower's spiral fills a disc evenly.
    turns = np.arange(large)
    disc = np.sqrt((turns + 0.5) / large) * np.exp(2.39996j * turns)
    return _jittered(
        random,
        0.1,
        large=3 * np.column_stack([disc.real, disc.imag]),
        small=_blob(random, small, (4.5, 0), 0.15),
    )


def elongated(n: int = 100, seed: int = 0) -> Dataset:
    """Two long, parallel groups. Ward cuts across them.

    Examples
    --------
    >>> sorted(set(elongated().classes))
    ['lower', 'upper']
    """
    random = _start(n, seed)
    upper, lower = (np.linspace((-5, -1), (5, 1), count) for count in _shares(n, 1, 1))
    return _jittered(random, 0.13, upper=upper + np.array([0, 1]), lower=lower - (0, 1))


def _start(n: int, seed: int) -> np.random.RandomState:
    whole_number("n", n, 10, 10_000_000)
    # Unlike default_rng, RandomState promises the same numbers in every version of NumPy.
    return np.random.RandomState(whole_number("seed", seed, 0, 2**32 - 1))


def _shares(n: int, *parts: int) -> list[int]:
    return np.diff(np.cumsum([0, *parts]) * n // sum(parts)).tolist()


def _arc(count: int, angle: float) -> Floats:
    angles = np.linspace(0, angle, count)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _blob(
    random: np.random.RandomState, count: int, centre: tuple[float, float], spread: float
) -> Floats:
    return random.normal(centre, spread, (count, 2))


def _jittered(random: np.random.RandomState, noise: float, **groups: Floats) -> Dataset:
    points = np.concatenate(list(groups.values()))
    classes = [name for name, group in groups.items() for _ in group]
    return Dataset.from_points(points + random.normal(0, noise, points.shape), classes=classes)
