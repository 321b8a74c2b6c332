"""What the product says in words is true of the numbers, which are worked out here afresh."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import to_tree
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from hclust_teach.explanation.lines import plain
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.solution import story
from tests.support import LINKAGES, cells, points, samples, scene_for

# Which of some entries each word picks.
PICKS = {"closest": min, "farthest": max, "most similar": max, "least similar": min}
PICKS |= {"smallest": min, "largest": max, "smaller": min, "larger": max}
ANY_PICK = f"({'|'.join(PICKS)})"
NAME = r"(p\d+|\{[p\d,]+\})"


def trees(method, seed=1, count=15):
    """Each with its first table: of distances, and of similarities where the method takes them."""
    for data in samples(seed, count, largest=8):
        square = squareform(pdist(data.points))
        yield hc.cluster(data, method), square
        if method in ("single", "complete", "average", "weighted", "diana"):
            yield hc.cluster(hc.Dataset.from_similarities(9 - square), method), 9 - square


def rows(name):
    return [int(number) - 1 for number in re.findall(r"\d+", name)]


def is_shown_as(value, text):
    return abs(value - float(text)) <= 0.5001 * 10.0 ** -len(text.partition(".")[2])


def beats(step):
    told = story(explainer_for(step.run), step, 15)
    return [told[beat] for beat in range(len(told))]


@pytest.mark.parametrize("method", ["single", "complete"])
def test_the_pair_that_is_named_attains_the_entry(method):
    count = 0
    for tree, square in trees(method):
        explainer = explainer_for(tree[0].run)
        for x, y, value in (cell for step in tree for cell in cells(step.after)):
            working = explainer.explain_entry(x, y)
            said = re.match(
                rf"Of their (\d+) .*, {NAME} and {NAME} are {ANY_PICK}",
                plain(working.passage.words),
            )
            assert bool(said) == (len(x) + len(y) > 2)
            if said:
                block, (i, j) = square[np.ix_(x.members, y.members)], rows(said[2] + said[3])
                assert square[i, j] == pytest.approx(value) == PICKS[said[4]](block.flat)
                assert (int(said[1]), list(working.pairs)) == (block.size, [(i, j)])
                assert (i in x.members) != (j in x.members) and {i, j} <= {*x.members, *y.members}
                count += 1
    assert count > 200


@pytest.mark.parametrize("method", LINKAGES)
def test_what_is_said_of_a_merge_is_true(method):
    for tree, _ in trees(method):
        is_similarity = tree.data.kind == "similarities"
        for step in tree:
            table = {frozenset((repr(x), repr(y))): value for x, y, value in cells(step.before)}
            find, merge = (plain(beat.passage.words) for beat in beats(step))
            a, b, word, shown = re.match(
                rf"{NAME} and {NAME} are {ANY_PICK}: (\S+) is", find
            ).groups()
            best = table[frozenset((a, b))]
            assert best == pytest.approx(PICKS[word](table.values())) and is_shown_as(best, shown)
            assert ("similar" in word) == is_similarity
            assert ("the only entry left" in find) == (len(table) == 1)
            for word in re.findall(rf"is the {ANY_PICK} entry", find):
                assert best == pytest.approx(PICKS[word](table.values()))
            for way, rival, *pair in re.findall(
                rf"just (under|over) the (\S+) between {NAME} and {NAME}", find
            ):
                assert is_shown_as(table[frozenset(pair)], rival)
                assert (
                    float(shown) < float(rival) if way == "under" else float(shown) > float(rival)
                )
            for pair in re.findall(rf"with {NAME} and {NAME}", find):
                assert table[frozenset(pair)] == pytest.approx(best) and set(pair) != {a, b}
            assert ("among others" in find) == (len(step.ties) > 2)
            assert is_shown_as(
                best, re.match(rf"{re.escape(f'{a} and {b}')} merge at ([\d.]*\d)", merge)[1]
            )
            assert ("(a tie)" in merge) == bool(step.ties)
            assert ("tree is complete" in merge) == (step is tree[-1])
            for word in re.findall(rf"is the {ANY_PICK} of the two", merge):
                for x, y, value in cells(step.after):
                    if step.whole in (x, y):
                        other = repr(y if x == step.whole else x)
                        assert value == PICKS[word](
                            table[frozenset((part, other))] for part in (a, b)
                        )


@pytest.mark.parametrize("method", ["centroid", "median"])
def test_an_inversion_is_named_just_where_there_is_one(method):
    count = 0
    for seed in range(12):
        tree = hc.cluster(np.random.default_rng(seed).random((9, 4)), method)
        for before, step in zip([tree[0], *tree], tree, strict=False):
            said = re.search(
                r"at ([\d.]+)\. That is below the last merge, at ([\d.]+):", step.explain()
            )
            assert bool(said) == (step.height < before.height)
            assert not said or (
                float(said[1]) < float(said[2]) and is_shown_as(before.height, said[2])
            )
            count += bool(said)
        assert repr(tree).count("(an inversion)") == sum(np.diff([s.height for s in tree]) < 0)
    assert count > 3


def test_what_is_said_of_a_split_is_true():
    for tree, square in trees("diana"):
        lean = -1 if tree.data.kind == "similarities" else 1
        for step in tree:
            find, *rounds, split = (plain(beat.passage.words) for beat in beats(step))
            name, word, shown = re.match(
                rf"{NAME} is .* its {ANY_PICK} points, is ([\d.]*\d)", find
            ).groups()
            widths = {
                repr(c): PICKS[word](square[i, j] for i, j in combinations(c.members, 2))
                for c in step.before.clusters
                if len(c) > 1
            }
            assert widths[name] == pytest.approx(PICKS[word](widths.values())) == step.height
            assert is_shown_as(step.height, shown)
            assert ("the only cluster" in find) == (len(widths) == 1)
            rest, gone = rows(name), []
            for said in rounds:
                to_rest = {i: square[i, [j for j in rest if j != i]].mean() for i in rest}
                margin = {
                    i: lean * (to_rest[i] - square[i, gone].mean() if gone else to_rest[i])
                    for i in rest
                }
                (point,) = rows(re.search(rf"{NAME} (is|comes)", said)[1])
                assert margin[point] == pytest.approx(max(margin.values()), abs=1e-9)
                assert ("similar" in said) == (lean < 0)
                assert ("starts the splinter" in said) == (not gone)
                assert ("moves end" in said) == (bool(gone) and margin[point] < 1e-9)
                assert ("It moves over" in said) == (bool(gone) and margin[point] > 1e-9)
                if "moves end" not in said:
                    gone.append(rest.pop(rest.index(point)))
            parts = re.match(rf"\S+ splits into {NAME} and {NAME}", split).groups()
            assert not rounds or sorted(map(rows, parts)) == sorted([sorted(gone), rest])
            assert ("tree is complete" in split) == (step is tree[-1])


@pytest.mark.parametrize("method", ["centroid", "ward", "ward_sse"])
def test_the_centroids_and_increases_that_are_named_are_the_points(method):
    for tree, _ in trees(method, count=9):
        for step in tree:
            text, own = step.explain(), tree.data.points
            for name, numbers in re.findall(rf"centroid of {NAME} = \((.*)\)", text):
                assert all(map(is_shown_as, own[rows(name)].mean(axis=0), numbers.split(", ")))
            assert ("centroid of" in text) or step is tree[-1]
            for added in re.findall(r"adding (\S+) to the sum", text):
                whole, a, b = (
                    len(c) * own[list(c.members)].var(axis=0).sum()
                    for c in (step.whole, step.left, step.right)
                )
                assert is_shown_as(whole - a - b, added)


@pytest.mark.parametrize("method", ["average", "diana"])
def test_scipys_row_names_the_clusters_that_it_joins(method):
    tree = hc.cluster(hc.datasets.six_points(), method)
    nodes = to_tree(tree.to_scipy(), rd=True)[1]
    for step in tree:
        said = plain(scene_for(tree).scipy_row(step.number).words)
        for id, name in re.findall(rf"cluster (\d+), which is {NAME}", said):
            assert sorted(nodes[int(id)].pre_order()) == sorted(rows(name))
        index, later = map(int, re.search(r"Z\[(\d+)\].*cluster (\d+)\.$", said).groups())
        assert later == 6 + index and sorted(nodes[later].pre_order()) == sorted(step.whole.members)


def test_a_comparison_says_who_agrees_with_whom():
    methods = ["single", "complete", "average", "ward"]
    for seed in range(6):
        comparison = hc.compare(points(np.random.default_rng(seed).random((9, 2))), methods)
        scene = scene_for(comparison)
        cuts = [[tuple(tree.cut(9 - done)) for tree in comparison.trees] for done in range(9)]
        first = next((done for done, own in enumerate(cuts) if len(set(own)) > 1), None)
        assert comparison.first_difference == first
        for done, own in enumerate(cuts[:-1] if first else ()):
            passage, ways = scene.beat(done).passage, len(set(own))
            assert ("so far" in passage.words, "Here they part" in passage.words) == (
                done < first,
                done == first,
            )
            assert f"{9 - done + (done == first)} clusters" in passage.words
            if done > first:
                assert ("agree again" in passage.words, "differ" in passage.words) == (
                    ways == 1,
                    ways == 4,
                )
                assert len(passage.working) == (ways if 1 < ways < 4 else 0)
                for line in passage.working:
                    named = [
                        cut
                        for cut, method in zip(own, methods, strict=True)
                        if method in line.lower()
                    ]
                    assert named == [cut for cut in own if cut == named[0]]
                    assert line.endswith("agree." if len(named) > 1 else "stands alone.")
