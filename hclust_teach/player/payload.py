"""A scene, packed for the browser."""

import base64
import json
import zlib
from collections.abc import Iterable
from typing import Any

from hclust_teach.explanation.explainer import Subject
from hclust_teach.explanation.tables import Cell
from hclust_teach.player.markup import by_panel, matrix_html, passage_html
from hclust_teach.scene.marks import Beat, Scene
from hclust_teach.scene.style import STYLES

# Up to this many points, every cell of every table can be pointed at for its arithmetic. Beyond,
# only those of a whole proximity matrix can, and the caption has the winning cell's.
EVERY_NOTE = 64
OVER_A_BEAT = 7  # Marks of this layer and higher cover those of a beat.


class Payload:
    """What player.js takes. `notes=False` keeps the cells' arithmetic back."""

    def __init__(self, scene: Scene, notes: bool = True) -> None:
        self.scene, self.with_notes = scene, notes
        self.notes: list[dict[str, Any]] = []
        self._numbers: dict[Subject, int] = {}

    def whole(self) -> dict[str, Any]:
        scene = self.scene
        return self._of(map(scene.beat, range(len(scene))), range(len(scene.stops))) | {
            "stops": scene.stops
        }

    def one_beat(self, beat: Beat) -> dict[str, Any]:
        """Only what shows in this beat."""
        return self._of([beat], range(beat.step, beat.number + 1))

    def _of(self, beats: Iterable[Beat], steps: range) -> dict[str, Any]:
        scene = self.scene

        def shows(thing: Any) -> bool:
            return thing.steps[0] <= steps[-1] and steps[0] <= thing.steps[1]

        marks = list(filter(shows, scene.marks))
        under = by_panel(mark for mark in marks if STYLES[mark.role].layer < OVER_A_BEAT)
        over = by_panel(mark for mark in marks if STYLES[mark.role].layer >= OVER_A_BEAT)
        rows = {step: scene.scipy_row(step) for step in steps}
        return {
            "title": scene.title,
            "caveats": scene.caveats,
            "layout": scene.layout,
            "leaves": scene.leaves,
            "lastStep": len(scene.stops) - 1,
            "panels": {
                name: {
                    **panel._asdict(),
                    "handle": panel.handle and panel.handle._asdict(),
                    "under": under.get(name, ""),
                    "over": over.get(name, ""),
                }
                for name, panel in scene.panels.items()
            },
            "colourings": [(*c.span, c.colour, *c.steps) for c in filter(shows, scene.colourings)],
            "beats": [self._beat(beat) for beat in beats],
            "notes": self.notes,
            "rows": {step: passage_html(row, scene.spans) for step, row in rows.items() if row},
        }

    def _beat(self, beat: Beat) -> dict[str, Any]:
        scene, table = self.scene, beat.table
        excerpt = bool(table and table.note)
        whole_matrix = table is not None and table.columns == table.rows and not excerpt
        every_note = whole_matrix or scene.points <= EVERY_NOTE

        def note_of(cell: Cell) -> int | None:
            wanted = self.with_notes and every_note
            return self._note(cell.subject) if wanted and cell.subject else None

        return {
            "step": beat.step,
            "number": beat.number,
            "heading": beat.heading,
            "caption": passage_html(beat.passage, scene.spans),
            "table": table and matrix_html(table, scene.spans, note_of),
            "excerpt": excerpt,
            "marks": by_panel(beat.marks),
            "lit": beat.lit,
            "seconds": round(scene.seconds(beat), 2),
        }

    def _note(self, subject: Subject) -> int:
        number = self._numbers.setdefault(subject, len(self.notes))
        if number == len(self.notes):
            note = self.scene.note(subject)
            caption = passage_html(note.passage, self.scene.spans)
            self.notes.append({"caption": caption, "marks": by_panel(note.marks), "lit": note.lit})
        return number


def packed(payload: dict[str, Any]) -> str:
    """Compressed, and in letters that are safe anywhere in a page."""
    text = json.dumps(payload, separators=(",", ":"), check_circular=False)
    return base64.b64encode(zlib.compress(text.encode(), 5)).decode()
