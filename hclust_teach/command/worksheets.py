"""`hclust-teach worksheet`: one sheet, or one for each student."""

import csv
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import hclust_teach as hc
from hclust_teach.command.roster import names_in
from hclust_teach.command.trees import own_data
from hclust_teach.data.options import whole_number
from hclust_teach.exports.files import refuse_to_overwrite, whole_or_nothing
from hclust_teach.progress import progress

if TYPE_CHECKING:
    from hclust_teach.practice.worksheet import Worksheet

MOST_STUDENTS = 1000
ON_EVERY_CORE = 50  # With this many students, starting more processes pays.

Maker = Callable[[int], "Worksheet"]


class Student(NamedTuple):
    number: int
    name: str | None
    seed: int


def worksheets(options: Namespace) -> None:
    output, names = Path(options.output), _names(options.students)
    if options.one_file and output.suffix.lower() != ".pdf":
        raise ValueError("--one-file makes a PDF for the printer. End the output's name in .pdf.")
    students = [Student(i + 1, name, options.seed + i) for i, name in enumerate(names)]
    endings = ("", "-key") if options.solutions else ("",)
    tags = [_tag(s, len(students)) for s in students] if options.students else [""]
    files = [
        [output.with_stem(output.stem + tag + end) for end in endings]
        for tag in ([""] if options.one_file else tags)
    ]
    table = [output.with_name(f"{output.stem}-answers.csv")] if options.students else []
    written = [*(path for own in files for path in own), *table]
    for path in written:
        refuse_to_overwrite(options.students, path)
        refuse_to_overwrite(options.file, path)
    settings = {"start": options.start, "data": own_data(options), "metric": options.metric}
    make: Maker = partial(_sheet, options.points, options.method, settings)
    first = make(options.seed)  # Any fault shows now, before a file is written.
    if (
        len(students) > 1
        and settings["data"] is not None
        and len(first.data) == len(settings["data"])
    ):
        print(
            "Every student has the same sheet. For samples, give fewer --points.", file=sys.stderr
        )
    answers = (
        _in_one(make, students, files[0]) if options.one_file else _apart(make, students, files)
    )
    for path in table:
        _write_answers(path, students, answers)
    more = f" and {len(written) - 2} more" if len(written) > 3 else ""
    print(f"Wrote {', '.join(map(str, written[: 2 if more else 3]))}{more}", file=sys.stderr)
    if more and table:
        print(f"Everyone's answers are in {table[0]}", file=sys.stderr)


def _names(given: str | None) -> list[str | None]:
    if given is None or re.fullmatch(r"-?\d+", given):
        return [None] * whole_number("--students", int(given or 1), 1, MOST_STUDENTS)
    names = names_in(Path(given).expanduser())
    whole_number("The number of students", len(names), 1, MOST_STUDENTS)
    return list(names)


def _tag(student: Student, count: int) -> str:
    name = "-" + re.sub(r"\W+", "-", student.name).strip("-")[:40] if student.name else ""
    return f"-{student.number:0{len(str(count))}}{name}"


def _sheet(points: int | None, method: str, settings: dict[str, Any], seed: int) -> "Worksheet":
    return hc.worksheet(points, method, seed, **settings)


def _save(make: Maker, student: Student, paths: list[Path]) -> list[str]:
    sheet = make(student.seed)
    for is_key, path in enumerate(paths):
        sheet.save(path, solutions=bool(is_key), name=student.name)
    return sheet.answers()


def _apart(make: Maker, students: list[Student], files: list[list[Path]]) -> list[list[str]]:
    done: Iterable[list[str]] = map(partial(_save, make), students, files)
    if len(students) >= ON_EVERY_CORE:
        from joblib import Parallel, delayed

        whole = [[path.absolute() for path in own] for own in files]  # Workers outlive a chdir.
        jobs = map(delayed(partial(_save, make)), students, whole)
        done = Parallel(-1, return_as="generator", max_nbytes=None)(jobs)
    return [answers for _, answers in zip(progress(students, "Sheets"), done, strict=True)]


def _in_one(make: Maker, students: list[Student], paths: list[Path]) -> list[list[str]]:
    from hclust_teach.exports.formats.pdf import write_documents

    sheets = [(make(student.seed), student.name) for student in progress(students, "Sheets")]
    for is_key, path in enumerate(paths):
        with whole_or_nothing(path) as draft:
            write_documents([sheet.document(bool(is_key), name) for sheet, name in sheets], draft)
    return [sheet.answers() for sheet, _ in sheets]


def _write_answers(path: Path, students: list[Student], answers: list[list[str]]) -> None:
    from hclust_teach.exports.formats.csv import ENCODING, as_text

    steps = range(1, len(answers[0]) // 2 + 1)
    with whole_or_nothing(path) as draft, draft.open("w", encoding=ENCODING, newline="") as file:
        rows = csv.writer(file)
        rows.writerow(
            [
                "number",
                "name",
                "sheet",
                *(f"{what} {step}" for step in steps for what in ("step", "height")),
            ]
        )
        for (number, name, seed), own in zip(students, answers, strict=True):
            cells = (cell if place % 2 else as_text(cell) for place, cell in enumerate(own))
            rows.writerow([number, as_text(name or ""), seed, *cells])
