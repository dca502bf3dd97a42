import os
from pathlib import Path

import pytest
from hypothesis import settings

import figtrace  # noqa: F401  (turns telemetry off before any dependency is imported)

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("figtrace", derandomize=True, deadline=None, database=None)
settings.load_profile("figtrace")


@pytest.fixture(scope="session")
def corpus():
    """Real papers and diagrams with reference labels, which may not be redistributed."""
    folder = SHARED / "corpus"
    if not folder.is_dir():
        if os.environ.get("CI") == "true" and SHARED.is_dir():
            pytest.fail("../shared is present in CI, but it has no corpus")
        pytest.skip("the reference corpus is not at ../shared/corpus")
    return folder


@pytest.fixture(autouse=True)
def _away_from_the_users_home(monkeypatch, tmp_path):
    monkeypatch.setenv("FIGTRACE_HOME", str(tmp_path / "default-home"))
