"""`hc.read`, in three stages: bytes to text, text to a grid of cells, and that to a data set."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from hclust_teach.inputs.dataset import DataKind, Dataset, noted, with_origin
from hclust_teach.inputs.limits import FILE_BYTES
from hclust_teach.inputs.options import checks_options, known_name, whole_number
from hclust_teach.inputs.reading import arff, phylip, sequences
from hclust_teach.inputs.reading.grid import SPACES, Grid, text_grid
from hclust_teach.inputs.reading.table import Interpreter
from hclust_teach.inputs.reading.text import Chunk, blocks_of, decoded
from hclust_teach.inputs.words import shortened


@checks_options
def read(
    path: str | PathLike[str],
    *,
    kind: str | None = None,
    labels: Any = None,
    classes: Any = None,
    features: Any = None,
    header: bool | None = None,
    skip: int = 0,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    transpose: bool = False,
) -> Dataset:
    """Read a table from text or XLSX; or an ARFF, Orange, FASTA, PHYLIP or MEGA file.

    An option that is not given is worked out from the file, and where there is doubt an error asks
    for it. Print the result to see how it was read.

    Parameters
    ----------
    path : str or path
        A file, or the table itself as text of several lines.
    kind : "points", "distances", "similarities", "strings" or "mixed"
        Mixed features are numbers and categories, some of which may be missing.
    labels, classes : str, int or False
        A column's name, or its position counted from 1. False for none.
    features : list of str or int
        The columns to cluster on.
    header : bool
        Whether the first row names the columns.
    skip : int
        How many lines to pass over first.
    sheet : str or int
        A workbook's sheet, by its name or its position counted from 1.
    delimiter, decimal, encoding : str
    transpose : bool
        Whether the columns are the points, as where genes are in rows.

    Examples
    --------
    >>> read('''town;rain;sun
    ... Ayr;1,5;3
    ... Bath;2;4,5''')
    2 points with 2 features (rain, sun)
    Labels from "town".
    """
    if header is not None and not isinstance(header, bool):
        raise ValueError(
            f"header must be True or False, not {header!r}. To pass over lines, use skip."
        )
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    delimiter = {"tab": "\t", "\\t": "\t", "space": SPACES}.get(str(delimiter), delimiter)
    if delimiter is not None and (not isinstance(delimiter, str) or len(delimiter) != 1):
        raise ValueError(f'delimiter must be one character, "tab" or "space", not {delimiter!r}.')
    kind = None if kind is None else known_name("kind", kind, get_args(DataKind))
    skip = whole_number("skip", skip, 0, 1_000_000)
    if not isinstance(path, str | PathLike):
        raise ValueError(f"hc.read takes a file's name or a table as text, not {path!r:.60}.")
    file = None if isinstance(path, str) and "\n" in path else Path(path).expanduser()
    contents: Grid | list[Chunk]
    notes: list[str]
    if file is None:
        contents, notes = blocks_of(str(path).encode(errors="replace"), skip), []
    else:
        contents, notes = opened(file, encoding, sheet, skip)
    interpreter = Interpreter(kind, labels, classes, features, header, decimal)
    if isinstance(contents, Grid):
        with _adding(notes):
            data = interpreter.of_grid(contents)
    elif sheet is not None:
        raise ValueError("Only an XLSX workbook has sheets. Leave the option sheet out.")
    else:
        data = _declared(contents, interpreter) or interpreter.of_grid(
            text_grid(contents, delimiter, decimal), delimiter is not None
        )
    data = with_origin(noted(data, *notes), file=file and file.resolve())
    return data.transposed() if transpose else data


def opened(
    file: Path, encoding: str | None = None, sheet: str | int | None = None, skip: int = 0
) -> tuple[Grid | list[Chunk], list[str]]:
    """A workbook's cells or a file's text, and notes about them."""
    try:
        if (size := file.stat().st_size) > FILE_BYTES:
            raise ValueError(
                f'"{file}" has {size / 1e9:.2f} GB, and the limit is 1 GB. Take a sample of its '
                "rows, and cluster that with hc.two_phase."
            )
        raw = file.read_bytes()
    except OSError as error:
        problem = f"{error.strerror}. Check its name and folder."
        raise ValueError(f'"{shortened(file, 200)}" can\'t be read: {problem}') from None
    if raw.startswith(b"PK\x03\x04"):
        # Imported here, because it loads openpyxl.
        from hclust_teach.inputs.reading.spreadsheet import sheet_grid

        return sheet_grid(raw, sheet, skip)
    try:
        text, encoding = decoded(raw, encoding)
        is_utf8 = re.fullmatch(r"(?i)ascii|utf.?8.*", encoding)
        return blocks_of(text, skip), [] if is_utf8 else [f"Encoding: {encoding}."]
    except (LookupError, TypeError, UnicodeError):
        raise ValueError(
            f'The file can\'t be read as "{encoding}". Give its encoding, as in encoding="cp1252".'
        ) from None


def _declared(blocks: list[Chunk], interpreter: Interpreter) -> Dataset | None:
    """The data, if its first lines declare a format."""
    start = blocks[0].text()

    def text() -> str:
        return "".join(block.text() for block in blocks)

    if start.lstrip()[:6].casefold() == "#nexus":
        raise ValueError("This is a NEXUS file. Save sequences as FASTA, or distances as PHYLIP.")
    if start.lstrip()[:5].casefold() == "#mega":
        return interpreter.of_matrix(phylip.mega(text()))
    if arff.SIGNATURE.match(start):
        return interpreter.of_columns(arff.columns_of(text()))
    if interpreter.kind in (None, "strings") and sequences.FASTA.match(start):
        return _named(*sequences.fasta(text()), "FASTA sequences.")
    if interpreter.kind in (None, "strings") and (found := sequences.ALIGNMENT.match(start)):
        aligned = sequences.alignment(text(), int(found[1]), int(found[2]))
        return _named(*aligned, "A PHYLIP alignment.")
    if interpreter.kind not in ("points", "strings", "mixed") and (
        found := phylip.COUNT.match(start)
    ):
        matrix = phylip.phylip(blocks, int(found[1]))
        return matrix and interpreter.of_matrix(matrix)
    return None


def _named(names: list[str], strings: list[str], note: str) -> Dataset:
    if "" in strings:
        raise ValueError(f'"{shortened(names[strings.index("")])}" has no sequence. Remove it.')
    return noted(with_origin(Dataset.from_strings(strings), given_labels=tuple(names)), note)


@contextmanager
def _adding(notes: list[str]) -> Iterator[None]:
    """Adds the sheet's name to a ValueError, since the cause may be a wrong choice of sheet."""
    try:
        yield
    except ValueError as error:
        raise ValueError(" ".join([str(error), *notes[:1]])) from None
