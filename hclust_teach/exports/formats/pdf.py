"""Vector slides, a page for each beat; and documents on A4 pages."""

from collections.abc import Sequence
from pathlib import Path

from hclust_teach.drawing.style import THEMES
from hclust_teach.explanation.blocks import Block
from hclust_teach.exports.a4_pages import A4, TEXT, pages
from hclust_teach.exports.options import ExportOptions
from hclust_teach.exports.slides.colouring import Colourer
from hclust_teach.exports.slides.pdf_pages import PdfPages
from hclust_teach.exports.slides.sheet import DPI
from hclust_teach.progress import progress


def write(options: ExportOptions, path: Path) -> None:
    sheet = options.sheet()
    unit = sheet.pixels * 72 / DPI  # In points.
    pdf = PdfPages(path, sheet.title, (sheet.width * unit, sheet.height * unit), sheet.theme.paper)
    for beat in map(options.scene.beat, progress(options.beats(), "Drawing pages")):
        pdf.add(
            (
                sheet.places[panel].left * unit,
                sheet.places[panel].top * unit,
                sheet.zooms[panel] * unit,
                sheet.coloured(panel, beat),
            )
            for panel in sheet.shown(beat)
        )
    pdf.save()


def write_document(title: str, blocks: Sequence[Block], path: Path) -> None:
    write_documents([(title, blocks)], path)


def write_documents(documents: Sequence[tuple[str, Sequence[Block]]], path: Path) -> None:
    """Writes documents into one PDF. Each starts a new sheet of paper, even printed two-sided."""
    theme = THEMES["light"]
    pdf, colourer = PdfPages(path, documents[0][0], A4, theme.paper), Colourer(None, theme)
    # A single document gets no progress bar. A worker process may be writing it, and a bar's lock
    # would outlive a killed worker.
    for document in progress(documents, "Drawing pages") if len(documents) > 1 else documents:
        own = pages(*document)
        for marks in own + [[]] * (len(own) % 2 if len(documents) > 1 else 0):
            pdf.add([(TEXT.left, TEXT.top, 1, colourer.coloured(marks, 0, ()))])
    pdf.save()
