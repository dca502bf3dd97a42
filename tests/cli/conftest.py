import subprocess
import sys

import pytest


@pytest.fixture
def figtrace(tmp_path):
    """The real command, in a folder of its own."""

    def call(*arguments):
        command = [sys.executable, "-m", "figtrace.cli", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return call
