"""Reads the columns of a file in Weka's ARFF format."""

import re

from hclust_teach.inputs.tables.columns import Column
from hclust_teach.inputs.tables.roles import CLASS
from hclust_teach.inputs.words import shortened

SIGNATURE = re.compile(r"(?i)(\s*+%.*+)*+\s*+@relation\b")


def columns_of(text: str) -> list[Column]:
    """The file's attributes as columns.

    The classes are the attribute with a name such as "class", or else the last one, provided that
    its values are listed.
    """
    import arff

    # The parser would cut the fraction off an "integer", which Weka keeps; and it knows no dates.
    text = re.sub(r"(?im)^(\s*@attribute\s.*\s)integer\s*$", r"\1numeric", text)
    text = re.sub(r"(?im)^(\s*@attribute\s+(?:'.*'|\S+)\s+)date\b.*", r"\1string", text)
    try:
        file = arff.loads(text)
    except (arff.ArffException, ValueError, IndexError) as error:
        raise ValueError(f"This ARFF file can't be read ({shortened(error, 200)}).") from None
    listed = [j for j, (_, kind) in enumerate(file["attributes"]) if isinstance(kind, list)]
    named = (j for j in listed if CLASS.fullmatch(file["attributes"][j][0]))
    target = next(named, len(file["attributes"]) - 1)
    columns = []
    for j, (name, kind) in enumerate(file["attributes"]):
        cells = ["" if row[j] is None else str(row[j]) for row in file["data"]]
        if kind in ("NUMERIC", "REAL"):
            cells = [cell.removesuffix(".0") for cell in cells]
        columns.append(column := Column.of_texts(name, j, cells))
        if kind not in ("NUMERIC", "REAL"):
            column.declared = "class" if j == target and j in listed else "text"
    return columns
