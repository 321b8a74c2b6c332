"""The player's script and style sheet."""

import json
import re
import zlib
from functools import cache
from importlib.resources import files

from hclust_teach.scene import style
from hclust_teach.scene.style import LIT, STYLES, Style


@cache
def source(package: str, name: str) -> str:
    """A script or style sheet without its indentation and comment lines: every output holds it."""
    text = (files(f"hclust_teach.{package}") / name).read_text(encoding="utf-8")
    return re.sub(r"^\s*(//.*\n|/\*.*\*/\n)?", "", text, flags=re.MULTILINE)


@cache
def script(package: str, *host: str) -> str:
    """The player, followed by the files that put it in one kind of host."""
    code = "".join(source(package, name) for name in host)
    return f'const EDITION = "{edition()}";\n{_player()}{code}'


@cache
def edition() -> str:
    """A name for this player, which changes whenever the player does."""
    return f"{zlib.crc32(_player().encode()):08x}"


def _player() -> str:
    code = "".join(source("player", name) for name in ("stage.js", "player.js"))
    return f"const STYLE_SHEET = {json.dumps(style_sheet())};\n{code}"


@cache
def style_sheet() -> str:
    light, dark = style.THEMES["light"], style.THEMES["dark"]
    variables = {
        "neutral": style.NEUTRAL,
        "highlight": style.HIGHLIGHT,
        "on-highlight": style.ON_HIGHLIGHT,
        "light-ink": light.ink,
        "light-paper": light.paper,
        "dark-ink": dark.ink,
        "dark-paper": dark.paper,
    }
    rules = [
        ".hct{" + "".join(f"--{name}:{colour};" for name, colour in variables.items()) + "}",
        *(f'.hct [data-colour="{i}"]{{--cluster:{c}}}' for i, c in enumerate(style.PALETTE)),
        *(f".hct .hct-{role}{{{_rule(look)}}}" for role, look in STYLES.items()),
        *(f".hct .hct-{role}.hct-lit{{{_rule(look)}}}" for role, look in LIT.items()),
    ]
    return "\n".join([*rules, source("player", "player.css")])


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
