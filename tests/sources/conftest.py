import pytest

from figtrace.sources.harvester import Harvester
from figtrace.store.home import Home
from tests.conftest import SHARED
from tests.sources.services import serving


@pytest.fixture
def services(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for variable in ("OPENALEX_API_KEY", "IEEE_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    with serving() as running:
        yield running


@pytest.fixture
def harvester(services, tmp_path):
    """Makes a harvester of the loopback services, with no pause between requests."""

    def make(source="arxiv", settings=None, **options):
        own = {"base_url": services.url, "seconds_between": 0}
        overrides = {f"harvest.{source}.{name}": value for name, value in own.items()}
        home = Home.create(tmp_path / "home", overrides | (settings or {}))
        return Harvester(home, source, **options)

    return make


@pytest.fixture
def recorded():
    """Reads a real reply of a service."""
    if not (SHARED / "recorded").is_dir():
        pytest.skip("the recorded replies are not at ../shared/recorded")
    return lambda name: (SHARED / "recorded" / name).read_bytes()
