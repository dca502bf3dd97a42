import pytest

from figtrace.settings.vision import VisionSettings
from figtrace.vision.client import VisionModel
from tests.vision.server import serving


@pytest.fixture
def server():
    with serving() as running:
        yield running


@pytest.fixture
def vision(server, tmp_path):
    return VisionSettings(endpoint=server.endpoint, model="toy", cache=tmp_path / "replies")


@pytest.fixture
def model_with(vision, monkeypatch):
    monkeypatch.delenv("FIGTRACE_API_KEY", raising=False)
    monkeypatch.setattr("figtrace.vision.endpoint._BACK_OFF", lambda state: 0)
    monkeypatch.setattr("figtrace.vision.endpoint._refused", {})
    return lambda **changes: VisionModel(vision.model_copy(update=changes))


@pytest.fixture
def model(model_with):
    return model_with()
