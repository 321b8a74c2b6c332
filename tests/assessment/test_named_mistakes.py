"""Each named mistake's number, worked out from the printed question by the mistake's definition."""

import re
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

import hclust_teach as hc
from hclust_teach.explanation.tables import TextTable
from tests.assessment.test_questions import groups_in, top_down

USUAL = {"single": np.min, "complete": np.max, "average": np.mean}
SIMILARITIES = hc.datasets.five_similarities()
# The mistakes of each kind of question, with words that the student must be told.
OF_RAND = {
    "jaccard": "the Jaccard index",
    "only_together": "keep apart agree too",
    "purity": "the purity",
    "adjusted_rand": "the adjusted Rand index",
    "disagreement": "on which they differ",
}
OF_SILHOUETTES = {
    "with_itself": "distance to itself",
    "nearest_point": "from the nearest point",
    "sign": "a − b",
    "smaller_mean": "the smaller of a and b",
    "all_others": "all the other clusters",
}
OF_SPLITS = {"halved": "half of it", "average": "mean between", "single": "est between"}
OF_MERGES = {"halved": "half of it", "wrong_row": "the wrong row"} | {
    name: f"{name} linkage" for name in (*USUAL, "weighted", "centroid", "median", "ward")
}
DIRECT = {"direct": "in the table"}


class Printed:
    """A question's table, and the tree that follows from it. A cluster is a list of rows."""

    def __init__(self, question):
        table = next(block for block in question.task if isinstance(block, TextTable))
        self.names = [head.text for head in table.columns]
        self.table = np.array([[float(cell.text) for cell in row] for row in table.cells])
        self.distances = np.abs(self.table - self.table[0, 0])  # A similarity is 1 to itself.
        if question.method == "diana":
            Z = top_down(self.distances)
        else:
            Z = linkage(squareform(self.distances), question.method)
        clusters, self.joins = [[row] for row in range(len(self.names))], []
        for older, newer in np.sort(Z[:, :2].astype(int)):
            self.joins.append((clusters[older], clusters[newer]))
            clusters.append(clusters[older] + clusters[newer])

    def between(self, x, y):
        return self.table[np.ix_(x, y)]

    def clusters_before(self, join):
        done = self.joins[: self.joins.index(join)]
        made = [[row] for row in range(len(self.names))] + [x + y for x, y in done]
        return [cluster for cluster in made if not any(cluster in parts for parts in done)]


def cluster_numbers(question, names):
    groups = list(groups_in(re.search(r"gives the clusters (.*)", repr(question))[1]))
    return np.array([next(i for i, g in enumerate(groups) if name in g) for name in names])


def rand_mistakes(question):
    table = question.task[1]
    classes = [cell.text for cell in table.cells[0]]
    clusters = cluster_numbers(question, [head.text for head in table.columns])
    by_class, by_cluster = (
        np.array([x == y for x, y in combinations(labels, 2)]) for labels in (classes, clusters)
    )
    yield "jaccard", (by_class & by_cluster).sum() / (by_class | by_cluster).sum()
    yield "only_together", (by_class & by_cluster).mean()
    yield "purity", contingency_matrix(classes, clusters).max(axis=0).sum() / len(classes)
    yield "adjusted_rand", adjusted_rand_score(classes, clusters)
    yield "disagreement", (by_class != by_cluster).mean()


def silhouette_mistakes(question):
    def score(a, b):
        return (b - a) / max(a, b)

    printed = Printed(question)
    row = printed.names.index(re.search(r"silhouette of (.*)\?", repr(question))[1])
    clusters, distances = cluster_numbers(question, printed.names), printed.distances[row]
    own, outside = distances[clusters == clusters[row]], distances[clusters != clusters[row]]
    a = own.sum() / (len(own) - 1)
    b = min(distances[clusters == other].mean() for other in {*clusters} - {clusters[row]})
    yield "with_itself", score(own.mean(), b)
    yield "nearest_point", score(a, outside.min())
    yield "sign", (a - b) / max(a, b)
    yield "smaller_mean", (b - a) / min(a, b)
    yield "all_others", score(a, outside.mean())


def split_mistakes(printed, x, y):
    def entry_at(pick, rows, columns):
        return printed.between(rows, columns).flat[pick(printed.distances[np.ix_(rows, columns)])]

    yield "halved", entry_at(np.argmax, x + y, x + y) / 2
    yield "average", printed.between(x, y).mean()
    yield "single", entry_at(np.argmin, x, y)


