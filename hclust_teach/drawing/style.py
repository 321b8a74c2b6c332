"""How each role looks. The player's style sheet and matplotlib both follow this table."""

from typing import NamedTuple

# Okabe and Ito's colour-blind safe palette, less its yellow and black, with an olive and a violet
# added. Each stands out on both white and near-black.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#8F7AE5", "#8C8C2B")
# Known classes are paler, and in another order, so that none is taken for a cluster's colour. Each
# has a symbol too, which is always dark.
CLASS_COLOURS = (
    *("#F2D750", "#B9A3E8", "#8FD9C4", "#F4A6A0", "#A9B4C0", "#B5D96B", "#8FC1F2", "#D9A877"),
    *("#F2A3DB", "#5FB8A8", "#FFC08A", "#8C96D9", "#E0DCCB", "#7DB56E", "#C98B9B", "#BFE8F5"),
)
NEUTRAL = "#7F8790"
HIGHLIGHT = "#FFD84D"  # Behind the winning cell, whose digits are always dark.
ON_HIGHLIGHT = "#1A1A1A"


class Theme(NamedTuple):
    ink: str
    paper: str


THEMES = {"light": Theme("#1A1D21", "#FFFFFF"), "dark": Theme("#F0F2F4", "#14161A")}

# The paints that are the same in every theme. The others are "ink", "paper" and "cluster".
FIXED_PAINTS = {"highlight": HIGHLIGHT, "on-highlight": ON_HIGHLIGHT} | {
    f"class-{code}": colour for code, colour in enumerate(CLASS_COLOURS)
}
# What the style sheets call the colours of buttons, links and messages.
INTERFACE = {
    "accent": "#0067A3",
    "focus": "#3B8EEA",
    "muted": "#4D555E",
    "shade": "#F5F7F9",
    "plain-point": PALETTE[0],
    "wrong": PALETTE[1],
    "wrong-border": "#B34700",
    "right": PALETTE[2],
    "aside": PALETTE[4],
}

Paint = str | None


class Style(NamedTuple):
    layer: int  # Higher layers cover lower ones. A beat's own marks are on layers 4 to 6.
    stroke: Paint = None
    width: float = 0
    fill: Paint = None
    opacity: float = 1
    dashes: tuple[float, ...] = ()
    bold: bool = False
    halo: bool = False  # Text gets an outline of paper, to stay legible over lines.


STYLES = {
    "grid": Style(0, "ink", 1, opacity=0.1),
    "axis": Style(0, "ink", 1, opacity=0.4),
    "ghost": Style(0, "ink", 1, opacity=0.22),
    "heat": Style(0, fill="ink"),
    "small": Style(0, fill="ink", opacity=0.72),
    "wash": Style(1, fill="cluster", opacity=0.14),
    "cloud": Style(1, fill="cluster", opacity=0.45),
    "ring": Style(2, "cluster", 1),
    "rim": Style(2, "cluster", 1.7),
    "lone": Style(2, "ink", 1.2),
    "link": Style(2, "cluster", 1.1, opacity=0.75),
    "bracket": Style(2, "cluster", 2.1),
    "twig": Style(2, "cluster", 1.2),
    "block": Style(2, "cluster", 1.6),
    "curve": Style(2, "ink", 1.5, opacity=0.7),
    **{f"class-{code}": Style(1, fill=f"class-{code}") for code in range(len(CLASS_COLOURS))},
    "symbol": Style(2, fill="on-highlight"),
    "sample": Style(3, fill="ink", opacity=0.7),
    "cut": Style(4, "ink", 1.2, opacity=0.6, dashes=(5, 4)),
    "stem": Style(4, "ink", 1.1, opacity=0.3),
    "pair": Style(4, "ink", 1.1, opacity=0.6),
    "other-pair": Style(4, "ink", 1, opacity=0.45, dashes=(1.5, 3)),
    "rival": Style(4, "ink", 1.8, opacity=0.8, dashes=(3.5, 4.5)),
    "spot": Style(4, "ink", 1.5),
    "measure": Style(5, "ink", 2.5),
    "centre": Style(5, "ink", 1.8, "paper"),
    "splinter": Style(5, "ink", 1.4, "highlight"),
    "now": Style(5, "ink", 1.2, "highlight"),
    "match": Style(5, "ink", 0.9, opacity=0.55),
    "found": Style(5, "ink", 2.4),
    "handle": Style(5, "ink", 1.6, "paper"),
    "remark": Style(6, fill="ink", opacity=0.8, halo=True),
    "value": Style(6, fill="ink", bold=True, halo=True),
    "on-highlight": Style(6, fill="on-highlight"),
    "point": Style(7, "paper", 0.6, "cluster"),
    "speck": Style(7, fill="cluster"),
    "badge": Style(7, "cluster", 1.4, "paper"),
    "label": Style(8, fill="ink", halo=True),
    "name": Style(8, fill="ink"),
    "strong": Style(8, fill="ink", bold=True),
    # The cells of a table in a figure. The player has a real table.
    "best": Style(1, "ink", 2, "highlight"),
    "tie": Style(1, "ink", 1.5, dashes=(4, 3)),
    "new": Style(1, fill="ink", opacity=0.1),
    "old": Style(1, fill="highlight", opacity=0.22),
    "fed": Style(1, fill="highlight"),
    "gone": Style(1, fill="highlight"),
    "none": Style(1),
    "chip": Style(2, fill="cluster"),
    "faint": Style(8, fill="ink", opacity=0.55),
    "best-text": Style(8, fill="on-highlight", bold=True),
    # A card carries a number as it moves. It hides what it passes, other cards included.
    "card": Style(9, "ink", 2, "highlight"),
    "card-text": Style(9, fill="on-highlight", bold=True),
}

# What changes while a mark's cluster is the one being talked about or pointed at.
LIT = {
    "point": STYLES["point"]._replace(stroke="ink", width=1.2),
    "speck": STYLES["speck"]._replace(stroke="ink", width=0.7),
    "rim": STYLES["rim"]._replace(width=2.6),
    "bracket": STYLES["bracket"]._replace(width=3.2),
    "twig": STYLES["twig"]._replace(width=2),
    "block": STYLES["block"]._replace(width=2.6),
    "label": STYLES["label"]._replace(bold=True),
    "name": STYLES["name"]._replace(bold=True),
}
