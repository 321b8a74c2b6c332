"""The peer of motion.py: the same beats for the same seconds, as a Manim user would write them.

Manim runs this file, in its own environment. Each word is typeset once, to be fair to it.
"""

import json
from functools import cache
from pathlib import Path

import manim

STORY = json.loads(Path("story.json").read_text(encoding="utf-8"))


@cache
def typeset(words, size):
    return manim.Text(words, font_size=size)


def text(words, x, y, size=24):
    return typeset(words, size).copy().move_to((x, y, 0))


def table_of(beat):
    return {
        key: text(words, -2.4 + 0.85 * column, 2.6 - 0.5 * row)
        for key, words, row, column in beat["cells"]
    }


class Clustering(manim.Scene):
    def construct(self):
        dots = [manim.Dot((-7 + 7 * x, -1 + 7 * y, 0)) for x, y in STORY["points"]]
        labels = (text(f"p{i + 1}", *dot.get_center()[:2] + 0.25) for i, dot in enumerate(dots))
        self.add(text(STORY["title"], -3, 3.6, 30), *dots, *labels)
        cells, caption = {}, manim.VGroup()
        for beat in STORY["beats"]:
            lines = (text(line, 0, -1.8 - 0.4 * i, 20) for i, line in enumerate(beat["caption"]))
            self.remove(caption)
            self.add(caption := manim.VGroup(*lines))
            cells, moves = self.table_moves(cells, table_of(beat))
            if beat["members"]:
                ring = manim.SurroundingRectangle(*(dots[i] for i in beat["members"]))
                corners = [(4 + 0.5 * x, -1 + 16 * y, 0) for x, y in beat["bracket"]]
                bracket = manim.VMobject().set_points_as_corners(corners)
                moves += [manim.GrowFromCenter(ring), manim.Create(bracket)]
            moves += [manim.Create(manim.Line(dots[i], dots[j])) for i, j in beat["pairs"]]
            each = beat["moving"] / (1 + len(beat["trips"]))
            self.play(*moves or [manim.Wait(each)], run_time=each)
            for source, target in beat["trips"]:
                card = cells[source].copy()
                self.play(card.animate.move_to(cells[target]), run_time=each)
                self.remove(card)
            self.wait(beat["staying"])

    def table_moves(self, old, new):
        """The cells that will show, and what slides, removes and adds them."""
        kept = old.keys() & new.keys()
        moves = [manim.FadeOut(old[key]) for key in old.keys() - kept]
        moves += [manim.FadeIn(new[key]) for key in new.keys() - kept]
        for key in kept:
            if (old[key].get_center() != new[key].get_center()).any():
                moves.append(old[key].animate.move_to(new[key]))
        return new | {key: old[key] for key in kept}, moves
