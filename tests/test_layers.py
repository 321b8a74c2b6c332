import ast
import subprocess
import sys
from pathlib import Path

import hclust_teach

PACKAGE = Path(hclust_teach.__file__).parent
LAYERS = [
    "later_layers",
    "progress",
    "data",
    "datasets",
    "engine",
    "hierarchy",
    "explanation",
    "scene",
    "player",
    "figures",
    "exports",
    "practice",
    "widgets",
    "command",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_imports_point_only_to_earlier_layers():
    for path in PACKAGE.rglob("*.py"):
        layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for name in imports(path):
            assert not name.startswith(("scipy.cluster", "matplotlib.pyplot")), path
            if name.startswith("hclust_teach.") and not layer.startswith("__"):
                assert LAYERS.index(name.split(".")[1]) <= LAYERS.index(layer), (path, name)


def test_importing_loads_no_heavy_library():
    code = "import sys, hclust_teach as hc; hc.cluster([1, 4, 9])[0].explain(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "pandas", "sklearn", "IPython", "scipy"} & set(loaded)
