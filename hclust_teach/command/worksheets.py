"""`hclust-teach worksheet`: one sheet, or one for each student."""

import re
import sys
from argparse import Namespace
from pathlib import Path

import hclust_teach as hc
from hclust_teach.command.roster import names_in
from hclust_teach.data.options import whole_number
from hclust_teach.exports.files import refuse_to_overwrite
from hclust_teach.progress import progress

MOST_STUDENTS = 1000


def worksheets(options: Namespace) -> None:
    output, students = Path(options.output), _students(options.students)
    jobs = []
    for number, name in enumerate(students, 1):
        tag = f"-{number:0{len(str(len(students)))}}" if options.students else ""
        tag += "-" + re.sub(r"\W+", "-", name).strip("-")[:40] if name else ""
        endings = ("", "-key") if options.solutions else ("",)
        paths = [output.with_name(f"{output.stem}{tag}{end}{output.suffix}") for end in endings]
        for path in paths:
            refuse_to_overwrite(options.students, path)
        jobs.append((options.seed + number - 1, name, paths))
    for seed, name, paths in progress(jobs, "Sheets"):
        sheet = hc.worksheet(options.points, options.method, seed, start=options.start)
        for is_key, path in enumerate(paths):
            sheet.save(path, solutions=bool(is_key), name=name)
    written = [str(path) for *_, paths in jobs for path in paths]
    more = f" and {len(written) - 2} more" if len(written) > 2 else ""
    print(f"Wrote {', '.join(written[:2])}{more}", file=sys.stderr)


def _students(given: str | None) -> list[str | None]:
    if given is None or re.fullmatch(r"-?\d+", given):
        return [None] * whole_number("--students", int(given or 1), 1, MOST_STUDENTS)
    names = names_in(Path(given).expanduser())
    whole_number("The number of students", len(names), 1, MOST_STUDENTS)
    return list(names)
