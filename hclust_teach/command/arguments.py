"""What can be typed after `hclust-teach`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from hclust_teach import datasets
from hclust_teach.assessment.exams.kinds import KINDS
from hclust_teach.command import assignment, course, exams, lab, lessons, trees, worksheets
from hclust_teach.engine.start import named_methods
from hclust_teach.scene.chosen_panels import CHOICES


def parser() -> ArgumentParser:
    whole = ArgumentParser("hclust-teach", description="Step through hierarchical clustering.")
    commands = whole.add_subparsers(dest="command", required=True)

    def command(name: str, run: Any, description: str) -> ArgumentParser:
        one = commands.add_parser(
            name, help=description, description=description, allow_abbrev=False
        )
        one.set_defaults(run=run)
        return one

    opening = command("lab", lab.lab, "Copy the lessons to a folder and open JupyterLab there.")
    opening.add_argument(
        "folder", nargs="?", metavar="FOLDER", help=f"default: {lessons.USUAL_FOLDER}"
    )
    opening.epilog = "Further options go to Jupyter, as in: hclust-teach lab lessons --port=9000"

    tables = command("tables", trees.tables, "Print every table, until one cluster is left.")
    _tree_arguments(tables)
    tables.add_argument("--working", action="store_true", help="show the arithmetic too")

    export = command("export", trees.export, "Save a page, an animation, slides or a solution.")
    _tree_arguments(export)
    endings = ".html .gif .mp4 .pdf .pptx .png .svg .md .tex .csv .nwk"
    export.add_argument("-o", "--output", required=True, metavar="OUT", help=endings)
    export.add_argument("--title")
    export.add_argument("--panels", help=f"some of {','.join(CHOICES)}")
    export.add_argument("--steps", "--step", type=_steps, help="one step, or a range such as 2-4")
    export.add_argument("--k", "-k", type=int, help="cut into this many clusters")
    export.add_argument("--height", type=float, help="or cut at this height")
    export.add_argument("--pace", type=float, help="2 plays twice as fast")
    export.add_argument("--size", type=_size, help="in pixels (default: 1280x720)")
    export.add_argument("--theme", help="light (the default) or dark")
    export.add_argument("--halved", action="store_true", default=None, help="heights as in biology")
    plain = export.add_argument_group("a plain figure, in place of the steps")
    plain.add_argument("--picture", help="dendrogram, heatmap, tanglegram, silhouette or shepard")
    plain.add_argument("--orientation", help="where the root is: top, bottom, left or right")
    plain.add_argument("--truncate", type=int, metavar="LEAVES", help="fold the dendrogram")
    plain.add_argument(
        "--no-columns", action="store_true", default=None, help="keep a heat map's columns in order"
    )
    plain.add_argument("--against", metavar="NAME", help="a tanglegram's other method or metric")

    sheet = command("worksheet", worksheets.worksheets, "Make exercises for pencil and paper.")
    sheet.add_argument(
        "-o", "--output", default="worksheet.pdf", metavar="OUT", help=".pdf .html .tex .md"
    )
    _method_argument(sheet)
    sheet.add_argument("--points", type=int, help="3 to 10 (default: 6, or all of a small FILE)")
    sheet.add_argument("--seed", type=int, default=0, help="of the first sheet (default: 0)")
    sheet.add_argument("--start", default="points", help="points (the default) or matrix")
    sheet.add_argument(
        "--students", "--count", help="how many sheets, or a file with a name on each line"
    )
    sheet.add_argument(
        "--name-columns", type=_names, metavar="A,B,...", help="those of a class list with names"
    )
    sheet.add_argument("--solutions", action="store_true", help="write each sheet's key too")
    sheet.add_argument("--one-file", action="store_true", help="all the sheets in one PDF")
    _data_arguments(sheet)

    bank = command("questions", exams.questions, "Make a question bank, or an exam.")
    systems = ".xml for Moodle, .zip for Canvas; .pdf .tex .html .md"
    bank.add_argument("-o", "--output", required=True, metavar="OUT", help=systems)
    bank.add_argument("--count", "-n", type=int, default=8, help="(default: 8)")
    bank.add_argument("--kinds", help=f"some of {','.join(KINDS)}")
    bank.add_argument("--methods", "--method", help="(default: single,complete,average)")
    bank.add_argument("--seed", type=int, default=0, help="(default: 0)")
    bank.add_argument("--title")
    bank.add_argument("--solutions", action="store_true", help="write an exam's key too")
    _data_arguments(bank)

    task = command("assignment", assignment.assignment, "Write the assignment's nbgrader source.")
    task.add_argument("folder", nargs="?", default=".", metavar="FOLDER", help="nbgrader's course")

    site = command("course", course.course, "Build the lessons as a folder of static pages.")
    site.add_argument("folder", nargs="?", default="site", metavar="FOLDER")
    site.add_argument("--lessons", metavar="FOLDER", help="your own edited and saved notebooks")
    site.add_argument(
        "--live", action="store_true", help="with Python in the browser, and try.html; needs npm"
    )
    site.add_argument("--serve", action="store_true", help="then show it, on this computer only")
    return whole


def _method_argument(command: ArgumentParser) -> None:
    command.add_argument("--method", default="single", help=", ".join(named_methods()))


def _tree_arguments(command: ArgumentParser) -> None:
    _method_argument(command)
    command.add_argument("--decimals", type=int)
    _data_arguments(command)


def _data_arguments(command: ArgumentParser) -> None:
    examples = ", ".join(datasets.EXAMPLES)
    command.add_argument(
        "file", nargs="?", metavar="FILE", help=f"a table, or an example: {examples}"
    )
    command.add_argument("--metric", help="euclidean, manhattan, cosine, ...")
    command.add_argument("--standardize", action="store_true", help="use z-scores")
    command.add_argument("--without", type=_names, metavar="A,B,...", help="points to leave out")
    reading = command.add_argument_group("reading FILE (each is found out if left out)")
    reading.add_argument("--kind", help="points, distances, similarities, strings or mixed")
    reading.add_argument(
        "--labels", type=_column, metavar="COLUMN", help="a name, a number, or none"
    )
    reading.add_argument("--classes", type=_column, metavar="COLUMN")
    reading.add_argument("--features", type=_names, metavar="A,B,...")
    reading.add_argument("--header", action=BooleanOptionalAction)
    reading.add_argument("--skip", type=int, metavar="LINES")
    reading.add_argument("--sheet")
    reading.add_argument("--delimiter", help="a character, tab or space")
    reading.add_argument("--decimal", help=". or ,")
    reading.add_argument("--encoding", help="such as cp1250 or gbk")
    reading.add_argument(
        "--transpose", action="store_true", default=None, help="cluster the columns"
    )


def _names(text: str) -> list[str]:
    return text.split(",")


def _column(text: str) -> str | bool:
    return False if text == "none" else text


def _steps(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)(?:[-:](\d+))?", text)):
        raise ArgumentTypeError(f'"{text}" is no step or range of steps, such as 3 or 2-4')
    return int(match[1]), int(match[2] or match[1])


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)[xX×](\d+)", text)):
        raise ArgumentTypeError(f'"{text}" is no size, such as 1920x1080')
    return int(match[1]), int(match[2])
