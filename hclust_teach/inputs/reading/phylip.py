"""Distances as PHYLIP and MEGA write them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import check_size
from hclust_teach.inputs.reading.matrix import Matrix
from hclust_teach.inputs.reading.text import Chunk, lines_of
from hclust_teach.inputs.tables.numerals import is_number

COUNT = re.compile(r"\s*+(\d{1,6})[ \t]*\n\s*+\S")
Naming = Callable[[str], tuple[str, list[str]]]  # A line's name, and the words after it.


def phylip(blocks: list[Chunk], n: int) -> Matrix | None:
    """Reads a PHYLIP matrix of n points, or returns None if the text is not one.

    The file has a count, and then a name and its distances for each point. A long row may wrap.
    """
    shapes = ([n] * n, range(1, n + 1), range(n), range(n, 0, -1), range(n - 1, -1, -1))
    most: list[tuple[int, str, Floats]] = []
    for naming in (_by_words, _by_columns, _first_word):
        for shape in shapes:
            lines = lines_of(blocks)
            next(lines)
            records = list(_records(lines, shape, naming))
            if len(records) == n > 1 and next(lines, None) is None:
                rows = [row for *_, row in records if len(row)]
                return Matrix(rows, [name for _, name, _ in records], notes=("A PHYLIP matrix.",))
            most = max(most, records, key=len)
    if len(most) < 2 or is_number(most[0][1]):
        return None
    wrong = next((number for number, _ in lines_of(blocks) if number > most[-1][0]), None)
    if wrong is None:
        raise ValueError(f"The first line promises {n} rows, but {len(most)} follow.")
    raise ValueError(f"Line {wrong} is not the next row of this PHYLIP matrix of {n}. Correct it.")


def _records(
    lines: Iterator[tuple[int, str]], shape: Sequence[int], naming: Naming
) -> Iterator[tuple[int, str, Floats]]:
    """Each row's last line, name and distances, for as long as they have this shape."""
    for i, (length, (number, line)) in enumerate(zip(shape, lines, strict=False)):
        name, words = naming(line)
        while len(words) < length and (more := next(lines, None)) and is_number(more[1].split()[0]):
            number, words = more[0], words + more[1].split()
        try:
            row = np.array(words, float)
        except ValueError:
            return
        own = i if shape[-1] == len(shape) else 0  # Where the diagonal is, if there is one.
        if not name or len(row) != length or (len(shape) in shape and row[own] != 0):
            return
        if i == 2:
            check_size(len(shape))
        yield number, name, row


def _first_word(line: str) -> tuple[str, list[str]]:
    name, *words = line.split()
    return name, words


def _by_words(line: str) -> tuple[str, list[str]]:
    """A line's name, of one word or several, and the words after it.

    The name is empty if it seems to have run into its first distance.
    """
    name, words = _first_word(line)
    more = list(takewhile(lambda word: not is_number(word), words))
    name = " ".join([name, *more])
    return "" if re.match(r".{10}.*\d\.\d+$", name) else name, words[len(more) :]


def _by_columns(line: str) -> tuple[str, list[str]]:
    """Splits a line as strict PHYLIP does: ten letters of name, and then the distances."""
    return "" if re.search(r"\t|\s\d+\.", line[:10]) else line[:10].strip(), line[10:].split()


def mega(text: str) -> Matrix:
    """Reads a MEGA file: names that begin with #, and then a triangle of distances.

    Commands, which begin with !, and notes in square brackets are passed over.
    """
    body = re.sub(r"\[[^\[\]]*\]|![^;]*;", " ", text.lstrip()[len("#mega") :])
    names = re.findall(r"#(\S+)", body)
    words: Iterable[str] = re.sub(r"#\S+", " ", body).split()
    entries = [float(word) for word in words if re.fullmatch(r"\d*\.?\d+([eE][-+]?\d+)?", word)]
    if (
        not re.search(r"(?i)datatype\s*=\s*dist", text)
        or not 0 < len(entries) == len([*words]) == len(names) * (len(names) - 1) / 2
    ):
        raise ValueError(
            "Of MEGA's files, only a whole triangle of distances can be read. Save sequences as "
            "FASTA, or distances as CSV."
        )
    table = np.zeros((len(names), len(names)))
    is_upper = re.search(r"(?i)dataformat\s*=\s*upper", text)
    table[np.triu_indices_from(table, 1) if is_upper else np.tril_indices_from(table, -1)] = entries
    return Matrix(table + table.T, names, notes=("A MEGA matrix.",))
