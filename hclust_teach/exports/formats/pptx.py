"""PowerPoint: a slide for each beat. Its title, table and caption are text that can be edited."""

import io
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Emu, Inches

from hclust_teach.drawing import style
from hclust_teach.drawing.plotting.fonts import in_reading_order
from hclust_teach.drawing.plotting.png import as_png
from hclust_teach.explanation.lines import plain
from hclust_teach.exports.options import ExportOptions
from hclust_teach.exports.slides.frames import Frames
from hclust_teach.exports.slides.sheet import CAVEAT, HEADING, TITLE
from hclust_teach.exports.slides.typesetting import CELLS, WORKING, SetTable
from hclust_teach.progress import progress
from hclust_teach.scene.layouts import Place, kind_of
from hclust_teach.scene.scene import Beat
from hclust_teach.scene.table_fit import NOTE

TITLE_ONLY = 5  # The index of this layout in the default template.
PLAIN_TABLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid".


def write(options: ExportOptions, path: Path) -> None:
    deck = Deck(options)
    for beat in map(options.scene.beat, progress(options.beats(), "Drawing slides")):
        deck.add(beat)
    deck.file.save(str(path))


class Deck:
    def __init__(self, options: ExportOptions) -> None:
        self.sheet = sheet = options.sheet(enlarged=max(1, 1920 / max(options.size)))
        self.frames, self.file = Frames(sheet), Presentation()
        # PowerPoint's units (EMUs) in one of the sheet's.
        self.unit = Inches(40 / 3) / max(sheet.width, sheet.height)
        self.file.slide_width, self.file.slide_height = (
            Emu(max(Inches(1), round(side * self.unit))) for side in (sheet.width, sheet.height)
        )
        # The template's slide size is labelled "screen4x3".
        del self.file.element.sldSz.attrib["type"]
        self._list_notes_master()
        background = self.file.slide_master.background.fill
        background.solid()
        background.fore_color.rgb = RGBColor.from_string(sheet.theme.paper[1:])
        about = self.file.core_properties
        about.title, about.last_modified_by, about.comments = sheet.title[:255], "", ""

    def _list_notes_master(self) -> None:
        """Lists the notes master in the deck. Keynote needs that, and python-pptx leaves it out."""
        link = self.file.part.relate_to(self.file.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
        entry = f'<p:notesMasterId r:id="{link}"/>'
        masters = f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>"
        self.file.element.sldMasterIdLst.addnext(parse_xml(masters))

    def add(self, beat: Beat) -> None:
        sheet = self.sheet
        slide = self.file.slides.add_slide(self.file.slide_layouts[TITLE_ONLY])
        self._add_title(slide, beat)
        pictures = [panel for panel in sheet.shown(beat) if panel in sheet.pictures]
        self.frames.still(beat, pictures)
        for panel in pictures:
            self._add_picture(slide, panel, beat)
        if "matrix" in sheet.places:
            self._add_table(slide, sheet.table(beat), beat)
        if place := sheet.places.get("caption"):
            caption = sheet.caption(beat)
            lines = [(in_reading_order(plain(beat.passage.words)), caption.em)]
            sums = [line for line, _ in caption.lines]
            per_row = -(-len(sums) // max(1, caption.rows)) or 1
            for i in range(0, len(sums), per_row):
                lines.append((";   ".join(sums[i : i + per_row]), WORKING * caption.em))
            self._add_text(slide, "Caption", place, lines)
        notes = plain("\n".join((beat.passage.words, *beat.passage.working)))
        slide.notes_slide.notes_text_frame.text = in_reading_order(notes)

    def _emus(self, place: Place) -> list[Emu]:
        return [Emu(round(length * self.unit)) for length in place]

    def _add_title(self, slide: Any, beat: Beat) -> None:
        sheet, title = self.sheet, slide.shapes.title
        left, _, width, height = sheet.places["title"]
        place = Place(left, 8, width - HEADING, TITLE - 12)
        title.left, title.top, title.width, title.height = self._emus(place)
        self._fill(title, [(sheet.title, sheet.title_size())], PP_ALIGN.LEFT, bold=True)
        place = place._replace(left=left + place.width, width=HEADING)
        heading = self._add_text(slide, "Step", place, [(beat.heading, 23)], PP_ALIGN.RIGHT)
        for shape in (title, heading):
            shape.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        if sheet.caveats:
            place = Place(left, TITLE - 8, width, height - TITLE + 8)
            self._add_text(slide, "Caveats", place, [(sheet.scene.caveats, CAVEAT)])

    def _add_text(
        self,
        slide: Any,
        name: str,
        place: Place,
        lines: list[tuple[str, float]],
        align: PP_ALIGN = PP_ALIGN.LEFT,
    ) -> Any:
        shape = slide.shapes.add_textbox(*self._emus(place))
        shape.name = name
        self._fill(shape, lines, align)
        return shape

    def _fill(
        self, shape: Any, lines: list[tuple[str, float]], align: PP_ALIGN, bold: bool = False
    ) -> None:
        frame = shape.text_frame
        frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.NONE
        frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
        for i, (text, size) in enumerate(lines):
            paragraph = frame.add_paragraph() if i else frame.paragraphs[0]
            run, paragraph.alignment = paragraph.add_run(), align
            run.text, run.font.size, run.font.bold = text, Emu(round(size * self.unit)), bold
            run.font.color.rgb = RGBColor.from_string(self.sheet.theme.ink[1:])

    def _add_picture(self, slide: Any, panel: str, beat: Beat) -> None:
        sheet, region = self.sheet, self.frames.region(panel, beat)
        pixels = self.frames.pixels[region]
        place = Place(region[1].start, region[0].start, pixels.shape[1], pixels.shape[0])
        picture = slide.shapes.add_picture(
            io.BytesIO(as_png(pixels, sheet.theme.paper)),
            *self._emus(Place(*(length / sheet.pixels for length in place))),
        )
        picture.name = kind_of(panel).capitalize()
        picture._element.nvPicPr.cNvPr.set("descr", sheet.pictures[panel].described(beat.step))

    def _add_table(self, slide: Any, table: SetTable, beat: Beat) -> None:
        fitted, em, panel = table.fitted, table.em, self.sheet.places["matrix"]
        height = (fitted.height - (NOTE if fitted.note else 0)) * em
        place = Place(panel.left + table.left, panel.top + table.top, fitted.width * em, height)
        shape = slide.shapes.add_table(1, 1, *self._emus(place))
        shape.name = "Table"
        # The table is written as XML, because python-pptx is slow to set each cell's properties.
        empty = shape.table._tbl
        empty.getparent().replace(empty, parse_xml(self._table_xml(table, beat)))
        if fitted.note:
            place = place._replace(top=place.top + height, height=NOTE * em)
            self._add_text(slide, "Note", place, [(fitted.note, min(em, 20))], PP_ALIGN.CENTER)

    def _table_xml(self, set_table: SetTable, beat: Beat) -> str:
        table, fitted, em = set_table.table, set_table.fitted, set_table.em * self.unit
        colours, _ = self.sheet.scene.colours_at(beat.step)

        def edge(side: str, cluster: Any) -> str:
            """A cluster's colour, on one side of its head."""
            if cluster is None:
                return ""
            colour = (*style.PALETTE, style.NEUTRAL)[colours[self.sheet.scene.spans[cluster.id][0]]]
            return f'<a:ln{side} w="{round(0.14 * em)}">{_fill_xml(colour)}</a:ln{side}>'

        def row(height: float, cells: list[str]) -> str:
            return f'<a:tr h="{round(height * em)}">{"".join(cells)}</a:tr>'

        heads = [
            self._cell_xml(lines, "", em, edge("B", head.cluster))
            for head, lines in zip(table.columns, fitted.columns, strict=True)
        ]
        rows = [row(fitted.head_height, [self._cell_xml([""], "", em), *heads])]
        for i, head in enumerate(table.rows):
            cells = [self._cell_xml([fitted.rows[i]], "", em, edge("R", head.cluster))]
            for text, cell in zip(fitted.cells[i], table.cells[i], strict=True):
                cells.append(self._cell_xml([text], cell.role, em))
            rows.append(row(fitted.row_height, cells))
        widths = (round(width * em) for width in (fitted.first_width, *fitted.widths))
        grid = "".join(f'<a:gridCol w="{width}"/>' for width in widths)
        return (
            f'<a:tbl {nsdecls("a")}><a:tblPr firstRow="1" firstCol="1"><a:tableStyleId>'
            f"{PLAIN_TABLE}</a:tableStyleId></a:tblPr><a:tblGrid>{grid}</a:tblGrid>"
            f"{''.join(rows)}</a:tbl>"
        )

    def _cell_xml(self, lines: Any, role: str, em: float, edge: str = "") -> str:
        text, ground = (style.STYLES[name] for name in CELLS[role])
        paints: dict[Any, str] = {
            "ink": self.sheet.theme.ink,
            "highlight": style.HIGHLIGHT,
            "on-highlight": style.ON_HIGHLIGHT,
        }
        look = (
            f'sz="{round(em / 127)}" b="{int(text.bold)}" u="{"dash" if ground.dashes else "none"}"'
        )
        ink = _fill_xml(paints[text.fill], text.opacity)
        runs = (
            line and f"<a:r><a:rPr {look}>{ink}</a:rPr><a:t>{escape(line)}</a:t></a:r>"
            for line in lines
        )
        paragraphs = "".join(
            f'<a:p><a:pPr algn="ctr"/>{run}<a:endParaRPr {look}/></a:p>' for run in runs
        )
        fill = _fill_xml(paints[ground.fill], ground.opacity) if ground.fill else ""
        return (
            f"<a:tc><a:txBody><a:bodyPr/>{paragraphs}</a:txBody>"
            f'<a:tcPr marL="0" marR="0" marT="0" marB="0" anchor="ctr">{edge}{fill}</a:tcPr></a:tc>'
        )


def _fill_xml(colour: str, opacity: float = 1) -> str:
    alpha = f'<a:alpha val="{round(opacity * 100_000)}"/>'
    return f'<a:solidFill><a:srgbClr val="{colour[1:]}">{alpha}</a:srgbClr></a:solidFill>'
