import shutil

import pytest

from adversarial_nli.sources.locate import SAMPLE_FOLDER


@pytest.fixture
def sample_copy(tmp_path):
    """A source folder that a test may edit."""
    return shutil.copytree(SAMPLE_FOLDER, tmp_path / "source")
