"""Questions about measures: a Rand index, a silhouette or a cophenetic distance."""

from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from hclust_teach.analysis.measures.agreement.number import Agreement
from hclust_teach.analysis.measures.agreement.working import worked_rand
from hclust_teach.analysis.measures.cophenetic.number import cophenetic_distances
from hclust_teach.analysis.measures.silhouette.number import Silhouettes
from hclust_teach.analysis.measures.silhouette.working import SilhouetteWorking
from hclust_teach.assessment.exams import numbers
from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.naming import named, pair_text, partition_text
from hclust_teach.assessment.exams.numbers import Slip, band
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.engine.order import joining_steps
from hclust_teach.engine.tree import tree_of
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.digits import Digits
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import Cell, Head, TextTable
from hclust_teach.inputs.classes import Classes, known_classes

TWO = Digits(2)


def _question(draft: Draft) -> Question | None:
    return draft.shuffled([_rand, _silhouette, _cophenetic])[0](draft)


def _slip(value: float, name: str, said: str) -> Slip:
    return Slip([value], Verdict(False, name, said))


def _rand(draft: Draft) -> Question | None:
    data, k = draft.data, draft.shuffled([2, 3])[0]
    if not (data.classes and 1 < len({*map(str, data.classes)}) < draft.n):
        cut = draft.shuffled(range(2, draft.n - 1))[0]
        data = replace(data, classes=tuple(draft.shuffled(["x"] * cut + ["y"] * (draft.n - cut))))
    tree = tree_of(data, draft.tree.method)
    found = Agreement(Classes.of(known_classes(data)), tree.cut(k))
    rule = "The Rand index is the share of all pairs on which classes and clusters agree."
    slips = [
        _slip(
            found.jaccard,
            "jaccard",
            f"That is the Jaccard index, which leaves out the pairs that both keep apart. {rule}",
        ),
        _slip(
            found.f11 / found.pairs,
            "only_together",
            f"Pairs that both keep apart agree too. {rule}",
        ),
        _slip(found.purity, "purity", f"That is the purity. {rule}"),
        _slip(found.adjusted_rand, "adjusted_rand", f"That is the adjusted Rand index. {rule}"),
        _slip(
            1 - found.rand, "disagreement", f"That counts the pairs on which they differ. {rule}"
        ),
    ]
    sum_ = f"({found.f11} + {found.f00}) / {found.pairs} = {TWO.show(found.rand)}"
    right = band(TWO, [found.rand], Verdict(True, None, right_sum=sum_))
    prompt = "What is the Rand index of the clusters against the classes? Give 2 decimals."
    if (
        not (part := numbers.number(draft, TWO, prompt, right, found.rand, slips))
        or found.rand == 1
    ):
        return None
    classes = TextTable(
        [*map(Head, data.names)],
        [Head("class")],
        [[Cell(found.names[code]) for code in found.codes]],
    )
    task: list[Block] = [
        Passage(f"These {draft.n} points have known classes. {data.caveats}".strip()),
        classes,
        Passage(f"Cutting their tree gives the clusters {partition_text(tree.clusters(k))}."),
    ]
    about = {"measure": "rand", "k": k}
    return Question(
        "validity", tree, found.rand, about, task, [part], lambda: [*worked_rand(found, TWO)]
    )


def _score(a: float, b: float) -> float:
    return (b - a) / max(a, b)


def _silhouette(draft: Draft) -> Question | None:
    tree, k, explainer = draft.tree, draft.shuffled([2, 3])[0], draft.explainer
    found = Silhouettes.of(tree.run, tree.cut(k))
    distances = tree.run.proximity.as_distance(tree.run.distances)
    working = SilhouetteWorking(found, explainer, TWO)
    rule = working.rule().words
    for row in draft.shuffled(range(draft.n)):
        is_own = found.numbers == found.numbers[row]
        a, b, size = found.a[row], found.b[row], int(is_own.sum())
        if size < 2 or a == 0:
            continue
        outside = distances[row, ~is_own]
        slips = [
            _slip(
                _score(a * (size - 1) / size, b),
                "with_itself",
                f"That counts the point's distance to itself in a. {rule}",
            ),
            _slip(
                _score(a, outside.min()),
                "nearest_point",
                f"That takes b from the nearest point, and not from its whole cluster. {rule}",
            ),
            _slip(-_score(a, b), "sign", f"That is a − b. {rule}"),
            _slip(
                (b - a) / min(a, b),
                "smaller_mean",
                f"That divides by the smaller of a and b. {rule}",
            ),
        ]
        if k > 2:
            slips.append(
                _slip(
                    _score(a, outside.mean()),
                    "all_others",
                    f"That takes b from all the other clusters. {rule}",
                )
            )
        lines = working.of_point(row)
        fair = [_score(*means) for means in explainer.roundings([a, b])]
        right = band(TWO, fair, Verdict(True, None, right_sum=lines.working[-1]))
        prompt = f"What is the silhouette of {draft.data.names[row]}? Give 2 decimals."
        if part := numbers.number(draft, TWO, prompt, right, fair[0], slips):
            said = f"Cutting their tree gives the clusters {partition_text(tree.clusters(k))}."
            if tree.run.proximity.is_similarity:
                said += f" A distance is {tree.run.proximity.to_itself:g} less the similarity."
            task = [*draft.introduction(with_method=False), Passage(said)]
            about = {"measure": "silhouette", "k": k, "point": draft.data.names[row]}
            numbered = Passage(
                "The clusters are:",
                tuple(f"cluster {i}: {named(c)}" for i, c in enumerate(tree.clusters(k))),
            )
            solution = [numbered, working.rule(), lines]
            return Question("validity", tree, fair[0], about, task, [part], solution.copy)
    return None


def _cophenetic(draft: Draft) -> Question | None:
    tree, name = draft.tree, draft.words.distance
    joins = joining_steps(tree.upward, tree.order)
    for i, j in draft.shuffled([*combinations(range(draft.n), 2)]):
        step, direct = tree.upward[joins[i, j]], tree.run.distances.item(i, j)
        if step.whole.count == 2 or np.isclose(direct, step.height):
            continue
        points = pair_text(tree.run.point(i), tree.run.point(j))
        rule = f"The cophenetic {name} is the height at which the tree first joins them."
        slips = [_slip(direct, "direct", f"That is their {name} in the table. {rule}")]
        slips += [
            Slip([cophenetic_distances(r)[i, j]], draft.by_linkage(r))
            for r in draft.rivals
            if draft.merges
        ]
        prompt = f"What is the cophenetic {name} between {points}? {draft.in_decimals()}"
        if part := numbers.height(draft, prompt, step, slips):
            said = f"{rule} For {points}, that is step {step.number}, at {part.right.text}."
            working = partial(draft.worked, tree[: step.number], Passage(said))
            about = {"measure": "cophenetic", "points": (draft.data.names[i], draft.data.names[j])}
            return Question(
                "validity", tree, step.height, about, [*draft.introduction()], [part], working
            )
    return None


KIND = QuestionKind(_question, points=6)
