"""The files that a bank is saved as."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from hclust_teach.assessment.exams.question import Question

SUBJECT = "Hierarchical clustering"
SYSTEMS = {".xml": "moodle", ".zip": "qti"}
ON_PAPER = (".pdf", ".tex", ".html", ".md")


class Contents(NamedTuple):
    questions: Sequence[Question]
    seed: int
    title: str | None
    solutions: bool

    def by_kind(self) -> dict[str, list[tuple[str, Question]]]:
        """The questions by kind, each with a name for the teacher that leaves the method out."""
        kinds: dict[str, list[tuple[str, Question]]] = {}
        for question in self.questions:
            named = kinds.setdefault(question.kind, [])
            named.append((f"{question.kind} {len(named) + 1:03} (seed {self.seed})", question))
        return kinds


def writer(path: Any) -> Callable[[Contents, Path], None]:
    ending = Path(path).suffix.lower() if isinstance(path, str | os.PathLike) else ""
    if ending not in (*SYSTEMS, *ON_PAPER):
        raise ValueError(
            f'"{path}" must end in .xml for Moodle, .zip for Canvas, or for paper one of: '
            f"{', '.join(ON_PAPER)}."
        )
    write = import_module(f"{__name__}.{SYSTEMS.get(ending, 'paper')}").write
    return write if ending in SYSTEMS else partial(write, ending=ending)
