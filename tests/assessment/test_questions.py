"""Each question is read back from its printed words, and answered by SciPy or by definition.

Set HCLUST_SEEDS to try more seeds than the few that are quick.
"""

import json
import os
import re
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import rand_score, silhouette_samples

import hclust_teach as hc
from hclust_teach.assessment.exams.parts import MultipleChoice, Number
from hclust_teach.drawing.marks import Drawing, Lines, Text
from hclust_teach.explanation.tables import TextTable
from tests.by_hand import assert_adds_up
from tests.support import HERE, METHODS

SEEDS = range(int(os.environ.get("HCLUST_SEEDS", "6")))
OWN = {
    "six": {"data": hc.datasets.six_points()},
    "tied": {"data": hc.datasets.six_points_matrix()},
    "animals": {"data": hc.datasets.animals(), "metric": "jaccard"},
    "blobs": {"data": hc.datasets.blobs()},
}


def top_down(table):
    """DIANA by its definition, as a linkage matrix."""
    waiting, splits = [tuple(range(len(table)))], []
    while waiting:
        whole = max(waiting, key=lambda rows: table[np.ix_(rows, rows)].max())
        waiting.remove(whole)
        rest, gone = list(whole), []
        while len(rest) > 1:
            gains = [
                table[i, rest].sum() / (len(rest) - 1) - (table[i, gone].mean() if gone else 0)
                for i in rest
            ]
            if gone and max(gains) <= 0:
                break
            gone.append(rest.pop(int(np.argmax(gains))))
        splits.append((whole, tuple(rest), tuple(sorted(gone))))
        waiting += [part for part in splits[-1][1:] if len(part) > 1]
    numbers, rows = {(i,): i for i in range(len(table))}, []
    for whole, a, b in reversed(splits):
        rows.append([numbers[a], numbers[b], table[np.ix_(whole, whole)].max(), len(whole)])
        numbers[whole] = len(table) + len(rows) - 1
    return np.array(rows, float)


class Student:
    """Has only the printed table, and the method's name."""

    def __init__(self, question, method=None):
        printed = next(
            (p for p in question.task if isinstance(p, TextTable) and len(p.rows) > 1), None
        )
        self.table = (
            np.array([[float(c.text) for c in row] for row in printed.cells])
            if printed
            else question.data.values
        )
        self.names, self.method = question.data.names, method or question.method
        if self.method == "diana":
            self.Z = top_down(self.table)
        else:
            self.Z = linkage(squareform(self.table), self.method.removesuffix("_sse"))
            self.Z[:, 2] = self.Z[:, 2] ** 2 / 2 if self.method == "ward_sse" else self.Z[:, 2]
        self.groups = [frozenset([name]) for name in self.names]
        for a, b, *_ in self.Z:
            self.groups.append(self.groups[int(a)] | self.groups[int(b)])

    def step(self, number):
        a, b, height, _ = self.Z[-number if self.method == "diana" else number - 1]
        return {self.groups[int(a)], self.groups[int(b)]}, height

    def cut(self, k):
        used = {int(x) for row in self.Z[: len(self.names) - k] for x in row[:2]}
        return {g for i, g in enumerate(self.groups[: 2 * len(self.names) - k]) if i not in used}


def groups_in(text):
    parts = text.split(" and ") if " and " in text else re.findall(r"\{.*?\}", text)
    return {frozenset(part.strip("{}").split(", ")) for part in parts}


def read_off(picture, names):
    """The cophenetic distances of a drawn tree, by its own ticks and names."""
    texts = [mark.shape for mark in picture.marks if isinstance(mark.shape, Text)]
    grid = next(mark.shape.paths for mark in picture.marks if mark.role == "grid")
    ticks = [float(t.text) for t in texts if re.fullmatch(r"[\d.]+", t.text)]
    scale = np.polyfit([line[0][0] for line in grid], ticks, 1)
    leaves = [t for t in texts if t.anchor == "end"]
    under = {
        round(t.y, 3): [
            next(
                i
                for i, n in enumerate(names)
                if n == t.text or (n.startswith(t.text.split("…")[0]) and "…" in t.text)
            )
        ]
        for t in leaves
    }
    brackets = [
        m.shape.paths[0] for m in picture.marks if isinstance(m.shape, Lines) and m.role != "grid"
    ]
    table = np.zeros((len(names),) * 2)
    while brackets:
        a, top, _, b = bracket = next(
            c for c in brackets if {round(c[0][1], 3), round(c[3][1], 3)} <= {*under}
        )
        brackets.remove(bracket)
        left, right = under.pop(round(a[1], 3)), under.pop(round(b[1], 3))
        table[np.ix_(left, right)] = table[np.ix_(right, left)] = np.polyval(scale, top[0])
        under[round((a[1] + b[1]) / 2, 3)] = left + right
    return squareform(table)


