"""In a merge, the new row's numbers travel to the new column. This watches a film's frames."""

from itertools import groupby

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.drawing.marks import Text
from hclust_teach.engine.tree import tree_of
from hclust_teach.exports.slides.sheet import Sheet
from hclust_teach.exports.slides.tween import Tween
from hclust_teach.scene.tree_scene import TreeScene


def texts_at(tween, time):
    """The numbers on travelling cards, and the other texts that can be seen."""
    marks = [*tween.still, *tween.at(tween.progress(time))]
    texts = [mark for mark in marks if isinstance(mark.shape, Text) and mark.wiped > 0]
    return (
        [mark.shape for mark in texts if mark.role == "card-text"],
        [mark.shape for mark in texts if mark.role != "card-text"],
    )


def is_at(text, cell):
    return text.text == cell.text and np.allclose(text[:2], cell[:2], atol=3)


def new_row_and_column(sheet, beat, new):
    """Their cells without the diagonal, told apart only by where they stand in the still."""
    marks = sheet.marks("matrix", beat)
    numbers = [m.shape for m in marks if isinstance(m.shape, Text) and m.shape.text[:1].isdigit()]
    numbers.sort(key=lambda text: (round(text.y), text.x))
    size, place = len(beat.table.rows), [head.cluster for head in beat.table.rows].index(new)
    assert len(numbers) == size * size
    others = [other for other in range(size) if other != place]
    return [numbers[place * size + i] for i in others], [numbers[i * size + place] for i in others]


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_new_row_travels_to_the_new_column_which_fills_as_it_arrives(number):
    scene = TreeScene(tree_of(hc.datasets.six_points(), "average"))
    sheet, index = Sheet(scene), scene.stops[number]
    update, merge = scene.beat(index - 1), scene.beat(index)
    row, column = new_row_and_column(sheet, merge, scene.tree[number - 1].whole)
    tween = Tween(sheet, "matrix", update, merge)
    frames = [texts_at(tween, time) for time in np.arange(0, merge.motion.seconds + 0.01, 0.005)]
    cards = [(frame, card) for frame, (cards, _) in enumerate(frames) for card in cards]
    journeys = [list(way) for _, way in groupby(cards, lambda seen: seen[1].text)]
    for source, target, journey in zip(row, column, journeys, strict=True):
        (leaves, start), (arrives, end) = journey[0], journey[-1]
        assert is_at(start, source) and is_at(end, target)
        in_row, in_column = (
            [i for i, (_, texts) in enumerate(frames) if any(is_at(text, cell) for text in texts)]
            for cell in (source, target)
        )
        assert set(range(leaves, len(frames))) <= set(in_row)
        assert in_column == list(range(arrives + 1, len(frames)))
