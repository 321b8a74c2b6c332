"""What DIANA says of its choices."""

import re

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.explanation.lines import plain
from hclust_teach.widgets.quiz.questions import WhichCluster
from tests.explanation.test_words import beats
from tests.support import samples


def pairs_apart(*widths):
    """Pairs of points, each far from the others, so that the pairs are split last."""
    return hc.cluster(
        [x for k, width in enumerate(widths) for x in (3**k * 10, 3**k * 10 + width)], "diana"
    )


def test_an_equally_wide_cluster_is_a_tie_that_can_be_taken():
    tree = pairs_apart(1, 1)
    assert [tuple(map(str, tie)) for tie in tree[1].ties] == [("p3", "p4")]
    assert "It is a tie with {p3,p4}. The lowest row goes first." in tree[1].explain()
    other = tree.take_tie(2)
    assert other[1].whole.members == (2, 3)
    assert "It is a tie with {p1,p2}. This one was chosen." in other[1].explain()


@pytest.mark.parametrize(
    ("pairs", "named"),
    [(4, "{p3,p4}, {p5,p6} and {p7,p8}"), (5, "{p3,p4}, {p5,p6}, {p7,p8} and others")],
)
def test_a_tie_names_three_rivals_at_most(pairs, named):
    assert f"It is a tie with {named}." in pairs_apart(*[1] * pairs)[pairs - 1].explain()


def test_a_diameter_has_the_digits_that_tell_it_from_the_next():
    step = pairs_apart(3**0.5, 3**0.5 + 0.001)[1]
    find = beats(step)[0]
    assert [row[-1].text for row in find.table.cells] == ["1.732", "1.733"]
    assert "is 1.733.\n  diameter = d(p3, p4) = 1.733\n" in step.explain()


def test_each_beat_is_named_for_what_happens_in_it():
    for data in samples(4, 12):
        for step in hc.steps(data, "diana"):
            moves = ["Splinter", *["Move"] * (len(step.moves) - 1)] if step.whole.count > 2 else []
            stops = ["No move"] if moves and len(moves) < step.whole.count - 1 else []
            assert [beat.name for beat in beats(step)] == ["Find", *moves, *stops, "Split"]


def test_a_large_split_says_who_starts_it_and_how_many_follow():
    step = hc.cluster(np.random.default_rng(0).normal(size=(201, 2)), "diana")[0]
    said = plain(beats(step)[1].passage.words)
    first, follow = re.search(r"p(\d+) is farthest.*Then (\d+) more points", said).groups()
    (group,) = (side for side in (step.left, step.right) if int(first) - 1 in side.members)
    assert int(follow) == group.count - 1


def test_the_quiz_confirms_the_cluster_and_its_diameter():
    question = WhichCluster(pairs_apart(1, 2)[1])
    assert question.judge((1, 0))[:2] == (True, "Right: {p3,p4} is split, at 2.")
