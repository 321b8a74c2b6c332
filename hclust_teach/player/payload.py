"""A scene, packed for the browser. types.d.ts says what each part is."""

import base64
import gc
import json
import struct
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from hclust_teach.drawing.marks import ALWAYS, XY, Dots, Lines, Mark, Shading, Shape, Text
from hclust_teach.drawing.still import png_address
from hclust_teach.drawing.style import STYLES
from hclust_teach.drawing.text import ems
from hclust_teach.engine.notation import BRACKETS
from hclust_teach.explanation.explainer import Subject
from hclust_teach.explanation.lines import MENTIONED_NAME, Passage, plain
from hclust_teach.explanation.tables import Head, TextTable
from hclust_teach.player.forms import Form, Forms
from hclust_teach.scene.motion import WAITING, Motion
from hclust_teach.scene.panels import PANELS
from hclust_teach.scene.scene import Beat, Scene
from hclust_teach.scene.table_fit import NOTE, fit

# Up to this many points, every cell of every table can be pointed at for its arithmetic. With more,
# only the cells of a whole proximity matrix can, and the caption works the winning cell.
EVERY_NOTE = 64
OVER_A_BEAT = 7  # Marks of this layer and higher cover those of a beat.
FINE = 4  # Positions are sent as whole numbers: this many to one unit of a picture.


class Payload:
    """Turns a scene into the plain data that player.js takes."""

    def __init__(self, scene: Scene, panels: Collection[str] | None = None) -> None:
        self.scene = scene
        self.forms = Forms(scene, scene.panels if panels is None else panels)

    def whole(self) -> dict[str, Any]:
        scene = self.scene
        beats = map(scene.beat, range(len(scene)))
        whole = self._of(beats, range(len(scene.stops)), self.forms.pictures(), with_notes=True)
        return whole | {"stops": scene.stops}

    def whole_packed(self, **extras: Any) -> str:
        with _without_collection():
            return packed(self.whole() | extras)

    def one_beat(self, beat: Beat, in_use: Mapping[str, int] | None = None) -> dict[str, Any]:
        """The data of one beat: only what shows in it, and without the cells' arithmetic."""
        steps = range(beat.step, beat.number + 1)
        return self._of([beat], steps, self.forms.pictures(in_use), with_notes=False)

    def _of(
        self, beats: Iterable[Beat], steps: range, forms: list[Form], with_notes: bool
    ) -> dict[str, Any]:
        scene, self._pictures = self.scene, [form.picture for form in forms]
        self._notes: dict[Subject, int] = {}
        self._motions: list[Motion] = []

        def shows(thing: Any) -> bool:
            return thing.steps[0] <= steps[-1] and steps[0] <= thing.steps[1]

        rows = {step: scene.scipy_row(step) for step in steps}
        return {
            "title": scene.title,
            "caveats": scene.caveats,
            "leaves": scene.leaves,
            "classes": scene.classes
            and {
                "names": scene.classes.names,
                "tips": scene.classes.tips,
                "codes": scene.classes.codes.tolist(),
            },
            "lastStep": len(scene.stops) - 1,
            "fine": FINE,
            "brackets": BRACKETS,
            "titles": {name: panel.title for name, panel in PANELS.items()},
            "waiting": WAITING,
            "layouts": self.forms.described(),
            "forms": [_form(form, filter(shows, form.picture.marks)) for form in forms],
            "clusters": [self._cluster(id) for id in range(max(scene.spans, default=-1) + 1)],
            "colourings": [(*c.span, c.colour, *c.steps) for c in filter(shows, scene.colourings)],
            "beats": _by_field([self._beat(beat, with_notes) for beat in beats]),
            "motions": [_motion(motion) for motion in self._motions],
            "notes": [self._note(subject) for subject in self._notes],
            "rows": {step: _ids(row.words) for step, row in rows.items() if row},
        }

    def _cluster(self, id: int) -> tuple[int, int, str, bool] | None:
        if not (cluster := self.scene.clusters.get(id)):
            return None
        return (
            self.scene.spans[id][0],
            cluster.count,
            cluster.label,
            cluster.count > 1 and cluster.is_listed,
        )

    def _beat(self, beat: Beat, with_notes: bool) -> dict[str, Any]:
        table, motion = beat.table, beat.motion
        if motion not in self._motions:
            self._motions.append(motion)
        moving, staying = self.scene.seconds(beat)
        return {
            "step": beat.step,
            "number": beat.number,
            "heading": beat.heading,
            "caption": _caption(beat.passage),
            "table": table and self._table(table, with_notes),
            "marks": [_marks(picture.of_beat(beat)) for picture in self._pictures],
            "passing": [_marks(p.passing(beat)) for p in self._pictures] if motion.ends else None,
            "lit": beat.lit,
            "motion": self._motions.index(motion),
            "seconds": (round(moving, 2), round(staying, 2)),
        }

    def _table(self, table: TextTable, with_notes: bool) -> dict[str, Any]:
        fitted = fit(table, self.scene.names)
        told: dict[str, Any] = {
            "columns": [
                (head.key, _unless_usual("\n".join(lines), head), round(width, 1))
                for head, lines, width in zip(
                    table.columns, fitted.columns, fitted.widths, strict=True
                )
            ],
            "rows": [
                (h.key, _unless_usual(name, h))
                for h, name in zip(table.rows, fitted.rows, strict=True)
            ],
            "cells": fitted.cells,
            "roles": [[cell.role for cell in row] for row in table.cells],
            "ems": (round(fitted.first_width, 1), fitted.head_height, fitted.row_height, NOTE),
            "note": table.note,
            "isExcerpt": table.is_excerpt,
        }
        if table.kept:
            told["kept"] = table.kept_of(table.rows), table.kept_of(table.columns), table.kept_note
        is_matrix = not table.is_excerpt and all(head.cluster for head in table.columns)
        if with_notes and (is_matrix or self.scene.points <= EVERY_NOTE):
            notes = self._notes
            told["notes"] = [
                [cell.subject and notes.setdefault(cell.subject, len(notes)) for cell in row]
                for row in table.cells
            ]
        return told

    def _note(self, subject: Subject) -> dict[str, Any]:
        working = self.scene.working(subject)
        return {
            "caption": _caption(working.passage),
            "marks": [
                _marks(mark._replace(origin=None) for mark in picture.of_working(working))
                for picture in self._pictures
            ],
            "lit": [self.scene.spans[cluster.id] for cluster in working.clusters],
        }


