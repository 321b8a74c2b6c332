"""Animals with features and names, and handwritten digits."""

import csv
from importlib.resources import files
from os import PathLike
from pathlib import Path

import numpy as np

from hclust_teach.inputs.dataset import Dataset


def animals() -> Dataset:
    """Forty-two well-known animals, with 26 yes-or-no facts and each one's class.

    The table is model-labelled: a language model filled it in from general knowledge, for the
    typical adult. It is for teaching clustering, and is no source for zoology.

    Examples
    --------
    >>> animals().labels[:3], animals().features[:3]
    (('dog', 'wolf', 'cat'), ('fur', 'feathers', 'scales'))
    """
    text = (files("hclust_teach.inputs.examples") / "animals.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    return Dataset.from_points(
        [[int(fact) for fact in row[2:]] for row in rows],
        labels=[row[0] for row in rows],
        features=header[2:],
        classes=[row[1] for row in rows],
    )


def animals_with_attributes(folder: str | PathLike[str]) -> Dataset:
    """Your own copy of Animals with Attributes: 50 animals and 85 features.

    The data is by Osherson et al., Kemp et al. and Lampert et al. It states no licence, so it
    is not included. `folder` holds classes.txt, predicates.txt and
    predicate-matrix-continuous.txt. Missing values stay -1, as in the published dendrogram.
    """
    names = ("classes.txt", "predicates.txt", "predicate-matrix-continuous.txt")
    paths = [Path(folder).expanduser() / name for name in names]
    for path in paths:
        if not path.is_file():
            raise ValueError(f'There is no {path.name} in "{folder}". It needs {", ".join(names)}.')
    labels, features = (np.loadtxt(path, dtype=str, usecols=-1).tolist() for path in paths[:2])
    labels = [label.replace("+", " ") for label in labels]
    return Dataset.from_points(np.loadtxt(paths[2]), labels, features=features)


def digits() -> Dataset:
    """scikit-learn's 1,797 handwritten digits of 8 x 8 pixels, from Alpaydin and Kaynak.

    Examples
    --------
    >>> digits().points.shape
    (1797, 64)
    """
    from sklearn.datasets import load_digits

    points, classes = load_digits(return_X_y=True)
    return Dataset.from_points(points, classes=classes)
