"""`hc.questions`: a seeded bank of questions."""

import itertools
import math
import random
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, overload

from hclust_teach.assessment.exams import formats
from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kind import kind_named
from hclust_teach.assessment.exams.kinds import KINDS
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.exercises import Exercise, clear_matrices
from hclust_teach.assessment.own_data import by_hand, samples
from hclust_teach.engine.divide import DIANA
from hclust_teach.engine.linkages import Linkage
from hclust_teach.engine.method import Method
from hclust_teach.engine.start import checked_method, method_for
from hclust_teach.explanation.lines import counted
from hclust_teach.exports.files import refuse_to_overwrite, whole_or_nothing
from hclust_teach.inputs.checks import is_sequence
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric, data_for, metric_for
from hclust_teach.inputs.options import checks_options, known_name, whole_number
from hclust_teach.progress import progress

USUAL_METHODS = ("single", "complete", "average")
MOST_QUESTIONS = 2_000
FEWEST_POINTS, WHOLE_UP_TO = 4, 8  # Data with more than WHOLE_UP_TO points is only sampled.
TRIES = 300  # The tries at one question on own data. The first third are strict: see `Draft`.
UNFIT = (
    "These points have ties or near ties, or a wrong method gives the right answer. More points "
    "would help."
)


class Bank(Sequence[Question]):
    """Questions, to save for Moodle, for Canvas, or as a paper exam."""

    def __init__(self, questions: Sequence[Question], seed: int) -> None:
        self._questions, self.seed = tuple(questions), seed

    @overload
    def __getitem__(self, index: int) -> Question: ...
    @overload
    def __getitem__(self, index: slice) -> "Bank": ...
    def __getitem__(self, index: int | slice) -> "Question | Bank":
        if isinstance(index, slice):
            return Bank(self._questions[index], self.seed)
        return self._questions[index]

    def __len__(self) -> int:
        return len(self._questions)

    @checks_options
    def save(
        self, path: str | PathLike[str], *, solutions: bool = False, title: str | None = None
    ) -> Path:
        """Write .xml for Moodle, .zip for Canvas, or an exam as .pdf, .tex, .html or .md.

        With `solutions=True`, an exam is its key. The other two always hold their answers.
        """
        write = formats.writer(path)
        for question in self:
            refuse_to_overwrite(question.data.origin.file, path)
        with whole_or_nothing(path) as draft:
            write(formats.Contents(self._questions, self.seed, title, solutions), draft)
        return Path(path)

    def __repr__(self) -> str:
        kinds = Counter(question.kind for question in self)
        listed = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        return f"{counted(len(self), 'question')}, seed {self.seed}: {listed}"


@checks_options
def questions(
    count: int,
    kinds: Any = None,
    *,
    methods: Any = None,
    data: Any = None,
    metric: Any = None,
    seed: int = 0,
) -> Bank:
    """Questions with no ties and exactly one right answer. A seed always gives the same ones.

    Parameters
    ----------
    kinds : str or list of str, optional
        Some of "merge", "entry", "height", "walkthrough", "dendrogram", "linkage", "cut" and
        "validity". The questions take them in turn.
    methods : a method, or a list of them
        By default single, complete and average linkage.
    data, metric : optional
        Your own data. From more than eight points, each question draws five or six.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.questions(3, ["entry", "cut"])
    3 questions, seed 0: 2 entry, 1 cut
    """
    count = whole_number("count", count, 1, MOST_QUESTIONS)
    seed = whole_number("seed", seed, 0, 2**63 - 1)
    if data is None and metric is not None:
        raise ValueError("A metric is for your own data. Pass data too, or leave the metric out.")
    # How the data was read is for the teacher to know, and has no place in a question.
    dataset = None if data is None else replace(data_for(data, metric), notes=())
    measure = None if dataset is None else metric_for(dataset, metric)
    chosen = [
        _method(method, dataset, measure) for method in _listed("methods", methods, USUAL_METHODS)
    ]
    turns = _methods_by_kind(kinds, chosen)
    made = _in_turn(turns, seed, dataset, measure, may_skip=kinds is None)
    bank = Bank([next(made) for _ in progress(range(count), "Questions")], seed)
    if unfit := [kind for kind in _methods_by_kind(kinds, chosen) if kind not in turns]:
        warnings.warn(f"The bank has no {' or '.join(unfit)} questions. {UNFIT}", stacklevel=3)
    return bank


