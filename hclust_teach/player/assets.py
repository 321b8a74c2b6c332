"""The player's script and style sheet."""

import json
import posixpath
import re
import zlib
from functools import cache
from importlib.resources import files

from hclust_teach.drawing import style
from hclust_teach.drawing.style import LIT, STYLES, Style

# A comment starts its line, unless it is a cast.
COMMENT = re.compile(r"^[ \t]*(//[^\n]*|/\*.*?\*/)|/\*\* @type .*?\*/ ?", re.MULTILINE | re.DOTALL)
IMPORT = re.compile(r'^import \{(?:\s*[\w$]+,)*\s*[\w$]*\s*\} from "(\.\.?/[^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async|class|const|function|let) )", re.MULTILINE)
DECLARATION = re.compile(r"^(?:async )?(?:class|const|function\*?|let|var) ([\w$]+)", re.MULTILINE)


@cache
def asset_text(path: str) -> str:
    """A style sheet without its indentation and comments: every output holds it."""
    return _compact(_read(path))


@cache
def script(entry: str) -> str:
    """The module that puts the player in one kind of host, with all that it imports."""
    return f'const EDITION = "{edition()}";\n{_with_style(entry)}'


@cache
def edition() -> str:
    """A name for this player, which changes whenever the player does."""
    return f"{zlib.crc32((_unscoped() + joined('player/player.js')).encode()):08x}"


def scoped(rules: str) -> str:
    """A notebook may hold several editions' players. Each one's rules reach only its own."""
    return re.sub(r"\.hct(?![\w-])", f".hct-{edition()}", rules)


def _with_style(entry: str) -> str:
    return f"const STYLE_SHEET = {json.dumps(style_sheet())};\n{joined(entry)}"


def joined(entry: str) -> str:
    """A module and its imports as one script. They share a scope, so their names must differ."""
    modules = _modules(entry)
    owners: dict[str, str] = {}
    for path, code in modules.items():
        for name in DECLARATION.findall(code):
            if owners.setdefault(name, path) != path:
                raise ValueError(f'{owners[name]} and {path} both declare "{name}". Rename one.')
    return _compact("\n".join(modules.values()))


def _modules(path: str, importers: tuple[str, ...] = ()) -> dict[str, str]:
    """The code of a module and of all that it needs, by path, each after its own imports."""
    if path in importers:
        raise ValueError(f"These import in a circle: {', '.join(importers)}. Break it.")
    text = COMMENT.sub("", _read(path))
    modules: dict[str, str] = {}
    for relative in IMPORT.findall(text):
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
        modules |= _modules(imported, (*importers, path))
    code = EXPORT.sub("", IMPORT.sub("", text))
    for line in re.findall(r"^(?:import|export)\b.*", code, re.MULTILINE):
        # anywidget takes a widget from the default export of its script.
        if importers or not line.startswith("export default "):
            raise ValueError(
                f"{path} can't be joined at `{line}`. "
                'Write `import { name } from "./file.js";`, and `export` before a declaration.'
            )
    return modules | {path: code}


def _read(path: str) -> str:
    return (files("hclust_teach") / path).read_text(encoding="utf-8")


def _compact(text: str) -> str:
    return re.sub(r"^\s+", "", COMMENT.sub("", text), flags=re.MULTILINE)


def style_sheet() -> str:
    return scoped(_unscoped())


@cache
def _unscoped() -> str:
    light, dark = style.THEMES["light"], style.THEMES["dark"]
    variables = {
        "neutral": style.NEUTRAL,
        **style.FIXED_PAINTS,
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