def entry_by_update(student, step, other):
    """By Lance and Williams's formula, along SciPy's merges."""
    power = 2 if student.method in ("centroid", "median", "ward", "ward_sse") else 1
    d = {
        frozenset((student.groups[i], student.groups[j])): student.table[i, j] ** power
        for i, j in combinations(range(len(student.names)), 2)
    }
    for number in range(1, step + 1):
        (a, b), _ = student.step(number)
        for c in student.cut(len(student.names) - number) - {a | b}:
            x, y, z = (d[frozenset(pair)] for pair in ((a, c), (b, c), (a, b)))
            p, q, r = len(a), len(b), len(c)
            d[frozenset((a | b, c))] = {
                "single": min(x, y),
                "complete": max(x, y),
                "average": (p * x + q * y) / (p + q),
                "weighted": (x + y) / 2,
                "centroid": (p * x + q * y) / (p + q) - p * q * z / (p + q) ** 2,
                "median": (x + y) / 2 - z / 4,
            }.get(student.method, ((p + r) * x + (q + r) * y - r * z) / (p + q + r))
    value = d[frozenset((a | b, other))]
    return value / 2 if student.method == "ward_sse" else value ** (1 / power)


def truths(question):
    """For each part: its number, or whether each option is right."""
    student, part, said = Student(question), question.parts[0], repr(question)
    number = int((re.findall(r"[Ss]tep (\d)", part.prompt) or [0])[0])
    options, n = getattr(part, "options", ()), len(student.names)
    pictures = [piece for piece in question.task if isinstance(piece, Drawing)]
    if question.kind == "walkthrough":
        for pair, height in map(student.step, range(1, n)):
            yield [groups_in(option.text) == pair for option in options]
            yield height
    elif question.kind == "merge":
        yield [groups_in(option.text) == student.step(number)[0] for option in options]
    elif question.kind == "height":
        yield student.step(number)[1]
    elif question.kind == "entry":
        other = re.search(r"entry for (.*)\?", part.prompt)[1].strip("{}").split(", ")
        yield entry_by_update(student, number, frozenset(other))
    elif question.kind == "dendrogram":
        drawn = [read_off(option.picture, student.names) for option in options]
        assert min(np.abs(a - b).max() for a, b in combinations(drawn, 2)) > 0.079 * np.max(drawn)
        yield [np.allclose(one, cophenet(student.Z)) for one in drawn]
    elif question.kind == "linkage":
        methods = (o.text.split()[0].lower() + "_sse" * ("squares" in o.text) for o in options)
        drawn = read_off(pictures[0], student.names)
        yield [np.allclose(drawn, cophenet(Student(question, m).Z), rtol=0.02) for m in methods]
    elif question.kind == "cut" and pictures:
        assert read_off(pictures[0], student.names) == pytest.approx(cophenet(student.Z))
        yield [groups_in(o.text) not in map(student.cut, range(1, n + 1)) for o in options]
    elif question.kind == "cut":
        value = float(re.search(r"(?:into|height) ([\d.]*\d)", part.prompt)[1])
        k = int(value) if "into" in part.prompt else fcluster(student.Z, value, "distance").max()
        yield [groups_in(option.text) == student.cut(k) for option in options]
    elif found := re.search("cophenetic distance between (.*) and (.*)\\?", part.prompt):
        yield squareform(cophenet(student.Z))[tuple(map(student.names.index, found.groups()))]
    else:
        groups = list(groups_in(re.search(r"gives the clusters (.*)", said)[1]))
        numbers = [
            next(i for i, group in enumerate(groups) if name in group) for name in student.names
        ]
        if found := re.search(r"silhouette of (.*)\?", part.prompt):
            yield silhouette_samples(student.table, numbers, metric="precomputed")[
                student.names.index(found[1])
            ]
        else:
            yield rand_score([cell.text for cell in question.task[1].cells[0]], numbers)


