import os
from pathlib import Path

import pytest


@pytest.fixture
def sample_files():
    """Other people's data, which is not in the repository."""
    if not os.environ.get("HCLUST_SAMPLES"):
        pytest.skip("Set HCLUST_SAMPLES to the folder of sample files.")
    return Path(os.environ["HCLUST_SAMPLES"])