@contextmanager
def _without_collection() -> Iterator[None]:
    """Pauses the garbage collector, which would search a large scene's lists again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _caption(passage: Passage) -> tuple[str, list[str], int]:
    """A caption's words, its worked lines, and the width of a column of those lines in ems.

    More than three lines may stand in columns, each as wide as the longest line.
    """
    lines = passage.working
    wide = round(ems(plain(max(lines, key=len))) * 1.05) if len(lines) > 3 else 999
    return _ids(passage.words), [*map(_ids, lines)], wide


def _ids(line: str) -> str:
    """The line with only an id for each cluster that it mentions. Names are sent just once."""
    return MENTIONED_NAME.sub("", line)


def _unless_usual(text: str, head: Head) -> str | None:
    return None if head.cluster and text == head.cluster.label else text


def _by_field(beats: list[dict[str, Any]]) -> dict[str, list[Any]]:
    """The beats as one list for each field, as similar values side by side compress better."""
    return {field: [beat[field] for beat in beats] for field in beats[0]}


def _motion(motion: Motion) -> dict[str, Any]:
    plain = {"cues": dict(motion.cues), "ends": dict(motion.ends), "seconds": motion.seconds}
    return motion._asdict() | plain


def _form(form: Form, marks: Iterable[Mark]) -> dict[str, Any]:
    panel, nth, picture = form
    marks, handle, line = list(marks), picture.handle, picture.leaf_line
    return {
        "panel": panel,
        "nth": nth,
        "description": picture.description,
        "size": (picture.width, picture.height),
        "frame": picture.frame,
        "keepsShape": picture.keeps_shape,
        "handle": handle
        and (handle.axis, [(round(a, 2), round(b, 2), step) for a, b, step in handle.stretches]),
        "leafLine": line and (line.span, *_paths(Lines([[line.start, line.end]]))),
        "under": _marks(mark for mark in marks if STYLES[mark.role].layer < OVER_A_BEAT),
        "over": _marks(mark for mark in marks if STYLES[mark.role].layer >= OVER_A_BEAT),
    }


def _marks(marks: Iterable[Mark]) -> list[list[Any]]:
    """The marks as lists, the lowest layer first. Empty fields at a list's end are left off."""
    told = []
    for role, shape, span, steps, key, origin, fate in sorted(marks, key=_layer) if marks else ():
        mark: list[Any] = [role, _shape(shape), key, span, None if steps == ALWAYS else steps]
        if origin or fate:
            mark += origin and _paths(origin), fate and _paths(fate)
        while not mark[-1]:
            mark.pop()
        told.append(mark)
    return told


def _layer(mark: Mark) -> int:
    return STYLES[mark.role].layer


def _shape(shape: Shape) -> tuple[Any, ...]:
    if isinstance(shape, Lines):
        return "ring" if shape.closed else "line", _paths(shape)
    if isinstance(shape, Dots):
        dots = "dots", _paths(Lines([shape.centres])), round(shape.radius, 1)
        return (*dots, _outline(tuple(shape.corners), shape.radius)) if shape.corners else dots
    place = [[round(FINE * shape.x), round(FINE * shape.y)]]
    if isinstance(shape, Text):
        kind = "upright" if shape.upright else "text"
        return kind, place, round(shape.size, 1), shape.text, shape.anchor
    place[0] += round(FINE * (shape.x + shape.side)), round(FINE * (shape.y + shape.side))
    return "image", place, 0, _image(shape)


@lru_cache(maxsize=100)
def _outline(corners: tuple[XY, ...], radius: float) -> str:
    """A symbol as an SVG path, from its middle."""
    xy = [(round(radius * x, 1), round(radius * y, 1)) for x, y in ((0, 0), *corners)]
    return "m" + " ".join(f"{x - a:z.1f} {y - b:z.1f}" for (a, b), (x, y) in pairwise(xy)) + "z"


def _paths(lines: Lines) -> list[list[int]]:
    return [[round(FINE * length) for xy in path for length in xy] for path in lines.paths]


def _image(shading: Shading) -> str:
    """A PNG: black, with the strength as its opacity. A dark theme inverts it."""
    height, width = shading.strength.shape
    rows = np.zeros((height, 1 + 2 * width), np.uint8)  # A filter's number, then grey and opacity.
    rows[:, 2::2] = shading.strength
    chunks = (
        b"IHDR" + struct.pack(">2I5B", width, height, 8, 4, 0, 0, 0),
        b"IDAT" + zlib.compress(rows.tobytes()),
        b"IEND",
    )
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    return png_address(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def packed(payload: dict[str, Any]) -> str:
    """The payload as compressed JSON in base64, whose letters are safe anywhere in a page."""
    text = json.dumps(payload, separators=(",", ":"), check_circular=False)
    return base64.b64encode(zlib.compress(text.encode(), 7)).decode()
