"""What users see when they type a dot and press Tab."""

import re

import pytest

import hclust_teach as hc
from tests.support import HERE

PAGES = [page for page in (HERE.parent / "docs").glob("*.md") if page.stem != "architecture"]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in PAGES)
TREE = hc.cluster([0, 1, 5])


@pytest.mark.parametrize(
    "shown",
    [TREE.data, TREE, TREE.validity(2), TREE.ultrametric(), hc.compare(), hc.two_phase(TREE.data)],
    ids=lambda shown: type(shown).__name__,
)
def test_it_shows_only_what_the_manual_names(shown):
    names = {name for name in dir(shown) if not name.startswith("_")} - set(dir(()))
    assert {name for name in names if not re.search(rf"[.`]{name}\b", MANUAL)} == set()
