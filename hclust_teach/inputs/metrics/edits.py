"""Levenshtein distance: the fewest letters to change, insert or delete."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.limits import LIVE_POINTS, LIVE_VALUES


def letter_codes(words: Sequence[str]) -> Any:
    """The letters' code points, with a row for each word. Shorter words are padded with zeros."""
    return np.array(words, str).view(np.uint32).reshape(len(words), -1)


def edit_distances(words: Sequence[str]) -> Floats:
    if len(words) > LIVE_POINTS or sum(map(len, words)) > LIVE_VALUES:
        from rapidfuzz import distance, process

        scorer = distance.Levenshtein.distance
        return process.cdist(words, words, scorer=scorer, dtype=np.float64, workers=-1)
    table = np.zeros((len(words), len(words)))
    shortest_first = sorted(range(len(words)), key=lambda row: len(words[row]))
    for place, row in enumerate(shortest_first[1:], 1):
        rows = shortest_first[:place]
        others = [words[other] for other in rows]
        (costs,) = deque(_costs(words[row], others), maxlen=1)
        table[row, rows] = table[rows, row] = costs[range(place), [*map(len, others)]]
    return table


def _costs(word: str, others: Sequence[str]) -> Iterator[Any]:
    """For each beginning of the word in turn: the edits to each beginning of each other word."""
    letters = letter_codes(others)
    lengths = np.arange(letters.shape[1] + 1, dtype=np.int32)
    costs = np.tile(lengths, (len(others), 1))
    yield costs
    for letter in word:
        # The costs if this letter is changed (or matches), and if it is deleted.
        changing, costs = costs[:, :-1] + (letters != ord(letter)), costs + 1
        costs[:, 1:] = np.minimum(costs[:, 1:], changing)
        # Inserting a letter costs 1 more than the entry to the left.
        costs = np.minimum.accumulate(costs - lengths, axis=1) + lengths
        yield costs


def stages(a: str, b: str) -> list[str]:
    """One shortest way from a to b, an edit at a time.

    >>> stages("cat", "heat")
    ['cat', 'hcat', 'heat']
    """
    costs = [row[0].tolist() for row in _costs(a, [b])]
    i, j, way = len(a), len(b), [b]
    while costs[i][j]:
        if i and j and costs[i][j] == costs[i - 1][j - 1] + (a[i - 1] != b[j - 1]):
            i, j = i - 1, j - 1
        elif i and costs[i][j] == costs[i - 1][j] + 1:
            i -= 1
        else:
            j -= 1
        way.append(b[:j] + a[i:])
    return [*dict.fromkeys(reversed(way))]


def levenshtein(data: Dataset) -> Floats:
    return edit_distances(data.values)
