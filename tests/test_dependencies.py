import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import hclust_teach as hc
from tests.test_layers import PACKAGE, imports
from tools.check_colab import PINS, REPLACED

CLONE = Path(__file__).parent.parent
PROJECT = tomllib.loads((CLONE / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def versions(lines):
    return {canonicalize_name(one.name): one.specifier for one in map(Requirement, lines)}


DECLARED = versions(PROJECT["dependencies"])


def test_whatever_is_imported_is_declared():
    modules = {name.split(".")[0] for path in PACKAGE.rglob("*.py") for name in imports(path)}
    declared = {*DECLARED, *versions(PROJECT["optional-dependencies"]["video"])}
    owners = packages_distributions()
    assert not {
        module
        for module in modules - {"hclust_teach", *sys.stdlib_module_names}
        if not declared & set(map(canonicalize_name, owners.get(module, ())))
    }


def test_conda_gets_the_same_versions():
    text = (CLONE / "environment.yml").read_text(encoding="utf-8")
    listed = versions(re.sub("-(base|core)", "", x) for x in re.findall(r"  - (\w.*>.*)", text))
    left_to_pip = {"chardet", "latex2mathml"}
    assert {name: listed.get(name) for name in DECLARED.keys() - left_to_pip} == {
        name: wanted for name, wanted in DECLARED.items() if name not in left_to_pip
    }


def test_colabs_versions_will_do():
    shared = DECLARED.keys() & PINS.keys()
    assert {name for name in shared if PINS[name] not in DECLARED[name]} == REPLACED
    assert "5.1.0" not in DECLARED["reportlab"]  # It would replace Colab's Pillow.


def test_a_chardet_from_before_the_install_asks_for_a_restart(tmp_path, monkeypatch):
    old = SimpleNamespace(__version__="5.2.0")
    monkeypatch.setattr("hclust_teach.inputs.reading.text.chardet", old)
    (path := tmp_path / "x.csv").write_text("town,x\nAyr,1\nBath,4\n")
    with pytest.raises(ValueError, match=r"chardet 5\.2\.0.*Restart session"):
        hc.read(path)
    assert hc.read(path, encoding="utf-8").labels == ("Ayr", "Bath")
