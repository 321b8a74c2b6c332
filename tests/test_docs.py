"""The manual's examples run, and give what it says."""

import doctest
import re
import shlex

import numpy as np
import pytest

from hclust_teach.command import main
from hclust_teach.engine.linkages import Linkage
from tests.support import HERE

PAGES = [HERE.parent / "README.md", *sorted((HERE.parent / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(pycon|python|console)\n(.*?)^```", re.S | re.M)


def text(page):
    return page.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(text(p))], ids=lambda p: p.stem)
def test_the_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"np": np, "Linkage": Linkage}
    for language, code in BLOCK.findall(text(page)):
        if language == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, None, 0)
            assert not doctest.DocTestRunner().run(test, clear_globs=False).failed
            names = test.globs
        elif language == "python":
            exec(code, names)
        else:
            for line in code.splitlines():
                main(shlex.split(line)[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)\)", text(page))
    assert [link for link in links if not (page.parent / link).exists()] == []
