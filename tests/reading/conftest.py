import pytest

from tests.reading.sketching import read


@pytest.fixture(params=["vector", "bitmap"])
def reader(request):
    """Reads a sketch as a drawing, and again from its pixels alone."""
    return lambda sketch: read(sketch.artwork(vector=request.param == "vector"))
