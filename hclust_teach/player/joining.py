"""ES modules joined into one script, since an output or a page can hold only inline code."""

import posixpath
import re
from importlib.resources import files

# Only a comment that starts its line is matched, and a JSDoc type cast anywhere.
COMMENT = re.compile(r"^[ \t]*(//[^\n]*|/\*.*?\*/)|/\*\* @type .*?\*/ ?", re.MULTILINE | re.DOTALL)


TOKEN = re.compile(rf"{COMMENT.pattern}|\\.|\$\{{|[`{{}}]", COMMENT.flags)
IMPORT = re.compile(r'^import \{(?:\s*[\w$]+,)*\s*[\w$]*\s*\} from "(\.\.?/[^"]+)";$', re.MULTILINE)


EXPORT = re.compile(r"^export (?=(?:async|class|const|function|let) )", re.MULTILINE)


DECLARATION = re.compile(r"^(?:async )?(?:class|const|function\*?|let|var) ([\w$]+)", re.MULTILINE)


def joined(entry: str) -> str:
    """A module and its imports as one script. They share a scope, so their names must differ."""
    modules = _modules(entry)
    owners: dict[str, str] = {}
    for path, code in modules.items():
        for name in DECLARATION.findall(code):
            if owners.setdefault(name, path) != path:
                raise ValueError(f'{owners[name]} and {path} both declare "{name}". Rename one.')
    return compact("\n".join(modules.values()))


def _modules(path: str, importers: tuple[str, ...] = ()) -> dict[str, str]:
    """The code of a module and of all that it needs, by path, each after its own imports."""
    if path in importers:
        raise ValueError(f"These import in a circle: {', '.join(importers)}. Break it.")
    _refuse_comments_in_templates(path, text := read_asset(path))
    text = COMMENT.sub("", text)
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


def _refuse_comments_in_templates(path: str, text: str) -> None:
    """Inside a template string, a line that looks like a comment is text, and would be lost."""
    opened: list[str] = []  # The backticks and braces that have not been closed yet.
    for found in TOKEN.finditer(text):
        token, in_template = found[0], opened[-1:] == ["`"]
        if in_template and COMMENT.match(token):
            line = text.count("\n", 0, found.start()) + 1
            raise ValueError(
                f"Line {line} of {path} is in a template string, and starts like a comment. "
                "Start it on the line before."
            )
        if token == ("`" if in_template else "}"):
            del opened[-1:]
        elif token in ("`", "${") or (token == "{" and not in_template):
            opened.append(token)


def read_asset(path: str) -> str:
    return (files("hclust_teach") / path).read_text(encoding="utf-8")


def compact(text: str) -> str:
    return re.sub(r"^\s+", "", COMMENT.sub("", text), flags=re.MULTILINE)