def merge_mistakes(printed, method, other, new):
    """The height is the entry for `other` in the row that was made for `new`."""

    def entry(x, y):
        return USUAL[method](printed.between(x, y))

    a, b = next((x, y) for x, y in printed.joins if x + y == new)
    to_a, to_b, apart = entry(a, other), entry(b, other), entry(a, b)
    p, q, r = len(a), len(b), len(other)
    squares = np.square([to_a, to_b, apart])
    yield "halved", entry(new, other) / 2
    # Another linkage's update, on the right table.
    yield "single", min(to_a, to_b)
    yield "complete", max(to_a, to_b)
    yield "average", (p * to_a + q * to_b) / (p + q)
    yield "weighted", (to_a + to_b) / 2
    yield "centroid", np.sqrt(squares @ [p, q, -p * q / (p + q)] / (p + q))
    yield "median", np.sqrt(squares @ [1 / 2, 1 / 2, -1 / 4])
    yield "ward", np.sqrt(squares @ [p + r, q + r, -r] / (p + q + r))
    # Another linkage's definition, on the first table.
    yield from ((name, rule(printed.between(new, other))) for name, rule in USUAL.items())
    for third in printed.clusters_before((other, new)):
        if third not in (other, new):
            yield "wrong_row", entry(new, third)


def asked_pair(question):
    names = re.search(r"between (\S+) and (\S+)\?", repr(question)).groups()
    return [Printed(question).names.index(name) for name in names]


def joining_heights(table, rule, pair, clusters=None):
    """The heights at which a linkage joins two points, by each way of breaking its ties."""
    clusters = clusters or [(row,) for row in range(len(table))]
    entries = {(x, y): rule(table[np.ix_(x, y)]) for x, y in combinations(clusters, 2)}
    least, heights = min(entries.values()), set()
    for x, y in (parts for parts, entry in entries.items() if entry < least + 1e-9):
        if {*pair} <= {*x, *y}:
            heights.add(least)
        else:
            rest = [cluster for cluster in clusters if cluster not in (x, y)]
            heights |= joining_heights(table, rule, pair, [*rest, x + y])
    return heights


def depends_on_a_tie(question):
    """Whether a student with the wrong linkage could end with either of two numbers."""
    table, pair = Printed(question).table, asked_pair(question)
    return any(len(joining_heights(table, rule, pair)) > 1 for rule in USUAL.values())


def cophenetic_mistakes(question):
    printed, (i, j) = Printed(question), asked_pair(question)
    x, y = next((x, y) for x, y in printed.joins if {i, j} <= {*x, *y})
    yield "direct", printed.table[i, j]
    if question.method == "diana":
        yield from split_mistakes(printed, x, y)
        return
    yield from merge_mistakes(printed, question.method, x, y)
    for name, rule in USUAL.items():  # Another linkage's whole tree.
        (height,) = joining_heights(printed.table, rule, (i, j))
        yield name, height


def split_height_mistakes(question):
    printed, step = Printed(question), int(re.search(r"is step (\d)", repr(question))[1])
    return split_mistakes(printed, *printed.joins[-step])


def assert_named_truly(questions, mistakes_of, words):
    """Each name is given to its own number, each such number gets a name, and all names occur."""
    seen = set()
    for question in questions:
        (part,), mistakes = question.parts, list(mistakes_of(question))
        for band in part.mistakes:
            name = band.verdict.mistake
            numbers = [number for its_name, number in mistakes if its_name == name]
            assert any(abs(float(band.text) - n) < 0.00501 for n in numbers), (name, question)
            assert words[name] in band.verdict.reason
            seen.add(name)
        for name, number in mistakes:
            if number != pytest.approx(question.answer):
                assert question.check(number).mistake, (name, question)
    assert seen == set(words)


@pytest.fixture(scope="module")
def asking_for():
    bank = [
        *hc.questions(80, "validity", methods=[*USUAL, "diana"]),
        *hc.questions(60, "validity", methods="single"),  # Its chains give negative silhouettes.
        *hc.questions(9, "validity", methods="diana", data=SIMILARITIES),
    ]
    return lambda measure: [q for q in bank if q.about["measure"] == measure]


def test_the_mistakes_in_a_rand_index(asking_for):
    assert_named_truly(asking_for("rand"), rand_mistakes, OF_RAND)


def test_the_mistakes_in_a_silhouette(asking_for):
    questions = asking_for("silhouette")
    assert_named_truly(questions, silhouette_mistakes, OF_SILHOUETTES)
    assert {question.answer > 0 for question in questions} == {True, False}  # b > a, and a > b.


def test_the_mistakes_in_a_cophenetic_distance_by_merges(asking_for):
    questions = [q for q in asking_for("cophenetic") if q.method != "diana"]
    questions = [q for q in questions if not depends_on_a_tie(q)]
    assert_named_truly(questions, cophenetic_mistakes, OF_MERGES | DIRECT)


def test_the_mistakes_in_a_cophenetic_distance_by_splits(asking_for):
    questions = [q for q in asking_for("cophenetic") if q.method == "diana"]
    assert_named_truly(questions, cophenetic_mistakes, OF_SPLITS | DIRECT)


@pytest.mark.parametrize("data", [None, SIMILARITIES], ids=["distances", "similarities"])
def test_the_mistakes_in_the_height_of_a_split(data):
    questions = hc.questions(6, "height", methods="diana", data=data)
    assert_named_truly(questions, split_height_mistakes, OF_SPLITS)
