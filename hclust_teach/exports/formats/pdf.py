"""Vector slides, a page for each beat; and documents on A4 pages."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from hclust_teach.explanation.document import Block
from hclust_teach.exports.options import ExportOptions
from hclust_teach.figures.a4_pages import pages
from hclust_teach.figures.figure import OWN_SETTINGS, Painter
from hclust_teach.progress import progress
from hclust_teach.scene.marks import Drawing


def write(options: ExportOptions, path: Path) -> None:
    painter = Painter(options.sheet())
    beats = map(options.scene.beat, progress(options.beats(), "Drawing pages"))
    _write_pages(painter.sheet.title, map(painter.figure, beats), path)


def write_document(title: str, blocks: Sequence[Block | Drawing], path: Path) -> None:
    _write_pages(title, pages(title, blocks), path)


def _write_pages(title: str, figures: Iterable[Figure], path: Path) -> None:
    metadata = {"Title": title, "CreationDate": None}
    with matplotlib.rc_context(OWN_SETTINGS), PdfPages(path, metadata=metadata) as pdf:
        for figure in figures:
            pdf.savefig(figure)
