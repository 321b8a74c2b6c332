"""`hclust-teach tables` and `hclust-teach export`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

import hclust_teach as hc
from hclust_teach.engine.tree import tree_of
from hclust_teach.exports.files import refuse_to_overwrite
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.inputs.options import is_known, known_name

READING = (
    "kind",
    "labels",
    "classes",
    "features",
    "header",
    "skip",
    "sheet",
    "delimiter",
    "decimal",
    "encoding",
    "transpose",
)
SAVING = ("title", "panels", "steps", "k", "height", "pace", "size", "decimals", "theme", "halved")
OF_PICTURES = ("orientation", "truncate", "no_columns", "against")


def tables(options: Namespace) -> None:
    tree = hc.cluster(_data(options), options.method, metric=options.metric)
    print(tree.tables(options.decimals, working=options.working))


def export(options: Namespace) -> None:
    refuse_to_overwrite(options.file, options.output)
    (_export_steps if options.picture is None else _export_picture)(options)
    print(f"Wrote {options.output}", file=sys.stderr)


def _export_steps(options: Namespace) -> None:
    from hclust_teach.exports.save import writer  # Loads matplotlib, which `tables` does without.

    writer(options.output, "write")
    for option in _given(options, OF_PICTURES):
        raise ValueError(f"--{option.replace('_', '-')} goes with a --picture, such as dendrogram.")
    data = _data(options)
    check_drawable(len(data))
    hc.cluster(data, options.method, metric=options.metric).save(
        options.output, **_given(options, SAVING)
    )


def _export_picture(options: Namespace) -> None:
    from hclust_teach.command.pictures import chosen_picture, save_picture

    special = ("k", "height", *OF_PICTURES, "halved", "panels", "steps", "pace", "decimals")
    kind = chosen_picture(options, [*_given(options, special)])
    save_picture(kind, tree_of(_data(options), options.method, metric=options.metric), options)


def _given(options: Namespace, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def own_data(options: Namespace) -> Dataset | None:
    """The teacher's data, or None if no file was named and the command is to make its own."""
    for option in () if options.file else _given(options, (*READING, "without")):
        raise ValueError(f"--{option} is for reading a file. Name one, or leave it out.")
    if options.standardize and not options.file:
        raise ValueError("--standardize is for your own data. Name a file, or leave it out.")
    return _data(options) if options.file else None


def _data(options: Namespace) -> Dataset:
    name, reading = options.file or "six_points", _given(options, READING)
    path = Path(name).expanduser()
    if options.file and (
        (path.exists() and not path.is_dir()) or path.suffix or len(path.parts) > 1
    ):
        if is_known(options.metric, ["gower"]):
            reading.setdefault("kind", "mixed")
        data = hc.read(path, **reading)
        print(f"{name}: {data}", file=sys.stderr)
    elif reading:
        raise ValueError(f'--{next(iter(reading))} is for reading a file, and "{name}" is none.')
    else:
        data = hc.datasets.EXAMPLES[known_name("file or example", name, hc.datasets.EXAMPLES)]()
    data = data.without(options.without) if options.without else data
    return data.standardized() if options.standardize else data
