"""The player's script and style sheet."""

import json
import re
import zlib
from functools import cache

from hclust_teach.drawing import style
from hclust_teach.drawing.style import LIT, STYLES, Style
from hclust_teach.player.joining import compact, joined, read_asset


@cache
def asset_text(path: str) -> str:
    """A style sheet, less its indentation and comments, because every output holds a copy."""
    return compact(read_asset(path))


@cache
def script(entry: str) -> str:
    """The module that puts the player in one kind of host, with all that it imports."""
    return f'const EDITION = "{edition()}";\n{_with_style(entry)}'


@cache
def edition() -> str:
    """A name for this player, which changes whenever the player does."""
    return f"{zlib.crc32((_unscoped() + joined('player/player.js')).encode()):08x}"


def scoped(rules: str) -> str:
    """The CSS rules, tied to this edition's class, as one notebook may hold several editions."""
    return re.sub(r"\.hct(?![\w-])", f".hct-{edition()}", rules)


def _with_style(entry: str) -> str:
    return f"const STYLE_SHEET = {json.dumps(style_sheet())};\n{joined(entry)}"


def style_sheet() -> str:
    return scoped(_unscoped())


def colour_variables(selector: str) -> str:
    """A rule that gives every colour of drawing/style.py a name, for the style sheets to use."""
    colours = {"neutral": style.NEUTRAL, **style.FIXED_PAINTS, **style.INTERFACE}
    for name, (ink, paper) in style.THEMES.items():
        colours |= {f"{name}-ink": ink, f"{name}-paper": paper}
    return selector + "{" + "".join(f"--{name}:{value};" for name, value in colours.items()) + "}"


@cache
def _unscoped() -> str:
    rules = [
        colour_variables(".hct"),
        *(f'.hct [data-colour="{i}"]{{--cluster:{c}}}' for i, c in enumerate(style.PALETTE)),
        *(f".hct .hct-{role}{{{_rule(look)}}}" for role, look in STYLES.items()),
        *(f".hct .hct-{role}.hct-lit{{{_rule(look)}}}" for role, look in LIT.items()),
    ]
    return "\n".join([*rules, asset_text("player/player.css")])


def _rule(look: Style) -> str:
    rule = {"fill": f"var(--{look.fill})" if look.fill else "none"}
    if look.stroke:
        rule |= {"stroke": f"var(--{look.stroke})", "stroke-width": str(look.width)}
    if look.halo:
        rule |= {"stroke": "var(--paper)", "stroke-width": "3", "paint-order": "stroke"}
    if look.opacity < 1:
        rule |= {"fill-opacity": str(look.opacity), "stroke-opacity": str(look.opacity)}
    if look.dashes:
        rule["stroke-dasharray"] = " ".join(map(str, look.dashes))
    if look.bold:
        rule["font-weight"] = "700"
    return ";".join(f"{name}:{value}" for name, value in rule.items())
