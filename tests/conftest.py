from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def mirror():
    """The folder of real dataset files, for the tests that need them."""
    folder = Path(__file__).parents[2] / "shared" / "datasets"
    if not folder.is_dir():
        pytest.skip("needs the real dataset files in ../shared/datasets")
    return folder