def assert_fair(question):
    assert not any(step.ties for step in question.tree)
    for part, truth in zip(question.parts, truths(question), strict=True):
        if isinstance(part, MultipleChoice):
            assert sum(truth) == 1 and [bool(option.verdict) for option in part.options] == truth
            assert all(option.verdict.message for option in part.options)
        else:
            assert part.verdict(truth) and part.verdict(part.right.text)
            assert not any(part.verdict(x) for b in part.mistakes for x in (b.low, b.text, b.high))
            assert part.right.high - part.right.low < 0.03 + 0.02 * abs(truth)
            assert len(question.parts) > 1 or question.answer == pytest.approx(truth)


@pytest.mark.parametrize("method", METHODS)
def test_exactly_one_answer_is_right(method):
    for seed in SEEDS:
        for question in hc.questions(8, methods=method, seed=seed):
            assert_fair(question)


@pytest.mark.parametrize("name", OWN)
def test_so_it_is_on_a_teachers_own_data(name):
    for seed in SEEDS[::3]:
        for question in hc.questions(8, seed=seed, **OWN[name]):
            assert_fair(question)
            assert set(question.data.names) <= set(OWN[name]["data"].names)
            assert len(question.data) == len(OWN[name]["data"]) or "These are" in repr(question)


def test_the_judge_is_that_of_check_distance():
    for question in hc.questions(27, "entry", methods=[*METHODS[:-1], hc.flexible()]):
        (part,), step = question.parts, question.tree[question.about["step"] - 1]
        other = ",".join(question.about["clusters"][1])
        edges = (end + hair for end in (part.right.low, part.right.high) for hair in (-1e-4, 1e-4))
        for answer in (*edges, part.right.text):
            assert bool(question.check(answer)) == bool(hc.check_distance(step, other, answer))
        for band in part.mistakes:
            theirs = hc.check_distance(step, other, band.text)
            assert not theirs and band.verdict.mistake == theirs.mistake is not None


def test_a_student_with_the_wrong_linkage_is_wrong_and_is_told_so():
    for question in hc.questions(30, "height"):
        for method in {"single", "complete", "average"} - {question.method}:
            verdict = question.check(Student(question, method).step(question.about["step"])[1])
            assert not verdict and verdict.mistake
    for question in hc.questions(30, "merge"):
        named = [o for o in question.parts[0].options if "linkage gives" in o.verdict.message]
        for option in named:
            theirs, _ = Student(question, option.verdict.mistake).step(question.about["step"])
            assert groups_in(option.text) == theirs
        assert named


def test_nothing_but_the_work_gives_the_answer_away():
    bank = hc.questions(
        120, ["dendrogram", "linkage", "merge"], methods=["ward", "single", "complete"]
    )
    places = [[*q.parts[0].lettered.values()].index(q.parts[0].right) for q in bank]
    assert min(map(places.count, range(4))) > 15
    for question in bank:
        if question.kind == "linkage":
            words = repr(question).split("Which method")[0]
            words += "".join(
                m.shape.text for m in question.task[-1].marks if isinstance(m.shape, Text)
            )
            assert not re.search("(?i)linkage|ward", words)
        if question.kind == "dendrogram":
            axes = [
                [m for m in o.picture.marks if m.role in ("grid", "small")]
                for o in question.parts[0].options
            ]
            assert axes == axes[:1] * 4


def test_each_worked_solution_adds_up_and_ends_in_the_answer():
    count = 0
    for question in hc.questions(48, methods=["average", "ward", "diana"]):
        said, part = repr(question.solution()), question.parts[-1]
        count += assert_adds_up(said)
        assert not isinstance(part, Number) or part.right.text in said
    assert count > 200


def test_a_walkthrough_is_marked_part_by_part():
    question = hc.questions(1, "walkthrough")[0]
    replies = [part.right.text for part in question.parts]
    replies[3] = 99
    assert [*map(bool, question.check(replies))] == [True] * 3 + [False] + [True] * 4


def pinned(question):
    """What a seed stands for. The wording may change."""
    part, answer = question.parts[0], question.answer
    answer = re.sub(
        r"\d+\.\d+", lambda x: f"{float(x[0]):.6g}", json.dumps([answer, question.about])
    )
    letter = (
        [*part.lettered.values()].index(part.right) if isinstance(part, MultipleChoice) else None
    )
    return [
        question.kind,
        question.method,
        squareform(question.data.values).tolist(),
        answer,
        letter,
    ]


