"""`hclust-teach worksheet`: one sheet, or one for each student."""

import csv
import re
import shutil
import signal
import sys
import tempfile
import warnings
from argparse import Namespace
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import hclust_teach as hc
from hclust_teach.command.trees import own_data
from hclust_teach.exports.files import refuse_to_overwrite, whole_or_nothing
from hclust_teach.inputs.options import whole_number
from hclust_teach.progress import progress

if TYPE_CHECKING:
    from hclust_teach.assessment.worksheet import Worksheet

MOST_STUDENTS = 1000
ON_EVERY_CORE = 50  # With this many students, starting more processes pays.
MOST_REPEATS = 200  # The search for an unused sheet gives up after this many repeats in a row.

Maker = Callable[[int], "Worksheet"]


class Student(NamedTuple):
    number: int
    name: str | None
    seed: int


def worksheets(options: Namespace) -> None:
    output, names = Path(options.output), _names(options.students, options.name_columns)
    if options.one_file and output.suffix.lower() != ".pdf":
        raise ValueError("--one-file makes a PDF for the printer. End the output's name in .pdf.")
    settings = {"start": options.start, "data": own_data(options), "metric": options.metric}
    make: Maker = partial(_sheet, options.points, options.method, settings)
    first = make(options.seed)  # Any fault shows now, before a file is written.
    seeds = list(range(options.seed, options.seed + len(names)))
    if settings["data"] is None or len(first.data) < len(settings["data"]):
        seeds = _without_repeats(make, seeds)
    elif len(names) > 1:
        print(
            "Every student has the same sheet. For samples, give fewer --points.", file=sys.stderr
        )
    students = list(map(Student, count(1), names, seeds))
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
    answers = (
        _in_one(make, students, files[0]) if options.one_file else _apart(make, students, files)
    )
    for path in table:
        _write_answers(path, students, answers)
    more = f" and {len(written) - 2} more" if len(written) > 3 else ""
    print(f"Wrote {', '.join(map(str, written[: 2 if more else 3]))}{more}", file=sys.stderr)
    if more and table:
        print(f"Everyone's answers are in {table[0]}", file=sys.stderr)


def _names(given: str | None, columns: list[str] | None) -> list[str | None]:
    from hclust_teach.command.roster import names_in  # Loads the readers of files.

    if given is None or re.fullmatch(r"-?\d+", given):
        if columns:
            raise ValueError("--name-columns is for a class list. Give its file as --students.")
        return [None] * whole_number("--students", int(given or 1), 1, MOST_STUDENTS)
    names = names_in(Path(given).expanduser(), columns)
    whole_number("The number of students", len(names), 1, MOST_STUDENTS)
    return list(names)


def _without_repeats(make: Maker, seeds: list[int]) -> list[int]:
    """The seeds, with a spare in place of each whose sheet an earlier student already has."""
    given: set[tuple[tuple[str, ...], bytes]] = set()

    def is_new(seed: int) -> bool:
        data, before = make(seed).data, len(given)
        given.add((tuple(data.names), data.values.tobytes()))
        return len(given) > before

    repeats = [i for i, seed in enumerate(progress(seeds, "Choosing sheets")) if not is_new(seed)]
    chosen, spares = list(seeds), count(seeds[-1] + 1)
    for i in repeats:
        spare = next(filter(is_new, islice(spares, MOST_REPEATS)), None)
        if spare is None:
            print(
                f"Only {len(given)} different sheets were found for {len(seeds)} students, so some "
                "have the same sheet. Give other --points, or more data.",
                file=sys.stderr,
            )
            break
        chosen[i] = spare
    return chosen


def _tag(student: Student, total: int) -> str:
    name = "-" + re.sub(r"\W+", "-", student.name).strip("-")[:40] if student.name else ""
    return f"-{student.number:0{len(str(total))}}{name}"


def _sheet(points: int | None, method: str, settings: dict[str, Any], seed: int) -> "Worksheet":
    return hc.worksheet(points, method, seed, **settings)


def _save(make: Maker, student: Student, paths: list[Path]) -> list[str]:
    sheet = make(student.seed)
    for is_key, path in enumerate(paths):
        sheet.save(path, solutions=bool(is_key), name=student.name)
    return sheet.answers()


def _apart(make: Maker, students: list[Student], files: list[list[Path]]) -> list[list[str]]:
    """Writes each student's own files, and returns everyone's answers.

    The workers write to a temporary folder, because at Ctrl+C they are killed before they can tidy
    up.
    """
    answers = []
    with tempfile.TemporaryDirectory() as folder:
        made = [[Path(folder, path.name) for path in own] for own in files]
        with closing(_saving(make, students, made)) as done:
            for sources, paths, own in zip(made, progress(files, "Sheets"), done, strict=True):
                answers.append(own)
                for source, path in zip(sources, paths, strict=True):
                    with whole_or_nothing(path) as draft:
                        shutil.copyfile(source, draft)
    return answers


def _saving(make: Maker, students: list[Student], files: list[list[Path]]) -> Generator[list[str]]:
    """Each student's answers, as soon as that student's files are written."""
    if len(students) < ON_EVERY_CORE:
        yield from map(partial(_save, make), students, files)
        return
    from joblib import Parallel, delayed

    jobs = map(delayed(partial(_save, make)), students, files)
    warnings.filterwarnings("ignore", module="joblib")  # It remarks on jobs that were cancelled.
    # The workers start out ignoring Ctrl+C, or each would print a traceback.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        done = Parallel(-1, return_as="generator", max_nbytes=None)(jobs)
    finally:
        signal.signal(signal.SIGINT, usual)
    yield from done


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
