import pytest

from figtrace.store.home import Home
from tests.benchmark.curation.homes import unchecked


@pytest.fixture
def home(tmp_path):
    with unchecked():
        yield Home.create(tmp_path / "it's [a] 家")
