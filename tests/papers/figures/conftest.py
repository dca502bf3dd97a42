import pytest

from tests.papers.typeset import Paper


@pytest.fixture
def path(tmp_path):
    return tmp_path / "paper.pdf"


@pytest.fixture
def paper(path):
    return Paper(path)