def _in_turn(
    turns: dict[str, list[Method]],
    seed: int,
    data: Dataset | None,
    metric: Metric | None,
    may_skip: bool,
) -> Iterator[Question]:
    """Yields questions without end, taking the kinds in turn.

    A method or a kind that the data doesn't suit is taken out of `turns`.
    """
    seen: set[str] = set()
    for turn in itertools.count():
        for kind, methods in [*turns.items()]:
            while methods:
                # Each question is seeded by its kind and its turn, so adding other kinds or making
                # the bank longer does not change it.
                method = methods[(turn + KINDS.index(kind) + seed) % len(methods)]
                source = random.Random(f"question {kind} {method.title} {seed} {turn}")
                if question := _question(kind, _drafts(kind, method, source, data, metric), seen):
                    yield question
                    break
                methods.remove(method)
            else:
                del turns[kind]
                if not (may_skip and turns):
                    raise ValueError(f'No "{kind}" question could be made. {UNFIT}')


def _listed(what: str, given: Any, usual: Sequence[str]) -> list[Any]:
    given = given.split(",") if isinstance(given, str) else given
    items = list(usual if given is None else given if is_sequence(given) else [given])
    if not items:
        raise ValueError(f"{what} is empty. Leave it out, or choose from: {', '.join(usual)}.")
    return items


def _method(given: Any, data: Dataset | None, metric: Metric | None) -> Method:
    method = checked_method(data, given, metric) if data and metric else method_for(given)
    if not (isinstance(method, Linkage) or method is DIANA):
        raise ValueError('A question has to state its method. Give a name, such as "average".')
    if data and metric:
        metric.check(data)
        if len(data) < FEWEST_POINTS:
            raise ValueError(
                f"A question needs {FEWEST_POINTS} points or more, but the data has {len(data)}."
            )
    return method


def _methods_by_kind(kinds: Any, methods: list[Method]) -> dict[str, list[Method]]:
    turns = {}
    for kind in (known_name("kind", name, KINDS) for name in _listed("kinds", kinds, KINDS)):
        if suited := [m for m in methods if m is not DIANA or not kind_named(kind).needs_merges]:
            turns[kind] = suited
        elif kinds is not None:
            raise ValueError(
                f'The kind "{kind}" needs merges, and DIANA splits. Add a linkage to the methods.'
            )
    return turns


def _drafts(
    kind: str, method: Method, source: random.Random, data: Dataset | None, metric: Metric | None
) -> Iterator[Draft]:
    size = kind_named(kind).points
    if data is None or metric is None:
        for tries, tree in enumerate(clear_matrices(source, size, method)):
            yield Draft(Exercise(tree), source, strict=tries < TRIES)
        return
    whole = by_hand(data, method, metric, from_matrix=True) if len(data) <= WHOLE_UP_TO else None
    if whole:
        yield from (Draft(whole, source, strict=tries < 10) for tries in range(40))
    size = min(size, len(data) - 1)
    most = min(TRIES, 6 * math.comb(len(data), size)) if size >= FEWEST_POINTS else 0
    for tries, sample in enumerate(itertools.islice(samples(source, data, size), most)):
        if exercise := by_hand(sample, method, metric, from_matrix=True):
            yield Draft(exercise, source, strict=tries < most / 3)


def _question(kind: str, drafts: Iterator[Draft], seen: set[str]) -> Question | None:
    """The first new question that the drafts give.

    Few points allow only so many, so it may settle for a repeat. None if no draft gives any.
    """
    repeats, repeated = 0, None
    for draft in drafts:
        if question := kind_named(kind).make(draft):
            key = repr(
                (
                    kind,
                    question.method,
                    question.about,
                    question.data.names,
                    question.data.values.tolist(),
                )
            )
            repeats += key in seen
            if key not in seen or repeats > 5:
                seen.add(key)
                return question
            repeated = question
    return repeated
