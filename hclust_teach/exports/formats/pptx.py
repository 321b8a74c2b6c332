"""PowerPoint: a slide for each beat, with the explanation in the speaker's notes."""

import io
from pathlib import Path

from pptx import Presentation
from pptx.util import Emu, Inches

from hclust_teach.explanation.lines import plain
from hclust_teach.exports.options import ExportOptions
from hclust_teach.figures.frames import Frames
from hclust_teach.progress import progress

TITLE_ONLY = 5  # Among the default template's layouts.


def write(options: ExportOptions, path: Path) -> None:
    frames = Frames(options.sheet(enlarged=max(1, 1920 / max(options.size))))
    deck = Presentation()
    width, height = (
        Emu(max(Inches(1), Inches(40 / 3) * side // max(options.size))) for side in options.size
    )
    deck.slide_width, deck.slide_height = width, height
    deck.core_properties.title = frames.sheet.title[:255]
    deck.core_properties.last_modified_by = deck.core_properties.comments = ""
    for beat in map(options.scene.beat, progress(options.beats(), "Drawing slides")):
        slide = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY])
        slide.shapes.title.text = beat.heading  # Behind the picture: it names the slide.
        picture = io.BytesIO(frames.png(beat, small=True))
        slide.shapes.add_picture(picture, 0, 0, width, height)
        notes = plain("\n".join((beat.passage.words, *beat.passage.working)))
        slide.notes_slide.notes_text_frame.text = notes
    deck.save(str(path))
