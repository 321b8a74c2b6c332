"""Named sequences: FASTA, and PHYLIP alignments."""

import io
import re
from contextlib import suppress

FASTA = re.compile(r"\s*+>.*\n\s*+[A-Za-z*?.>-]")
ALIGNMENT = re.compile(r"\s*+(\d{1,9})[ \t]+(\d{1,9})\s*\n\S[^\n]{0,40}?[A-Za-z?. -]{4,}+(\n|$)")


def fasta(text: str) -> tuple[list[str], list[str]]:
    """The names and the sequences. A name is its title's first word, unless those repeat."""
    records = [record.partition("\n") for record in f"\n{text.lstrip()}".split("\n>")[1:]]
    titles = [title.rstrip() for title, _, _ in records]
    sequences = ["".join(lines.split()).upper() for _, _, lines in records]
    names = [title.strip().partition(" ")[0] for title in titles]
    return names if len(set(names)) == len(names) else titles, sequences


def alignment(text: str, count: int, length: int) -> tuple[list[str], list[str]]:
    from Bio import AlignIO

    for layout in ("phylip-relaxed", "phylip", "phylip-sequential"):
        with suppress(ValueError, IndexError):
            records = AlignIO.read(io.StringIO(text.lstrip("\n")), layout)
            if (len(records), records.get_alignment_length()) == (count, length):
                return [r.id for r in records], [str(r.seq).upper() for r in records]
    raise ValueError(
        f"The first line promises a PHYLIP alignment of {count} sequences of {length} letters, "
        "but they don't follow. Correct it, or save the sequences as FASTA."
    )