def test_a_seed_gives_the_questions_that_it_always_gave():
    banks = json.loads((HERE / "stored" / "questions_v1.json").read_text())
    assert len(banks) == 4
    for stored in banks:
        options, wanted = stored["options"], stored["questions"]
        own = OWN.get(stored["data"], {})
        assert [*map(pinned, hc.questions(len(wanted), **options, **own))] == wanted
        assert [*map(pinned, hc.questions(2, **options, **own))] == wanted[:2]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"kinds": "merg"}, 'Did you mean "merge"'),
        ({"kinds": "entry", "methods": "diana"}, "DIANA splits"),
        ({"methods": np.max}, "Give a name"),
        ({"metric": "l1"}, "for your own data"),
        ({"data": [0, 1, 5]}, "4 points or more"),
        ({"data": [1, 2, 3, 4]}, "have ties"),
        ({"data": hc.datasets.five_similarities(), "methods": "ward"}, "needs Euclidean"),
    ],
)
def test_what_cannot_be_asked_is_refused(options, said):
    with pytest.raises(ValueError, match=said):
        hc.questions(2, **options)


@pytest.mark.parametrize("kind", ["dendrogram", "cut"])
def test_no_option_is_more_like_the_others_than_the_rest_are(kind):
    for question in hc.questions(24, kind):
        options = question.parts[0].options
        if kind == "dendrogram":
            shapes = [sorted(read_off(o.picture, question.data.names).round(6)) for o in options]
        else:
            shapes = [sorted(map(len, groups_in(option.text))) for option in options]
        assert "impossible" in question.about or min(map(shapes.count, shapes)) >= 2


def test_an_unusual_method_is_not_the_only_one_on_offer():
    for question in hc.questions(6, "linkage", methods="ward"):
        names = {option.text.split()[0] for option in question.parts[0].options}
        assert len(names - {"Single", "Complete", "Average"}) > 1


def test_own_data_is_rounded_and_says_nothing_of_how_it_was_read():
    rng = np.random.default_rng(3)
    table = squareform(rng.uniform(100, 900, 45).round(5))
    names = [f"a_long_name_{letter}" for letter in "abcdefghij"]
    data = hc.Dataset.from_distances(table, names).without(names[0])
    for question in hc.questions(9, ["height", "merge", "entry"], data=data):
        assert (question.data.values == question.data.values.round(2)).all()
        assert "rounded" in repr(question) and "Left out" not in repr(question)
        part = question.parts[0]
        verdicts = [one.verdict for one in (*getattr(part, "options", ()), part.right)]
        assert not re.search(r"C\d \(", repr(verdicts))
        assert_fair(question)
    printed = hc.worksheet(5, "average", data=data).data.values
    assert (printed == printed.round(3)).all()


def test_kinds_that_the_data_does_not_suit_are_left_out_unless_asked_for():
    with pytest.warns(UserWarning, match="The bank has no walkthrough"):
        assert len(hc.questions(8, methods="single", **OWN["tied"])) == 8
    with pytest.raises(ValueError, match='No "walkthrough" question'):
        hc.questions(8, ["height", "walkthrough"], methods="single", **OWN["tied"])


def test_whole_distances_are_not_called_rounded():
    said = repr(hc.questions(1, "height", data=hc.datasets.words())[0])
    assert "Levenshtein" in said and "rounded" not in said


def forty_rows(metric):
    """A teacher's data, and the distances between all of its rows."""
    rows = np.random.default_rng(5).normal(size=(40, 3)).round(2) * (1, 10, 100)
    if metric == "gower":
        return rows, squareform(pdist(rows / np.ptp(rows, axis=0), "cityblock") / 3)
    return rows, squareform(pdist(rows, metric))


@pytest.mark.parametrize("metric", ["gower", "mahalanobis"])
def test_a_samples_distances_are_those_of_the_whole_data(metric):
    rows, table = forty_rows(metric)
    for question in hc.questions(3, "height", data=rows, metric=metric):
        chosen = [int(name[1:]) - 1 for name in question.data.names]
        assert question.data.values == pytest.approx(table[np.ix_(chosen, chosen)], abs=0.0051)


@pytest.mark.parametrize(("metric", "said"), [("gower", "ranges"), ("mahalanobis", "covariance")])
def test_a_worksheet_says_that_its_scale_is_that_of_its_own_points(metric, said):
    rows, _ = forty_rows(metric)
    for start in ("points", "matrix"):
        assert f"the {said} of these 6 alone" in repr(
            hc.worksheet(6, data=rows, metric=metric, start=start)
        )
    assert "alone" not in repr(hc.worksheet(6, data=rows))
