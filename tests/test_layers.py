import ast
import re
import subprocess
import sys
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import hclust_teach

PACKAGE = Path(hclust_teach.__file__).parent
MANUAL = (PACKAGE.parent / "docs" / "architecture.md").read_text(encoding="utf-8")
TABLE = MANUAL.split("## Layers")[1].split("##")[0]
LAYERS = ["later_layers", *re.findall(r"^\| `(\w+)(?:/|\.py)`", TABLE, re.MULTILINE)]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_the_manual_lists_every_layer_and_at_most_twelve_are_folders():
    folders = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert folders | {path.stem for path in PACKAGE.glob("[a-z]*.py")} == set(LAYERS)
    assert len(folders) <= 12


def test_imports_point_only_to_earlier_layers():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imports(path):
            assert not name.startswith("scipy.cluster"), path
            assert not name.startswith("matplotlib.pyplot") or path.name == "axes.py", path
            if name.startswith("hclust_teach.") and layer in LAYERS[1:]:
                assert LAYERS.index(name.split(".")[1]) <= LAYERS.index(layer), (path, name)


def test_only_the_steps_reach_upward_and_only_for_their_wording():
    users = [p for p in PACKAGE.rglob("*.py") if "hclust_teach.later_layers" in imports(p)]
    assert users == [PACKAGE / "engine" / "steps.py"]
    reached = {name.split(".")[1] for name in imports(PACKAGE / "later_layers.py")}
    assert reached == {"TYPE_CHECKING", "engine", "explanation"}


def test_no_modules_import_each_other_in_a_circle():
    modules = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
        if path.stem != "later_layers"
    }
    needs = {
        module: {part for name in imports(path) for part in (name, name.rpartition(".")[0])}
        & modules.keys()
        for module, path in modules.items()
    }
    assert len(list(TopologicalSorter(needs).static_order())) == len(modules)


def test_only_the_engine_touches_a_runs_storage():
    storage = re.compile(r"\brun\.(_\w+|square|rivals|record|on_line)\b")
    for path in PACKAGE.rglob("*.py"):
        assert "engine" in path.parts or not storage.search(path.read_text(encoding="utf-8")), path


def test_importing_loads_no_heavy_library():
    code = "import sys, hclust_teach as hc; hc.cluster([1, 4, 9])[0].explain(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "pandas", "sklearn", "IPython", "scipy"} & set(loaded)


def types_defined(path):
    """Its classes, and its names for types."""
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign):
            yield from re.findall(r"^[A-Z][a-z]\w*$", ast.unparse(node.targets[0]))


def test_a_types_name_has_one_meaning():
    counts = Counter(name for path in PACKAGE.rglob("*.py") for name in types_defined(path))
    assert [name for name, count in counts.items() if count > 1] == []
